package job

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// maxReread is the most cells of a text that are read again just to show a placement's surroundings.
const maxReread = 1 << 26

// A CostGrid names a grid of costs, and says how to read it and which of its cells count.
type CostGrid struct {
	File string `json:"file,omitempty" flag:"FILE"`
	// Board is the grid itself, in place of File.
	Board     string `json:"board,omitempty"`
	Band      *int   `json:"band,omitempty"`
	NoData    List   `json:"nodata,omitempty"`
	Header    *bool  `json:"header,omitempty"`
	RowLabels *bool  `json:"row_labels,omitempty"`
	XYZ       *bool  `json:"xyz,omitempty"`
	// CRS is "EPSG:" and a code.
	CRS  string   `json:"crs,omitempty"`
	Fill *float64 `json:"fill,omitempty"`
	// Exclude holds masks, which mark the cells to avoid with data other than 0, and GeoJSON. Each may be "@FILE".
	Exclude List `json:"exclude,omitempty"`
	// Within is GeoJSON, or its file's name.
	Within Text `json:"within,omitempty"`
}

// Costs is an open CostGrid: a grid.CostSource whose errors name their file.
type Costs struct {
	job   *CostGrid
	env   Env
	input *gridInput
	// masks and excluded are what Exclude holds.
	masks    []*gridInput
	excluded []*areaInput
	within   *areaInput // nil without Within
	// keepsWithin says that only the cells within that have data.
	keepsWithin bool

	reader  *gridio.CostReader
	source  grid.CostSource
	cells   int // read so far
	closers []io.Closer
}

// An areaInput is the shapes of a GeoJSON text, in the grid's coordinates.
type areaInput struct {
	label any
	layer *gridio.Layer
	areas []place.Area
}

// open starts to read the grid. The caller closes the result.
func (job *CostGrid) open(env Env, keepsWithin bool) (*Costs, error) {
	c := &Costs{job: job, env: env, keepsWithin: keepsWithin}
	err := c.openInputs()
	if err == nil {
		err = c.compose()
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Costs) openInputs() (err error) {
	switch job := c.job; {
	case job.File != "" && job.Board != "":
		return option.Board.Errorf("give the grid either as a file or with %v, not both", option.Board)
	case job.File != "":
		c.input, err = c.openInput(option.File, "@"+job.File)
	case job.Board != "":
		c.input, err = c.openInput(option.Board, job.Board)
	default:
		return option.Board.Errorf("there is no grid of costs; name a file, or give it with %v", option.Board)
	}
	if err == nil {
		err = c.readGrid()
	}
	for i := 0; err == nil && i < len(c.job.Exclude); i++ {
		err = hintAtFile(c.openExclusion(c.job.Exclude[i]), c.job.Exclude[i])
	}
	if err != nil || c.job.Within == "" {
		return err
	}
	return c.openWithin(string(c.job.Within))
}

func (c *Costs) openExclusion(value string) error {
	in, err := c.openInput(option.Exclude, value)
	if err != nil {
		return err
	}
	isVector, whole, err := gridio.SniffVector(in.reader())
	if in.whole == nil {
		in.once = whole
	}
	if err != nil || !isVector {
		c.masks = append(c.masks, in)
		return in.blame(err)
	}
	areas, err := c.readAreas(in)
	c.excluded = append(c.excluded, areas)
	return err
}

func (c *Costs) openWithin(value string) error {
	if !isGeoJSON(value) {
		value = "@" + strings.TrimPrefix(value, "@")
	}
	in, err := c.openInput(option.Within, value)
	if err != nil {
		return err
	}
	c.within, err = c.readAreas(in)
	switch {
	case err != nil:
		return err
	case !slices.ContainsFunc(c.within.areas, func(area place.Area) bool { return len(area.Polygons) > 0 }):
		return in.blame(errors.New("it holds no polygon, and only a polygon has an inside"))
	case c.reader.Rows > 0:
		return in.blame(c.within.layer.CheckMeets(c.within.areas, c.reader.Georef, c.reader.Rows, c.reader.Cols))
	}
	return nil
}

func (c *Costs) readAreas(in *gridInput) (*areaInput, error) {
	layer, err := gridio.ReadGeoJSON(in.reader())
	if err != nil {
		return nil, in.blame(err)
	}
	areas, err := layer.On(c.reader.Georef)
	return &areaInput{in.label(), layer, areas}, in.blame(err)
}

// remarkOnMisses tells of shapes that lie nowhere near the grid, once its size is known.
func (c *Costs) remarkOnMisses(rows, cols int) {
	for _, in := range append(slices.Clone(c.excluded), c.within) {
		if in == nil {
			continue
		}
		if err := in.layer.CheckMeets(in.areas, c.reader.Georef, rows, cols); err != nil {
			c.env.Noticef("%v: %v", in.label, err)
		}
	}
}

// compose fills the reader's cells, and then drops those that are excluded.
func (c *Costs) compose() (err error) {
	c.source, c.cells = labelled{c.reader, c.input}, 0
	if c.job.Fill != nil {
		c.source, err = place.Fill(c.source, *c.job.Fill)
	}
	if err != nil {
		return option.Fill.Wrap(err)
	}
	for _, in := range c.masks {
		mask, err := c.read(gridio.OpenMask, in, gridio.CostOptions{})
		if err != nil {
			return hintAtFile(err, in.value)
		}
		c.source, err = c.reader.Exclude(c.source, mask)
		if err != nil {
			return in.blame(err)
		}
		c.source = labelled{c.source, in}
	}
	var excluded []place.Area
	for _, in := range c.excluded {
		excluded = append(excluded, in.areas...)
	}
	if len(excluded) > 0 {
		c.source, err = place.Outside(c.source, c.reader.Georef, excluded...)
	}
	if err != nil {
		return option.Exclude.Wrap(err)
	}
	if c.within != nil && c.keepsWithin {
		c.source, err = place.Within(c.source, c.reader.Georef, c.within.areas...)
	}
	return option.Within.Wrap(err)
}

// NextBand implements grid.CostSource.
func (c *Costs) NextBand() (*grid.Costs, error) {
	band, err := c.source.NextBand()
	if err != nil {
		return nil, err
	}
	c.cells += band.Rows * band.Cols
	return band, c.checkCells(c.cells)
}

// SkipTo passes over the rows above one, if the file's format allows. It comes before the first band.
func (c *Costs) SkipTo(row int) bool { return labelled{source: c.source}.SkipTo(row) }

// A labelled source names its input in those of its errors that name none yet.
type labelled struct {
	source grid.CostSource
	input  *gridInput
}

type labelledError struct{ error }

func (e labelledError) Unwrap() error { return e.error }

func (l labelled) NextBand() (*grid.Costs, error) {
	band, err := l.source.NextBand()
	if _, isLabelled := errors.AsType[labelledError](err); err == nil || err == io.EOF || isLabelled {
		return band, err
	}
	return nil, labelledError{l.input.blame(err)}
}

func (l labelled) SkipTo(row int) bool {
	skipper, ok := l.source.(interface{ SkipTo(row int) bool })
	return ok && skipper.SkipTo(row)
}

func (c *Costs) checkCells(cells int) error {
	if most := c.env.MaxRasterCells; most > 0 && cells > most {
		return &LimitError{fmt.Sprintf("a grid may have at most %d cells here", most)}
	}
	return nil
}

// Close closes the files.
func (c *Costs) Close() error {
	var errs []error
	for _, closer := range c.closers {
		errs = append(errs, closer.Close())
	}
	return errors.Join(errs...)
}

func (c *Costs) readGrid() (err error) {
	job := c.job
	opts := gridio.CostOptions{NoData: job.NoData, Header: job.Header, XYZ: job.XYZ}
	if job.RowLabels != nil {
		opts.RowLabels, opts.NoRowLabels = *job.RowLabels, !*job.RowLabels
	}
	if job.Band != nil {
		opts.Band = *job.Band
	}
	if job.Band != nil && opts.Band < 1 {
		return option.Band.Errorf("%v counts from 1, not from %d", option.Band, opts.Band)
	}
	if job.CRS != "" {
		opts.EPSG, err = strconv.Atoi(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(job.CRS)), "EPSG:"))
		if err != nil || opts.EPSG < 1 {
			return option.CRS.Errorf("%v takes an EPSG code, such as EPSG:32613, not %.40q", option.CRS, job.CRS)
		}
	}
	reader, err := c.read(gridio.OpenCosts, c.input, opts)
	if err != nil {
		return err
	}
	c.reader = reader
	return c.checkCells(reader.Rows * reader.Cols)
}

type openFunc func(io.Reader, gridio.CostOptions) (*gridio.CostReader, error)

func (c *Costs) read(open openFunc, input *gridInput, opts gridio.CostOptions) (*gridio.CostReader, error) {
	env := c.env
	opts.Threads, opts.Memory = env.Threads, env.Memory
	opts.Notice = func(text string) { env.Noticef("%v: %s", input.label(), text) }
	if input.file != Stdin {
		opts.Name, opts.Open = input.file, env.OpenFile
	}
	reader, err := open(input.reader(), opts)
	if err != nil {
		return nil, input.blame(err)
	}
	c.closers = append(c.closers, reader)
	return reader, nil
}

// restart goes back to the first row, with no more notices, and reports whether the inputs allow that.
func (c *Costs) restart() bool {
	if slices.ContainsFunc(append(slices.Clone(c.masks), c.input), func(in *gridInput) bool {
		return in.whole == nil
	}) {
		return false
	}
	c.env.Notice = nil
	return c.readGrid() == nil && c.compose() == nil
}

// crop reads an area of the grid again as floats, or returns nil if it can't. The answer stands either way.
func (c *Costs) crop(area image.Rectangle) *grid.Costs {
	if area.Empty() || !c.restart() {
		return nil
	}
	crop, top := &grid.Costs{Rows: area.Dy(), Cols: area.Dx()}, 0
	if c.SkipTo(area.Min.Y) {
		top = area.Min.Y
	}
	for top < area.Max.Y {
		band, err := c.NextBand()
		if err != nil || band.Cols < area.Max.X || (area.Min.Y-top)*band.Cols > maxReread {
			return nil
		}
		for row := max(top, area.Min.Y); row < min(top+band.Rows, area.Max.Y); row++ {
			for col := area.Min.X; col < area.Max.X; col++ {
				crop.Float64 = append(crop.Float64, band.At(row-top, col))
			}
		}
		top += band.Rows
	}
	return crop
}

// countRows returns the height of a grid whose file doesn't state it, and goes back to the first row.
func (c *Costs) countRows() (rows int, err error) {
	for {
		band, err := c.reader.NextBand()
		if err != nil && err != io.EOF {
			return 0, c.input.blame(err)
		}
		if err == io.EOF {
			break
		}
		rows += band.Rows
	}
	if !c.restart() {
		return 0, option.Shard.Errorf("%v reads a text twice, to count its rows first, so it needs a file", option.Shard)
	}
	return cmp.Or(rows, 1), nil
}
