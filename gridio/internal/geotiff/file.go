package geotiff

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/raster"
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

// A File is the first image of a TIFF file.
type File struct {
	Bands int
	// Images counts the file's images, without their overviews and masks.
	Images int
	// Transform ties the corners of cells to the map, in GDAL's order and with the rows as stored. It may be nil.
	Transform *[6]float64
	// ControlPoints says that the image is tied to the map only at scattered points, which no Transform expresses.
	ControlPoints bool
	Keys          crs.Keys

	limits      Limits
	image, mask *layout
	hasAlpha    bool
	noData      string
	metadata    string
}

// Open reads the directories, and refuses a file that is damaged, unsupported or past the limits.
func Open(file *io.SectionReader, limits Limits) (*File, error) {
	directories, err := readDirectories(file)
	if err != nil {
		return nil, err
	}
	d := directories[0]
	f := &File{Images: 1, limits: limits, noData: d.text(tagNoData), metadata: d.text(tagMetadata), Keys: readKeys(d)}
	f.image, err = readLayout(d, limits)
	if err != nil {
		return nil, err
	}
	f.Bands = f.image.bands
	// The last extra sample says whether the last band is alpha: 1 if premultiplied, or else 2.
	if extra := d.uints(tagExtraSamples); len(extra) > 0 && (f.Bands == 2 || f.Bands == 4) {
		f.hasAlpha = slices.Contains([]uint64{1, 2}, extra[len(extra)-1])
	}
	f.readTransform(d)
	for _, other := range directories[1:] {
		switch kind := other.first(tagSubfileType, 0) & (subfileOverview | subfileMask); {
		case kind == 0:
			f.Images++
		case kind == subfileMask && f.Images == 1 && f.mask == nil:
			f.mask, err = readLayout(other, limits)
			if err != nil {
				return nil, fmt.Errorf("its mask: %w", err)
			}
		}
	}
	return f, d.err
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

func (f *File) readTransform(d *directory) {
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
		f.ControlPoints = len(tie) > 0
		return
	}
	if f.Keys.Short(keyRasterType) == pixelIsPoint {
		t[0] -= (t[1] + t[2]) / 2
		t[3] -= (t[4] + t[5]) / 2
	}
	f.Transform = &t
}

// Layer returns the bare samples of a band, from 0.
func (f *File) Layer(band int) *raster.Layer {
	return f.image.layer(band, make([]byte, f.image.sample.Size), f.limits.Threads)
}

// Band returns a band, from 0, with its no-data value and masks.
func (f *File) Band(band int) (*raster.Source, error) {
	source := &raster.Source{Layer: f.Layer(band)}
	if strings.TrimSpace(f.noData) != "" {
		noData, err := raster.ParseNoData(f.noData)
		if err != nil {
			return nil, fmt.Errorf("its no-data value: %w", err)
		}
		source.Layer, source.NoData = f.image.layer(band, noData.Sample(f.image.sample),
			f.limits.Threads), []raster.NoData{noData.Tolerantly()}
	}
	var errs []error
	if f.mask != nil {
		errs = append(errs,
			source.AddMask(f.mask.layer(min(band, f.mask.bands-1), make([]byte, f.mask.sample.Size), f.limits.Threads)))
	}
	if f.hasAlpha && band < f.Bands-1 {
		errs = append(errs, source.AddMask(f.Layer(f.Bands-1)))
	}
	return source, cmp.Or(errs...)
}

// Scale finds a band's scale and offset in GDAL's metadata:
//
//	<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>
func (f *File) Scale(band int) (scale raster.Scale, err error) {
	if !strings.Contains(f.metadata, "role") {
		return scale, nil
	}
	items, err := f.items()
	if err != nil {
		return scale, fmt.Errorf("its metadata, which may hold a scale, is damaged: %w", err)
	}
	byRole := map[string]string{}
	for _, item := range items {
		if item.Sample == strconv.Itoa(band) {
			byRole[item.Role] = item.Value
		}
	}
	err = scale.Set(byRole["scale"], byRole["offset"])
	return scale, err
}

type metadataItem struct {
	Name   string `xml:"name,attr"`
	Sample string `xml:"sample,attr"`
	Role   string `xml:"role,attr"`
	Value  string `xml:",chardata"`
}

func (f *File) items() ([]metadataItem, error) {
	var metadata struct{ Item []metadataItem }
	// Other items may be in any encoding.
	err := xml.Unmarshal([]byte(strings.ToValidUTF8(f.metadata, "?")), &metadata)
	return metadata.Item, err
}

// MaskFor takes the file as a .msk, and returns its layer for a band of the raster beside it, or nil if it has none.
func (f *File) MaskFor(band int) *raster.Layer {
	const forAllBands = 2
	items, _ := f.items() // GDAL heeds no mask without them
	for _, item := range items {
		flags, err := strconv.Atoi(strings.TrimSpace(item.Value))
		switch {
		case err != nil || item.Name != fmt.Sprint("INTERNAL_MASK_FLAGS_", band+1):
		case flags&forAllBands != 0:
			return f.Layer(0)
		case band < f.Bands:
			return f.Layer(band)
		}
	}
	return nil
}
