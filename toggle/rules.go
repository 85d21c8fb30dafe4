package toggle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// Rules describe a puzzle apart from its board. The zero value is Lights Out.
type Rules struct {
	// Stamps are set on an anchor cell to make a move. The default is the plus.
	Stamps []grid.Stamp `json:"stamps,omitempty"`
	// Turn defaults to grid.TurnNone.
	Turn grid.Turn `json:"turn,omitempty"`
	// Edge defaults to EdgeClip.
	Edge Edge `json:"edge,omitempty"`
	// Colors is from 2, the default, to grid.MaxColors.
	Colors int `json:"colors,omitempty"`
	// Goal defaults to GoalOff.
	Goal Goal `json:"goal,omitempty"`
	// Target is a board to reach in place of Goal. The colour of its None cells doesn't matter.
	Target *grid.Board `json:"target,omitempty"`
	// Locked is a two-colour board. No move is anchored on its lit cells.
	Locked *grid.Board `json:"locked,omitempty"`
	// Costs prices one press, for each anchor row by row, or for each button,
	// from 0 to grid.MaxPressCost. Nil is all 1.
	Costs []int64 `json:"costs,omitempty"`
	// Buttons are moves wired by hand, in place of Stamps, Turn and Edge.
	Buttons []grid.Button `json:"buttons,omitempty"`
	// OnCells anchors Buttons[i] on cell i, so that a move has a row and a column.
	OnCells bool `json:"on_cells,omitempty"`
	// Grid is empty or GridSquare for squares. Hexagons take the stamp plus, which is
	// a cell with its six neighbours, or neighbors, and their moves name no stamp.
	Grid Grid `json:"grid,omitempty"`
	// Indents shifts each row of hexagons to the right by so many half cells. The board holds a row's cells
	// from column 0 on, and None after them. Nil centres the rows, each up to its last cell that is no hole.
	Indents []int `json:"indents,omitempty"`
	// Graph makes the board one row of nodes, each a button with the node's name.
	// It takes the stamp plus, which is a node with its neighbours, or neighbors.
	Graph *grid.Graph `json:"graph,omitempty"`
	// BothWays allows a press backwards too, at the same cost. Its Times are negative.
	BothWays bool `json:"both_ways,omitempty"`
	// Pieces take the place of Stamps and Edge. Each is set exactly once, wholly on the board and on no hole.
	Pieces []grid.Stamp `json:"pieces,omitempty"`
}

// UnmarshalJSON refuses an unknown key, which might stand for a rule that would go unheeded.
func (r *Rules) UnmarshalJSON(data []byte) error {
	type plain Rules
	// The stamps stay text at first, so that too many are refused before all are drawn.
	fields := struct {
		*plain
		Stamps []string `json:"stamps"`
		Pieces []string `json:"pieces"`
	}{plain: (*plain)(r)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&fields); err != nil {
		return err
	}
	return cmp.Or(parseStamps(&r.Stamps, fields.Stamps), parseStamps(&r.Pieces, fields.Pieces))
}

// parseStamps leaves stamps as they are where specs is nil.
func parseStamps(stamps *[]grid.Stamp, specs []string) error {
	if specs != nil {
		*stamps = nil
	}
	for _, spec := range specs {
		stamp, err := grid.ParseStamp(spec)
		*stamps = append(*stamps, stamp)
		if err := cmp.Or(err, grid.CheckStamps(*stamps)); err != nil {
			return err
		}
	}
	return nil
}

// setWord stores a text in lower case, if check accepts that word.
func setWord[Word ~string](to *Word, text []byte, check func(Word) error) error {
	word := Word(strings.ToLower(string(text)))
	if err := check(word); err != nil {
		return err
	}
	*to = word
	return nil
}

// checkWord refuses a word that an option doesn't take.
func checkWord[Word ~string](name option.Name, word Word, words string) error {
	if !slices.Contains(strings.Split(words, ", "), string(word)) {
		return name.Errorf("%s %.40q is not one of %s", string(name), word, words)
	}
	return nil
}

// A Grid says what shape the cells have.
type Grid string

// The grids.
const (
	GridSquare Grid = "square"
	GridHex    Grid = "hex" // hexagons in rows that interlock
)

// UnmarshalText reads a Grid in any letter case, and refuses any other word.
func (g *Grid) UnmarshalText(text []byte) error { return setWord(g, text, Grid.check) }

func (g Grid) check() error { return checkWord(option.Grid, g, "square, hex") }

// An Edge says what becomes of a stamp that reaches off the board or into a hole.
type Edge string

// The edges.
const (
	EdgeClip     Edge = "clip"     // the part off the board is dropped
	EdgeInside   Edge = "inside"   // the move is forbidden
	EdgeWrap     Edge = "wrap"     // opposite sides are joined
	EdgeCylinder Edge = "cylinder" // the left and right sides are joined, and the top and bottom clip
)

// UnmarshalText reads an Edge in any letter case, and refuses any other word.
func (e *Edge) UnmarshalText(text []byte) error { return setWord(e, text, Edge.check) }

func (e Edge) check() error { return checkWord(option.Edge, e, "clip, inside, wrap, cylinder") }

// clone returns a copy that shares no memory with r.
func (r Rules) clone() Rules {
	r.Stamps, r.Costs, r.Buttons = slices.Clone(r.Stamps), slices.Clone(r.Costs), slices.Clone(r.Buttons)
	r.Indents, r.Pieces = slices.Clone(r.Indents), slices.Clone(r.Pieces)
	if r.Graph != nil {
		r.Graph = r.Graph.Clone()
	}
	for i := range r.Buttons {
		r.Buttons[i].Cells = slices.Clone(r.Buttons[i].Cells)
	}
	if r.Target != nil {
		r.Target = r.Target.Clone()
	}
	if r.Locked != nil {
		r.Locked = r.Locked.Clone()
	}
	return r
}

// withDefaults spells out what the zero values stand for, and drops a Goal that Target replaces.
func (r Rules) withDefaults() Rules {
	r.Colors, r.Goal = cmp.Or(r.Colors, 2), cmp.Or(r.Goal, GoalOff)
	if r.Target != nil {
		r.Goal = ""
	}
	if r.Grid == GridSquare {
		r.Grid = ""
	}
	if len(r.Buttons) == 0 {
		r.Buttons = nil
	}
	if len(r.Pieces) == 0 {
		r.Pieces = nil
	}
	if len(r.Pieces) > 0 {
		r.Turn = cmp.Or(r.Turn, grid.TurnNone)
	} else if len(r.Buttons) == 0 {
		r.Turn, r.Edge = cmp.Or(r.Turn, grid.TurnNone), cmp.Or(r.Edge, EdgeClip)
		if len(r.Stamps) == 0 {
			r.Stamps = stampNamed("plus")
		}
	}
	return r
}

// A Goal names the colour that every cell must reach: a constant below, or "all:N" for colour N.
type Goal string

// The goals with a name.
const (
	GoalOff     Goal = "off"     // colour 0
	GoalOn      Goal = "on"      // the last colour
	GoalUniform Goal = "uniform" // any one colour, whichever is cheapest
)

// UnmarshalText reads a Goal in any letter case, and refuses any other word.
func (g *Goal) UnmarshalText(text []byte) error {
	return setWord(g, text, func(goal Goal) error {
		_, err := goal.colors(grid.MaxColors)
		return err
	})
}

// colors lists the colours that satisfy the goal.
func (g Goal) colors(count int) ([]int, error) {
	switch g {
	case GoalOff:
		return []int{0}, nil
	case GoalOn:
		return []int{count - 1}, nil
	case GoalUniform:
		every := make([]int, count)
		for color := range every {
			every[color] = color
		}
		return every, nil
	}
	digits, ok := strings.CutPrefix(string(g), "all:")
	color, err := strconv.ParseUint(digits, 10, 31)
	if !ok || err != nil {
		return nil, option.Goal.Errorf("goal %.40q is not one of off, on, uniform, all:N", g)
	}
	if int(color) >= count {
		return nil, option.Goal.Errorf("goal %s names no colour: %d colours go from 0 to %d", g, count, count-1)
	}
	return []int{int(color)}, nil
}
