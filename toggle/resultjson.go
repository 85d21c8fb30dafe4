package toggle

import (
	"bufio"
	"bytes"
	"encoding/json"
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
