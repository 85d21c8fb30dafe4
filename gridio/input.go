package gridio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/gdal"
	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/raster"
	"github.com/gridstamp/gridstamp/internal/spool"
)

// maxHeld is the most bytes of a pipe that are kept in memory, so that it can be read twice.
const maxHeld = 16 << 20

// An Input is an open file of any format: a raster, a picture or shapes. Its errors and notices don't name it.
type Input struct {
	opts   CostOptions
	layer  string // what follows the colon in FILE:LAYER
	format *format
	head   []byte
	// One of these is set: whole if the bytes can be read again.
	whole *io.SectionReader
	once  io.Reader

	// sampling puts the raster on another grid's cells. It interpolates for a slope, which would be that of terraces.
	sampling raster.Sampling

	// locate returns what GDAL's programs call the file.
	locate    func() (string, error)
	converted conversions
	// standIns has watched all the readings so far, of which a later one may stop early.
	standIns *raster.StandIns
	closers  input.Closers
}

// OpenInput opens a file through opts.Open. The name may end in a colon and one of the file's layers.
// Of a ZIP archive it opens the one raster or file of shapes, or the one that the layer names.
func OpenInput(name string, opts CostOptions) (*Input, error) {
	if opts.Open == nil {
		return nil, errors.New("a file can't be opened by its name without the option Open")
	}
	in := &Input{opts: opts}
	file, err := in.openByName(name)
	if err != nil {
		return nil, err
	}
	in.closers.Hold(file)
	if in.format == &folderFormat {
		in.locate, in.whole = in.locateFile, spool.InPlace(strings.NewReader(""))
		return in, nil
	}
	return in.start(file, maxHeld)
}

// openByName takes the whole name for a file's if there is such a file, and else what comes before its last colon.
func (in *Input) openByName(name string) (io.ReadCloser, error) {
	in.opts.Name = name
	if name == "-" { // standard input has no files beside it
		in.opts.Name = ""
	}
	if in.opts.GDAL != nil && gdal.IsFolder(name) {
		in.format = &folderFormat
		return io.NopCloser(strings.NewReader("")), nil
	}
	file, err := in.opts.Open(name)
	colon := strings.LastIndexByte(name, ':')
	isDrive := colon == 1 && name[0] != '-'
	if err == nil || colon < 1 || isDrive || in.layer != "" {
		return file, err
	}
	in.layer = name[colon+1:]
	file, layerErr := in.openByName(name[:colon])
	if errors.Is(layerErr, fs.ErrNotExist) {
		return nil, err
	}
	return file, layerErr
}

// NewInput is OpenInput for a file that is open already, and must stay so until Close.
func NewInput(r io.Reader, opts CostOptions) (*Input, error) {
	return (&Input{opts: opts}).start(r, maxHeld)
}

// start tells the format, and returns the input, or closes it. A pipe of fewer than hold bytes is kept in memory.
func (in *Input) start(r io.Reader, hold int64) (*Input, error) {
	in.locate = in.locateFile
	err := in.use(r, hold)
	if err == nil {
		err = in.unpack()
	}
	if err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

func (in *Input) use(r io.Reader, hold int64) (err error) {
	in.whole, in.once = spool.InPlace(r), nil
	if in.whole != nil {
		in.head, err = io.ReadAll(io.NewSectionReader(in.whole, 0, headBytes))
	} else {
		var held []byte
		held, err = io.ReadAll(io.LimitReader(r, hold))
		in.head = held[:min(len(held), headBytes)]
		if int64(len(held)) < hold {
			in.whole = spool.InPlace(bytes.NewReader(held))
		} else {
			in.once = bufio.NewReader(io.MultiReader(bytes.NewReader(held), r))
		}
	}
	in.format = formatOf(in.head)
	return err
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

// makeRereadable copies a long pipe to a temporary file.
func (in *Input) makeRereadable() error {
	if in.whole != nil {
		return nil
	}
	file, err := spool.Open(in.once)
	if err == nil {
		in.whole, in.once, in.closers = file.SectionReader, nil, append(in.closers, file)
	}
	return err
}

// file starts one reading of the input, for the reader of its format. The caller closes the result.
func (in *Input) file() *input.File {
	o := &in.opts
	return &input.File{
		Reader: in.Reader(), Name: o.Name, Open: o.Open, Layer: in.layer, Notice: o.Notice,
		Band: o.Band, Threads: o.Threads, Memory: o.Memory,
		Table: input.TableOptions{Header: o.Header, XYZ: o.XYZ, RowLabels: o.RowLabels, NoRowLabels: o.NoRowLabels},
	}
}

// Close closes the file, and the readers that were made from it.
func (in *Input) Close() error { return in.closers.Close() }
