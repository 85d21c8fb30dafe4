package gridio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/gridstamp/gridstamp/internal/atomicfile"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// locate sets the longitude and latitude of the placements on a map whose CRS only GDAL converts.
// Where GDAL is missing or fails they stay unset, and the answer stands.
func (g *GDAL) locate(system string, results []*place.Result) {
	if g == nil || system == "" || crs.Converts(system, crs.LonLat) {
		return
	}
	var points [][2]float64
	for _, result := range results {
		for _, p := range result.Placements {
			points = append(points, [2]float64{*p.X, *p.Y})
		}
	}
	convert, err := g.converter(system, crs.LonLat)
	if err != nil || convert(points) != nil {
		return
	}
	for _, result := range results {
		for i := range result.Placements {
			const steps = 1e8 // to a degree, so about a millimetre each
			lon, lat := math.Round(points[i][0]*steps)/steps, math.Round(points[i][1]*steps)/steps
			if !math.IsNaN(lon) {
				result.Placements[i].Lon, result.Placements[i].Lat = &lon, &lat
			}
		}
		points = points[len(result.Placements):]
	}
}

// CheckWrites returns an error that says how to get GDAL, unless WriteSites can run.
func (g *GDAL) CheckWrites() error { return g.programs().Check("ogr2ogr") }

// WriteSites writes what WriteSitesGeoJSON does as a GeoPackage or a Shapefile, for which format is "gpkg" or "shp".
// It replaces older files only once all the new ones are complete, and removes what described the older ones.
func (g *GDAL) WriteSites(name, format string, results ...*place.Result) error {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	var driver string
	var options, stale []string
	switch format {
	case "gpkg":
		driver, options = "GPKG", []string{"-nln", layerName(stem)}
		stale = []string{name + "-wal", name + "-shm", name + "-journal"}
	case "shp":
		driver, options = "ESRI Shapefile", []string{"-lco", "ENCODING=UTF-8"}
		stale = []string{stem + ".prj", stem + ".qpj", stem + ".qix", stem + ".sbn", stem + ".sbx", name + ".xml"}
	default:
		return fmt.Errorf(`sites are written as "gpkg" or "shp", not as %.20q`, format)
	}
	var text bytes.Buffer
	if err := WriteSitesGeoJSON(&text, results...); err != nil {
		return err
	}
	made, err := g.programs().Write(text.Bytes(), driver, "."+format, options...)
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	files := map[string]io.Reader{name: made["."+format]}
	for extension, content := range made {
		if extension != "."+format {
			files[stem+extension] = content
		}
	}
	if err := atomicfile.WriteAll(files); err != nil {
		return err
	}
	for _, name := range stale {
		if files[name] != nil {
			continue
		}
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// layerName names a GeoPackage's layer for its file, unless that would be an option or one of the format's own tables.
func layerName(stem string) string {
	name := filepath.Base(stem)
	for _, start := range []string{"gpkg", "rtree", "sqlite"} {
		if strings.HasPrefix(strings.ToLower(name), start) {
			return "sites"
		}
	}
	if strings.IndexFunc(name, unicode.IsLetter) != 0 {
		return "sites"
	}
	return name
}
