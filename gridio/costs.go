package gridio

import (
	"errors"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/spool"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// CostOptions say how to read a grid of costs. The zero value reads most files.
type CostOptions struct {
	// Band picks a band of a GeoTIFF or of a three-dimensional array, from 1. 0 is the first.
	Band int
	// NoData lists numbers that mark a cell without data, besides the file's own.
	// They are compared with the stored values, before any scale and offset.
	NoData []string
	// Header says whether the first line of a text holds column names. If nil, its look decides.
	Header *bool
	// RowLabels drops the first column of a text.
	RowLabels bool
	// NoRowLabels says that the first column holds costs, even if it looks like the rows' numbers.
	NoRowLabels bool
	// XYZ says whether a text of three columns lists the x, the y and the value of each cell. If nil, its look decides.
	XYZ *bool
	// EPSG, if not 0, is the code of a georeferenced grid's CRS, in place of what the file says.
	EPSG int

	// Name is the name of the grid's own file, and Open opens the files beside it that say more
	// about it: .prj, .tfw, .aux.xml and .msk. Open returns an error that is fs.ErrNotExist
	// for one that isn't there. Unless both are set, such files go unheeded.
	Name string
	Open func(name string) (io.ReadCloser, error)
	// Notice, if set, receives remarks for people, such as that a title was skipped.
	Notice func(text string)

	Threads int   // that decode a GeoTIFF or parse a text; 0 is all cores
	Memory  int64 // in bytes, of which a row of GeoTIFF tiles may take half; 0 is 1 GiB

	isMask bool // whose zeros mean something
}

func (o CostOptions) remarkf(format string, args ...any) {
	if o.Notice != nil {
		o.Notice(fmt.Sprintf(format, args...))
	}
}

// bandIndex returns the chosen band, from 0, of a file that has count of them.
func (o CostOptions) bandIndex(count int) (int, error) {
	switch {
	case o.Band < 0 || o.Band > count:
		return 0, option.Band.Errorf("there is no band %d: bands count from 1, and the file has %d", o.Band, count)
	case o.Band == 0 && count > 1:
		o.remarkf("reading band 1 of %d, since no band was chosen", count)
	}
	return max(o.Band, 1) - 1, nil
}

// A CostReader is a grid.CostSource over a file. It holds only a few rows at a time.
type CostReader struct {
	// Rows and Cols are 0 for text and CSV, whose size shows only as they are read.
	Rows, Cols int
	// Georef is nil unless the file says where it lies on a map.
	Georef *grid.Georef
	// UnnamedCRS says that the file describes a coordinate reference system that CRS has no form for.
	UnnamedCRS bool

	system crs.System
	// ownNoData is what the file says, and isMasked whether it has a mask beside it.
	ownNoData []raster.NoData
	isMasked  bool
	scale     raster.Scale
	source    grid.CostSource
	binary    *raster.Source // what source starts from, in a format whose rows can be read in any order
	closers   []io.Closer
}

// OpenCosts starts to read a GeoTIFF, a NumPy array, an ESRI ASCII grid, or text or CSV,
// which it tells apart by their content. r must stay open until Close. A GeoTIFF or
// an array that can't be read in place, as from a pipe, is copied to a temporary file.
func OpenCosts(r io.Reader, opts CostOptions) (*CostReader, error) {
	if opts.Threads < 0 || opts.Memory < 0 || opts.EPSG < 0 {
		return nil, errors.New("the threads, memory and EPSG code can't be negative")
	}
	var noData []raster.NoData
	for _, text := range opts.NoData {
		value, err := raster.ParseNoData(text)
		if err != nil {
			return nil, option.NoData.Wrap(err)
		}
		noData = append(noData, value)
	}
	reader := &CostReader{}
	err := reader.open(r, opts)
	if err == nil && opts.EPSG != 0 && reader.Georef == nil {
		err = option.CRS.Errorf("%v needs a grid with map coordinates, and this one has none", option.CRS)
	}
	if err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	reader.hide(append(noData, reader.ownNoData...), opts)
	reader.source = reader.scale.Apply(reader.source)
	reader.nameSystem(opts)
	return reader, nil
}

// hide blanks the cells that hold some values. With none, it looks out for zeros that stand for no data.
func (c *CostReader) hide(noData []raster.NoData, opts CostOptions) {
	if c.binary != nil {
		c.binary.NoData = noData
	} else {
		c.source = raster.HideNoData(c.source, noData)
	}
	if len(noData) == 0 && !c.isMasked && !opts.isMask && c.Georef != nil {
		c.source = raster.WatchMargins(c.source, func() {
			opts.remarkf("its corners are all 0, as gdalwarp leaves them without -dstnodata, and they count as costs; "+
				"if they hold no data, give %v", option.NoData.Set(0))
		})
	}
}

func (c *CostReader) nameSystem(opts CostOptions) {
	if opts.EPSG != 0 {
		c.system = crs.FromEPSG(opts.EPSG)
	}
	if opts.EPSG != 0 && c.system.Unit == "" {
		opts.remarkf("EPSG:%d is no code that is known here, so its unit is unknown too", opts.EPSG)
	}
	if c.Georef == nil {
		return
	}
	c.Georef.EPSG, c.Georef.Unit, c.UnnamedCRS = c.system.EPSG, c.system.Unit, c.system.Unsupported
	if c.system.EPSG == 0 {
		c.Georef.Definition = c.system.Definition
	}
	if c.southFirst() {
		opts.remarkf("it is stored from the south up, and its rows are counted here from the north")
	}
}

func (c *CostReader) southFirst() bool { return c.binary != nil && c.binary.SouthFirst }

func (c *CostReader) open(r io.Reader, opts CostOptions) error {
	head, r, err := peek(r)
	if err != nil {
		return err
	}
	if err := refuseForeign(head); err != nil {
		return err
	}
	if !isBinary(head) {
		return c.openText(head, textio.NewScanner(r), opts)
	}
	if err := opts.refuseTableFlags(); err != nil {
		return err
	}
	file, err := spool.Open(r)
	if err != nil {
		return err
	}
	c.closers = append(c.closers, file)
	if geotiff.IsTIFF(head) {
		return c.openGeoTIFF(file.SectionReader, opts)
	}
	return c.openNpy(file.SectionReader, opts)
}

func (c *CostReader) openText(head []byte, in *textio.Scanner, opts CostOptions) error {
	if _, err := opts.bandIndex(1); err != nil {
		return err
	}
	if !startsESRI(head) {
		return c.openTable(in, opts)
	}
	if err := opts.refuseTableFlags(); err != nil {
		return err
	}
	return c.openESRI(in, opts)
}

func (o CostOptions) refuseTableFlags() error {
	if o.Header != nil && *o.Header || o.RowLabels || o.XYZ != nil && *o.XYZ {
		return option.Errorf("%v, %v and %v are for text and CSV, and this file is a raster",
			option.Header, option.RowLabels, option.XYZ)
	}
	return nil
}

// useBinary makes source the reader's, turned so that its northern edge comes first. A rotated one has
// no such edge, and keeps its own rows.
func (c *CostReader) useBinary(source *raster.Source) {
	c.source, c.binary = source, source
	c.Rows, c.Cols = source.Layer.Rows, source.Layer.Cols
	if c.Georef != nil && c.Georef.Transform[5] > 0 && c.Georef.Transform[2] == 0 && c.Georef.Transform[4] == 0 {
		t := &c.Georef.Transform
		t[0], t[3] = c.Georef.Point(float64(c.Rows), 0)
		t[5] = -t[5]
		source.SouthFirst = true
	}
}

// NextBand implements grid.CostSource.
func (c *CostReader) NextBand() (*grid.Costs, error) { return c.source.NextBand() }

// SkipTo makes row the first of the next band, and reports whether it could. In a text it can't.
func (c *CostReader) SkipTo(row int) bool {
	return c.binary != nil && c.binary.SkipTo(row)
}

// CRS returns the coordinate reference system in a form that GDAL and PROJ take: a code
// such as "EPSG:32613", WKT or a PROJ string. It is empty if the system is unknown.
func (c *CostReader) CRS() string { return c.system.Definition }

// Close releases what the reader holds. It leaves the io.Reader open.
func (c *CostReader) Close() error {
	var errs []error
	for _, closer := range c.closers {
		errs = append(errs, closer.Close())
	}
	c.closers = nil
	return errors.Join(errs...)
}
