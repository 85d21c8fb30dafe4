package gridio

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/gridio/internal/geotiff"
	"github.com/gridstamp/gridstamp/internal/spool"
	"github.com/gridstamp/gridstamp/internal/textio"
)

func isBinary(head []byte) bool {
	return geotiff.IsTIFF(head) || bytes.HasPrefix(head, []byte(npyMagic))
}

// headText decodes what peek returned. A fault shows when the file is read.
func headText(head []byte) []byte {
	text, _ := textio.ReadAll(bytes.NewReader(head), textio.MaxSpan)
	return text
}

// peek returns the first bytes of r, and a reader that still starts with them.
func peek(r io.Reader) (head []byte, whole io.Reader, err error) {
	const length = 1 << 10
	if section := spool.InPlace(r); section != nil {
		head, err = io.ReadAll(io.NewSectionReader(section, 0, length))
		return head, section, err
	}
	buffered := bufio.NewReaderSize(r, length)
	head, err = buffered.Peek(length)
	if err == io.EOF {
		// A terminal would wait for more after its end of file.
		return head, bytes.NewReader(head), nil
	}
	return head, buffered, err
}

// A fileKind is a format that people bring, known by its first bytes.
type fileKind struct {
	magic, name string
	// toCosts is the way to convert it to a grid of costs. It is empty where there is none, or no need.
	toCosts string
}

const translateToTIFF = "convert it with: gdal_translate -of GTiff INPUT costs.tif"

var fileKinds = [...]fileKind{
	{"II*\x00", "a TIFF image", ""},
	{"MM\x00*", "a TIFF image", ""},
	{"II+\x00", "a TIFF image", ""},
	{"MM\x00+", "a TIFF image", ""},
	{npyMagic, "a NumPy array", ""},
	{"ncols ", "an ESRI grid", ""},
	{"NCOLS ", "an ESRI grid", ""},
	{"P4\n", "a PBM image", ""},
	{"P5\n", "a PGM image", translateToTIFF},
	{"P6\n", "a PPM image", translateToTIFF},
	{"\x89PNG", "a PNG image", translateToTIFF},
	{"GIF87a", "a GIF image", translateToTIFF},
	{"GIF89a", "a GIF image", translateToTIFF},
	{"\xff\xd8\xff", "a JPEG image", translateToTIFF},
	{"\x00\x00\x00\x0cjP", "a JPEG 2000 image", translateToTIFF},
	{"\x89HDF", "an HDF5 or netCDF file", translateToTIFF},
	{"CDF\x01", "a netCDF file", translateToTIFF},
	{"CDF\x02", "a netCDF file", translateToTIFF},
	{"EHFA_HEADER", "an ERDAS Imagine file", translateToTIFF},
	{"SQLite format 3", "a GeoPackage", translateToTIFF},
	{"<VRTDataset", "a GDAL virtual raster", translateToTIFF},
	{"DSAA", "a Surfer grid", translateToTIFF},
	{"north:", "a GRASS ASCII grid", translateToTIFF},
	{"PK\x03\x04", "a ZIP archive, as .npz and .xlsx files are",
		"unpack it, or save the one array as .npy or the one sheet as CSV"},
	{"\xd0\xcf\x11\xe0", "an Excel workbook", "save the sheet as CSV"},
	{"\x1f\x8b", "compressed with gzip", "pipe it in through gunzip -c"},
	{"\x00\x00\x27\x0a", "a shapefile", "burn it into a raster with gdal_rasterize"},
	{"MATLAB 5.0", "a MATLAB file", "save the matrix with writematrix"},
	{"%PDF-", "a PDF document", "save the numbers as CSV"},
	{`{\rtf`, "an RTF document", "save it as plain text"},
	{"<svg", "an SVG picture", ""},
	{"<?xml", "an XML document, as SVG, KML and GraphML files are", ""},
}

func wrongKind(name, cure string) error { return fmt.Errorf("this file is %s; %s", name, cure) }

// refuseForeign names a format that isn't read as a grid of costs, with the way to convert it.
func refuseForeign(head []byte) error {
	for _, kind := range fileKinds {
		if kind.toCosts != "" && bytes.HasPrefix(head, []byte(kind.magic)) {
			return wrongKind(kind.name, kind.toCosts)
		}
	}
	return nil
}

// peekKind names the format whose first bytes r starts with, or returns "". It asks for one more byte
// only while all so far match, so that a person who types a board is not kept waiting.
func peekKind(r *bufio.Reader) string {
	if _, err := r.Peek(1); err != nil {
		return ""
	}
	for _, kind := range fileKinds {
		for length := 1; ; length++ {
			head, _ := r.Peek(length)
			if string(head) != kind.magic[:length] {
				break
			}
			if length == len(kind.magic) {
				return kind.name
			}
		}
	}
	return ""
}

// scanText starts on a text of at most maxNumberText bytes at a time. It refuses a file of another kind, with a cure.
func scanText(r io.Reader, cure string) (*textio.Scanner, error) {
	source := bufio.NewReader(r)
	if kind := peekKind(source); kind != "" {
		return nil, wrongKind(kind, cure)
	}
	in := textio.NewScanner(source)
	in.Limit = maxNumberText
	return in, nil
}
