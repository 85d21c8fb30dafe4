// Package spool gives random access to any input, so that it can be read twice instead of held.
package spool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
)

// A File is the rest of an input, from where its reader stood. Close removes
// the temporary copy, if there is one, and leaves the original reader open.
type File struct {
	*io.SectionReader
	temporary *os.File
}

// Open uses r itself where it can seek, and else copies it to a temporary file.
func Open(r io.Reader) (*File, error) {
	if section := InPlace(r); section != nil {
		return &File{SectionReader: section}, nil
	}
	file, err := create()
	if err != nil {
		return nil, fmt.Errorf("keeping a copy of the input: %w", err)
	}
	size, err := io.Copy(file.temporary, r)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("keeping a copy of the input: %w", err), file.Close())
	}
	file.SectionReader = io.NewSectionReader(file.temporary, 0, size)
	return file, nil
}

// Write lets fill write in any order. Unless w is an empty regular file, the bytes go through a temporary one.
func Write(w io.Writer, fill func(io.WriterAt) error) error {
	if file, ok := w.(*os.File); ok && isEmpty(file) {
		return fill(file)
	}
	file, err := create()
	if err != nil {
		return err
	}
	err = fill(file.temporary)
	if err == nil {
		_, err = io.Copy(w, file.temporary)
	}
	return cmp.Or(err, file.Close())
}

func isEmpty(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

func create() (*File, error) {
	temporary, err := os.CreateTemp("", "gridstamp-*")
	if err != nil {
		return nil, err
	}
	// Where an open file can be removed, not even a kill leaves it behind.
	_ = os.Remove(temporary.Name())
	return &File{temporary: temporary}, nil
}

// InPlace returns the rest of r without reading it, or nil if r can't seek, as a pipe can't.
func InPlace(r io.Reader) *io.SectionReader {
	seeker, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			return nil
		}
	}
	start, err := seeker.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	end, err := seeker.Seek(0, io.SeekEnd)
	if err != nil {
		return nil
	}
	if _, err := seeker.Seek(start, io.SeekStart); err != nil {
		return nil
	}
	return io.NewSectionReader(seeker, start, end-start)
}

// Close releases the temporary copy.
func (f *File) Close() error {
	if f.temporary == nil {
		return nil
	}
	err := f.temporary.Close()
	_ = os.Remove(f.temporary.Name()) // already gone, except on Windows
	return err
}
