package shard

import (
	"errors"
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/gridstamp/gridstamp/internal/spool"
)

// Inputs opens the files of a job, and hashes every byte of each. A shard decodes only its own band, but an edit
// anywhere makes its job another one. The hash guards against slips and not forgery, so it is chosen for speed.
type Inputs struct {
	open  func(name string) (io.ReadCloser, error)
	names []string // in the order of their first opening
	sums  []uint64
}

// NewInputs returns Inputs that get their files from open.
func NewInputs(open func(name string) (io.ReadCloser, error)) *Inputs {
	return &Inputs{open: open}
}

// Open opens a file. A pipe is copied to a temporary file first, so that it can be read again after it is hashed.
func (in *Inputs) Open(name string) (io.ReadCloser, error) {
	file, err := in.open(name)
	if err != nil {
		return nil, err
	}
	whole, err := spool.Open(file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	opened := spooled{whole, file}
	if slices.Contains(in.names, name) {
		return opened, nil
	}
	if err := in.Add(io.NewSectionReader(whole, 0, whole.Size())); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	in.names = append(in.names, name)
	return opened, nil
}

// Add hashes inputs that come by another way than Open, as those that GDAL has converted do.
func (in *Inputs) Add(contents ...io.Reader) error {
	for _, content := range contents {
		hash := xxhash.New()
		if _, err := io.CopyBuffer(hash, content, make([]byte, 256<<10)); err != nil {
			return err
		}
		in.sums = append(in.sums, hash.Sum64())
	}
	return nil
}

// Digest names a job together with the files that are opened so far, wherever they are kept.
func (in *Inputs) Digest(job any) string { return Digest(job, in.sums) }

type spooled struct {
	*spool.File
	original io.Closer
}

func (s spooled) Close() error { return errors.Join(s.File.Close(), s.original.Close()) }
