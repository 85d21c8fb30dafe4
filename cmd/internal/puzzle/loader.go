package puzzle

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Loader reads the puzzles of a job. It joins the job's rules with those that come with each board,
// and chooses the kind of each puzzle. It serves for one call of One, Held, Listed or Each.
type Loader struct {
	// Streaming, if set, lets One and Listed leave a large plain board in its file.
	Streaming *Streaming

	gate    intake.Gate
	sources []Source
	closers []func()

	given      Rules
	givenNames []option.Name // of the rules that are set
	asked      toggle.Rules  // the given rules, over the preset
	symbols    []rune
	graph      *gridio.GraphLevel // the last that was read, or nil
	// overlays are read with the first board, which may set the colours, and anew for each other outline of hexagons.
	overlays *gridio.Overlays
	hexagons *grid.Board // the outline whose rows the overlays have, or nil for squares
	notices  int

	// The puzzles of one plan share one copy of its rules.
	lastPlan  *toggle.Plan
	lastRules *toggle.Rules
}

// maxNotices keeps a pack with a title above each board from flooding the screen.
const maxNotices = 3

// NewLoader returns a Loader that has read nothing yet. Only Each takes more than one source.
func NewLoader(gate intake.Gate, rules Rules, sources ...Source) *Loader {
	return &Loader{gate: gate, given: rules, sources: sources}
}

// parse checks the sources, and parses the job's rules.
func (l *Loader) parse() (err error) {
	for _, source := range l.sources {
		if err := source.check(); err != nil && !(source == Source{} && l.given.GiveBoard()) {
			return err
		}
	}
	l.givenNames = givenOptions(l.given)
	l.symbols = []rune(strings.ReplaceAll(l.given.Symbols, cells.EmojiSelector, ""))
	l.asked, err = l.given.parse(l.gate)
	return err
}

// close closes the files that streamed puzzles read.
func (l *Loader) close() {
	for _, closer := range l.closers {
		closer()
	}
}

// One calls use with the puzzle of a job that has exactly one. A streamed board can be read until use returns.
func (l *Loader) One(use func(Puzzle) error) error {
	defer l.close()
	var only Puzzle
	err := l.list(func(puzzle Puzzle) error {
		if only != nil {
			const format = "%v holds several graphs; analyze answers for each, and so does solve with %v"
			return option.Batch.Errorf(format, option.Graph, option.Batch)
		}
		only = puzzle
		return nil
	})
	if err != nil {
		return err
	}
	return use(only)
}

// Held returns the one puzzle of a job, for work that needs its board in memory. See Puzzle.Held.
func (l *Loader) Held(work string) (held *Held, err error) {
	err = l.One(func(puzzle Puzzle) (err error) {
		held, err = puzzle.Held(work)
		return err
	})
	return held, err
}

// Listed visits a puzzle for each graph of a file in graph6, or else the job's one puzzle.
func (l *Loader) Listed(visit func(Puzzle) error) error {
	defer l.close()
	return l.list(visit)
}

func (l *Loader) list(visit func(Puzzle) error) error {
	if err := l.parse(); err != nil {
		return err
	}
	if err := l.readGraphs(false, visit); err != nil || !l.hasBoards() {
		return err
	}
	puzzle, err := l.read(l.sources[0])
	if err != nil {
		return err
	}
	return visit(puzzle)
}

// read returns the puzzle of a source that holds exactly one.
func (l *Loader) read(source Source) (Puzzle, error) {
	switch {
	case source.Puzzle != "" || source.Tatham != "":
		return l.oneWiring(source)
	case l.graph != nil && source.Size != "":
		return nil, option.OneOf(option.Graph, option.Size, "each gives a board")
	case l.graph != nil && l.graph.StatesColors:
		const format = "the graph gives its nodes their start colours, and so does %v; keep one of them"
		return nil, option.Graph.Errorf(format, source.label())
	case l.canStream(source):
		return l.stream(source)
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
	held := l.hold(toggle.Puzzle{Plan: plan, Board: level.Board, Name: level.Name, Par: level.Presses})
	held.legend, held.hasOwnRules = level.Legend, level.Rules != nil
	held.IsBare = level.Name == "" && level.Rules == nil && level.Presses == nil && l.notices == 0
	return held.kind(), nil
}

func (l *Loader) readLevel(source Source) (level *gridio.Level, err error) {
	if source.Size != "" {
		return l.litLevel(source.Size)
	}
	err = source.read(l.gate, func(text io.Reader) (err error) {
		level, err = gridio.ReadLevel(text, l.boardOptions(source))
		return err
	})
	return level, err
}

// colors returns the number that the rules state, or else as many as there are symbols.
func (l *Loader) colors(rules toggle.Rules) int { return cmp.Or(rules.Colors, max(2, len(l.symbols))) }

// boardOptions says how to read the boards of a source.
func (l *Loader) boardOptions(source Source) gridio.BoardOptions {
	notice := func(text string) {
		l.notices++
		if l.notices <= maxNotices {
			l.gate.Noticef("%v: %s", source.label(), text)
		} else if l.notices == maxNotices+1 {
			l.gate.Noticef("further remarks on the boards are left out")
		}
	}
	return gridio.BoardOptions{
		Colors: l.colors(l.asked), Symbols: l.given.Symbols, Hex: l.asked.Grid == toggle.GridHex, Notice: notice,
	}
}

// hold adds to a board and its plan what the front ends show beside them.
func (l *Loader) hold(planned toggle.Puzzle) *Held {
	if planned.Plan != l.lastPlan {
		l.lastPlan, l.lastRules = planned.Plan, new(planned.Plan.Rules())
	}
	held := &Held{Common: Common{Puzzle: planned, Rules: l.lastRules}, gate: &l.gate}
	if len(l.symbols) == held.Rules.Colors {
		held.Symbols = l.symbols
	}
	return held
}

func (l *Loader) compileLevel(level *gridio.Level) (*toggle.Plan, error) {
	stated, err := level.StatedRules(l.gate.Memory)
	if err != nil {
		return nil, err
	}
	return l.compile(level.Board, stated)
}

// compile takes the rules that came with a board, and fills in the rest from the job's.
func (l *Loader) compile(board *grid.Board, stated toggle.Rules) (*toggle.Plan, error) {
	if err := l.gate.CheckBoard(board.Rows, board.Cols); err != nil {
		return nil, err
	}
	rules, err := l.merge(board, stated)
	if err != nil {
		return nil, err
	}
	rules.Colors = l.colors(rules)
	pictures := grid.Orient(slices.Concat(rules.Stamps, rules.Pieces), rules.Turn, 1, 1)
	if err := cmp.Or(l.gate.CheckStamps(pictures), l.gate.CheckButtons(rules.Buttons)); err != nil {
		return nil, err
	}
	plan, err := toggle.Compile(rules, board)
	// A preset may have rules that fit one board only, and that no option shows.
	if err != nil && (l.asked.OnCells || l.asked.Graph != nil && l.graph == nil) {
		err = option.Game.Errorf("%v: %w", option.Game.Set(l.given.Game), err)
	}
	return plan, err
}

// merge joins the job's rules, overlays included, with those that came with a board.
func (l *Loader) merge(board *grid.Board, stated toggle.Rules) (toggle.Rules, error) {
	asked := l.asked
	if l.given.hasOverlays() {
		laid, err := l.overlaysOn(board, asked.Override(stated))
		if err != nil {
			return laid, err
		}
		asked = asked.Override(laid)
	}
	rules, err := asked.Merge(stated)
	if err != nil && l.given.Game != "" && !slices.Contains(l.givenNames, option.Of(err)) {
		const format = "%v contradicts the rules that came with the board; leave it out"
		err = option.Game.Errorf(format, option.Game.Set(l.given.Game))
	}
	return rules, err
}

// overlaysOn returns the rules that the job gives as grids, for a board that has some others.
func (l *Loader) overlaysOn(board *grid.Board, others toggle.Rules) (rules toggle.Rules, err error) {
	others.Colors = l.colors(others)
	var hexagons *grid.Board
	if others.Grid == toggle.GridHex {
		hexagons = board.Clone()
	}
	fits := hexagons == l.hexagons || hexagons != nil && l.hexagons != nil && hexagons.SameOutline(l.hexagons)
	if l.overlays == nil || !fits {
		l.hexagons = hexagons
		l.overlays, err = l.given.readOverlays(l.gate, hexagons, others.Colors)
	}
	if err != nil {
		return rules, err
	}
	return l.overlays.Rules(board, others)
}
