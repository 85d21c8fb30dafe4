package gridio

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/gridio/internal/table"
	"github.com/gridstamp/gridstamp/gridio/internal/vector"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// A format is a kind of file that people bring. It has a reader, or GDAL converts it, or it has a cure.
type format struct {
	name string
	// A file is of this format if it starts with one of the signatures, which "|" separates,
	// or if isIn holds for its first bytes, decoded as text.
	signatures string
	isIn       func(text []byte) bool
	// extensions pick the format's files out of a ZIP archive.
	extensions string

	readRaster func(*input.File) (*raster.Grid, error)
	readShapes func(*input.File) (*vector.Layer, error)
	// holds is what GDAL may find in a format that has no reader here.
	holds content
	cure  string
}

type content int

const (
	rasters content = 1 << iota
	shapes
)

const zipSignature, gzipSignature = "PK\x03\x04", "\x1f\x8b"

// formats is searched in order. What matches no row is read as a table of numbers.
var formats = [...]format{
	{name: "a TIFF image", signatures: "II*\x00|MM\x00*|II+\x00|MM\x00+", extensions: ".tif .tiff",
		readRaster: geotiff.Read},
	{name: "a NumPy array", signatures: "\x93NUMPY", extensions: ".npy", readRaster: raster.ReadNpy},
	{name: "an ESRI grid", signatures: "ncols |NCOLS ", isIn: table.StartsESRI, extensions: ".asc",
		readRaster: table.ReadESRI},
	{name: "a list of rows in JSON", isIn: table.StartsJSON, readRaster: table.ReadJSON},
	{name: "GeoJSON", isIn: vector.StartsGeoJSON, extensions: ".geojson", readShapes: vector.ReadGeoJSON},
	{name: "a Shapefile", signatures: "\x00\x00\x27\x0a", extensions: ".shp", readShapes: vector.ReadShapefile},

	{name: "a GeoPackage", signatures: "SQLite format 3", extensions: ".gpkg", holds: rasters | shapes},
	{name: "an HDF or netCDF file", signatures: "\x89HDF|\x0e\x03\x13\x01|CDF\x01|CDF\x02",
		extensions: ".nc .h5 .hdf", holds: rasters},
	{name: "an ERDAS Imagine file", signatures: "EHFA_HEADER", extensions: ".img", holds: rasters},
	{name: "a GDAL virtual raster", signatures: "<VRTDataset", holds: rasters},
	{name: "a Surfer grid", signatures: "DSAA", extensions: ".grd", holds: rasters},
	{name: "a JPEG 2000 image", signatures: "\x00\x00\x00\x0cjP", extensions: ".jp2", holds: rasters},
	{name: "a PNG image", signatures: "\x89PNG", holds: rasters},
	{name: "a JPEG, GIF, PGM or PPM image", signatures: "\xff\xd8\xff|GIF87a|GIF89a|P5\n|P6\n", holds: rasters},
	{name: "FlatGeobuf", signatures: "fgb\x03", extensions: ".fgb", holds: shapes},
	{name: "a sequence of GeoJSON texts", signatures: "\x1e{", holds: shapes},
	{name: "a MapInfo table", signatures: "!table|Version 300\n|Version 300\r", extensions: ".tab .mif", holds: shapes},
	{name: "a GRASS grid", isIn: startsGRASS, holds: rasters},
	{name: "an XML document, as KML, GML and SVG files are", signatures: "<?xml|<kml|<gpx|<svg", isIn: startsXML,
		extensions: ".kml .gml .gpx", holds: rasters | shapes},

	{name: "a ZIP archive, as .xlsx files are", signatures: zipSignature,
		cure: "it holds no raster and no shapes; save a sheet as CSV"},
	{name: "compressed with gzip", signatures: gzipSignature,
		cure: "unpack it"},
	{name: "an Excel workbook", signatures: "\xd0\xcf\x11\xe0", cure: "save the sheet as CSV"},
	{name: "a MATLAB file", signatures: "MATLAB 5.0", cure: "save the matrix with writematrix"},
	{name: "a PDF document", signatures: "%PDF-", cure: "save the numbers as CSV"},
	{name: "an RTF document", signatures: `{\rtf`, cure: "save it as plain text"},
	{name: "a PBM image", signatures: "P4\n", cure: "it can be a mask or a stamp, but holds no costs"},

	{name: "binary, in a format that isn't read here", isIn: hasControlBytes,
		extensions: ".hgt .bil .dem .dt2 .sdat .grib .grb2 .gdb", holds: rasters | shapes},
}

var (
	tableFormat  = format{name: "a table of numbers", readRaster: table.Read}
	folderFormat = format{name: "a folder, as a File Geodatabase is", holds: rasters | shapes}
)

func startsGRASS(text []byte) bool {
	return bytes.HasPrefix(text, []byte("north:")) && bytes.Contains(text, []byte("cols:"))
}

func startsXML(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("<?xml")) }

func hasControlBytes(text []byte) bool {
	return bytes.ContainsFunc(text, func(r rune) bool { return r < '\a' })
}

// headBytes is how much of a file tells its format.
const headBytes = 1 << 10

// formatOf tells a file's format by its first bytes. A signature wins over a likeness.
func formatOf(head []byte) *format {
	for i := range formats {
		for signature := range strings.SplitSeq(formats[i].signatures, "|") {
			if signature != "" && bytes.HasPrefix(head, []byte(signature)) {
				return &formats[i]
			}
		}
	}
	text := headText(head)
	for i := range formats {
		if formats[i].isIn != nil && formats[i].isIn(text) {
			return &formats[i]
		}
	}
	return &tableFormat
}

// headText decodes a file's first bytes. A fault shows when the file is read.
func headText(head []byte) []byte {
	text, _ := textio.ReadAll(bytes.NewReader(head), textio.MaxSpan)
	return text
}

func wrongKind(name, cure string) error { return fmt.Errorf("this file is %s; %s", name, cure) }

// peekKind names the format whose signature r starts with, or returns "". It asks for one more byte
// only while all so far match, so that a person who types a board is not kept waiting.
func peekKind(r *bufio.Reader) string {
	if _, err := r.Peek(1); err != nil {
		return ""
	}
	for i := range formats {
		for signature := range strings.SplitSeq(formats[i].signatures, "|") {
			for length := 1; length <= len(signature); length++ {
				if head, _ := r.Peek(length); string(head) != signature[:length] {
					break
				} else if length == len(signature) {
					return formats[i].name
				}
			}
		}
	}
	return ""
}

// scanText starts on a text of which little is held at a time. It refuses a file of another kind, with a cure.
func scanText(r io.Reader, cure string) (*textio.Scanner, error) {
	source := bufio.NewReader(r)
	if kind := peekKind(source); kind != "" {
		return nil, wrongKind(kind, cure)
	}
	in := textio.NewScanner(source)
	in.Limit = boardtext.MaxNumberText
	return in, nil
}

// A SyntaxError is a fault at a known place in a text. Its caller adds the file's name.
//
// Its fields Line and Column count from 1, and Column is 0 for a whole line. Cause says what is wrong.
// Err, if set, is the error whose text is Cause, and may be a *grid.OptionError.
type SyntaxError = parse.Error
