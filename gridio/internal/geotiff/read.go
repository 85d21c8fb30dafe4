package geotiff

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/internal/memory"
)

// Read opens a band of a GeoTIFF, with what the files beside it add.
func Read(f *input.File) (*raster.Grid, error) {
	image, err := openImage(f, f.Reader, func(count int) (int, error) {
		if count == 1 {
			return 0, nil
		}
		names := make([]string, count)
		for i := range names {
			names[i] = strconv.Itoa(i + 1)
		}
		return f.ChooseLayer(names)
	})
	if err != nil {
		return nil, err
	}
	band, err := f.ChooseBand(image.bands)
	if err != nil {
		return nil, err
	}
	g := &raster.Grid{System: crs.FromKeys(image.keys), HeightUnit: verticalUnit(image.keys)}
	source, err := image.band(band, g)
	if err != nil {
		return nil, err
	}
	if image.transform != nil {
		err = g.Locate(*image.transform)
	}
	if err := cmp.Or(err, g.ReadWorldFile(f)); err != nil {
		return nil, err
	}
	noted, err := g.ReadAuxiliary(f, band)
	if err != nil {
		return nil, err
	}
	if image.hasControlPoints && g.Georef == nil {
		f.Noticef("it is tied to the map only by control points, so it counts as a grid on no map")
	}
	masks, err := image.masks(band, cmp.Or(noted, image.item("NODATA_VALUES")), g)
	if err != nil {
		return nil, err
	}
	beside, err := MaskBeside(f, band)
	if beside != nil {
		masks = append(masks, beside)
	}
	for _, mask := range masks {
		err = cmp.Or(err, source.AddMask(mask))
	}
	return g.UseSource(source), err
}

func openImage(f *input.File, r io.Reader, choose func(count int) (int, error)) (*image, error) {
	section, err := f.Seekable(r)
	if err != nil {
		return nil, err
	}
	cores := runtime.GOMAXPROCS(0)
	return readImage(section, choose, limits{
		threads:  min(cmp.Or(f.Threads, cores), cores),
		tileRow:  cmp.Or(f.Memory, min(1<<30, memory.Default())) / 2,
		inflated: max(f.Memory, 4<<30),
	})
}

// band returns the samples of a band, from 0, and notes in g what they mean.
func (m *image) band(band int, g *raster.Grid) (*raster.Source, error) {
	if m.metadataErr != nil {
		return nil, fmt.Errorf("its metadata, which may hold a scale, is damaged: %w", m.metadataErr)
	}
	byRole := map[string]string{}
	for _, item := range m.metadata {
		if item.Sample == strconv.Itoa(band) {
			byRole[item.Role] = item.Value
		}
	}
	g.NameHeightUnit(byRole["unittype"])
	if err := g.Scale.Set(byRole["scale"], byRole["offset"]); err != nil {
		return nil, err
	}
	if strings.TrimSpace(m.noData) == "" {
		return &raster.Source{Layer: m.samples(m.layout, band)}, nil
	}
	noData, err := raster.ParseNoData(m.noData)
	if err != nil {
		return nil, fmt.Errorf("its no-data value: %w", err)
	}
	g.NoData = []raster.NoData{noData.Tolerantly()}
	return &raster.Source{Layer: m.layer(band, noData.Sample(m.sample), m.threads)}, nil
}

// samples returns a band of the image or of its mask, with zeros in sparse blocks.
func (m *image) samples(of *layout, band int) *raster.Layer {
	return of.layer(band, make([]byte, of.sample.Size), m.threads)
}

// masks returns the layers whose zeros hide cells of a band. noDataValues is GDAL's NODATA_VALUES: a value for each
// band, which hide a cell only where all match. As in GDAL, they take the place of a no-data value and an alpha band.
func (m *image) masks(band int, noDataValues string, g *raster.Grid) (masks []*raster.Layer, err error) {
	if m.mask != nil {
		masks = append(masks, m.samples(m.mask, min(band, m.mask.bands-1)))
	}
	values := strings.Fields(noDataValues)
	if len(values) != m.bands {
		if m.hasAlpha && band < m.bands-1 {
			masks = append(masks, m.samples(m.layout, m.bands-1))
		}
		return masks, nil
	}
	const mostBands = 16 // each of which takes a decoder
	if m.bands > mostBands {
		return nil, unsupported("NODATA_VALUES for %d bands", m.bands)
	}
	bands := make([]*raster.Source, m.bands)
	for i, text := range values {
		value, err := raster.ParseNoData(text)
		if err != nil {
			return nil, fmt.Errorf("its NODATA_VALUES: %w", err)
		}
		bands[i] = &raster.Source{Layer: m.samples(m.layout, i), NoData: []raster.NoData{value}}
	}
	g.NoData = nil
	return append(masks, raster.AnyHasData(bands)), nil
}

// MaskBeside returns the mask that GDAL keeps for a band of any raster in a .msk file, which is a TIFF, or nil.
func MaskBeside(f *input.File, band int) (*raster.Layer, error) {
	r, err := f.OpenSidecar(f.Name, ".msk")
	if r == nil {
		return nil, err
	}
	m, err := openImage(f, r, func(int) (int, error) { return 0, nil })
	if err != nil {
		return nil, input.InSidecar(".msk", err)
	}
	const forAllBands = 2
	switch flags, err := strconv.Atoi(m.item(fmt.Sprint("INTERNAL_MASK_FLAGS_", band+1))); {
	case err != nil: // GDAL heeds no mask without flags
	case flags&forAllBands != 0:
		return m.samples(m.layout, 0), nil
	case band < m.bands:
		return m.samples(m.layout, band), nil
	}
	return nil, nil
}

// verticalUnit returns the metres in the unit of heights, or 0 if the keys give none.
func verticalUnit(keys crs.Keys) float64 {
	const keySystem, keyUnit, metre, foot, surveyFoot = 4096, 4099, 9001, 9002, 9003
	switch system, unit := keys.Short(keySystem), keys.Short(keyUnit); {
	case unit == foot || unit == 0 && slices.Contains([]int{5754, 6130, 6131, 6132, 7962, 8050, 8228}, system):
		return crs.MetresPer(crs.Foot)
	case unit == surveyFoot || unit == 0 && slices.Contains([]int{5702, 6358, 6359, 6360, 8052}, system):
		return crs.MetresPer(crs.SurveyFoot)
	case unit == metre || system != 0:
		return 1
	}
	return 0
}
