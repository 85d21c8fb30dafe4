// Package puzzle puts every kind of puzzle behind one interface, so that no job and no command asks which it has.
//
// A Loader reads a job's Source and Rules, and chooses the kind. Each kind has a file:
//
//	cyclic.go    a board in memory whose colours cycle, on any outline (outline.go)
//	pieces.go    such a board, with pieces that are each set once
//	counters.go  cells that count up
//	streamed.go  a large plain board that stays in its file
package puzzle

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Puzzle is a start, a goal and the moves between them. It marshals to a level line.
type Puzzle interface {
	toggle.Problem
	json.Marshaler
	Info() *Common
	// Size returns the size of the board. Counters and a graph's nodes make one row.
	Size() (rows, cols int)
	CheckPar(*toggle.Result) toggle.ParCheck
	Analyze(context.Context, toggle.Questions, toggle.Options) (*toggle.Analysis, error)
	// Apply makes the presses of an answer, which is its JSON or a file's name, and then those that are named.
	Apply(ctx context.Context, answer string, presses []string) (*Applied, error)
	// Held returns the board in memory with its plan, or says that this kind has none of what some work needs.
	// Work is a plural such as "shards".
	Held(work string) (*Held, error)

	Words() Words
	// Price says what a solution takes, as an item of a list.
	Price(*toggle.Result) string
	// MoveNames names the first MaxNamed moves, and reports whether those are all.
	MoveNames(iter.Seq[toggle.Move]) (names []string, whole bool)
	// Draw shows a solution or a proof as far as it fits the screen.
	Draw(render.Screen, *toggle.Result) Drawing
	// CheckFile refuses a format of file that can't hold the puzzle's board, or its presses.
	CheckFile(format string, ofPresses bool) error
}

// MaxNamed is the most moves or cells in a list for people.
const MaxNamed = 100

// Words are what sentences about a puzzle differ in.
type Words struct {
	// Note, unless empty, is a sentence that goes above the puzzle, such as how its marks were read.
	Note string
	// Cell is "cell" or "node". CellName names one, and CellForm says how to read that name, if that needs saying.
	Cell, CellForm string
	CellName       func(row, col int) string
	// Outline describes a board of so many cells.
	Outline func(cells int64) string
	// Goal names a colour as a goal, or the whole goal for toggle.NoGoal.
	// NamesGoal says that a verdict should, since the user may have had another in mind.
	Goal      func(color int) string
	NamesGoal bool
	// Moves goes above a list of MoveNames.
	Moves string
	// Impossible says what no moves can do.
	Impossible string
	// SolvedWith, unless empty, is what every solution takes, so that none is better than another.
	SolvedWith string
	// HasCosts says that a search lowers the cost of the presses, and not their number.
	HasCosts bool
	// HasRepairs says that an impossible board has repairs and a closest board.
	HasRepairs bool
}

// A Drawing is a result as a terminal shows it.
type Drawing struct {
	// Picture is empty where nothing fits the screen. IsWhole says that it shows all there is to know of the moves.
	Picture string
	IsWhole bool
	// Reasons explain a proof, a sentence each. They are errors only so that they can mention options.
	Reasons []error
}

// Common is the part of a Puzzle that all kinds share. Only a Held has a Plan and a Board.
type Common struct {
	toggle.Puzzle
	// Rules has its defaults spelled out.
	Rules *toggle.Rules
	// Symbols holds the user's character for each colour, or is nil unless all have one.
	Symbols []rune
	// File is set in a batch of several files, and Line in any batch.
	File string
	// IsBare says that the input holds the board and nothing else.
	IsBare bool
	// Following has the proved fewest presses, or -1 for none, of the boards that came packed with this one.
	// Solve sets it.
	Following []int32
}

// Info implements Puzzle.
func (c *Common) Info() *Common { return c }

// Price implements Puzzle.
func (c *Common) Price(result *toggle.Result) string {
	text := render.Count(result.Presses, "press")
	if c.Rules.Costs != nil {
		text += ", cost " + render.Thousands(result.Cost)
	}
	if result.Wrong > 0 {
		text += ", " + render.Thousands(result.Wrong) + " left wrong"
	}
	return text
}

// words returns the Words of a board of some size.
func (c *Common) words(rows, cols int) Words {
	words := outlineWords(c.Rules, rows, cols)
	words.Goal, words.HasCosts = c.goalName, c.Rules.Costs != nil
	isPlainGoal := c.Rules.Goal == "" || c.Rules.Goal == toggle.GoalOff || c.Rules.Goal == toggle.GoalOn
	words.NamesGoal = !isPlainGoal || c.Symbols != nil && c.Rules.Target == nil
	words.Impossible = "no presses take this board to " + c.goalName(toggle.NoGoal)
	return words
}

// goalName is Words.Goal.
func (c *Common) goalName(color int) string {
	switch rules := c.Rules; {
	case rules.Target != nil:
		return "the target"
	case color != toggle.NoGoal:
	case rules.Goal == toggle.GoalUniform:
		return "a single colour"
	case rules.Goal == toggle.GoalOn:
		color = rules.Colors - 1
	default:
		color, _ = strconv.Atoi(strings.TrimPrefix(string(rules.Goal), "all:")) // 0 for off
	}
	switch {
	case c.Symbols != nil:
		return fmt.Sprintf("all %q (colour %d)", string(c.Symbols[color]), color)
	case color == 0:
		return "all off"
	case c.Rules.Colors == 2:
		return "all on"
	}
	return fmt.Sprint("all ", color)
}

// nameMoves is Puzzle.MoveNames.
func nameMoves(moves iter.Seq[toggle.Move], name func(toggle.Move) string) (names []string, whole bool) {
	for move := range moves {
		if len(names) == MaxNamed {
			return names, false
		}
		names = append(names, render.Printable(name(move)))
	}
	return names, true
}

// buttonsHeading is Words.Moves for buttons that sit on no cell.
func buttonsHeading(buttons []grid.Button) string {
	if len(buttons) > 0 && buttons[0].Name != "" {
		return "Press these buttons"
	}
	return "Press these buttons (counted from 0)"
}
