package gridio

import (
	"cmp"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/option"
)

// CostOptions say how to read a grid of costs. The zero value reads most files.
type CostOptions struct {
	// Band picks a band of a GeoTIFF or of a three-dimensional array, from 1. 0 is the first.
	Band int
	// NoData lists numbers that mark a cell without data, besides the file's own. They are compared with the stored
	// values, before any scale and offset. The word "none" says that no other number stands in for missing data.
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
	// CRS is the same for any system, as a code such as "ESRI:54009", WKT or a PROJ string.
	CRS string

	// Name is the name of the grid's own file, and Open opens the files beside it that say more
	// about it: .prj, .tfw, .aux.xml and .msk. Open returns an error that is fs.ErrNotExist
	// for one that isn't there. Unless both are set, such files go unheeded.
	Name string
	Open func(name string) (io.ReadCloser, error)
	// GDAL, if set, converts what isn't read here. Its programs take a Name for the path of a file.
	GDAL *GDAL
	// Notice, if set, receives remarks for people, such as that a title was skipped.
	Notice func(text string)

	Threads int   // that decode a GeoTIFF or parse a text; 0 is all cores
	Memory  int64 // in bytes, of which a row of GeoTIFF tiles may take half; 0 is 1 GiB
}

// A CostReader is a grid.CostSource over a file. It holds only a few rows at a time.
type CostReader struct {
	// Rows and Cols are 0 for text and CSV, whose size shows only as they are read.
	Rows, Cols int
	// Georef is nil unless the file says where it lies on a map.
	Georef *grid.Georef
	// UnnamedCRS says that the file describes a coordinate reference system that CRS has no form for.
	UnnamedCRS bool
	// HeightUnit is the metres in a unit of the values, taken as heights: the file's vertical unit,
	// or else the unit of its CRS if that is a length, or else 1.
	HeightUnit float64

	file *raster.Grid
	// stored delivers the values before any scale, and source after it.
	stored, source grid.CostSource
	closers        input.Closers
	atEnd          func() // if set, runs once after the last band
}

// OpenCosts starts to read a raster in any format, which it tells by the content. r must stay open until Close.
// A GeoTIFF or an array that can't be read in place, as from a pipe, is copied to a temporary file.
//
// A likely stand-in for missing data, such as -9999, only gets a notice after the last band. A Question refuses
// a placement on one.
func OpenCosts(r io.Reader, opts CostOptions) (*CostReader, error) {
	return openOnce(r, opts, func(in *Input) (*CostReader, error) {
		reader, err := in.Costs()
		if err == nil && in.standIns != nil && opts.Notice != nil {
			reader.atEnd = func() { noticeStandIns(in.standIns, opts.Notice) }
		}
		return reader, err
	})
}

// openOnce makes the one reader of an input, which closes the input with it.
func openOnce(r io.Reader, opts CostOptions, open func(*Input) (*CostReader, error)) (*CostReader, error) {
	in, err := (&Input{opts: opts}).start(r, headBytes)
	if err != nil {
		return nil, err
	}
	reader, err := open(in)
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	reader.closers = append(input.Closers{in}, reader.closers...) // which closes last
	return reader, nil
}

// Costs starts to read the raster from its first row. A second reading repeats no notice.
func (in *Input) Costs() (*CostReader, error) { return in.CostsOn(nil) }

// CostsOn is Costs on the cells of another grid: each has the value that lies at its centre, or no data.
// Unless both lie on a map, the two must have the same size.
func (in *Input) CostsOn(like *CostReader) (*CostReader, error) {
	opts, f := &in.opts, in.file()
	if opts.Threads < 0 || opts.Memory < 0 || opts.EPSG < 0 {
		return nil, errors.New("the threads, memory and EPSG code can't be negative")
	}
	noData, isComplete, err := parseNoData(opts.NoData)
	if err != nil {
		return nil, err
	}
	c := &CostReader{closers: input.Closers{f}}
	in.closers.Hold(c)
	c.file, err = in.openRaster(f, like)
	if err != nil {
		return nil, err
	}
	if c.file.IsSouthFirst() {
		f.Noticef("it is stored from the south up, and its rows are counted here from the north")
	}
	c.Rows, c.Cols, c.Georef = c.file.Rows, c.file.Cols, c.file.Georef
	c.UnnamedCRS = c.Georef != nil && c.file.System.Unsupported
	unit := c.file.System.Unit
	if like != nil && c.Georef != nil && c.CRS() == "" { // it is taken to be in the grid's CRS
		unit = cmp.Or(unit, like.file.System.Unit)
	}
	c.HeightUnit = cmp.Or(c.file.HeightUnit, crs.MetresPer(unit), 1)
	c.stored = c.file.HideNoData(noData)
	if like != nil {
		if err := c.moveOnto(like, f, in.sampling); err != nil {
			return nil, err
		}
	}
	if in.sampling != raster.Overlapping && !isComplete {
		if in.standIns == nil {
			mayBeWarped := c.Georef != nil && len(c.file.NoData) == 0 && !c.file.HasMask
			isBlendedByGDAL := in.sampling == raster.Interpolated && in.converted.raster != nil &&
				in.converted.raster.onto != nil
			in.standIns = raster.NewStandIns(mayBeWarped, isBlendedByGDAL)
		}
		c.stored = in.standIns.Watch(c.stored)
	}
	c.source, opts.Notice = c.file.Scale.Apply(c.stored), nil
	return c, nil
}

// parseNoData also reports whether the texts say that they list every value that marks missing data.
func parseNoData(texts []string) (values []raster.NoData, isComplete bool, err error) {
	for _, text := range texts {
		if strings.EqualFold(strings.TrimSpace(text), "none") {
			isComplete = true
			continue
		}
		value, err := raster.ParseNoData(text)
		if err != nil {
			return nil, false, option.NoData.Wrap(err)
		}
		values = append(values, value)
	}
	return values, isComplete, nil
}

// openRaster has the format's own reader open the file, or else GDAL. So does a raster that must be warped onto like.
func (in *Input) openRaster(f *input.File, like *CostReader) (g *raster.Grid, err error) {
	t := f.Table
	hasTableOptions := t.Header != nil && *t.Header || t.RowLabels || t.XYZ != nil && *t.XYZ
	switch format := in.format; {
	case format != &tableFormat && hasTableOptions:
		return nil, option.Errorf("%v, %v and %v are for text and CSV, and this file is %s",
			option.Header, option.RowLabels, option.XYZ, format.name)
	case format.readRaster != nil:
		g, err = format.readRaster(f)
	case format.holds&rasters != 0:
		err = input.Unsupportedf("it is %s", format.name)
	default:
		return nil, wrongKind(format.name, cmp.Or(format.cure, "it holds shapes, where a raster is needed"))
	}
	if err == nil {
		err = in.nameSystem(g, f)
	}
	if err == nil && like != nil {
		err = checkParallel(g.Frame, g.System, like)
	}
	if cause, isForGDAL := errors.AsType[input.Unsupported](err); isForGDAL {
		return in.convertRaster(f, g, like, cause)
	}
	return g, err
}

// nameSystem completes a grid's Georef with its CRS: that of the options, or else the file's.
func (in *Input) nameSystem(g *raster.Grid, f *input.File) error {
	opts := &in.opts
	given := crs.Parse(opts.CRS)
	if code, _ := strconv.Atoi(strings.TrimSpace(opts.CRS)); opts.EPSG != 0 || code > 0 {
		given = crs.FromEPSG(cmp.Or(opts.EPSG, code))
	}
	switch {
	case given.Definition == "" && opts.CRS != "":
		return option.CRS.Errorf("%v takes a code such as EPSG:32613, WKT or a PROJ string, not %.40q",
			option.CRS, opts.CRS)
	case g.Georef == nil && given.Definition != "":
		return option.CRS.Errorf("%v needs a grid with map coordinates, and this one has none", option.CRS)
	case g.Georef == nil:
		return nil
	case given.Definition != "":
		if given.Unit == "" && crs.Agree(given.Definition, g.System.Definition) {
			given.Unit = g.System.Unit
		}
		if given.Unit == "" {
			f.Noticef("%s is no system that is known here, so its unit is unknown too", crs.Name(given.Definition))
		}
		g.System = given
	case g.System.Unsupported:
		in.askForSystem(g)
	}
	g.Georef.EPSG, g.Georef.Unit = g.System.EPSG, g.System.Unit
	if g.System.EPSG == 0 {
		g.Georef.Definition = g.System.Definition
	}
	return nil
}

// NextBand implements grid.CostSource.
func (c *CostReader) NextBand() (*grid.Costs, error) {
	band, err := c.source.NextBand()
	if err == io.EOF && c.atEnd != nil {
		c.atEnd()
		c.atEnd = nil
	}
	return band, err
}

// SkipTo makes row the first of the next band, and reports whether it could. In a text it can't.
func (c *CostReader) SkipTo(row int) bool { return raster.SkipTo(c.stored, row) }

// CRS returns the coordinate reference system in a form that GDAL and PROJ take: a code
// such as "EPSG:32613", WKT or a PROJ string. It is empty if the system is unknown.
func (c *CostReader) CRS() string { return c.file.System.Definition }

// Close releases what the reader holds. It leaves the io.Reader open.
func (c *CostReader) Close() error { return c.closers.Close() }
