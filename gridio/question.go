package gridio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// PlaceInputs are the inputs of a search for sites, as the place command takes them.
// Each value is "@" and the name of a file, or else the text itself.
type PlaceInputs struct {
	Grid string
	// Reading says how to read the grid. Its Open, GDAL, Threads and Memory hold for every file. In its NoData,
	// NAME=V is for a layer; so are "none" and the usual stand-ins for missing data, such as -9999.
	// Notices go to the Notice of place.Options instead.
	Reading CostOptions
	// Fill, if set, is the value of the grid's cells that have no data.
	Fill *float64
	// Stamps are what place.ParseFootprint reads, pictures or polygons.
	Stamps []string
	// Exclude holds shapes, and masks that mark the cells to avoid with data other than 0.
	Exclude []string
	// Within holds polygons. A file's name needs no "@" here.
	Within string
	// Each searches each feature of Within on its own.
	Each bool
	// Layers are rasters or shapes, each as NAME=FILE, or as NAME= and a text in JSON or on several lines.
	Layers []string
}

// A Question is a search for sites whose inputs are open.
type Question struct {
	// Grid tells the grid's size and where it lies. Its cells are read through Costs.
	Grid  *CostReader
	Costs grid.CostSource
	// Options hold what the inputs say too. They may be changed before Find.
	Options place.Options
	// Areas are the features of Within where each is searched on its own, and else nil.
	Areas []place.Area

	reading CostOptions
	noData  []string // of the grid and the layers
	inputs  []*namedInput
	fences  []openShapes // of Within and Exclude
}

// openShapes are the shapes of an input, in the grid's coordinates.
type openShapes struct {
	in    *namedInput
	layer *Layer
	areas []place.Area
}

// A ValueError is a fault in an input that was given as text, which may show what was meant instead.
type ValueError struct {
	Value string
	Err   error
}

func (e *ValueError) Error() string { return e.Err.Error() }

func (e *ValueError) Unwrap() error { return e.Err }

// OpenQuestion opens the inputs of a search, and adds what they say to some options. The caller closes the result.
func OpenQuestion(inputs PlaceInputs, opts place.Options) (*Question, error) {
	if inputs.Each && inputs.Within == "" {
		return nil, option.Each.Errorf("%v searches each feature of %v, so it needs that too",
			option.Each, option.Within)
	}
	if count := len(inputs.Layers); count > place.MaxLayers {
		return nil, option.Layer.Errorf("%v is given %d times, and the limit is %d",
			option.Layer, count, place.MaxLayers)
	}
	q := &Question{Options: opts, reading: inputs.Reading.forOtherFiles(), noData: inputs.Reading.NoData}
	q.Options.Footprints, q.Options.Exclude = slices.Clone(opts.Footprints), slices.Clone(opts.Exclude)
	q.Options.Layers = slices.Clone(opts.Layers)
	err := q.openGrid(inputs)
	each := func(values []string, add func(string) error) {
		for i := 0; err == nil && i < len(values); i++ {
			err = add(values[i])
		}
	}
	each(inputs.Exclude, q.addExclusion)
	if err == nil && inputs.Within != "" {
		err = q.addWithin(inputs.Within, inputs.Each)
	}
	each(inputs.Layers, q.addLayer)
	each(q.noData, q.checkNoData)
	each(inputs.Stamps, q.addFootprint)
	if err != nil {
		return nil, errors.Join(err, q.Close())
	}
	return q, nil
}

// forOtherFiles leaves out what describes the grid's own file.
func (o CostOptions) forOtherFiles() CostOptions {
	return CostOptions{Open: o.Open, GDAL: o.GDAL, Threads: o.Threads, Memory: o.Memory}
}

// Find runs the search. It returns one result, or one for each of Areas.
func (q *Question) Find(ctx context.Context) (results []*place.Result, err error) {
	if q.Areas != nil {
		results, err = place.FindEach(ctx, q.Costs, q.Areas, q.Options)
	} else {
		results = make([]*place.Result, 1)
		results[0], err = place.Find(ctx, q.Costs, q.Options)
	}
	if err != nil {
		return nil, err
	}
	for _, shapes := range q.fences { // the size of a text is known only now
		if err := shapes.layer.CheckMeets(shapes.areas, q.Grid.Georef, results[0].Rows, results[0].Cols); err != nil {
			shapes.in.notice(err.Error())
		}
	}
	if err := q.askAboutStandIns(results); err != nil {
		return nil, err
	}
	q.reading.GDAL.locate(q.Grid.Georef.CRS(), results)
	return results, nil
}

// Rewind takes every raster back to its first row, and reports whether it could. A long pipe can't go back.
func (q *Question) Rewind() bool {
	for _, in := range q.inputs {
		if in.cells != nil && !in.Rewind() {
			return false
		}
	}
	return rewind(q.Costs)
}

func rewind(source grid.CostSource) bool { return source.(interface{ Rewind() bool }).Rewind() }

// CountRows sets Options.Rows for a grid whose file doesn't state its height, by reading the file once.
func (q *Question) CountRows() error {
	if q.Options.Rows > 0 {
		return nil
	}
	for {
		band, err := q.Costs.NextBand()
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		q.Options.Rows += band.Rows
	}
	if !q.Rewind() {
		return errors.New("a text is read twice, to count its rows first, so it must be a file")
	}
	return nil
}

// Close closes the files.
func (q *Question) Close() error {
	var errs []error
	for _, in := range q.inputs {
		errs = append(errs, in.Close())
	}
	return errors.Join(errs...)
}

func (q *Question) openGrid(inputs PlaceInputs) error {
	name := option.Board
	if strings.HasPrefix(inputs.Grid, "@") {
		name = option.File
	}
	reading := inputs.Reading
	reading.NoData = q.noDataOf("")
	in, err := q.open(name, inputs.Grid, reading)
	if err == nil {
		err = in.startCells(in.Costs)
	}
	if err != nil {
		return err
	}
	q.Grid, q.Costs = in.cells, in
	q.Options.HeightUnit = q.Grid.HeightUnit
	q.Options.Georef, q.Options.Rows, q.Options.Cols = q.Grid.Georef, q.Grid.Rows, q.Grid.Cols
	if inputs.Fill != nil {
		q.Costs, err = place.Fill(in, *inputs.Fill)
	}
	return option.Fill.Wrap(err)
}

// openLayer reads an input's shapes within some metres of the grid, or else starts to read its raster
// on the grid's cells.
func (q *Question) openLayer(in *namedInput, metres float64, cellsOn func(*CostReader) (*CostReader, error)) (
	layer place.Layer, shapes openShapes, err error,
) {
	holdsShapes, err := in.HoldsShapes()
	switch {
	case err != nil:
		return layer, shapes, in.blame(err)
	case holdsShapes:
		shapes, err = q.readShapes(in, metres)
		return place.Layer{Shapes: shapes.areas}, shapes, err
	}
	err = in.startCells(func() (*CostReader, error) { return cellsOn(q.Grid) })
	if err != nil {
		return layer, shapes, err
	}
	return place.Layer{Raster: in, HeightUnit: in.cells.HeightUnit}, shapes, nil
}

func (q *Question) readShapes(in *namedInput, metres float64) (shapes openShapes, err error) {
	shapes.in = in
	shapes.layer, err = in.Shapes()
	if err == nil && q.Grid.UnnamedCRS &&
		(shapes.layer.CRS != "" || !slices.ContainsFunc(shapes.layer.Features, isProjected)) {
		err = option.CRS.Errorf("its shapes can't be put on the raster, whose CRS has no name here; "+
			"give that with %v, or use the command with GDAL installed", option.CRS)
	}
	if err == nil {
		shapes.areas, err = shapes.layer.Near(q.Grid.Georef, q.Grid.Rows, q.Grid.Cols, metres)
	}
	return shapes, in.blame(err)
}

func (q *Question) addExclusion(value string) error {
	in, err := q.open(option.Exclude, value, q.reading)
	if err != nil {
		return err
	}
	layer, shapes, err := q.openLayer(in, 0, in.MaskOn)
	if layer.Raster == nil {
		q.fences = append(q.fences, shapes)
	}
	layer.Name = fmt.Sprintf("%.40q", strings.TrimPrefix(value, "@"))
	q.Options.Exclude = append(q.Options.Exclude, layer)
	return err
}

func (q *Question) addWithin(value string, each bool) error {
	in, err := q.open(option.Within, fileUnlessText(value), q.reading)
	if err != nil {
		return err
	}
	shapes, err := q.readShapes(in, q.Options.Setback)
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(shapes.layer.Features, func(area place.Area) bool { return len(area.Polygons) > 0 }):
		return in.blame(errors.New("it holds no polygon, and only a polygon has an inside"))
	case each:
		q.Areas = shapes.areas
	default:
		q.Options.Within = shapes.areas
	}
	if q.Grid.Rows == 0 {
		q.fences = append(q.fences, shapes)
		return nil
	}
	return in.blame(shapes.layer.CheckMeets(shapes.areas, q.Grid.Georef, q.Grid.Rows, q.Grid.Cols))
}

func (q *Question) addLayer(text string) error {
	name, value, _ := strings.Cut(text, "=")
	if strings.TrimSpace(value) == "" {
		return option.Layer.Errorf("%v takes a name and a file, as in land=landcover.tif, not %.60q",
			option.Layer, text)
	}
	name, reading := strings.TrimSpace(name), q.reading
	reading.NoData = q.noDataOf(name)
	in, err := q.open(option.Layer, fileUnlessText(value), reading)
	if err != nil {
		return err
	}
	in.layerName = name
	if q.Options.TakesSlopeOf(name) {
		in.sampling = raster.Interpolated
	}
	layer, _, err := q.openLayer(in, math.Inf(1), in.CostsOn)
	layer.Name = name
	q.Options.Layers = append(q.Options.Layers, layer)
	return err
}

// fileUnlessText puts "@" before a value that is neither JSON nor on several lines.
func fileUnlessText(value string) string {
	if isJSON(value) || strings.Contains(value, "\n") {
		return value
	}
	return "@" + strings.TrimPrefix(strings.TrimSpace(value), "@")
}

func isJSON(value string) bool { return strings.IndexAny(strings.TrimSpace(value), "{[") == 0 }

func (q *Question) addFootprint(spec string) error {
	footprint, err := q.readFootprint(spec)
	if !strings.HasPrefix(strings.TrimSpace(spec), "{") {
		footprint.Name = spec
	}
	q.Options.Footprints = append(q.Options.Footprints, footprint)
	return err
}

func (q *Question) readFootprint(spec string) (footprint place.Footprint, err error) {
	if !strings.HasPrefix(spec, "@") && !strings.ContainsAny(spec, "{\n") {
		footprint, err = place.ParseFootprint(spec)
		if err != nil {
			err = &ValueError{spec, option.Stamp.Errorf("%w", err)}
		}
		return footprint, err
	}
	in, err := q.open(option.Stamp, spec, q.reading)
	if err != nil {
		return footprint, err
	}
	footprint, err = in.footprint(q.Grid.frame())
	return footprint, in.blame(err)
}

func (q *Question) open(name option.Name, value string, opts CostOptions) (*namedInput, error) {
	in, err := openNamed(name, value, opts, q.Options.Notice)
	if err == nil {
		q.inputs = append(q.inputs, in)
	}
	return in, err
}
