package gdal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// leaveNoSchema keeps GDAL from writing a .gfs file beside a user's GML. The @ has other drivers ignore it.
const leaveNoSchema = "@WRITE_GFS=NO"

// A Layer is what ogrinfo tells of one layer of shapes.
type Layer struct {
	Name, CRS string // the CRS is WKT, or empty
	Features  int
	// hasIDs says that the file stores an id for each feature, where other formats only count them.
	hasIDs bool
	path   string
}

// DescribeLayers lists the layers that have shapes in the file at a Path.
func (r *Runner) DescribeLayers(path string) (layers []Layer, err error) {
	printed, _, err := r.runWith(nil, "ogrinfo", "-ro", "-so", "-al", "-nomd", "-oo", leaveNoSchema, path)
	for _, part := range strings.Split(strings.ReplaceAll(string(printed), "\r\n", "\n"), "\nLayer name: ")[1:] {
		layer := Layer{path: path, hasIDs: strings.Contains(part, "\nFID Column = ")}
		layer.Name, part, _ = strings.Cut(part, "\n")
		if strings.HasPrefix(part, "Geometry: None") {
			continue
		}
		_, count, _ := strings.Cut(part, "Feature Count: ")
		_, _ = fmt.Sscan(count, &layer.Features) // a driver may not know it
		_, system, _ := strings.Cut(part, "SRS WKT:\n")
		system, _, _ = strings.Cut(system, "\nData axis to CRS")
		// A GeoPackage has two systems that stand for none.
		if strings.HasSuffix(system, "]") && !strings.Contains(strings.SplitN(system, "\n", 2)[0], `["Undefined `) {
			layer.CRS = system
		}
		layers = append(layers, layer)
	}
	return layers, err
}

// GeoJSON returns a layer in its own coordinates, with curves as lines. Only a CRS that has a code is named in it.
func (r *Runner) GeoJSON(layer Layer) (*io.SectionReader, error) {
	if err := checkOperands(layer.Name); err != nil {
		return nil, err
	}
	options := []string{"-f", "GeoJSON", "-nlt", "CONVERT_TO_LINEAR", "-dim", "XY", "-lco", "SIGNIFICANT_FIGURES=17",
		"-oo", leaveNoSchema}
	if layer.hasIDs {
		options = append(options, "-preserve_fid")
	}
	return r.produceOne(".geojson", func(output string) error {
		return r.run("ogr2ogr", append(options, output, layer.path, layer.Name)...)
	})
}

// Write converts the GeoJSON of some polygons for one of GDAL's drivers. It returns the files by their extensions.
func (r *Runner) Write(geoJSON []byte, driver, extension string, options ...string) (map[string]io.Reader, error) {
	files, err := r.produce(func(folder string) error {
		source := filepath.Join(folder, "input.geojson")
		if err := os.WriteFile(source, geoJSON, 0o600); err != nil {
			return err
		}
		options = append(options, "--config", "OGR_GEOJSON_MAX_OBJ_SIZE", "0", "-nlt", "MULTIPOLYGON", "-f", driver,
			"-oo", "ARRAY_AS_STRING=YES", "-oo", "DATE_AS_STRING=YES") // which a Shapefile has no fields for
		return r.run("ogr2ogr", append(options, filepath.Join(folder, "output"+extension), source)...)
	})
	byExtension := map[string]io.Reader{}
	for name, file := range files {
		byExtension[strings.TrimPrefix(name, "output")] = file
	}
	return byExtension, err
}

// Transform converts points from one CRS to another, in place. One that has no place there becomes NaN.
func (r *Runner) Transform(from, to string, points [][2]float64) error {
	if err := checkOperands(from, to); err != nil || len(points) == 0 {
		return err
	}
	var lines []byte
	for _, point := range points {
		lines = append(strconv.AppendFloat(lines, point[0], 'g', -1, 64), ' ')
		lines = append(strconv.AppendFloat(lines, point[1], 'g', -1, 64), '\n')
	}
	printed, _, err := r.runWith(bytes.NewReader(lines), "gdaltransform", "-output_xy", "-s_srs", from, "-t_srs", to)
	if err != nil {
		return err
	}
	if bytes.Count(printed, []byte{'\n'}) != len(points) {
		return errors.New("GDAL's gdaltransform left out some of the points")
	}
	rest := string(printed)
	for i := range points {
		var line string
		line, rest, _ = strings.Cut(rest, "\n") // or "transformation failed."
		first, second, _ := strings.Cut(strings.TrimSpace(line), " ")
		x, xErr := strconv.ParseFloat(first, 64)
		y, yErr := strconv.ParseFloat(second, 64)
		if xErr != nil || yErr != nil || math.IsInf(x+y, 0) {
			x, y = math.NaN(), math.NaN()
		}
		points[i] = [2]float64{x, y}
	}
	return nil
}
