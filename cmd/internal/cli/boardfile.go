package cli

import (
	"bufio"
	"io"
	"os"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle"
)

// The file of --out for a board or its presses.

// writePresses writes a solution's presses. A picture of an impossible board shows its certificate.
func (a *app) writePresses(out *output, answer *job.Answer) error {
	if out.path == "" {
		return nil
	}
	result, isPicture := answer.Result, render.ShowsMarks(out.format)
	title := "A board with its solution marked: " + answer.Puzzle.Price(result)
	switch {
	case isPicture && len(result.Certificates) > 0:
		title = "An impossible board, with the cells that prove it marked"
	case result.Status == toggle.Impossible:
		a.noticef("the board is impossible, so there is no press map to write")
		return nil
	case result.Status == toggle.Unknown:
		a.noticef("no solution was found, so there is nothing to write")
		return nil
	}
	if out.written {
		return nil
	}
	picture, err := pictureOfPresses(answer, isPicture)
	if err != nil {
		return err
	}
	return a.writeBoard(out, picture, title)
}

// pictureOfPresses returns the board with an answer marked on it, or else the answer's press map.
func pictureOfPresses(answer *job.Answer, marked bool) (render.Picture, error) {
	switch held, err := answer.Puzzle.Held("press map"); {
	case err != nil:
		return render.Picture{}, err
	case marked:
		return held.Marked(answer.Result), nil
	default:
		return held.PressMap(answer.Result)
	}
}

func (a *app) writeBoard(out *output, picture render.Picture, title string) error {
	return a.writeOut(out, func(w io.Writer) error { return render.WriteBoardFile(w, out.format, picture, title) })
}

// streaming lets a job stream a large board, unless the output needs all of it at hand.
func (a *app) streaming(out *output) *puzzle.Streaming {
	switch {
	case out.path == "":
		return &puzzle.Streaming{}
	case render.BitWriterOf(out.format) == nil:
		return nil
	}
	write := func(rows, cols int, fill func(io.Writer) error) error {
		return a.writeOut(out, func(w io.Writer) error { return a.writeBits(w, out.format, rows, cols, fill) })
	}
	return &puzzle.Streaming{Write: write, MarkProof: render.ShowsMarks(out.format)}
}

// writeBits writes an image from the packed rows that fill gives.
// The header waits in a buffer, so nothing is written where fill fails before its first rows.
func (a *app) writeBits(w io.Writer, format string, rows, cols int, fill func(io.Writer) error) error {
	start := func() error {
		a.status.describef("Writing the %s file", format)
		if file, ok := w.(*os.File); ok && format == "pbm" {
			return reserve(file, int64(rows)*int64(bitrows.Stride(cols)))
		}
		return nil
	}
	buffer := bufio.NewWriterSize(&startingWriter{w, start}, bitrows.BufferBytes)
	if err := render.BitWriterOf(format)(buffer, rows, cols, fill); err != nil {
		return err
	}
	return buffer.Flush()
}

// A startingWriter calls start before its first write.
type startingWriter struct {
	io.Writer
	start func() error
}

func (w *startingWriter) Write(data []byte) (int, error) {
	if start := w.start; start != nil {
		w.start = nil
		if err := start(); err != nil {
			return 0, err
		}
	}
	return w.Writer.Write(data)
}
