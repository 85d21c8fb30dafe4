package gridio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// A namedInput is the Input that an option's value gives, with its name in every error and notice.
// Where it holds a raster, it is a source that can be rewound.
type namedInput struct {
	*Input
	option option.Name
	value  string
	notice func(text string)
	// layerName is set where the input is a named layer.
	layerName string

	cells   *CostReader
	reopen  func() (*CostReader, error)
	started bool  // cells has moved from its first row
	failure error // of a Rewind, which the next band reports
}

// openNamed opens the file after "@", or else the value's own text.
func openNamed(name option.Name, value string, opts CostOptions, notice func(error)) (in *namedInput, err error) {
	in = &namedInput{option: name, value: value}
	in.notice = func(text string) {
		if notice != nil {
			notice(option.Errorf("%v: %s", in.label(), text))
		}
	}
	opts.Notice = in.notice
	if file, isFile := strings.CutPrefix(value, "@"); isFile {
		in.Input, err = OpenInput(file, opts)
	} else {
		opts.Name = ""
		in.Input, err = NewInput(strings.NewReader(value), opts)
	}
	return in, in.blame(err)
}

// label returns what messages call the input.
func (in *namedInput) label() any {
	switch file, isFile := strings.CutPrefix(in.value, "@"); {
	case !isFile:
		return in.option
	case file == "-":
		return "standard input"
	default:
		return file
	}
}

// blame names the input in an error, and lays the fault on its option unless another option is the cure.
func (in *namedInput) blame(err error) error {
	if err == nil {
		return nil
	}
	if !strings.HasPrefix(in.value, "@") {
		return &ValueError{in.value, in.option.Wrap(err)}
	}
	if _, named := errors.AsType[*fs.PathError](err); !named {
		err = fmt.Errorf("%v: %w", in.label(), err)
	}
	if option.Of(err) != "" {
		return err
	}
	return &grid.OptionError{Option: string(in.option), Err: err}
}

// footprint reads polygons or a picture, for a grid.
func (in *namedInput) footprint(on raster.Frame) (place.Footprint, error) {
	holdsShapes, err := in.HoldsShapes()
	if err != nil {
		return place.Footprint{}, err
	}
	if holdsShapes {
		layer, err := in.Shapes()
		if err == nil {
			err = layer.checkFootprintSize(on)
		}
		if err != nil {
			return place.Footprint{}, err
		}
		return layer.Footprint(on.Georef)
	}
	picture, err := ReadAmounts(in.Reader(), BoardOptions{Notice: in.notice})
	if err != nil {
		return place.Footprint{}, err
	}
	stamp, err := picture.Stamp()
	return place.StampFootprint(stamp), err
}

func (in *namedInput) startCells(open func() (*CostReader, error)) (err error) {
	in.reopen = open
	in.cells, err = open()
	return in.blame(err)
}

func (in *namedInput) NextBand() (*grid.Costs, error) {
	if in.failure != nil {
		return nil, in.failure
	}
	in.started = true
	band, err := in.cells.NextBand()
	if err == io.EOF {
		return nil, err
	}
	return band, in.blame(err)
}

func (in *namedInput) SkipTo(row int) bool {
	skipped := in.failure == nil && in.cells.SkipTo(row)
	in.started = in.started || skipped
	return skipped
}

func (in *namedInput) Rewind() bool {
	switch {
	case in.SkipTo(0):
	case !in.CanReread():
		return false
	case in.started && in.failure == nil:
		in.failure = in.startCells(in.reopen)
	}
	in.started = false
	return true
}
