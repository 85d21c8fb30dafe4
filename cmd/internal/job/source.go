package job

import (
	"cmp"
	"io"
	"iter"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// load reads one board and compiles its rules.
func load(env Env, source Source, rules Rules) (*Puzzle, error) {
	if rules.Graph == "" || source != (Source{}) {
		if err := source.check(); err != nil {
			return nil, err
		}
	}
	l, err := newLoader(env, rules)
	if err != nil {
		return nil, err
	}
	if source.Puzzle != "" || source.Tatham != "" {
		return l.loadWiring(source)
	}
	level, err := l.readLevel(source)
	if err != nil {
		return nil, err
	}
	plan, err := l.compileLevel(level)
	if err != nil && level.Rules != nil {
		err = source.blame(err)
	}
	if err != nil {
		return nil, err
	}
	puzzle := l.puzzle(toggle.Puzzle{Plan: plan, Board: level.Board, Name: level.Name, Par: level.Presses})
	puzzle.Legend = level.Legend
	return puzzle, nil
}

// loadCyclic is load for work that needs colours that cycle. Without is what counters lack.
func loadCyclic(env Env, source Source, rules Rules, without string) (*Puzzle, error) {
	puzzle, err := load(env, source, rules)
	if err == nil && puzzle.Counters != nil {
		return nil, option.Puzzle.Errorf("counters only count up, so they have no %s; they can be solved and replayed",
			without)
	}
	return puzzle, err
}

func (s Source) check() error {
	switch given := givenOptions(s); len(given) {
	case 0:
		return option.Board.Errorf("there is no board; give one of %v, %v, %v, %v, %v, %v",
			option.File, option.Board, option.Size, option.Puzzle, option.Tatham, option.Graph)
	case 1:
		return nil
	default:
		return given[1].Errorf("%v and %v each give a board; keep one of them", given[0], given[1])
	}
}

// label returns what messages call the text of File or Board.
func (s Source) label() any {
	if s.File != "" {
		return FileLabel(s.File)
	}
	return option.Board
}

func (s Source) blame(err error) error {
	if s.File != "" {
		return InFile(s.File, err)
	}
	return option.Board.Wrap(err)
}

// read hands on the text of File or Board.
func (s Source) read(env Env, read func(io.Reader) error) error {
	if s.File != "" {
		return env.ReadFile(s.File, read)
	}
	return env.readValue(option.Board, s.Board, func(text io.Reader) error { return hintAtRows(read(text), s.Board) })
}

func (l *loader) readLevel(source Source) (level *gridio.Level, err error) {
	switch {
	case source == Source{}:
		return &gridio.Level{Board: l.graph.Start}, nil
	case l.graph != nil && source.Size != "":
		return nil, oneOf(option.Graph, option.Size, "each gives a board")
	case l.graphHasStart():
		return nil, option.Graph.Errorf("the graph gives its nodes their start colours, and so does %v; keep one of them",
			source.label())
	case source.Size != "":
		return l.litLevel(source.Size)
	}
	err = source.read(l.env, func(text io.Reader) (err error) {
		level, err = gridio.ReadLevel(text, l.boardOptions(source.label()))
		return err
	})
	return level, err
}

// litLevel returns a board of some size with every cell at colour 1.
func (l *loader) litLevel(size string) (*gridio.Level, error) {
	rows, cols, err := grid.ParseSize(size)
	if err != nil {
		return nil, blame(option.Size, err)
	}
	level, isHex := new(gridio.Level), l.asked.Grid == toggle.GridHex
	if isHex && !strings.ContainsAny(size, "xX×") {
		if err := l.env.checkCells(2*rows-1, 2*rows-1); err != nil {
			return nil, err
		}
		level.Board, level.Indents, err = toggle.Hexagon(rows, 1)
		return level, err
	}
	if err := l.env.checkCells(rows, cols); err != nil {
		return nil, err
	}
	level.Board, err = grid.NewBoard(rows, cols, 1)
	for row := 0; err == nil && isHex && row < rows; row++ {
		level.Indents = append(level.Indents, row%2)
	}
	return level, err
}

// A batch is many boards.
type batch struct {
	sources []Source
	rules   Rules
	rows    *int // ends each board, unless it is nil
	// packs, if set, says whether the boards that follow a puzzle may come packed with it.
	packs func(*Puzzle) bool
}

// loadEach lists the boards of a batch, until the first error.
func loadEach(env Env, b batch) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		visit := func(puzzle *Puzzle) bool { return yield(puzzle, nil) }
		if err := visitEach(env, b, visit); err != nil {
			yield(nil, err)
		}
	}
}

func visitEach(env Env, b batch, visit func(*Puzzle) bool) error {
	l, err := newBatchLoader(env, b.sources, b.rules, b.rows)
	if err != nil {
		return err
	}
	goOn := true
	for _, source := range b.sources {
		err := l.eachPuzzle(source, b.packs, func(puzzle *Puzzle) bool {
			if len(b.sources) > 1 {
				puzzle.File = FileLabel(source.File)
			}
			goOn = visit(puzzle)
			return goOn
		})
		if err != nil || !goOn {
			return err
		}
	}
	return nil
}

func newBatchLoader(env Env, sources []Source, rules Rules, rows *int) (*loader, error) {
	for _, source := range sources {
		if err := source.check(); err != nil {
			return nil, err
		}
		if cmp.Or(source.Size, source.Tatham) != "" {
			return nil, option.Batch.Errorf("%v reads many boards, from %v, %v or %v",
				option.Batch, option.File, option.Board, option.Puzzle)
		}
	}
	if rows != nil && *rows < 1 {
		return nil, option.Rows.Errorf("%v takes a whole number from 1, not %d", option.Rows, *rows)
	}
	if rows != nil && sources[0].Puzzle != "" {
		return nil, oneOf(option.Puzzle, option.Rows, "each puzzle has a line of its own")
	}
	l, err := newLoader(env, rules)
	if err != nil {
		return nil, err
	}
	if rows != nil {
		l.boardRows = *rows
	}
	if l.graphHasStart() {
		env.Noticef("each board takes the place of the graph's own start colours")
	}
	return l, nil
}

// eachPuzzle visits the many boards of a file or a text, for as long as visit returns true.
func (l *loader) eachPuzzle(source Source, packs, visit func(*Puzzle) bool) error {
	if source.Puzzle != "" {
		return l.eachWiring(source.Puzzle, visit)
	}
	return source.read(l.env, func(text io.Reader) error {
		levels := gridio.NewLevelReader(text, l.boardOptions(source.label()))
		for planned, err := range levels.Puzzles(l.compileLevel) {
			if err != nil {
				return err
			}
			puzzle := l.puzzle(planned)
			if packs != nil && packs(puzzle) {
				puzzle.alike = levels.ReadPacked()
			}
			if !visit(puzzle) {
				return nil
			}
		}
		return nil
	})
}
