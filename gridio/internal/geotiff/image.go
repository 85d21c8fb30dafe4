package geotiff

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/internal/crs"
)

// The bits of tagSubfileType.
const (
	subfileOverview = 1
	subfileMask     = 4
)

const (
	keyRasterType = 1025
	pixelIsArea   = 1
	pixelIsPoint  = 2
)

// An image is one of the rasters of a TIFF file, at full resolution.
type image struct {
	*layout
	mask    *layout // nil if it has none
	threads int
	// transform ties the corners of cells to the map, in GDAL's order and with the rows as stored. It may be nil.
	transform *[6]float64
	// hasControlPoints says that the image is tied to the map only at scattered points, which no transform expresses.
	hasControlPoints bool
	keys             crs.Keys

	hasAlpha    bool
	noData      string
	metadata    []metadataItem
	metadataErr error
}

// readImage reads the directories, and refuses a file that is damaged, unsupported or past the limits.
// choose picks one of so many images, by its index.
func readImage(file *io.SectionReader, choose func(count int) (int, error), limits limits) (*image, error) {
	directories, err := readDirectories(file)
	if err != nil {
		return nil, err
	}
	// Each image is followed by its overviews and masks.
	images, masks := []*directory{directories[0]}, map[int]*directory{}
	for _, d := range directories[1:] {
		switch kind := d.first(tagSubfileType, 0) & (subfileOverview | subfileMask); {
		case kind == 0:
			images = append(images, d)
		case kind == subfileMask && masks[len(images)-1] == nil:
			masks[len(images)-1] = d
		}
	}
	index, err := choose(len(images))
	if err != nil {
		return nil, err
	}
	d := images[index]
	m := &image{threads: limits.threads, noData: d.text(tagNoData), keys: readKeys(d)}
	m.layout, err = readLayout(d, limits)
	if err != nil {
		return nil, err
	}
	// The last extra sample says whether the last band is alpha: 1 if premultiplied, or else 2.
	if extra := d.uints(tagExtraSamples); len(extra) > 0 && (m.bands == 2 || m.bands == 4) {
		m.hasAlpha = slices.Contains([]uint64{1, 2}, extra[len(extra)-1])
	}
	m.readTransform(d)
	m.readMetadata(d.text(tagMetadata))
	if masks[index] != nil {
		m.mask, err = readLayout(masks[index], limits)
		if err != nil {
			return nil, fmt.Errorf("its mask: %w", err)
		}
	}
	return m, d.err
}

// readKeys decodes the key directory: a header and then, for each key, its number,
// the tag that holds its values, their count, and their index or else the one value.
func readKeys(d *directory) crs.Keys {
	var shorts []uint16
	for _, value := range d.uints(tagKeyDirectory) {
		shorts = append(shorts, uint16(value))
	}
	doubles, text := d.doubles(tagKeyDoubles), d.text(tagKeyText)
	keys := crs.Keys{}
	for at := 4; at+4 <= len(shorts) && at/4 <= int(shorts[3]); at += 4 {
		id, from := shorts[at], int(shorts[at+3])
		switch holder, to := tag(shorts[at+1]), from+int(shorts[at+2]); {
		case holder == 0:
			keys[id] = crs.Key{Shorts: shorts[at+3 : at+4]}
		case holder == tagKeyDirectory && to <= len(shorts):
			keys[id] = crs.Key{Shorts: shorts[from:to]}
		case holder == tagKeyDoubles && to <= len(doubles):
			keys[id] = crs.Key{Doubles: doubles[from:to]}
		case holder == tagKeyText && from <= len(text):
			keys[id] = crs.Key{Text: strings.TrimSuffix(text[from:min(to, len(text))], "|")}
		}
	}
	return keys
}

func (m *image) readTransform(d *directory) {
	scale, tie, matrix := d.doubles(tagPixelScale), d.doubles(tagTiePoints), d.doubles(tagTransformation)
	var t [6]float64
	switch {
	case len(scale) >= 2 && scale[0] != 0 && scale[1] != 0 && len(tie) >= 6:
		// Like GDAL, take a negative height for a writer's slip, and north as up.
		width, height := scale[0], math.Abs(scale[1])
		t = [6]float64{tie[3] - float64(tie[0]*width), width, 0, tie[4] + float64(tie[1]*height), 0, -height}
	case len(matrix) == 16:
		t = [6]float64{matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]}
	default:
		m.hasControlPoints = len(tie) > 0
		return
	}
	if m.keys.Short(keyRasterType) == pixelIsPoint {
		t[0] -= (t[1] + t[2]) / 2
		t[3] -= (t[4] + t[5]) / 2
	}
	m.transform = &t
}

// A metadataItem is one of GDAL's notes on an image, or with a Sample on one of its bands:
//
//	<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>
type metadataItem struct {
	Name   string `xml:"name,attr"`
	Sample string `xml:"sample,attr"`
	Role   string `xml:"role,attr"`
	Value  string `xml:",chardata"`
}

// readMetadata reads the notes if any of them bears on the values.
func (m *image) readMetadata(text string) {
	isInText := func(word string) bool { return strings.Contains(text, word) }
	if slices.ContainsFunc([]string{"role", "NODATA_VALUES", "INTERNAL_MASK_FLAGS"}, isInText) {
		var metadata struct{ Item []metadataItem }
		// Other items may be in any encoding.
		m.metadataErr = xml.Unmarshal([]byte(strings.ToValidUTF8(text, "?")), &metadata)
		m.metadata = metadata.Item
	}
}

// item returns a note on the whole image, or "".
func (m *image) item(name string) string {
	for _, item := range m.metadata {
		if item.Name == name && item.Sample == "" {
			return strings.TrimSpace(item.Value)
		}
	}
	return ""
}
