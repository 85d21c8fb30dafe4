package boardtext

// This file reads the grids whose cells are no colours: the amounts of a picture, and the costs of presses.

import (
	"bytes"
	"errors"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
)

const onePicture = "give one picture at a time"

// Picture reads the one board of an input whose cells are amounts from 0, with a dot for 0 and # for 1.
func (r *Reader) Picture() (*grid.Board, error) {
	if r.err == nil {
		r.alphabet.amounts = true
	}
	return r.onlyBoard(onePicture)
}

// Amounts is Picture for amounts that may be negative.
func (r *Reader) Amounts() (*grid.Picture, error) {
	if r.err != nil {
		return nil, r.err
	}
	r.alphabet.amounts = true
	if _, err := r.skipToLevel(); err != nil {
		return nil, r.explain(err)
	}
	if r.in != nil && r.atAmounts() {
		picture, err := r.readAmounts()
		return picture, r.explain(err)
	}
	board, err := r.Picture()
	if err != nil {
		return nil, err
	}
	return grid.PictureOf(board), nil
}

// atAmounts reports whether the input is rows of text or of JSON, and no image or level.
func (r *Reader) atAmounts() bool {
	line, _ := r.in.PeekLine(0)
	if !jsontext.Starts(line) {
		return !StartsPlainPBM(line)
	}
	return !bytes.ContainsAny(r.in.Rest(), `{"tf`) && bytes.IndexByte(r.in.Buffered(), '-') >= 0 ||
		matrixLength(r.in, 0, r.alphabet) > 0
}

func (r *Reader) readAmounts() (*grid.Picture, error) {
	r.in.Limit = MaxNumberText
	text := gridText{parse.Unread(r.in, len(r.in.Rest())), r.gridSyntax, &r.notes, errors.New(onePicture)}
	if err := r.in.Err(); err != nil {
		return nil, err
	}
	var amounts []int16
	add := func(row []byte) (int, error) {
		parsed, err := parsePicture(text.Span, row)
		if err != nil {
			return 0, err
		}
		amounts = append(amounts, parsed.Amounts...)
		return len(parsed.Amounts), nil
	}
	var shape gridShape
	var err error
	if _, isMatrix := r.alphabet.matrix(text.Text); jsontext.Starts(text.Text) && !isMatrix {
		shape, err = text.eachNumber(r.in, func(cell []byte) error {
			if string(cell) == "null" {
				amounts = append(amounts, 0)
				return nil
			}
			amount, err := jsontext.Whole(text.Span, cell, "an amount", 1-grid.MaxColors, grid.MaxColors-1)
			amounts = append(amounts, int16(amount))
			return err
		})
	} else if r.hex {
		shape, err = text.eachRow(add)
	} else {
		return text.readSquareAmounts()
	}
	if err == nil {
		amounts, err = padRows(amounts, shape, 0)
	}
	if err != nil {
		return nil, err
	}
	return &grid.Picture{Rows: shape.rows, Cols: shape.cols, Amounts: amounts}, nil
}

// readSquareAmounts hands grid.ParsePicture all that follows the headings, once that is known to be one grid.
func (g gridText) readSquareAmounts() (*grid.Picture, error) {
	first, _ := g.skipHeadings()
	if !first.more() {
		return nil, errNoRows
	}
	g.Span, g.notes = g.From(first.line), new(parse.Notifier)
	if _, err := g.eachRow(func([]byte) (int, error) { return 1, nil }); err != nil {
		return nil, err
	}
	return parsePicture(g.Span, g.Text)
}

// parsePicture is grid.ParsePicture for a slice of the text, with the line and column of a fault.
func parsePicture(p parse.Span, text []byte) (*grid.Picture, error) {
	if !textio.IsText(text) {
		return nil, p.Refuse(text, "")
	}
	picture, err := grid.ParsePicture(string(text))
	if located, ok := err.(interface{ Offset() int }); ok {
		return nil, p.ErrorAt(text[located.Offset():], "%w", err)
	}
	return picture, err
}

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
