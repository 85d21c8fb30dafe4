package gridio

import (
	"cmp"
	"fmt"
	"io"
	"runtime"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/spool"
)

func (o CostOptions) tiffLimits() geotiff.Limits {
	cores := runtime.GOMAXPROCS(0)
	return geotiff.Limits{
		Threads:  min(cmp.Or(o.Threads, cores), cores),
		TileRow:  cmp.Or(o.Memory, min(1<<30, memory.Default())) / 2,
		Inflated: max(o.Memory, 4<<30),
	}
}

func (c *CostReader) openGeoTIFF(section *io.SectionReader, opts CostOptions) error {
	file, err := geotiff.Open(section, opts.tiffLimits())
	if err != nil {
		return err
	}
	band, err := opts.bandIndex(file.Bands)
	if err != nil {
		return err
	}
	source, err := file.Band(band)
	if err != nil {
		return err
	}
	c.scale, err = file.Scale(band)
	if err != nil {
		return err
	}
	if file.Images > 1 {
		opts.remarkf("reading the first of its images; " +
			"for another, extract it with: gdal_translate GTIFF_DIR:2:INPUT costs.tif")
	}
	if file.ControlPoints {
		opts.remarkf("it is tied to the map only by control points, so placements get no coordinates; " +
			"gdalwarp rectifies it")
	}
	c.system = crs.FromKeys(file.Keys)
	if file.Transform != nil {
		err = c.locate(*file.Transform)
	}
	for _, suffix := range []string{".tfw", ".tifw", ".wld"} {
		if c.Georef == nil && err == nil {
			err = opts.readSidecar(suffix, false, c.useWorldFile)
		}
	}
	mask, maskErr := c.openMaskFile(band, opts)
	if mask != nil {
		maskErr = source.AddMask(mask)
	}
	c.ownNoData, source.NoData = source.NoData, nil
	err = cmp.Or(err, maskErr, c.readAuxiliary(band, opts))
	c.useBinary(source)
	return err
}

// openMaskFile returns the mask that GDAL keeps for a band in a TIFF of its own, or nil.
func (c *CostReader) openMaskFile(band int, opts CostOptions) (*raster.Layer, error) {
	r, err := opts.openSidecar(".msk", true)
	if r == nil || err != nil {
		return nil, err
	}
	c.closers = append(c.closers, r)
	held, err := spool.Open(r)
	if err != nil {
		return nil, err
	}
	c.closers = append(c.closers, held)
	file, err := geotiff.Open(held.SectionReader, opts.tiffLimits())
	if err != nil {
		return nil, fmt.Errorf("the .msk file beside it: %w", err)
	}
	mask := file.MaskFor(band)
	c.isMasked = mask != nil
	return mask, nil
}

// A GeoTIFFWriter writes a grid band by band, as uncompressed float64 with NaN for no data.
// A file past 4 GiB becomes a BigTIFF.
type GeoTIFFWriter struct {
	tiff  *geotiff.Writer
	like  *CostReader
	cells []float64
}

// NewGeoTIFFWriter returns a writer to an empty file. The grid lies on the map where like's does; like may be nil.
func NewGeoTIFFWriter(file io.WriterAt, like *CostReader) *GeoTIFFWriter {
	return &GeoTIFFWriter{tiff: geotiff.NewWriter(file), like: like}
}

// WriteBand appends rows.
func (w *GeoTIFFWriter) WriteBand(band *grid.Costs) error {
	if err := band.Validate(); err != nil {
		return err
	}
	w.cells = w.cells[:0]
	for row := range band.Rows {
		for col := range band.Cols {
			w.cells = append(w.cells, band.At(row, col))
		}
	}
	return w.tiff.WriteRows(w.cells, band.Cols)
}

// Close completes the GeoTIFF. It leaves the file open.
func (w *GeoTIFFWriter) Close() error {
	if w.like == nil || w.like.Georef == nil {
		return w.tiff.Finish(nil, nil)
	}
	return w.tiff.Finish(&w.like.Georef.Transform, w.like.system.Keys)
}
