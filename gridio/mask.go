package gridio

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
	"github.com/gridstamp/gridstamp/place"
)

// OpenMask is OpenCosts for a grid that marks cells. It also reads whatever ReadPicture
// does, so a row 010 is three cells here, where among costs it is the number ten.
func OpenMask(r io.Reader, opts CostOptions) (*CostReader, error) {
	head, r, err := peek(r)
	if err != nil {
		return nil, err
	}
	mask := &CostReader{}
	switch {
	case isPBM(head):
		bits, err := OpenPBM(r)
		if err != nil {
			return nil, err
		}
		mask.closers = append(mask.closers, bits)
		mask.useBinary(raster.FromBits(bits))
	case startsPicture(head):
		picture, err := ReadPicture(r, opts.Notice)
		if err != nil {
			return nil, err
		}
		mask.useBinary(raster.FromBoard(picture))
	default:
		opts.isMask = true
		return OpenCosts(r, opts)
	}
	return mask, nil
}

// Exclude returns costs without data wherever a mask has data other than 0. The costs are the reader's own,
// or made from them cell by cell. Where both lie on a map, the mask must lie on the reader's cells, and may be
// smaller or larger. Otherwise it must have the same size.
func (c *CostReader) Exclude(costs grid.CostSource, mask *CostReader) (grid.CostSource, error) {
	overlay := raster.Mask{CostSource: mask}
	var err error
	switch {
	case c.Georef != nil && mask.Georef != nil:
		overlay.Corner, err = c.cornerOf(mask)
	case c.southFirst() || mask.southFirst():
		err = errors.New("only one of the grid and the mask lies on a map, and that is stored from the south up, " +
			"so it is unclear which way up the other is; turn it north up with gdalwarp")
	}
	if err != nil {
		return nil, option.Exclude.Errorf("%w", err)
	}
	return raster.Exclude(costs, overlay), nil
}

// cornerOf returns the column and the row below a mask's first cell.
func (c *CostReader) cornerOf(mask *CostReader) (*image.Point, error) {
	const cure = "align it with gdalwarp -t_srs, -te and -ts, or make it with gdal_rasterize and the same flags"
	if crs.Differ(c.CRS(), mask.CRS()) {
		return nil, fmt.Errorf("the mask is in %s, and the grid in %s; %s",
			crs.Name(mask.CRS()), crs.Name(c.CRS()), cure)
	}
	corners := []image.Point{{0, 0}, {mask.Cols, 0}, {0, mask.Rows}}
	var onMap [][2]float64
	for _, corner := range corners {
		x, y := mask.Georef.Point(float64(corner.Y), float64(corner.X))
		onMap = append(onMap, [2]float64{x, y})
	}
	inCells, err := place.Area{Lines: [][][2]float64{onMap}}.InCells(c.Georef)
	if err != nil {
		return nil, err
	}
	const tolerance = 0.01 // of a cell
	first := image.Pt(int(math.Round(inCells.Lines[0][0][0])), int(math.Round(inCells.Lines[0][0][1])))
	for i, at := range inCells.Lines[0] {
		if want := first.Add(corners[i]); math.Hypot(at[0]-float64(want.X), at[1]-float64(want.Y)) > tolerance {
			return nil, errors.New("the mask doesn't lie on the grid's cells; " + cure)
		}
	}
	if !image.Rect(0, 0, mask.Cols, mask.Rows).Add(first).Overlaps(image.Rect(0, 0, c.Cols, c.Rows)) {
		return nil, fmt.Errorf("the mask misses the grid: it starts at row %d, column %d; %s", first.Y, first.X, cure)
	}
	return &first, nil
}

// startsPicture tells a picture from a raster or a table of numbers, by a file's first bytes.
func startsPicture(head []byte) bool {
	text := bytes.TrimSpace(headText(head))
	if isBinary(head) || refuseForeign(head) != nil || startsESRI(head) {
		return false
	}
	isBlank := func(line []byte) bool { return len(cells.Trim(line, textio.IsBlank)) == 0 }
	lines := slices.DeleteFunc(bytes.Split(text, []byte{'\n'}), isBlank)
	if len(lines) == 0 || startsPlainPBM(lines[0]) || text[0] == '[' {
		return true
	}
	// The first line may be a title.
	row := bytes.TrimFunc(lines[min(1, len(lines)-1)], textio.IsBlank)
	separated := bytes.ContainsAny(row, " \t,;")
	numeric := bytes.ContainsAny(row, "0123456789") || !bytes.ContainsAny(row, ".#")
	return !separated || !numeric
}
