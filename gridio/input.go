package gridio

import (
	"bytes"
	"errors"
	"io"

	"github.com/gridstamp/gridstamp/internal/spool"
)

// maxHeld is the most bytes of a pipe that are kept in memory, so that it can be read twice.
const maxHeld = 16 << 20

// An Input is an open file of any format: a raster, a picture or shapes. Its errors and notices don't name it.
type Input struct {
	opts CostOptions
	// One of these is set: whole if the bytes can be read again.
	whole *io.SectionReader
	once  io.Reader

	closers []io.Closer
}

// OpenInput opens a file through opts.Open. The name may end in a colon and one of the file's layers.
func OpenInput(name string, opts CostOptions) (*Input, error) {
	if opts.Open == nil {
		return nil, errors.New("a file can't be opened by its name without the option Open")
	}
	file, err := opts.Open(name)
	if err != nil {
		return nil, err
	}
	if name != "-" { // standard input has no files beside it
		opts.Name = name
	}
	in, err := NewInput(file, opts)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	in.closers = append(in.closers, file)
	return in, nil
}

// NewInput is OpenInput for a file that is open already, and must stay so until Close.
func NewInput(r io.Reader, opts CostOptions) (*Input, error) {
	in := &Input{opts: opts, whole: spool.InPlace(r)}
	if in.whole != nil {
		return in, nil
	}
	held, err := io.ReadAll(io.LimitReader(r, maxHeld))
	if len(held) < maxHeld {
		in.whole = spool.InPlace(bytes.NewReader(held))
	} else {
		in.once = io.MultiReader(bytes.NewReader(held), r)
	}
	return in, err
}

// CanReread reports whether the file can be read more than once. Only a long pipe can't.
func (in *Input) CanReread() bool { return in.whole != nil }

// Reader returns the file's bytes.
func (in *Input) Reader() io.Reader {
	if in.whole == nil {
		return in.once
	}
	return io.NewSectionReader(in.whole, 0, in.whole.Size())
}

// HoldsShapes reports whether the file holds shapes, and not a raster or a picture.
func (in *Input) HoldsShapes() (bool, error) {
	isVector, whole, err := SniffVector(in.Reader())
	if in.whole == nil {
		in.once = whole
	}
	return isVector, err
}

// Shapes reads the file's shapes, in its own coordinates.
func (in *Input) Shapes() (*Layer, error) { return ReadGeoJSON(in.Reader()) }

// Costs starts to read the raster from its first row. Notices come only the first time.
func (in *Input) Costs() (*CostReader, error) { return in.read(OpenCosts) }

// CostsOn is Costs on the cells of another grid: each has the value that lies at its centre, or no data.
// Unless both lie on a map, the two must have the same size.
func (in *Input) CostsOn(like *CostReader) (*CostReader, error) { return in.read(OpenCosts) }

// MaskOn is CostsOn for CostReader.Exclude. It also reads pictures, as OpenMask does.
func (in *Input) MaskOn(like *CostReader) (*CostReader, error) { return in.read(OpenMask) }

func (in *Input) read(open func(io.Reader, CostOptions) (*CostReader, error)) (*CostReader, error) {
	reader, err := open(in.Reader(), in.opts)
	if err != nil {
		return nil, err
	}
	in.closers, in.opts.Notice = append(in.closers, reader), nil
	return reader, nil
}

// Close closes the file, and the readers that were made from it.
func (in *Input) Close() error {
	var errs []error
	for _, closer := range in.closers {
		errs = append(errs, closer.Close())
	}
	in.closers = nil
	return errors.Join(errs...)
}
