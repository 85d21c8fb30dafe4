package cli

// The output of boards that are too large to be held.

import (
	"bufio"
	"io"
	"os"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle"
)

// streaming lets a job stream a large board, unless the output needs all of it at hand.
func (a *app) streaming(out *output, bar *progress) *job.Streaming {
	if out.path == "" {
		return &job.Streaming{}
	}
	if out.format != "pbm" && out.format != "png" {
		return nil
	}
	write := func(rows, cols int, fill func(io.Writer) error) error {
		return a.writeOut(out, func(w io.Writer) error { return writeBits(w, out.format, rows, cols, bar, fill) })
	}
	return &job.Streaming{Write: write, MarkProof: out.isPicture()}
}

// writeBits writes an image from the packed rows that fill gives.
// The header waits in a buffer, so nothing is written where fill fails before its first rows.
func writeBits(w io.Writer, format string, rows, cols int, bar *progress, fill func(io.Writer) error) error {
	start := func() error {
		bar.restart("Writing the " + format + " file")
		if file, ok := w.(*os.File); ok && format == "pbm" {
			return reserve(file, int64(rows)*int64(bitrows.Stride(cols)))
		}
		return nil
	}
	write := writeBitPBM
	if format == "png" {
		write = render.WriteBitPNG
	}
	buffer := bufio.NewWriterSize(&startingWriter{w, start}, bitrows.BufferBytes)
	if err := write(buffer, rows, cols, fill); err != nil {
		return err
	}
	return buffer.Flush()
}

func writeBitPBM(w io.Writer, rows, cols int, fill func(io.Writer) error) error {
	if err := gridio.WritePBMHeader(w, rows, cols); err != nil {
		return err
	}
	return fill(w)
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

func (a *app) showStreamed(spec job.Solve, answer *job.Answer, out *output) {
	result := answer.Result
	cells := int64(result.Rows) * int64(result.Cols)
	a.sayf(render.Faint, "A %dx%d board of %s.", result.Rows, result.Cols, render.Count(cells, "cell"))
	a.printVerdict(spec, answer)
	switch {
	case result.Status == toggle.Impossible:
		a.sayf("", "Every press flips an even number of the cells that --json lists and a .png file marks, "+
			"so the number of them that are lit stays odd, but the goal needs it even.")
	case result.Presses > 0 && out.path == "":
		a.sayf("", "It is too large to show here: --out writes the presses as a .pbm or .png file, "+
			"and --json lists them.")
	}
}
