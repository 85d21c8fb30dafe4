package raster

// This file reads the small files beside a raster that say where it lies and what its values mean.

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/numbers"
)

// ReadProjectionFile takes the CRS from a .prj file, if there is one.
func (g *Grid) ReadProjectionFile(f *input.File) error {
	return f.ReadSidecar(f.Stem(), ".prj", func(text string) error {
		g.UseSystem(text)
		return nil
	})
}

// UseSystem sets the CRS from its text, and HeightUnit from the text's vertical part.
func (g *Grid) UseSystem(text string) {
	g.System = crs.Parse(text)
	upper := strings.ToUpper(text)
	if _, rest, isArcInfo := strings.Cut(upper, "ZUNITS"); isArcInfo {
		name, _, _ := strings.Cut(rest, "\n")
		g.NameHeightUnit(name)
	}
	for _, keyword := range []string{"VERT_CS[", "VERTCS[", "VERTCRS["} {
		_, vertical, _ := strings.Cut(upper, keyword)
		_, unit, _ := strings.Cut(vertical, "UNIT[")
		if values := strings.FieldsFunc(unit, func(r rune) bool { return r == ',' || r == ']' }); len(values) > 1 {
			metres, _ := strconv.ParseFloat(strings.TrimSpace(values[1]), 64)
			if metres > 1e-6 && metres < 1e6 {
				g.HeightUnit = metres
			}
		}
	}
}

// ReadWorldFile locates a TIFF that has no position of its own. As GDAL does, it looks for scan.tiff's world file
// in scan.tfw (the extension's first and last letters, and a w), then in scan.tiffw and in scan.wld.
func (g *Grid) ReadWorldFile(f *input.File) (err error) {
	var suffixes []string
	if extension := filepath.Ext(f.Name); len(extension) > 2 {
		suffixes = []string{extension[:2] + extension[len(extension)-1:] + "w", extension + "w"}
	}
	for _, suffix := range append(suffixes, ".wld", ".tfw", ".tifw") {
		if g.Georef == nil && err == nil {
			err = f.ReadSidecar(f.Stem(), suffix, g.useWorldFile)
		}
	}
	return err
}

// useWorldFile reads six numbers, of which the last two are the centre of the first cell.
func (g *Grid) useWorldFile(text string) error {
	w, err := sixNumbers(strings.Fields(text))
	if err != nil {
		return err
	}
	return g.Locate([6]float64{w[4] - w[0]/2 - w[2]/2, w[0], w[2], w[5] - w[1]/2 - w[3]/2, w[1], w[3]})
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

// ReadAuxiliary reads the .aux.xml in which GDAL and ArcGIS note what a raster can't hold, or what they won't
// change in it. As in GDAL, the notes win over the raster. It also returns the notes' NODATA_VALUES.
func (g *Grid) ReadAuxiliary(f *input.File, band int) (noDataValues string, err error) {
	var notes auxiliary
	err = f.ReadSidecar(f.Name, ".aux.xml", func(text string) error {
		decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		if err := decoder.Decode(&notes); err != nil && err != io.EOF {
			return err
		}
		return g.useAuxiliary(notes, band)
	})
	for _, item := range notes.Items {
		if item.Key == "NODATA_VALUES" {
			noDataValues = item.Value
		}
	}
	return noDataValues, err
}

type auxiliary struct {
	SRS, GeoTransform string
	Bands             []struct {
		Number                               int `xml:"band,attr"`
		NoDataValue, Scale, Offset, UnitType string
	} `xml:"PAMRasterBand"`
	Items []struct {
		Key   string `xml:"key,attr"`
		Value string `xml:",chardata"`
	} `xml:"Metadata>MDI"`
	// ArcGIS writes its CRS here.
	ESRISystem string `xml:"Metadata>GeodataXform>SpatialReference>WKT"`
}

func (g *Grid) useAuxiliary(notes auxiliary, band int) error {
	if text := cmp.Or(notes.ESRISystem, notes.SRS); strings.TrimSpace(text) != "" {
		g.UseSystem(text)
	}
	var errs []error
	if notes.GeoTransform != "" {
		transform, err := sixNumbers(strings.Split(notes.GeoTransform, ","))
		errs = append(errs, err, g.Locate(transform))
	}
	for _, note := range notes.Bands {
		if note.Number != band+1 {
			continue
		}
		if note.NoDataValue != "" {
			noData, err := ParseNoData(note.NoDataValue)
			g.NoData, errs = []NoData{noData.Tolerantly()}, append(errs, err)
		}
		g.NameHeightUnit(note.UnitType)
		errs = append(errs, g.Scale.Set(note.Scale, note.Offset))
	}
	return cmp.Or(errs...)
}
