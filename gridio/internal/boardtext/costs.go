package boardtext

import (
	"errors"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// MaxNumberText is the size of press costs, amounts, a graph or a puzzle file,
// each two bytes of which may take eight in memory.
const MaxNumberText = 32 << 20

// ReadCosts is gridio.ReadCostsOfPresses.
func ReadCosts(in *textio.Scanner, opts Options) (*grid.Costs, error) {
	syntax, err := opts.syntax()
	if err != nil {
		return nil, err
	}
	syntax.alphabet = &alphabet{colors: grid.MaxPressCost}
	text := parse.Unread(in, len(in.Rest()))
	if err := in.Err(); err != nil {
		return nil, err
	}
	costs := make([]int64, 0, len(text.Text)/2+1)
	add := func(cell []byte) error {
		cost, ok := numbers.ParseWhole(cell)
		if string(cell) == "_" || string(cell) == "null" {
			cost = grid.NoData64
		} else if !ok || cost < 0 || cost > grid.MaxPressCost {
			return text.Refuse(cell, "is no cost of a press; write a whole number from 0 to %d, or _ for a hole",
				grid.MaxPressCost)
		}
		costs = append(costs, cost)
		return nil
	}
	rows := gridText{text, syntax, &parse.Notifier{Notice: opts.Notice}, errors.New("the costs are one grid")}
	shape, err := rows.eachNumber(in, add)
	if err == nil {
		costs, err = padRows(costs, shape, grid.NoData64)
	}
	if err != nil {
		return nil, err
	}
	return &grid.Costs{Rows: shape.rows, Cols: shape.cols, Int64: costs}, nil
}

// eachNumber hands add the cells of a text that is all that is left of in, and may be JSON.
func (g gridText) eachNumber(in *textio.Scanner, add func(cell []byte) error) (gridShape, error) {
	if _, isMatrix := g.alphabet.matrix(g.Text); jsontext.Starts(g.Text) && !isMatrix {
		value, err := jsontext.Only(in)
		if err != nil {
			return gridShape{}, err
		}
		return eachJSONCell(value, value.Text, g.gridSyntax, add)
	}
	return g.eachRow(func(row []byte) (count int, err error) {
		for cell := range cellsOf(row, true) {
			count++
			if err := add(cell); err != nil {
				return count, err
			}
		}
		return count, nil
	})
}
