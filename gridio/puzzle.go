package gridio

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Puzzle is a board whose moves are wired by hand.
type Puzzle struct {
	// Colors is 0 where the file doesn't say.
	Colors int
	Start  *grid.Board
	// At most one of Target and Goal is set. Goal is a word such as "on", and is not checked here.
	Target  *grid.Board
	Goal    string
	Buttons []grid.Button
	// Costs holds the cost of a press of each button, or is nil where all are 1.
	Costs []int64
	// OnCells says that button i sits on cell i.
	OnCells bool
	// Counters is the whole puzzle where its cells count up and never cycle. Start and Target are then nil.
	Counters *toggle.Counters
	// Name may be empty. Line is where the puzzle starts in its file, from 1.
	Name string
	Line int
}

const (
	puzzleExample = `{"start":[0,1],"buttons":[{"cells":[0,1]},{"cells":[1]}]}`
	puzzleForm    = "a puzzle is a JSON object such as " + puzzleExample

	// A button lists a cell once for each step of its amount, so the total has a limit.
	maxPuzzleAmounts = 1 << 24
	maxButtonAmount  = grid.MaxColors - 1
)

var (
	puzzleKeys = []string{"start", "buttons", "goal", "colors", "counters", "name", "version"}
	buttonKeys = []string{"cells", "amounts", "name", "cost"}
)

// ReadPuzzle reads a puzzle file, whose cells make a board of one row:
//
//	{"colors":3,"start":[0,1,2],"goal":[0,0,null],"buttons":[{"name":"A","cells":[0,1],"amounts":[1,-1],"cost":1}]}
//
// Only start, buttons and cells are required. An unknown key or version is an error.
// With "counters":true in place of "colors", the cells count up to their goals.
func ReadPuzzle(r io.Reader) (*Puzzle, error) {
	return only(ReadPuzzles(r), func(second *Puzzle) error {
		return parse.Errorf(second.Line, 0, "a second puzzle follows the first; to solve several, use %v", option.Batch)
	})
}

// only returns the one item of a list, or refuses the second.
func only[T any](items iter.Seq2[*T, error], refuse func(second *T) error) (first *T, _ error) {
	for item, err := range items {
		if err != nil {
			return nil, err
		}
		if first != nil {
			return nil, refuse(item)
		}
		first = item
	}
	return first, nil
}

// ReadPuzzles lists the puzzles of a text, until the first error. Each is as ReadPuzzle takes it.
// They follow each other, usually one a line, or stand in an array. An input without any is an error.
func ReadPuzzles(r io.Reader) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		in, err := scanText(r, puzzleForm)
		if err == nil && !in.SkipBlank() {
			err = cmp.Or(in.Err(), errors.New("the input is empty; "+puzzleForm))
		}
		for more := err == nil; more; {
			more, err = yieldPuzzles(in, yield)
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// yieldPuzzles reads one JSON value, which is a puzzle or an array of them.
func yieldPuzzles(in *textio.Scanner, yield func(*Puzzle, error) bool) (more bool, err error) {
	if !in.SkipBlank() {
		return false, in.Err()
	}
	if opener := in.Buffered()[0]; opener != '{' && opener != '[' {
		token := in.Token()
		return false, cmp.Or(in.Err(), parse.Unread(in, len(token)).Refuse(token, "starts no puzzle; %s", puzzleForm))
	}
	p, err := jsontext.Next(in)
	if err != nil {
		return false, err
	}
	values := slices.Values([][]byte{p.Text})
	if p.Text[0] == '[' && len(jsontext.Inside(p.Text)) > 0 {
		values = jsontext.Items(p.Text)
	}
	for value := range values {
		p = p.From(value) // so that no line is counted twice
		puzzle, err := readPuzzle(p, value)
		if err != nil || !yield(puzzle, nil) {
			return false, err
		}
	}
	return true, nil
}

// A puzzleReader fills a Puzzle from the span that it starts.
type puzzleReader struct {
	parse.Span
	puzzle  Puzzle
	cells   int
	amounts int // of all buttons so far
}

func readPuzzle(p parse.Span, object []byte) (*Puzzle, error) {
	if object[0] == '{' {
		if err := jsontext.CheckVersion(p, object); err != nil {
			return nil, err
		}
	}
	values, err := strictMembers(p, object, "puzzle", puzzleKeys, 2)
	if err != nil && bytes.Contains(object, []byte(`"board":`)) {
		err = p.ErrorAt(object, `this has a "board", so it is a level line; read it as a board, without %v`, option.Puzzle)
	}
	if err != nil {
		return nil, err
	}
	start, buttons, goal, colors, counters, name := values[0], values[1], values[2], values[3], values[4], values[5]
	r := puzzleReader{Span: p, puzzle: Puzzle{Line: p.Line}}
	switch {
	case len(jsontext.Inside(start)) == 0:
		err = p.ErrorAt(start, "a puzzle needs at least one cell")
	case counters == nil || string(counters) == "false":
		err = r.readColors(start, goal, colors)
	case string(counters) != "true":
		err = p.ErrorAt(counters, `"counters" is true or false, not %s`, jsontext.Show(counters))
	case colors != nil:
		err = p.ErrorAt(colors, `counters count up and never cycle, so they go with no "colors"`)
	default:
		err = r.readCounters(start, goal, counters)
	}
	if err == nil && name != nil {
		r.puzzle.Name, err = jsontext.Name(p, name)
	}
	if err == nil {
		err = r.readButtons(buttons)
	}
	if err != nil {
		return nil, err
	}
	return &r.puzzle, nil
}

// strictMembers returns the value of each key of an object that has no others, and has the first few.
func strictMembers(p parse.Span, object []byte, what string, keys []string, required int) ([][]byte, error) {
	if object[0] != '{' {
		return nil, p.ErrorAt(object, "a %s is an object with the key %q, not %s", what, keys[0], jsontext.Show(object))
	}
	values := make([][]byte, len(keys))
	err := jsontext.Members(p, object, keys, values, func(key, _ []byte) error {
		return p.ErrorAt(key, "unknown key %s; a %s has %s",
			textio.Quote([]byte(jsontext.String(key))), what, strings.Join(keys, ", "))
	})
	for i, value := range values[:required] {
		if err == nil && (value == nil || value[0] != '[') {
			err = p.ErrorAt(object, "a %s needs %q as an array, as in %s", what, keys[i], puzzleExample)
		}
	}
	return values, err
}

func (r *puzzleReader) readColors(start, goal, colors []byte) (err error) {
	z := &r.puzzle
	if colors != nil {
		count, err := jsontext.Whole(r.Span, colors, `"colors"`, 2, grid.MaxColors)
		if err != nil {
			return err
		}
		z.Colors = int(count)
	}
	z.Start, err = r.readRow(start)
	if err != nil {
		return err
	}
	r.cells = z.Start.Cols
	switch {
	case goal == nil:
	case goal[0] == '"':
		z.Goal = jsontext.String(goal)
	case goal[0] != '[':
		err = r.ErrorAt(goal,
			`"goal" is an array like "start", or a word such as "off" or "all:1", not %s`, jsontext.Show(goal))
	default:
		z.Target, err = r.readRow(goal)
		if err == nil {
			err = r.checkGoalLength(goal, z.Target.Cols)
		}
	}
	return err
}

func (r *puzzleReader) checkGoalLength(goal []byte, length int) error {
	if length == r.cells {
		return nil
	}
	return r.ErrorAt(goal, `"goal" has %s and "start" has %d; write null for a cell that doesn't matter`,
		parse.Counted(length, "cell"), r.cells)
}

func (r *puzzleReader) readRow(array []byte) (*grid.Board, error) {
	cure := func() error { return errors.New(`raise "colors"`) }
	var colors []uint8
	for cell := range jsontext.Items(array) {
		color, err := boardtext.JSONColor(r.Span, cell, cmp.Or(r.puzzle.Colors, grid.MaxColors), cure)
		if err != nil {
			return nil, err
		}
		colors = append(colors, color)
	}
	return &grid.Board{Rows: 1, Cols: len(colors), Cells: colors}, nil
}

func (r *puzzleReader) readCounters(start, goal, key []byte) error {
	if goal == nil || goal[0] != '[' {
		return r.ErrorAt(key, `counters need a "goal": an array with the value that each is to reach, or null for any`)
	}
	counters := new(toggle.Counters)
	for item := range jsontext.Items(start) {
		value, err := jsontext.Whole(r.Span, item, "a counter's start", 0, toggle.MaxCount)
		if err != nil {
			return err
		}
		counters.Start = append(counters.Start, value)
	}
	for item := range jsontext.Items(goal) {
		value, err := jsontext.Whole(r.Span, item, "a counter's goal", 0, toggle.MaxCount)
		if string(item) == "null" {
			value = toggle.AnyCount
		} else if err != nil {
			return err
		}
		counters.Goal = append(counters.Goal, value)
	}
	r.puzzle.Counters, r.cells = counters, len(counters.Start)
	return r.checkGoalLength(goal, len(counters.Goal))
}

func (r *puzzleReader) readButtons(array []byte) error {
	z := &r.puzzle
	for object := range jsontext.Items(array) {
		if err := r.readButton(object); err != nil {
			return err
		}
	}
	if len(z.Buttons) == 0 {
		return r.ErrorAt(array, "a puzzle needs at least one button")
	}
	if !slices.ContainsFunc(z.Costs, func(cost int64) bool { return cost != 1 }) {
		z.Costs = nil
	}
	if z.Counters != nil {
		z.Counters.Buttons, z.Counters.Costs = z.Buttons, z.Costs
	}
	return nil
}

func (r *puzzleReader) readButton(object []byte) error {
	values, err := strictMembers(r.Span, object, "button", buttonKeys, 1)
	if err != nil {
		return err
	}
	cells, amounts, name, price := values[0], values[1], values[2], values[3]
	button, cost := grid.Button{}, int64(1)
	for item := range jsontext.Items(cells) {
		cell, err := jsontext.Whole(r.Span, item, `a button's cell counts from 0 along "start", so it`,
			0, int64(r.cells-1))
		if err != nil {
			return err
		}
		button.Cells = append(button.Cells, int(cell))
	}
	if amounts != nil {
		button.Cells, err = r.repeatByAmounts(button.Cells, amounts)
	}
	if err == nil && name != nil {
		button.Name, err = jsontext.Name(r.Span, name)
	}
	if err == nil && price != nil {
		cost, err = jsontext.Whole(r.Span, price, `"cost"`, 0, grid.MaxPressCost)
	}
	r.puzzle.Buttons, r.puzzle.Costs = append(r.puzzle.Buttons, button), append(r.puzzle.Costs, cost)
	return err
}

// repeatByAmounts lists each cell as often as its amount advances it.
func (r *puzzleReader) repeatByAmounts(cells []int, amounts []byte) (repeated []int, err error) {
	mismatch := func() error {
		return r.ErrorAt(amounts, `"amounts" is an array with a number for each of the button's %s`,
			parse.Counted(len(cells), "cell"))
	}
	if amounts[0] != '[' {
		return nil, mismatch()
	}
	left := cells
	for item := range jsontext.Items(amounts) {
		if len(left) == 0 {
			return nil, mismatch()
		}
		steps, err := r.forwardSteps(item)
		if err != nil {
			return nil, err
		}
		r.amounts += steps
		if r.amounts > maxPuzzleAmounts {
			return nil, r.ErrorAt(item, "the amounts of all buttons together pass the limit of %d", maxPuzzleAmounts)
		}
		for range steps {
			repeated = append(repeated, left[0])
		}
		left = left[1:]
	}
	if len(left) > 0 {
		return nil, mismatch()
	}
	return repeated, nil
}

// forwardSteps reads an amount, of which -1 is one less than the number of colours.
func (r *puzzleReader) forwardSteps(item []byte) (int, error) {
	amount, err := jsontext.Whole(r.Span, item, "an amount", -maxButtonAmount, maxButtonAmount)
	switch colors := r.puzzle.Colors; {
	case err != nil || amount >= 0:
		return int(amount), err
	case r.puzzle.Counters != nil:
		return 0, r.ErrorAt(item, "counters only count up, so no amount is negative")
	case colors == 0:
		return 0, r.ErrorAt(item, `a negative amount needs "colors" in the same puzzle`)
	default:
		return (int(amount)%colors + colors) % colors, nil
	}
}
