// Package input is what the reader of a format is handed: a file, the way to the files beside it, and the options.
package input

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/spool"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// maxSidecar is the most bytes in a sidecar of text. The histograms in an .aux.xml can be long.
const maxSidecar = 16 << 20

// A File is one reading of an input. Its options are those of gridio.CostOptions.
type File struct {
	io.Reader
	Name string
	Open func(name string) (io.ReadCloser, error)
	// Layer is what follows the colon in FILE:LAYER.
	Layer  string
	Notice func(text string)

	Band, Threads int
	Memory        int64
	Table         TableOptions

	// Closers hold what the file's reader needs. The Reader is not among them.
	Closers
}

// TableOptions say how to read text and CSV.
type TableOptions struct {
	Header, XYZ            *bool
	RowLabels, NoRowLabels bool
}

// An Unsupported error says what a sound file is or has that no reader here takes. GDAL may take it.
type Unsupported struct{ What string }

func (u Unsupported) Error() string { return u.What }

// Unsupportedf returns an Unsupported error.
func Unsupportedf(format string, args ...any) error { return Unsupported{fmt.Sprintf(format, args...)} }

// Noticef passes a remark on.
func (f *File) Noticef(format string, args ...any) {
	if f.Notice != nil {
		f.Notice(fmt.Sprintf(format, args...))
	}
}

// Closers are what something holds until it is closed.
type Closers []io.Closer

// Hold has Close close one more.
func (c *Closers) Hold(closer io.Closer) { *c = append(*c, closer) }

// Close closes each of them once, the last first.
func (c *Closers) Close() error {
	var errs []error
	held := *c
	*c = nil
	for _, closer := range slices.Backward(held) {
		errs = append(errs, closer.Close())
	}
	return errors.Join(errs...)
}

// Seekable gives random access to r until Close, through a temporary file if r is a pipe.
func (f *File) Seekable(r io.Reader) (*io.SectionReader, error) {
	file, err := spool.Open(r)
	if err != nil {
		return nil, err
	}
	f.Hold(file)
	return file.SectionReader, nil
}

// Stem returns the file's name without its extension.
func (f *File) Stem() string { return strings.TrimSuffix(f.Name, filepath.Ext(f.Name)) }

// OpenSidecar opens a file beside this one until Close, or returns nil if there is none.
// The stem is Name or Stem, and the suffix is tried in both letter cases, as GDAL does.
func (f *File) OpenSidecar(stem, suffix string) (io.Reader, error) {
	if f.Open == nil || f.Name == "" {
		return nil, nil
	}
	for _, name := range []string{stem + strings.ToLower(suffix), stem + strings.ToUpper(suffix)} {
		file, err := f.Open(name)
		if err == nil {
			f.Hold(file)
			return file, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return nil, nil
}

// ReadSidecar hands the text of a sidecar to use, if there is one.
func (f *File) ReadSidecar(stem, suffix string, use func(text string) error) error {
	file, err := f.OpenSidecar(stem, suffix)
	if file == nil {
		return err
	}
	text, err := textio.ReadAll(file, maxSidecar)
	if err == nil {
		err = use(string(text))
	}
	return InSidecar(suffix, err)
}

// InSidecar says which sidecar an error is about. It returns nil for nil.
func InSidecar(suffix string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the %s file beside it: %w", suffix, err)
}

// ChooseLayer returns the index of the layer that the file's Layer names, or numbers from 1, and clears Layer.
// Where there is only one layer, Layer may be empty.
func (f *File) ChooseLayer(names []string) (int, error) {
	asked := f.Layer
	f.Layer = ""
	index := slices.Index(names, asked)
	if index < 0 {
		index = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, asked) })
	}
	number, _ := strconv.Atoi(asked)
	switch {
	case index >= 0:
		return index, nil
	case number >= 1 && number <= len(names):
		return number - 1, nil
	case asked == "" && len(names) == 1:
		return 0, nil
	}
	const mostListed = 20
	list := fmt.Sprintf("%.60q", names[:min(len(names), mostListed)])
	if asked != "" {
		return 0, fmt.Errorf("it has no layer %.60q; its layers are %s", asked, list)
	}
	return 0, fmt.Errorf("it has %d layers, %s; name one after the file's name and a colon, as in FILE:%.60s",
		len(names), list, names[0])
}

// ChooseBand returns the band to read, from 0, of a raster that has count of them.
// A Layer that no layer has used up is the number of a band.
func (f *File) ChooseBand(count int) (int, error) {
	band := f.Band
	if f.Layer != "" {
		band, _ = strconv.Atoi(f.Layer)
		if band < 1 || f.Band != 0 && f.Band != band {
			return 0, fmt.Errorf("it has no layer %.60q; only a band's number can follow the colon", f.Layer)
		}
	}
	switch {
	case band < 0 || band > count:
		return 0, option.Band.Errorf("there is no band %d: bands count from 1, and the file has %d", band, count)
	case band == 0 && count > 1:
		f.Noticef("reading band 1 of %d; FILE:N reads band N", count)
	}
	return max(band, 1) - 1, nil
}
