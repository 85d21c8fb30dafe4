package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// An ESRI ASCII grid is a header of keywords with their values, and then its cells from the north-west on.
// Line ends mean nothing, so a row may be wrapped.
//
//	ncols 4  nrows 2  xllcorner 500000  yllcorner 4200000  cellsize 30  NODATA_value -9999
//	1 2 3 4
//	5 6 -9999 8

// esriKeyword returns the keyword that a token spells, or "".
func esriKeyword(token []byte) string {
	word := strings.ToLower(string(token[:min(len(token), 16)]))
	switch word {
	case "ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value":
		return word
	case "xllcentre", "yllcentre":
		return word[:3] + "center"
	case "nodata":
		return "nodata_value"
	}
	return ""
}

// StartsESRI reports whether a text starts with an ESRI header.
func StartsESRI(text []byte) bool {
	tokens := bytes.FieldsFunc(text, cells.IsBlank)
	if len(tokens) < 2 {
		return false
	}
	keyword := esriKeyword(tokens[0])
	_, isNumber := numbers.ParseFloat(tokens[1])
	return keyword == "ncols" || keyword == "nrows" || keyword != "" && isNumber
}

type esriHeader struct {
	values map[string]float64
	noData []raster.NoData
	// A value such as 1,000 is a fault unless another shows that the header has decimal commas.
	deferredError error
	decimalCommas bool
}

func readESRIHeader(in *textio.Scanner) (*esriHeader, error) {
	header := &esriHeader{values: map[string]float64{}}
	for {
		token := in.Token()
		keyword := esriKeyword(token)
		if _, isNumber := numbers.ParseFloat(token); keyword == "" && !isNumber && token[0]|0x20-'a' < 26 {
			return nil, faultAt(in, textio.Complaint(token, "is neither a number nor a keyword of an ESRI grid"))
		} else if keyword == "" {
			return header, cmp.Or(in.Err(), header.check())
		} else if _, seen := header.values[keyword]; seen {
			return nil, faultAt(in, "the header gives "+keyword+" twice")
		}
		in.Skip(len(token))
		token = in.Token()
		if err := header.set(keyword, token); err != nil {
			return nil, cmp.Or(in.Err(), faultAt(in, err.Error()))
		}
		header.noteComma(in, token)
		in.Skip(len(token))
	}
}

func (h *esriHeader) noteComma(in *textio.Scanner, number []byte) {
	before, after, found := bytes.Cut(bytes.TrimLeft(number, "+-"), []byte(","))
	if found && len(after) == 3 && len(before) >= 1 && len(before) <= 3 && before[0] != '0' {
		h.deferredError = cmp.Or(h.deferredError, faultAt(in,
			textio.Quote(number)+" is ambiguous: its comma may mark decimals or thousands; write it without one"))
	} else if found {
		h.decimalCommas = true
	}
}

func (h *esriHeader) check() error {
	if h.decimalCommas {
		return nil
	}
	return h.deferredError
}

func faultAt(in *textio.Scanner, cause string) error {
	line, column := in.Position(0)
	return parse.Errorf(line, column, "%s", cause)
}

func (h *esriHeader) set(keyword string, token []byte) error {
	value, isNumber := numbers.ParseFloat(token)
	finite := isNumber && !math.IsNaN(value) && !math.IsInf(value, 0)
	need := ""
	switch keyword {
	case "nodata_value":
		if noData, err := raster.ParseNoData(string(token)); err == nil {
			h.noData = append(h.noData, noData.Loosely().Tolerantly())
		} else if !isNumber {
			need = "a number"
		}
	case "ncols", "nrows":
		if !finite || value < 1 || value > 1<<62 || value != math.Trunc(value) {
			need = "a whole number from 1"
		}
	case "cellsize", "dx", "dy":
		if !finite || value <= 0 {
			need = "a number above 0"
		}
	default:
		if !finite {
			need = "a number"
		}
	}
	if need != "" {
		return fmt.Errorf("%s takes %s, not %s", keyword, need, textio.Quote(token))
	}
	h.values[keyword] = value
	return nil
}

// either returns the value of whichever keyword the header has, and whether that is the second.
func (h *esriHeader) either(first, second string) (value float64, isSecond bool, err error) {
	a, hasFirst := h.values[first]
	b, hasSecond := h.values[second]
	switch {
	case hasFirst && hasSecond:
		return 0, false, fmt.Errorf("the ESRI header has both %s and %s; keep one", first, second)
	case !hasFirst && !hasSecond:
		return 0, false, fmt.Errorf("the ESRI header has neither %s nor %s", first, second)
	}
	return a + b, hasSecond, nil
}

// axis returns the western or southern edge of the grid, and the size of a cell along that axis.
func (h *esriHeader) axis(name string) (edge, step float64, err error) {
	edge, centred, err := h.either(name+"llcorner", name+"llcenter")
	if err != nil {
		return 0, 0, err
	}
	step, _, err = h.either("cellsize", "d"+name)
	if centred {
		edge -= step / 2
	}
	return edge, step, err
}

// ReadESRI opens an ESRI ASCII grid.
func ReadESRI(f *input.File) (*raster.Grid, error) {
	if _, err := f.ChooseBand(1); err != nil {
		return nil, err
	}
	in := textio.NewScanner(f)
	header, err := readESRIHeader(in)
	if err != nil {
		return nil, err
	}
	rows, cols := header.values["nrows"], header.values["ncols"]
	if rows == 0 || cols == 0 {
		return nil, errors.New("an ESRI header needs both ncols and nrows")
	}
	if err := raster.CheckSize(uint64(rows), uint64(cols)); err != nil {
		return nil, err
	}
	west, width, err := header.axis("x")
	if err != nil {
		return nil, err
	}
	south, height, err := header.axis("y")
	if err != nil {
		return nil, err
	}
	g := &raster.Grid{Frame: raster.Frame{Rows: int(rows), Cols: int(cols)}}
	g.Cells = &numbers.Matrix{In: in, Rows: g.Rows, Cols: g.Cols, Threads: f.Threads,
		Fault: func(line, column int, cause string) error { return parse.Errorf(line, column, "%s", cause) }}
	if err := g.Locate([6]float64{west, width, 0, south + float64(rows*height), 0, -height}); err != nil {
		return nil, err
	}
	mask, err := geotiff.MaskBeside(f, 0)
	if mask != nil {
		err = g.MaskText(mask)
	}
	if err := cmp.Or(err, g.ReadProjectionFile(f)); err != nil {
		return nil, err
	}
	_, err = g.ReadAuxiliary(f, 0)
	g.NoData = append(g.NoData, header.noData...) // which GDAL puts before that of an .aux.xml
	return g, err
}
