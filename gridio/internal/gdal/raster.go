package gdal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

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

// DescribeRaster asks about the raster at a Path, or about one of its Layers.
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

// Layers lists the rasters in a file that holds several, as netCDF holds variables: their names, and their paths.
func (d *Raster) Layers() (names, paths []string) {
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

// IsNamed reports whether a file's one raster has a name, as a netCDF variable or a GeoPackage's table does.
func (d *Raster) IsNamed(name string) bool {
	quoted, _ := json.Marshal(name) // a string always can be
	return bytes.Contains(d.printed, append([]byte(`"NETCDF_VARNAME":`), quoted...)) ||
		bytes.Contains(d.printed, append([]byte(`"IDENTIFIER":`), quoted...))
}

// bandOptions has gdal_translate take one band, from 0, with its mask.
func (d *Raster) bandOptions(band int) []string {
	number := strconv.Itoa(band + 1)
	options := []string{"-q", "-b", number}
	if d.Bands[band].Mask != nil {
		options = append(options, "-mask", "mask,"+number, "--config", "GDAL_TIFF_INTERNAL_MASK", "YES")
	}
	// Naming the type drops an odd number of bits, but also the sign that older versions note beside bytes.
	if kind := d.Bands[band].Type; kind != "Byte" {
		options = append(options, "-ot", kind)
	}
	return options
}

// Translate returns one band as a plain GeoTIFF.
func (r *Runner) Translate(d *Raster, band int) (*io.SectionReader, error) {
	return r.produceOne(".tif", func(output string) error {
		_, err := r.run("gdal_translate", append(d.bandOptions(band), "-of", "GTiff", d.path, output)...)
		return err
	})
}

// A Target is the cells of a grid whose north is up, in a CRS that may be empty.
type Target struct {
	Rows, Cols int
	Transform  [6]float64
	CRS        string
}

// passesCut reports whether the target lies on both sides of the edge of a map that repeats, as 180° is in degrees.
func (t Target) passesCut() bool {
	cut := crs.CutOf(t.CRS)
	west := t.Transform[0] - cut.Greenwich - cut.Meridian/360*cut.Period
	return cut.Period > 0 && max(-west, west+float64(t.Cols)*t.Transform[1]) >= cut.Period/2-t.Transform[1]
}

// A Method says how Warp makes the value of a cell. The zero Method takes the value at the cell's centre.
type Method struct {
	Sampling raster.Sampling
	// NoData is a value to leave out of a blend or a sum, for a band that marks no missing data itself.
	NoData string
}

func (m Method) options(band Band, onto Target) (options []string) {
	switch m.Sampling {
	case raster.Nearest:
		return nil
	case raster.Interpolated: // of the four nearest cells, also where the target's cells are larger
		options = []string{"-r", "bilinear", "-wo", "XSCALE=1", "-wo", "YSCALE=1"}
	default: // the only method that follows the cells' true outlines where they are turned
		options = []string{"-r", "sum"}
		if onto.passesCut() { // where a sum would lose the cells on the far side
			options = []string{"-r", "rms"}
		}
	}
	if band.NoDataValue == nil && band.Mask == nil {
		options = append(options, "-srcnodata", cmp.Or(m.NoData, "nan"))
	}
	return append(options, "-ot", "Float64")
}

// Warp returns a GeoTIFF of the value that one band has in each of a target's cells, with an alpha band
// that is 0 where it has none. The raster is in the CRS from, which is empty just if the target's is.
func (r *Runner) Warp(d *Raster, band int, from string, onto Target, method Method) (*io.SectionReader, error) {
	if err := checkOperands(from, onto.CRS); err != nil {
		return nil, err
	}
	t := onto.Transform
	east, south := t[0]+float64(float64(onto.Cols)*t[1]), t[3]+float64(float64(onto.Rows)*t[5])
	options := []string{"-q", "-of", "GTiff", "-et", "0", "-ovr", "NONE", "-novshiftgrid", "-dstalpha",
		"-wo", "NUM_THREADS=ALL_CPUS", "-ts", strconv.Itoa(onto.Cols), strconv.Itoa(onto.Rows), "-te"}
	for _, edge := range []float64{t[0], south, east, t[3]} {
		options = append(options, strconv.FormatFloat(edge, 'f', -1, 64))
	}
	options = append(options, method.options(d.Bands[band], onto)...)
	if from != "" {
		options = append(options, "-s_srs", from, "-t_srs", onto.CRS)
	}
	return r.produceOne(".tif", func(output string) error {
		oneBand := filepath.Join(filepath.Dir(output), "band.vrt")
		_, err := r.run("gdal_translate", append(d.bandOptions(band), "-of", "VRT", d.path, oneBand)...)
		if err != nil {
			return err
		}
		_, complaints, err := r.runWith(nil, "gdalwarp", slices.Concat(options, []string{oneBand, output})...)
		// PROJ reports each point that lies off a map as an error, so only a fault in reading counts.
		if err == nil && strings.Contains(string(complaints), "IReadBlock") {
			err = failure("gdalwarp", complaints, nil)
		}
		return err
	})
}
