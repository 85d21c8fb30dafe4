package toggle

import (
	"bufio"
	"bytes"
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
	text := append(append(append(out.AvailableBuffer(), `{"status":"`...), r.Status...), '"')
	text = appendField(appendField(appendField(text, `,"rows":`, r.Rows), `,"cols":`, r.Cols), `,"colors":`, r.Colors)
	if r.Status != Impossible {
		text = appendGoal(append(text, ','), r.Goal)
		text = appendField(appendField(appendField(text, `,"presses":`, r.Presses), `,"cost":`, r.Cost), `,"bound":`, r.Bound)
	}
	out.Write(text)
	if r.moves != nil {
		out.WriteString(`,"moves":`)
		writeArray(out, r.moves, func(m Move) { out.Write(m.appendJSON(out.AvailableBuffer())) })
	}
	writeCell := func(c Cell) { out.Write(c.appendJSON(out.AvailableBuffer())) }
	if len(r.Stamps) > 0 {
		out.WriteString(`,"stamps":`)
		writeArray(out, slices.Values(r.Stamps), func(stamp grid.Stamp) {
			writeArray(out, slices.Values(stamp.Offsets()), func(o grid.Offset) { writeCell(Cell{o.Row, o.Col, o.Amount}) })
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
