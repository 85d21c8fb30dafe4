package gdal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
)

// A Raster is what gdalinfo tells of a file.
type Raster struct {
	Size             [2]uint64 // columns and rows
	GeoTransform     *[6]float64
	CoordinateSystem struct{ WKT string }
	Bands            []Band
	Metadata         struct{ Subdatasets map[string]string }

	chosen  int // the band to convert, from 0
	path    string
	printed []byte
}

// A Band is what gdalinfo tells of a band.
type Band struct {
	Type, Unit    string
	Scale, Offset json.Number
	NoDataValue   json.RawMessage
	// Mask is nil where all cells are valid, or only a no-data value says otherwise.
	Mask *struct{}
}

// Band returns the chosen band.
func (d *Raster) Band() Band { return d.Bands[d.chosen] }

// DescribeRaster asks about the raster at a Path, or about one of its layers.
func (r *Runner) DescribeRaster(path string) (*Raster, error) {
	if err := checkOperands(path); err != nil {
		return nil, err
	}
	printed, _, err := r.runWith(nil, "gdalinfo", "-json", "-noct", "-norat", "-nogcp", path)
	if err != nil {
		return nil, err
	}
	told := &Raster{path: path, printed: printed}
	if err := json.Unmarshal(printed, told); err != nil {
		return nil, fmt.Errorf("GDAL's gdalinfo gave an answer that can't be read: %w", err)
	}
	return told, nil
}

// DescribeBand asks about the layer that f names in the file at a Path, and chooses the band that f names.
func (r *Runner) DescribeBand(path string, f *input.File) (*Raster, error) {
	told, err := r.DescribeRaster(path)
	if err != nil {
		return nil, err
	}
	if names, paths := told.layers(); len(names) > 0 {
		index, err := f.ChooseLayer(names)
		if err == nil {
			told, err = r.DescribeRaster(paths[index])
		}
		if err != nil {
			return nil, err
		}
	} else if told.isNamed(f.Layer) {
		f.Layer = ""
	}
	if len(told.Bands) == 0 {
		return nil, errors.New("GDAL finds no raster in it")
	}
	told.chosen, err = f.ChooseBand(len(told.Bands))
	return told, err
}

// layers lists the rasters in a file that holds several, as netCDF holds variables: their names, and their paths.
func (d *Raster) layers() (names, paths []string) {
	for i := 1; ; i++ {
		// Such as NETCDF:"/data/era5.nc":t2m, or GTIFF_DIR:2:/data/pages.tif.
		path := d.Metadata.Subdatasets[fmt.Sprintf("SUBDATASET_%d_NAME", i)]
		if path == "" {
			return names, paths
		}
		_, name, _ := strings.Cut(path, d.path)
		name = strings.Trim(name, `":/`)
		if name == "" {
			name = strconv.Itoa(i)
		}
		names, paths = append(names, name), append(paths, path)
	}
}

// isNamed reports whether a file's one raster has a name, as a netCDF variable or a GeoPackage's table does.
func (d *Raster) isNamed(name string) bool {
	quoted, _ := json.Marshal(name) // a string always can be
	return bytes.Contains(d.printed, append([]byte(`"NETCDF_VARNAME":`), quoted...)) ||
		bytes.Contains(d.printed, append([]byte(`"IDENTIFIER":`), quoted...))
}

// bandOptions has gdal_translate take the chosen band.
func (d *Raster) bandOptions() []string {
	options := []string{"-q", "-b", strconv.Itoa(d.chosen + 1)}
	// Naming the type drops an odd number of bits, but also the sign that older versions note beside bytes.
	if kind := d.Band().Type; kind != "Byte" {
		options = append(options, "-ot", kind)
	}
	return options
}

// mask is what gdal_translate calls the cells of the chosen band that have data.
func (d *Raster) mask() string { return "mask," + strconv.Itoa(d.chosen+1) }

// Translate returns the chosen band as a plain GeoTIFF. Of a window that isn't empty, it returns those columns and
// rows in their stored order, and not their position.
func (r *Runner) Translate(d *Raster, window image.Rectangle) (*io.SectionReader, error) {
	options := d.bandOptions()
	if d.Band().Mask != nil {
		options = append(options, "-mask", d.mask(), "--config", "GDAL_TIFF_INTERNAL_MASK", "YES")
	}
	if !window.Empty() {
		options = append(options, "-a_ullr", "0", "1", "1", "0", "-srcwin")
		options = appendNumbers(options, window.Min.X, window.Min.Y, window.Dx(), window.Dy())
	}
	return r.produceOne(".tif", func(output string) error {
		return r.run("gdal_translate", append(options, "-of", "GTiff", d.path, output)...)
	})
}

func appendNumbers[T int | float64](options []string, values ...T) []string {
	for _, value := range values {
		options = append(options, strconv.FormatFloat(float64(value), 'f', -1, 64))
	}
	return options
}

// A Method says how Warp makes the value of a cell. The zero Method takes the value at the cell's centre.
type Method struct {
	// Interpolates blends the four nearest cells. A blend has no data if one of them lies outside the raster,
	// is masked, or holds NaN, the file's no-data value or a value of NoData.
	Interpolates bool
	NoData       []string
}

// Warp returns a GeoTIFF of the value that the chosen band has in each cell of a grid whose north is up, with an
// alpha band that is 0 where it has none. The raster is in the CRS from, which is empty just if the grid's is.
func (r *Runner) Warp(d *Raster, from string, onto raster.Frame, method Method) (*io.SectionReader, error) {
	if err := checkOperands(from, onto.Georef.CRS()); err != nil {
		return nil, err
	}
	west, north := onto.Georef.Point(0, 0)
	east, south := onto.Georef.Point(float64(onto.Rows), float64(onto.Cols))
	options := []string{"-q", "-of", "GTiff", "-et", "0", "-ovr", "NONE", "-novshiftgrid", "-dstalpha",
		"-wo", "NUM_THREADS=ALL_CPUS"}
	options = appendNumbers(append(options, "-ts"), onto.Cols, onto.Rows)
	options = appendNumbers(append(options, "-te"), west, south, east, north)
	if from != "" {
		options = append(options, "-s_srs", from, "-t_srs", onto.Georef.CRS())
	}
	steps := [][]string{d.bandOptions()} // each makes a virtual raster of the one before
	switch {
	case method.Interpolates: // of the four nearest cells, also where the grid's cells are larger
		options = append(options, "-r", "bilinear", "-wo", "XSCALE=1", "-wo", "YSCALE=1", "-srcnodata", "None")
		steps = d.stepsToNaN(from, method.NoData)
	case d.Band().Mask != nil: // gdalwarp heeds a no-data value or else a mask, but an alpha band beside either
		steps[0] = append(steps[0], "-b", d.mask())
		options = append(options, "-srcalpha", "-wo", "SRC_ALPHA_MAX=255")
	}
	return r.produceOne(".tif", func(output string) error {
		source := d.path
		for i, step := range steps {
			made := filepath.Join(filepath.Dir(output), strconv.Itoa(i)+".vrt")
			err := r.run("gdal_translate", append(step, "-of", "VRT", source, made)...)
			if err == nil && i == 0 && method.Interpolates && d.Band().Mask != nil {
				err = heedSourceMask(made)
			}
			if err != nil {
				return err
			}
			source = made
		}
		_, complaints, err := r.runWith(nil, "gdalwarp", append(options, source, output)...)
		// PROJ reports each point that lies off a map as an error, so only a fault in reading counts.
		if err == nil && bytes.Contains(complaints, []byte("IReadBlock")) {
			err = failure("gdalwarp", complaints, nil)
		}
		return err
	})
}

// stepsToNaN returns the options of the calls of gdal_translate that put NaN in the cells without data, and round the
// raster. NaN spreads to a blend. Beside other gaps gdalwarp blends the cells that are left, which levels the ground.
func (d *Raster) stepsToNaN(system string, noData []string) [][]string {
	first := []string{"-q", "-b", strconv.Itoa(d.chosen + 1), "-ot", "Float64", "-mask", "none"}
	if d.Band().NoDataValue == nil { // for the masked cells to take
		first = append(first, "-a_nodata", "nan")
	}
	steps := [][]string{first}
	// With a scale, a step writes its own no-data value where its source has no data.
	for _, value := range append(noData, "nan") {
		steps = append(steps, []string{"-q", "-ot", "Float64", "-scale_1", "0", "1", "0", "1", "-a_nodata", value})
	}
	cols, rows, side := int(d.Size[0]), int(d.Size[1]), 1
	if period := crs.CutOf(system).Period; period > 0 && float64(cols+2)*math.Abs(d.GeoTransform[1]) > period {
		side = 0 // gdalwarp takes no raster round the world that is wider than the world
	}
	last := len(steps) - 1
	steps[last] = appendNumbers(append(steps[last], "-srcwin"), -side, -1, cols+2*side, rows+2)
	return steps
}

// heedSourceMask gives a virtual raster its no-data value where its source is masked. No option of gdal_translate does.
func heedSourceMask(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	masking := strings.NewReplacer(
		"<SimpleSource>", "<ComplexSource><UseMaskBand>true</UseMaskBand>", "</SimpleSource>", "</ComplexSource>")
	return os.WriteFile(path, []byte(masking.Replace(string(text))), 0o600)
}
