package toggle

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
)

// MarshalJSON returns what WriteJSON writes.
func (r Result) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := r.WriteJSON(&text)
	return text.Bytes(), err
}

// WriteJSON writes the result as one object with no line end, and never holds all of it.
func (r *Result) WriteJSON(w io.Writer) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	out.Write(r.appendNumbers(out.AvailableBuffer()))
	if r.WrongCells != nil {
		out.WriteString(`,"wrong_cells":`)
		writeArray(out, slices.Values(r.WrongCells), func(cell [2]int) {
			out.Write(append(appendField(appendField(out.AvailableBuffer(), "[", cell[0]), ",", cell[1]), ']'))
		})
	}
	if r.moves != nil {
		out.WriteString(`,"moves":`)
		writeArray(out, r.moves, func(m Move) { out.Write(m.appendJSON(out.AvailableBuffer())) })
	}
	writeCell := func(c Cell) { out.Write(c.appendJSON(out.AvailableBuffer())) }
	if len(r.Stamps) > 0 {
		out.WriteString(`,"stamps":`)
		writeArray(out, slices.Values(r.Stamps), func(stamp grid.Stamp) {
			offsets := slices.Values(stamp.Offsets())
			writeArray(out, offsets, func(o grid.Offset) { writeCell(Cell{o.Row, o.Col, o.Amount}) })
		})
	}
	if len(r.Certificates) > 0 {
		out.WriteString(`,"certificates":`)
		writeArray(out, slices.Values(r.Certificates), func(c Certificate) {
			out.Write(append(appendGoal([]byte("{"), c.Goal), `,"cells":`...))
			writeArray(out, c.Cells(), writeCell)
			out.WriteByte('}')
		})
	}
	if err := r.Err(); err != nil {
		return err
	}
	out.WriteByte('}')
	return out.Flush()
}

// appendNumbers opens the object, and appends the keys that hold no list.
func (r *Result) appendNumbers(text []byte) []byte {
	text = append(append(append(text, `{"status":"`...), r.Status...), '"')
	text = appendField(appendField(text, `,"rows":`, r.Rows), `,"cols":`, r.Cols)
	if r.Colors != 0 { // counters have none
		text = appendField(text, `,"colors":`, r.Colors)
	}
	solved := r.Status != Impossible && r.Status != Unknown
	if solved {
		text = appendGoal(append(text, ','), r.Goal)
		text = appendField(appendField(text, `,"presses":`, r.Presses), `,"cost":`, r.Cost)
	}
	if solved || r.Status == Unknown && r.Bound > 0 {
		text = appendField(text, `,"bound":`, r.Bound)
	}
	if r.Proof != "" {
		text = appendString(text, `,"proof":`, string(r.Proof))
	}
	if r.Stopped != "" {
		text = appendString(text, `,"stopped":`, string(r.Stopped))
	}
	if r.CoreHours > 0 {
		text = strconv.AppendFloat(append(text, `,"core_hours":`...), r.CoreHours, 'g', -1, 64)
	}
	if r.WrongCells != nil {
		text = appendField(appendField(text, `,"wrong":`, r.Wrong), `,"wrong_bound":`, r.WrongBound)
	}
	if r.SameAs != nil {
		text = appendField(text, `,"same_as":`, *r.SameAs)
	}
	return text
}

func appendString(text []byte, key, value string) []byte {
	quoted, _ := json.Marshal(value) // a string always marshals
	return append(append(text, key...), quoted...)
}

func appendGoal(text []byte, goal int) []byte {
	if goal == NoGoal {
		return append(text, `"goal":null`...)
	}
	return appendField(text, `"goal":`, goal)
}

func writeArray[T any](out *bufio.Writer, items iter.Seq[T], write func(T)) {
	out.WriteByte('[')
	gap := ""
	for item := range items {
		if _, err := out.WriteString(gap); err != nil {
			return
		}
		write(item)
		gap = ","
	}
	out.WriteByte(']')
}

func appendField[T int | int64](text []byte, key string, value T) []byte {
	return strconv.AppendInt(append(text, key...), int64(value), 10)
}

// UnmarshalJSON reads what WriteJSON writes, and skips other keys. It doesn't check that the
// result is right: Plan.Apply does. The stamps keep their cells and lose their names.
func (r *Result) UnmarshalJSON(data []byte) error {
	var fields struct {
		Status               Status
		Rows, Cols, Colors   int
		Goal                 *int
		Presses, Cost, Bound int64
		Proof                Proof
		Stopped              grid.Stop
		CoreHours            float64 `json:"core_hours"`
		Wrong                int64
		WrongBound           int64    `json:"wrong_bound"`
		WrongCells           [][2]int `json:"wrong_cells"`
		SameAs               *int     `json:"same_as"`
		Moves                []Move
		Stamps               [][]grid.Offset
		Certificates         []struct {
			Goal  *int
			Cells []Cell
		}
	}
	if err := json.Unmarshal(data, &fields); err != nil || string(data) == "null" {
		return err
	}
	if !slices.Contains([]Status{Optimal, Feasible, Impossible, Unknown}, fields.Status) {
		return fmt.Errorf("a result's status is optimal, feasible, impossible or unknown, not %.40q", fields.Status)
	}
	read := Result{
		Status: fields.Status, Rows: fields.Rows, Cols: fields.Cols, Colors: fields.Colors,
		Goal: goalOrNone(fields.Goal), Presses: fields.Presses, Cost: fields.Cost, Bound: fields.Bound,
		Proof: fields.Proof, Stopped: fields.Stopped, CoreHours: fields.CoreHours,
		WrongCells: fields.WrongCells, Wrong: fields.Wrong, WrongBound: fields.WrongBound, SameAs: fields.SameAs,
	}
	if fields.Moves != nil {
		read.moves = slices.Values(fields.Moves)
	}
	if len(fields.Moves) > 0 {
		read.kind = fields.Moves[0].Kind
	}
	for _, c := range fields.Certificates {
		read.Certificates = append(read.Certificates, Certificate{goalOrNone(c.Goal), slices.Values(c.Cells)})
	}
	for i, offsets := range fields.Stamps {
		stamp, err := grid.StampOf(offsets)
		if err != nil {
			return fmt.Errorf("stamp %d: %w", i, err)
		}
		read.Stamps = append(read.Stamps, stamp)
	}
	*r = read
	return nil
}

func goalOrNone(color *int) int {
	if color == nil {
		return NoGoal
	}
	return *color
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *Cell) UnmarshalJSON(data []byte) error {
	var numbers []int
	if json.Unmarshal(data, &numbers) != nil || len(numbers) != 3 {
		return fmt.Errorf("a cell is [row, col, value], not %.40s", data)
	}
	*c = Cell{numbers[0], numbers[1], numbers[2]}
	return nil
}
