package gridio

import (
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
)

// Sidecars lists the files in which GDAL, QGIS and ArcGIS keep their notes on a raster: its statistics,
// overviews and mask. Whoever replaces the raster must remove them, or those programs show the old numbers.
func Sidecars(name string) (names []string) {
	for _, suffix := range []string{".aux.xml", ".ovr", ".msk", ".ovr.aux.xml", ".msk.aux.xml", ".msk.ovr"} {
		names = append(names, name+suffix, name+strings.ToUpper(suffix))
	}
	return names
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
	return w.tiff.Finish(&w.like.Georef.Transform, w.like.file.System.Keys)
}
