package gridio

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// maxSidecar is the most bytes in a sidecar of text. The histograms in an .aux.xml can be long.
const maxSidecar = 16 << 20

// Sidecars lists the files in which GDAL, QGIS and ArcGIS keep their notes on a raster: its statistics,
// overviews and mask. Whoever replaces the raster must remove them, or those programs show the old numbers.
func Sidecars(name string) (names []string) {
	for _, suffix := range []string{".aux.xml", ".ovr", ".msk", ".ovr.aux.xml", ".msk.aux.xml", ".msk.ovr"} {
		names = append(names, name+suffix, name+strings.ToUpper(suffix))
	}
	return names
}

// openSidecar returns nil where there is no such file. The suffix replaces the extension
// unless it is appended, and is tried in both letter cases, as GDAL does.
func (o CostOptions) openSidecar(suffix string, appended bool) (io.ReadCloser, error) {
	if o.Open == nil || o.Name == "" {
		return nil, nil
	}
	stem := o.Name
	if !appended {
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
	}
	file, err := o.Open(stem + suffix)
	if errors.Is(err, fs.ErrNotExist) {
		file, err = o.Open(stem + strings.ToUpper(suffix))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}

// readSidecar hands the text of a sidecar to use, if there is one.
func (o CostOptions) readSidecar(suffix string, appended bool, use func(text string) error) error {
	file, err := o.openSidecar(suffix, appended)
	if file == nil || err != nil {
		return err
	}
	defer file.Close()
	text, err := textio.ReadAll(file, maxSidecar)
	if err == nil {
		err = use(string(text))
	}
	if err != nil {
		return fmt.Errorf("the %s file beside it: %w", suffix, err)
	}
	return nil
}

func (c *CostReader) readProjectionFile(opts CostOptions) error {
	return opts.readSidecar(".prj", false, func(text string) error {
		c.system = crs.Parse(text)
		return nil
	})
}

// readAuxiliary reads what GDAL and ArcGIS note beside a raster that can't hold it, or that they won't change.
// As in GDAL, the notes win over the raster.
func (c *CostReader) readAuxiliary(band int, opts CostOptions) error {
	return opts.readSidecar(".aux.xml", true, func(text string) error {
		var notes auxiliary
		decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		if err := decoder.Decode(&notes); err != nil && err != io.EOF {
			return err
		}
		return c.useAuxiliary(notes, band)
	})
}

type auxiliary struct {
	SRS, GeoTransform string
	Bands             []struct {
		Number                     int `xml:"band,attr"`
		NoDataValue, Scale, Offset string
	} `xml:"PAMRasterBand"`
	// ArcGIS writes its CRS here.
	ESRISystem string `xml:"Metadata>GeodataXform>SpatialReference>WKT"`
}

func (c *CostReader) useAuxiliary(notes auxiliary, band int) error {
	if text := cmp.Or(notes.ESRISystem, notes.SRS); strings.TrimSpace(text) != "" {
		c.system = crs.Parse(text)
	}
	var errs []error
	if notes.GeoTransform != "" {
		transform, err := sixNumbers(strings.Split(notes.GeoTransform, ","))
		errs = append(errs, err, c.locate(transform))
	}
	for _, note := range notes.Bands {
		if note.Number != band+1 {
			continue
		}
		if note.NoDataValue != "" {
			noData, err := raster.ParseNoData(note.NoDataValue)
			c.ownNoData, errs = []raster.NoData{noData.Tolerantly()}, append(errs, err)
		}
		errs = append(errs, c.scale.Set(note.Scale, note.Offset))
	}
	return cmp.Or(errs...)
}

// useWorldFile reads six numbers, of which the last two are the centre of the first cell.
func (c *CostReader) useWorldFile(text string) error {
	w, err := sixNumbers(strings.Fields(text))
	if err != nil {
		return err
	}
	return c.locate([6]float64{w[4] - w[0]/2 - w[2]/2, w[0], w[2], w[5] - w[1]/2 - w[3]/2, w[1], w[3]})
}

func sixNumbers(fields []string) (values [6]float64, err error) {
	if len(fields) != len(values) {
		return values, fmt.Errorf("it gives %d numbers for the map position, which takes 6", len(fields))
	}
	for i, field := range fields {
		var ok bool
		values[i], ok = numbers.ParseFloat([]byte(strings.TrimSpace(field)))
		if !ok {
			return values, fmt.Errorf("%.40q is not a number", field)
		}
	}
	return values, nil
}

// locate sets the Georef, unless the transform would give coordinates that mean nothing.
func (c *CostReader) locate(t [6]float64) error {
	const farthest = 1e100 // so that no position or area overflows
	usable := float64(t[1]*t[5]) != float64(t[2]*t[4])
	for _, value := range t {
		usable = usable && math.Abs(value) < farthest
	}
	if !usable {
		return fmt.Errorf("its map position is damaged: the geotransform is %v", t)
	}
	c.Georef = &grid.Georef{Transform: t}
	return nil
}
