package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// A loader joins a job's rules with those that come with each board.
type loader struct {
	env     Env
	given   Rules
	asked   toggle.Rules // those given, over the preset
	symbols []rune
	graph   *gridio.GraphLevel // where one is given
	// boardRows ends each of many boards, unless it is 0.
	boardRows int
	overlays  *overlays // read with the first board, which may set the colours and the rows of hexagons
	notices   int

	lastPlan  *toggle.Plan
	lastRules *toggle.Rules
}

// emojiSelector may follow a symbol, and is none itself.
const emojiSelector = "\ufe0f"

// maxNotices keeps a pack with a title above each board from flooding the screen.
const maxNotices = 3

func newLoader(env Env, given Rules) (*loader, error) {
	asked, err := given.parse(env)
	if err != nil {
		return nil, err
	}
	l := &loader{env: env, given: given, asked: asked}
	l.symbols = []rune(strings.ReplaceAll(given.Symbols, emojiSelector, ""))
	if given.Graph != "" {
		err = l.readGraph()
	}
	return l, err
}

// colors returns the number that the rules state, or else as many as there are symbols.
func (l *loader) colors(rules toggle.Rules) int { return cmp.Or(rules.Colors, max(2, len(l.symbols))) }

// boardOptions says how to read the boards of an input, which notices call by its label.
func (l *loader) boardOptions(label any) gridio.BoardOptions {
	notice := func(text string) {
		l.notices++
		if l.notices <= maxNotices {
			l.env.Noticef("%v: %s", label, text)
		} else if l.notices == maxNotices+1 {
			l.env.Noticef("further remarks on the boards are left out")
		}
	}
	return gridio.BoardOptions{
		Colors:  l.colors(l.asked),
		Symbols: l.given.Symbols,
		Hex:     l.asked.Grid == toggle.GridHex,
		Rows:    l.boardRows,
		Notice:  notice,
	}
}

// puzzle adds to a board and its plan what the front ends show beside them.
func (l *loader) puzzle(planned toggle.Puzzle) *Puzzle {
	if planned.Plan != l.lastPlan {
		l.lastPlan, l.lastRules = planned.Plan, new(planned.Plan.Rules())
	}
	puzzle := &Puzzle{Puzzle: planned, Rules: l.lastRules}
	if len(l.symbols) == puzzle.Rules.Colors {
		puzzle.Symbols = l.symbols
	}
	return puzzle
}

func (l *loader) compileLevel(level *gridio.Level) (*toggle.Plan, error) {
	stated, err := level.StatedRules(l.env.Memory)
	if err != nil {
		return nil, err
	}
	return l.compile(level.Board, stated)
}

// compile takes the rules that came with a board, and fills in the rest from the job's.
func (l *loader) compile(board *grid.Board, stated toggle.Rules) (*toggle.Plan, error) {
	if err := l.env.checkCells(board.Rows, board.Cols); err != nil {
		return nil, err
	}
	laid, err := l.overlaysOn(board, override(l.asked, stated))
	if err != nil {
		return nil, err
	}
	asked := override(l.asked, laid)
	if rule := contradiction(asked, stated); rule != "" {
		return nil, l.contradictionError(rule)
	}
	rules := override(asked, stated)
	rules.Colors = l.colors(rules)
	pictures := grid.Orient(slices.Concat(rules.Stamps, rules.Pieces), rules.Turn, 1, 1)
	if err := cmp.Or(l.env.checkPictures(pictures), l.env.checkButtons(rules.Buttons)); err != nil {
		return nil, err
	}
	plan, err := toggle.Compile(rules, board)
	if err != nil && l.presetHidesRules() {
		err = option.Game.Errorf("%v: %w", option.Game.Set(l.given.Game), err)
	}
	return plan, err
}

// presetHidesRules reports whether the preset has rules that fit one board only, and that no option shows.
func (l *loader) presetHidesRules() bool {
	return l.asked.OnCells || l.asked.Graph != nil && l.given.Graph == ""
}

// overlaysOn returns the rules that the job gives as grids, for a board that has some others.
func (l *loader) overlaysOn(board *grid.Board, others toggle.Rules) (toggle.Rules, error) {
	others.Colors = l.colors(others)
	if l.overlays == nil {
		read, err := l.given.readOverlays(l.env, board, others)
		if err != nil {
			return toggle.Rules{}, err
		}
		l.overlays = read
	}
	return l.overlays.rules(board, others)
}

func (l *loader) contradictionError(rule option.Name) error {
	culprit := option.Setting{Name: rule}
	if l.given.Game != "" && !slices.Contains(givenOptions(l.given), rule) {
		culprit = option.Game.Set(l.given.Game)
	}
	return culprit.Name.Errorf("%v contradicts the rules that came with the board; leave it out", culprit)
}

func atLine(line int, err error) error {
	if line == 0 || err == nil {
		return err
	}
	return fmt.Errorf("line %d: %w", line, err)
}
