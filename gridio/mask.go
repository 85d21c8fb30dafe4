package gridio

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
	"github.com/gridstamp/gridstamp/place"
)

// OpenMask is OpenCosts for a grid that marks cells. It also reads pictures in text
// and PBM, so a row 010 is three cells here, where among costs it is the number ten.
func OpenMask(r io.Reader, opts CostOptions) (*CostReader, error) {
	return openOnce(r, opts, func(in *Input) (*CostReader, error) { return in.MaskOn(nil) })
}

// MaskOn is CostsOn for a grid that marks cells, but a cell of like is marked wherever a marked cell overlaps it.
// It also reads pictures, as OpenMask does.
func (in *Input) MaskOn(like *CostReader) (*CostReader, error) {
	text := headText(in.head)
	switch {
	case boardtext.IsRawPBM(in.head):
		in.format = &format{name: "a PBM image", readRaster: readPBMMask}
	case in.format == &tableFormat && startsPicture(text), bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")):
		in.format = &format{name: "a picture", readRaster: readPictureMask}
	}
	in.sampling = raster.Overlapping
	return in.CostsOn(like)
}

func readPBMMask(f *input.File) (*raster.Grid, error) {
	bits, err := OpenPBM(f.Reader)
	if err != nil {
		return nil, err
	}
	f.Hold(bits)
	return new(raster.Grid).UseSource(raster.FromBits(bits)), nil
}

// readPictureMask reads a mask that is written as a board is, with a dot for 0 and # for 1 among the digits.
func readPictureMask(f *input.File) (*raster.Grid, error) {
	picture, err := newBoardReader(f.Reader, BoardOptions{Colors: grid.MaxColors, Notice: f.Notice}).Picture()
	if err != nil {
		return nil, err
	}
	return new(raster.Grid).UseSource(raster.FromBoard(picture)), nil
}

// Exclude returns costs without data wherever a mask has data other than 0. The costs are the reader's own, or made
// from them cell by cell. A mask that doesn't come from MaskOn must share the reader's CRS, and is put on its cells.
func (c *CostReader) Exclude(costs grid.CostSource, mask *CostReader) (grid.CostSource, error) {
	err := checkParallel(mask.frame(), crs.System{}, c)
	if err == nil {
		err = mask.moveOnto(c, &input.File{}, raster.Overlapping)
	}
	if err != nil {
		return nil, option.Exclude.Errorf("the mask doesn't fit: %w", err)
	}
	mask.source = mask.file.Scale.Apply(mask.stored)
	opts := place.Options{Cols: c.Cols, Exclude: []place.Layer{{Name: "to exclude", Raster: mask}}}
	return place.Scored(context.Background(), costs, opts, 0)
}

// startsPicture tells a picture from a table of numbers, by the start of its text.
func startsPicture(text []byte) bool {
	isBlank := func(line []byte) bool { return len(cells.Trim(line, cells.IsBlank)) == 0 }
	lines := slices.DeleteFunc(bytes.Split(bytes.TrimSpace(text), []byte{'\n'}), isBlank)
	if len(lines) == 0 || boardtext.StartsPlainPBM(lines[0]) {
		return true
	}
	// The first line may be a title.
	row := bytes.TrimFunc(lines[min(1, len(lines)-1)], cells.IsBlank)
	separated := bytes.ContainsAny(row, " \t,;")
	numeric := bytes.ContainsAny(row, "0123456789") || !bytes.ContainsAny(row, ".#")
	return !separated || !numeric
}
