package boardtext

import (
	"bytes"
	"errors"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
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
