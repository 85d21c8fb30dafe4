package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Streaming says that a job's caller can do without the board in memory, so that a large plain one may be streamed.
type Streaming struct {
	// Write, if set, stores the packed rows that fill gives: the press map of Solve, or the board after
	// Apply. Where fill fails it stores nothing, and returns that error.
	Write func(rows, cols int, fill func(io.Writer) error) error
	// MarkProof has the cells of an impossible board's certificate written in place of a press map.
	MarkProof bool
	// Progress, if set, hears which row of so many is being read.
	Progress func(row, rows int)
	// PressMap names the file that Apply will take, if any. It must be a large image too.
	PressMap string
	// AnalyzesOnly says that only the board's size counts, which is enough on a torus too.
	AnalyzesOnly bool
}

// streamed is a large board of plain Lights Out that is read a few rows at a time, and never held.
type streamed struct {
	Common
	Streaming
	board, presses *bitFile
}

// canStream reports whether the job, its rules and the board's size all call for streaming.
func (l *Loader) canStream(source Source) bool {
	if l.Streaming == nil || l.given.hasOverlays() || l.given.Symbols != "" {
		return false
	}
	rules := l.asked
	if l.Streaming.AnalyzesOnly && rules.Edge == toggle.EdgeWrap {
		rules.Edge = toggle.EdgeClip
	}
	pressMap := Source{File: l.Streaming.PressMap}
	return rules.Plain() && l.isLarge(source) && (pressMap.File == "" || l.isLarge(pressMap))
}

// isLarge reports whether a source is a size or a P4 image of more than bitrows.StreamedCells.
// Any fault is left for whoever reads the source.
func (l *Loader) isLarge(source Source) bool {
	rows, cols, err := grid.ParseSize(source.Size)
	isSized := err == nil
	if source.File != "" {
		start, release := l.gate.Peek(source.File)
		l.closers = append(l.closers, release)
		rows, cols, isSized = gridio.PBMSize(start)
	}
	return isSized && rows > bitrows.StreamedCells/cols
}

func (l *Loader) stream(source Source) (Puzzle, error) {
	board, err := l.openBits(source)
	if err != nil {
		return nil, err
	}
	board.progress = l.Streaming.Progress
	rules := l.asked
	rules.Colors = 2
	puzzle := &streamed{Common: Common{Rules: &rules, IsBare: true}, Streaming: *l.Streaming, board: board}
	if puzzle.PressMap != "" {
		puzzle.presses, err = l.openBits(Source{File: puzzle.PressMap})
	}
	return puzzle, err
}

// openBits opens a source that isLarge, until the Loader has done its work.
func (l *Loader) openBits(source Source) (*bitFile, error) {
	if source.File == "" {
		rows, cols, _ := grid.ParseSize(source.Size) // isLarge has read it
		lit := &bitFile{BitSource: bitrows.Lit{Rows: rows, Cols: cols}}
		return lit, cmp.Or(bitrows.CheckSize(rows, cols), l.gate.CheckCells(rows, cols))
	}
	file, err := l.gate.OpenFile(source.File)
	if err != nil {
		return nil, err
	}
	l.closers = append(l.closers, func() { _ = file.Close() })
	image, err := gridio.OpenPBM(file)
	if err != nil {
		return nil, intake.InFile(source.File, err)
	}
	l.closers = append(l.closers, func() { _ = image.Close() })
	return &bitFile{BitSource: image, name: source.File}, l.gate.CheckCells(image.Size())
}

var errNotHeld = errors.New("the board is too large to be held in memory")

func (s *streamed) Held(string) (*Held, error) { return nil, errNotHeld }

func (s *streamed) MarshalJSON() ([]byte, error) { return nil, errNotHeld }

func (s *streamed) Size() (rows, cols int) { return s.board.Size() }

// errNothingToWrite abandons the press map of an impossible board.
var errNothingToWrite = errors.New("there is nothing to write")

// Solve writes the press map as it goes. The result lists its moves by reading the board again.
func (s *streamed) Solve(ctx context.Context, opts toggle.Options) (result *toggle.Result, err error) {
	err = s.write(func(rows io.Writer) (err error) {
		result, err = toggle.SolveBits(ctx, *s.Rules, s.board, rows, opts)
		if err != nil {
			return err
		}
		if ctx.Err() == nil { // an interrupted search still lists its best
			s.board.stopped = ctx.Err
		}
		switch {
		case result.Status != toggle.Impossible:
			return nil
		case s.MarkProof:
			return writeCertificate(rows, result)
		}
		return errNothingToWrite
	})
	if err == errNothingToWrite {
		err = nil
	}
	return result, err
}

func (s *streamed) write(fill func(io.Writer) error) error {
	if s.Write == nil {
		return fill(io.Discard)
	}
	rows, cols := s.Size()
	return s.Write(rows, cols, fill)
}

// writeCertificate writes the cells of a result's first certificate as packed rows.
func writeCertificate(w io.Writer, result *toggle.Result) error {
	row, written := make([]byte, bitrows.Stride(result.Cols)), 0
	writeUpTo := func(end int) error {
		for ; written < end; written++ {
			if _, err := w.Write(row); err != nil {
				return err
			}
			clear(row)
		}
		return nil
	}
	for cell := range result.Certificates[0].Cells() {
		if err := writeUpTo(cell.Row); err != nil {
			return err
		}
		row[cell.Col/8] |= 0x80 >> (cell.Col % 8)
	}
	if err := result.Err(); err != nil {
		return err
	}
	return writeUpTo(result.Rows)
}

func (s *streamed) Analyze(ctx context.Context, _ toggle.Questions, _ toggle.Options) (*toggle.Analysis, error) {
	rows, cols := s.Size()
	return toggle.AnalyzeSize(ctx, *s.Rules, rows, cols)
}

// Apply makes the presses of Streaming.PressMap, and writes the board as it goes.
func (s *streamed) Apply(ctx context.Context, _ string, _ []string) (*Applied, error) {
	var replay toggle.Replay
	err := s.write(func(after io.Writer) (err error) {
		replay, err = toggle.ApplyBits(ctx, *s.Rules, s.board, s.presses, after)
		return err
	})
	return &Applied{Puzzle: s, Presses: replay.Presses, Solved: replay.Solved}, err
}

func (s *streamed) Words() Words {
	rows, cols := s.Size()
	words := s.words(rows, cols)
	words.Note = fmt.Sprintf("A %dx%d board of %s.", rows, cols, render.Count(int64(rows)*int64(cols), "cell"))
	return words
}

// MoveNames names none, since finding even the first may take another reading of the board.
func (s *streamed) MoveNames(iter.Seq[toggle.Move]) ([]string, bool) { return nil, false }

func (s *streamed) Draw(_ render.Screen, result *toggle.Result) Drawing {
	if result.Status != toggle.Impossible {
		return Drawing{}
	}
	const format = "Every press flips an even number of the cells that %v lists and a .png file marks, " +
		"so the number of them that are lit stays odd, but the goal needs it even."
	return Drawing{Reasons: []error{option.Errorf(format, option.JSON)}}
}

// CheckFile refuses nothing, since a board is streamed only into a format that takes it.
func (s *streamed) CheckFile(string, bool) error { return nil }

// A bitFile reports how far it has been read, and names its file in its errors.
type bitFile struct {
	grid.BitSource
	name     string
	progress func(row, rows int)
	// stopped, if set, returns an error once reading should end.
	stopped func() error
}

// reach notes that reading has come to a row.
func (b *bitFile) reach(row int) error {
	if b.progress != nil {
		rows, _ := b.Size()
		b.progress(row, rows)
	}
	if b.stopped != nil {
		return b.stopped()
	}
	return nil
}

func (b *bitFile) ReadRows(dst []byte, first int) error {
	return cmp.Or(b.reach(first), intake.InFile(b.name, b.BitSource.ReadRows(dst, first)))
}

func (b *bitFile) ViewRows(first, count int, use func([]byte) error) error {
	viewer, ok := b.BitSource.(bitrows.Viewer)
	if !ok || b.stopped != nil { // listing is slow, and a view would keep it from stopping for too long
		return errors.ErrUnsupported
	}
	return cmp.Or(b.reach(first), viewer.ViewRows(first, count, use))
}
