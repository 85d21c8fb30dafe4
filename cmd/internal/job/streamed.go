package job

// A large plain board is read a few rows at a time, and never held.

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle"
)

// Streaming says that a job's caller can do without the board in memory, so that a large plain one may be streamed.
type Streaming struct {
	// Write, if set, stores the packed rows that fill gives: the press map of a Solve, or the board after an
	// Apply. Where fill fails it stores nothing, and returns that error.
	Write func(rows, cols int, fill func(io.Writer) error) error
	// MarkProof has the cells of an impossible board's certificate written in place of a press map.
	MarkProof bool
}

func (s *Streaming) write(board grid.BitSource, fill func(io.Writer) error) error {
	if s.Write == nil {
		return fill(io.Discard)
	}
	rows, cols := board.Size()
	return s.Write(rows, cols, fill)
}

// streamable returns the rules if a streamed board could have them.
func (r Rules) streamable() (toggle.Rules, bool) {
	rules, ok := r.basic()
	rules.Colors = cmp.Or(rules.Colors, 2)
	return rules, ok && rules.Plain() && r.Symbols == ""
}

// isLarge reports whether a source is a size or a P4 image of more than bitrows.StreamedCells.
// Any fault is left for whoever reads the source.
func (s Source) isLarge(files *peeker) bool {
	rows, cols, ok := 0, 0, false
	switch s {
	case Source{}:
	case Source{Size: s.Size}:
		var err error
		rows, cols, err = grid.ParseSize(s.Size)
		ok = err == nil
	case Source{File: s.File}:
		rows, cols, ok = gridio.PBMSize(files.peek(s.File))
	}
	return ok && rows > bitrows.StreamedCells/cols
}

// A streamedBoard reports how far it has been read, and names its file in its errors.
type streamedBoard struct {
	grid.BitSource
	name     string
	progress func(Progress)
	closers  []io.Closer
	// stopped, if set, returns an error once reading should end.
	stopped func() error
}

// openStreamed opens a source that isLarge. The caller closes the board.
func (s Source) openStreamed(env Env) (*streamedBoard, error) {
	board := &streamedBoard{name: s.File, progress: env.Progress}
	err := board.open(env, s)
	if err == nil {
		err = env.checkCellLimit(board.Size())
	}
	if err != nil {
		board.close()
		return nil, err
	}
	return board, nil
}

func (b *streamedBoard) open(env Env, source Source) error {
	if source.File == "" {
		rows, cols, err := grid.ParseSize(source.Size)
		b.BitSource = bitrows.Lit{Rows: rows, Cols: cols}
		return cmp.Or(err, bitrows.CheckSize(rows, cols))
	}
	file, err := env.OpenFile(source.File)
	if err != nil {
		return err
	}
	b.closers = append(b.closers, file)
	image, err := gridio.OpenPBM(file)
	if err != nil {
		return InFile(source.File, err)
	}
	b.BitSource, b.closers = image, append(b.closers, image)
	return nil
}

func (b *streamedBoard) close() {
	for _, closer := range b.closers {
		_ = closer.Close()
	}
}

// reach notes that reading has come to a row.
func (b *streamedBoard) reach(row int) error {
	if b.progress != nil {
		rows, _ := b.Size()
		b.progress(Progress{Rows: row, TotalRows: rows})
	}
	if b.stopped != nil {
		return b.stopped()
	}
	return nil
}

func (b *streamedBoard) ReadRows(dst []byte, first int) error {
	return cmp.Or(b.reach(first), InFile(b.name, b.BitSource.ReadRows(dst, first)))
}

func (b *streamedBoard) ViewRows(first, count int, use func([]byte) error) error {
	viewer, ok := b.BitSource.(bitrows.Viewer)
	if !ok || b.stopped != nil { // listing is slow, and a view would keep it from stopping for too long
		return errors.ErrUnsupported
	}
	return cmp.Or(b.reach(first), viewer.ViewRows(first, count, use))
}

func (b *streamedBoard) puzzle(rules toggle.Rules) *Puzzle {
	return &Puzzle{Rules: &rules, streamed: b}
}

// errNothingToWrite abandons the press map of an impossible board.
var errNothingToWrite = errors.New("there is nothing to write")

// solveStreamed keeps the board open during emit, since a result lists its moves by reading it again.
func (job *Solve) solveStreamed(
	ctx context.Context, env Env, rules toggle.Rules, opts toggle.Options, emit func(any) error,
) error {
	board, err := job.Source.openStreamed(env)
	if err != nil {
		return err
	}
	defer board.close()
	var result *toggle.Result
	err = job.Streaming.write(board, func(rows io.Writer) (err error) {
		result, err = toggle.SolveBits(ctx, rules, board, rows, opts)
		if err != nil {
			return err
		}
		if ctx.Err() == nil { // an interrupted search still lists its best
			board.stopped = ctx.Err
		}
		switch {
		case result.Status != toggle.Impossible:
			return nil
		case job.Streaming.MarkProof:
			return writeCertificate(rows, result)
		}
		return errNothingToWrite
	})
	if err != nil && err != errNothingToWrite {
		return err
	}
	err = emit(&Answer{Puzzle: board.puzzle(rules), Result: result, summary: job.Summary})
	return cmp.Or(result.Err(), err)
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

func (job *Apply) pressMap() Source { return Source{File: strings.TrimPrefix(job.Answer, "@")} }

func (job *Apply) applyStreamed(ctx context.Context, env Env, rules toggle.Rules) (*Applied, error) {
	board, err := job.Source.openStreamed(env)
	if err != nil {
		return nil, err
	}
	defer board.close()
	presses, err := job.pressMap().openStreamed(env)
	if err != nil {
		return nil, err
	}
	defer presses.close()
	presses.progress = nil
	var replay toggle.Replay
	err = job.Streaming.write(board, func(after io.Writer) (err error) {
		replay, err = toggle.ApplyBits(ctx, rules, board, presses, after)
		return err
	})
	return &Applied{Presses: replay.Presses, Solved: replay.Solved, Puzzle: board.puzzle(rules)}, err
}

// streamable returns the rules if the facts follow from a large board's size alone, as they do on a torus too.
func (job *Analyze) streamable(files *peeker) (toggle.Rules, bool) {
	rules, _ := job.Rules.streamable()
	clipped := job.Rules
	if rules.Edge == toggle.EdgeWrap {
		clipped.Edge = string(toggle.EdgeClip)
	}
	_, plain := clipped.streamable()
	return rules, plain && !job.Worst && !job.QuietPatterns && job.Source.isLarge(files)
}

func (job *Analyze) analyzeStreamed(ctx context.Context, env Env, rules toggle.Rules) (*Facts, error) {
	board, err := job.Source.openStreamed(env)
	if err != nil {
		return nil, err
	}
	defer board.close()
	rows, cols := board.Size()
	analysis, err := toggle.AnalyzeSize(ctx, rules, rows, cols)
	return &Facts{analysis, board.puzzle(rules)}, err
}
