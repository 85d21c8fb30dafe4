package table

import (
	"bytes"
	"errors"
	"io"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// jsonRows is a grid.CostSource over a list of lists, such as [[1, 2], [3, null]].
type jsonRows struct {
	table
	isClosed atomic.Bool
}

// StartsJSON reports whether a text starts as a list of lists does.
func StartsJSON(text []byte) bool {
	inside, isList := bytes.CutPrefix(bytes.TrimSpace(text), []byte("["))
	return isList && bytes.HasPrefix(bytes.TrimSpace(inside), []byte("["))
}

// ReadJSON opens a list of rows. It also takes the spaces that NumPy prints in place of commas.
func ReadJSON(f *input.File) (*raster.Grid, error) {
	if _, err := f.ChooseBand(1); err != nil {
		return nil, err
	}
	in := textio.NewScanner(f)
	for bytes.IndexByte(in.Buffered(), ']') < 0 && in.Fill() {
	}
	in.Skip(bytes.IndexByte(in.Buffered(), '[') + 1)
	first, _, _ := bytes.Cut(in.Buffered(), []byte("]"))
	_, first, _ = bytes.Cut(first, []byte("["))
	j := &jsonRows{table: table{gap: ' ', firstLine: in.LineAt(0)}}
	if bytes.IndexByte(first, ',') >= 0 {
		j.gap = ','
	}
	j.cols = j.survey(first, j.gap).fields
	if j.cols == 0 || j.cols > numbers.MaxCols {
		return nil, errors.Join(in.Err(), parse.Errorf(j.firstLine, 0, "a row takes 1 to %d numbers", numbers.MaxCols))
	}
	j.pieces = numbers.Pipeline{In: in, Threads: f.Threads, Cut: cutBeforeRow, Parse: j.parse}
	return &raster.Grid{Cells: j}, nil
}

func cutBeforeRow(text []byte, last bool) int {
	if last {
		return len(text)
	}
	return max(0, bytes.LastIndexByte(text, '['))
}

func (j *jsonRows) parse(piece *numbers.Piece) error {
	p := parse.Span(piece.Span)
	for rest := cells.Trim(piece.Text, cells.IsGap); len(rest) > 0; rest = cells.Trim(rest, cells.IsGap) {
		if string(rest) == "]" {
			j.isClosed.Store(true)
			return nil
		}
		end := bytes.IndexByte(rest, ']')
		if rest[0] != '[' || end < 0 {
			return p.Refuse(rest, "is no row, which is a list of numbers in [ and ]")
		}
		if err := j.addRow(&piece.Band, p, cells.Trim(rest[1:end], cells.IsBlank)); err != nil {
			return err
		}
		rest = rest[end+1:]
	}
	return nil
}

func (j *jsonRows) NextBand() (*grid.Costs, error) {
	piece, err := j.pieces.Next()
	switch {
	case err == io.EOF && !j.isClosed.Load():
		return nil, errors.New("the list of rows is cut short: it lacks its closing ]")
	case err != nil:
		return nil, err
	}
	return piece.Band.Costs(j.cols), nil
}
