// Package table reads the grids that are written as text: rows of separated numbers, lists of points (xyz.go)
// and ESRI ASCII grids (esri.go). head.go finds where the rows start, and columns.go what among them is no cost.
package table

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// A table is a grid.CostSource over rows of separated numbers.
type table struct {
	coordinates pointColumns
	gap         byte // between fields; ' ' is any white space
	cols        int
	rowLabels   bool
	firstLine   int

	pieces   numbers.Pipeline
	notes    parse.Notifier
	finished sync.Once
	sawBlank atomic.Bool
	// What tells whether the point in 1.234 marks decimals or thousands.
	sawDecimalPoint, sawHundreds atomic.Bool
	// spareColumn is set while the last column, empty in the first row, has shown no data.
	spareColumn bool

	rows int // so far
	// A size line above them says that there are statedRows. The first row, if it was one, would say rowsIfSize.
	statedRows, sizeLine, rowsIfSize int
}

// Read opens text or CSV.
func Read(f *input.File) (*raster.Grid, error) {
	if _, err := f.ChooseBand(1); err != nil {
		return nil, err
	}
	t, isXYZ, err := newTable(textio.NewScanner(f), f)
	switch {
	case err != nil:
		return nil, err
	case isXYZ:
		return readXYZ(t, f)
	}
	return &raster.Grid{Cells: t}, nil
}

// newTable also reports whether the table lists the x, the y and the value of each cell.
func newTable(in *textio.Scanner, f *input.File) (t *table, isXYZ bool, err error) {
	opts := f.Table
	t = &table{rowLabels: opts.RowLabels, notes: parse.Notifier{Notice: f.Notice}}
	names, err := t.readHead(in, opts.Header)
	if err != nil {
		return nil, false, err
	}
	t.coordinates = names.coordinates
	t.pieces = numbers.Pipeline{In: in, Threads: f.Threads, Cut: cutAfterData, Parse: t.parse}
	switch {
	case opts.XYZ != nil && *opts.XYZ && t.cols != 3:
		return nil, false, parse.Errorf(t.firstLine, 0,
			"this row has %s, and %v takes three", parse.Counted(t.cols, "number"), option.XYZ)
	case opts.XYZ != nil:
		isXYZ = *opts.XYZ
	case t.cols == 3 && (!t.rowLabels || names.coordinates.areNamed()) && t.statedRows == 0:
		isXYZ, err = t.listsPoints(in, names.coordinates)
	case names.coordinates.areNamed():
		return nil, false, parse.Errorf(t.firstLine, 0, "the header names two coordinates, so these lines seem to "+
			"list points; keep only those two columns and the value, or give %v if all are costs",
			option.XYZ.Set(false))
	}
	if err == nil && !isXYZ && names.fields > 0 && !opts.RowLabels && !opts.NoRowLabels {
		err = t.checkRowNumbers(in, names)
	}
	return t, isXYZ, err
}

func (t *table) NextBand() (*grid.Costs, error) {
	piece, err := t.pieces.Next()
	if err == io.EOF {
		t.finished.Do(func() {
			t.finish()
			err = cmp.Or(t.checkSize(), t.checkPoints(), io.EOF)
		})
	}
	if err != nil {
		return nil, err
	}
	band := piece.Band.Costs(t.cols)
	t.rows += band.Rows
	for row := 0; row < band.Rows && t.spareColumn; row++ {
		t.spareColumn = math.IsNaN(band.At(row, t.cols-1))
	}
	return band, nil
}

// finish gives the notices that only the whole table settles.
func (t *table) finish() {
	if t.sawBlank.Load() {
		t.notes.Notef("skipped blank lines between the rows")
	}
	if t.spareColumn {
		t.notes.Notef("the rows end in a separator, which was read as a last column without data")
	}
	rest := parse.Unread(t.pieces.In, len(t.pieces.In.Buffered()))
	if empty := cells.Trim(rest.Text, cells.IsBlank); len(empty) > 0 {
		t.notes.Notef("skipped the empty rows from line %d on", rest.LineOf(empty))
	}
}

// cutAfterData ends a piece with a row that isn't empty, since only
// what follows empty rows tells whether they are part of the grid.
func cutAfterData(text []byte, last bool) int {
	if !last {
		text = text[:len(text)-len(textio.LastLine(text))]
	}
	end := len(bytes.TrimRightFunc(text, cells.IsFiller))
	if end == 0 {
		return 0
	}
	if i := bytes.IndexByte(text[end:], '\n'); i >= 0 {
		return end + i + 1
	}
	return len(text)
}

// checkPoints asks about numbers such as 1.234 that nothing shows to be decimals, in a table that may come from
// where a point marks thousands. Spreadsheets there write semicolons. They also paste tabs, as do all others,
// so tabs need another sign: a whole number such as 900 beside those with three decimals.
func (t *table) checkPoints() error {
	if t.sawDecimalPoint.Load() || t.gap != ';' && !t.sawHundreds.Load() {
		return nil
	}
	return t.pieces.AmbiguousPoint()
}

func (t *table) parse(piece *numbers.Piece) error {
	if (t.gap == ';' || t.gap == '\t') && !t.sawDecimalPoint.Load() {
		isDecimal, hasHundreds := numbers.SurveyPoints(piece.Text)
		t.sawDecimalPoint.CompareAndSwap(false, isDecimal)
		t.sawHundreds.CompareAndSwap(false, hasHundreds)
	}
	for rest := piece.Text; len(rest) > 0; {
		var line []byte
		line, rest, _ = bytes.Cut(rest, []byte{'\n'})
		row := trimFields(line, t.gap)
		if len(row) == 0 {
			t.sawBlank.Store(true)
		} else if err := t.addRow(&piece.Band, parse.Span(piece.Span), row); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) addRow(band *numbers.Band, p parse.Span, row []byte) error {
	start, rest, more := band.Len(), row, true
	if t.rowLabels {
		_, rest, more = cutField(row, t.gap)
	}
	var field []byte
	for more && band.Len() < start+t.cols {
		used := band.AddRun(rest, t.gap, start+t.cols)
		more = used == 0 || used < len(rest) || rest[used-1] == t.gap
		rest = rest[used:]
		if !more || band.Len() == start+t.cols {
			break
		}
		field, rest, more = cutField(rest, t.gap)
		err := band.Add(field, func(cause string) error {
			if band.Len() == start && !t.rowLabels && isWord(field) && p.LineOf(row) == t.firstLine {
				return p.ErrorAt(field, "%s; %v drops a column of names, and %v a line of them",
					cause, option.RowLabels, option.Header)
			}
			return p.ErrorAt(field, "%s", cause)
		})
		if err != nil {
			return err
		}
	}
	if band.Len() < start+t.cols || more && !cells.IsEmptyRow(rest) {
		return t.unequalRow(p, row)
	}
	return nil
}

func (t *table) unequalRow(p parse.Span, row []byte) error {
	const format = "this row has %s, and the first (line %d) has %d; " +
		"write _ or NA for a cell without data, and no thousands separators"
	count := parse.Counted(t.survey(row, t.gap).fields, "cell")
	if p.LineOf(row) == t.firstLine+1 {
		return p.ErrorAt(row, format+"; %v skips a first line that is no row",
			count, t.firstLine, t.cols, option.Header)
	}
	return p.ErrorAt(row, format, count, t.firstLine, t.cols)
}

// trimFields drops the blank space around a row, but no tab that stands for an empty field.
func trimFields(line []byte, gap byte) []byte {
	return cells.Trim(line, func(r rune) bool { return cells.IsBlank(r) && (r != '\t' || gap != '\t') })
}

// cutField takes a field off a trimmed row, without its padding and quotes, and reports whether another follows.
func cutField(row []byte, gap byte) (field, rest []byte, more bool) {
	if gap == ' ' {
		row = cells.Trim(row, cells.IsBlank)
	}
	end := cells.IndexUnquoted(row, func(r rune) bool { return r == rune(gap) || gap == ' ' && cells.IsBlank(r) })
	switch {
	case end < 0:
		return cells.Unquote(cells.Trim(row, cells.IsBlank)), nil, false
	case gap == ' ':
		return cells.Unquote(row[:end]), row[end:], true
	}
	return cells.Unquote(cells.Trim(row[:end], cells.IsBlank)), row[end+1:], true
}
