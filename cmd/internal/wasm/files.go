//go:build js && wasm

package main

import (
	"fmt"
	"io"
	"io/fs"
	"slices"
	"syscall/js"
)

// A file is fetched in slices, and the last few are kept: a GeoTIFF's reader goes to and fro.
const (
	sliceBytes = 1 << 20
	keptSlices = 16
)

// files are those that came with a job. They are all that it can open.
type files struct {
	host  js.Value
	job   string
	sizes js.Value // a Map, by name
}

func (f files) open(name string) (io.ReadCloser, error) {
	size := f.sizes.Call("get", name)
	if size.IsUndefined() {
		return nil, notGiven(name)
	}
	return openFile{io.NewSectionReader(&slicedFile{files: f, name: name}, 0, int64(size.Float()))}, nil
}

type notGiven string

func (name notGiven) Error() string {
	return fmt.Sprintf("no file named %.60q came with this job", string(name))
}

func (notGiven) Unwrap() error { return fs.ErrNotExist }

type openFile struct{ *io.SectionReader }

func (openFile) Close() error { return nil }

type slice struct {
	start int64
	bytes []byte
}

type slicedFile struct {
	files
	name string
	kept []slice
}

func (f *slicedFile) ReadAt(into []byte, offset int64) (read int, err error) {
	for read < len(into) {
		at := offset + int64(read)
		bytes, err := f.sliceAt(at - at%sliceBytes)
		if err != nil {
			return read, err
		}
		if int(at%sliceBytes) >= len(bytes) {
			return read, io.EOF
		}
		read += copy(into[read:], bytes[at%sliceBytes:])
	}
	return read, nil
}

func (f *slicedFile) sliceAt(start int64) ([]byte, error) {
	if found := slices.IndexFunc(f.kept, func(s slice) bool { return s.start == start }); found >= 0 {
		return f.kept[found].bytes, nil
	}
	arrived := make(chan js.Value, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arrived <- args[0]
		return nil
	})
	defer receive.Release()
	f.host.Call("read", f.job, f.name, start, start+sliceBytes, receive)
	array := <-arrived
	if array.IsNull() {
		return nil, fmt.Errorf("%s has changed or moved while it was read", f.name)
	}
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	f.kept = append(f.kept[max(0, len(f.kept)+1-keptSlices):], slice{start, bytes})
	return bytes, nil
}
