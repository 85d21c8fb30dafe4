//go:build unix

package spool

import (
	"errors"
	"io"
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// View lends use some bytes of the file straight from the system's cache, which saves a copy.
// Where the input can't be mapped into memory, it returns errors.ErrUnsupported and use isn't called.
func (f *File) View(offset int64, length int, use func([]byte) error) (err error) {
	var inner io.ReaderAt = f.SectionReader
	for section := f.SectionReader; section != nil; section, _ = inner.(*io.SectionReader) {
		var start int64
		inner, start, _ = section.Outer()
		offset += start
	}
	file, ok := inner.(*os.File)
	if !ok {
		return errors.ErrUnsupported
	}
	lead := int(offset % int64(os.Getpagesize()))
	mapped, err := unix.Mmap(int(file.Fd()), offset-int64(lead), lead+length, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return errors.ErrUnsupported
	}
	defer unix.Munmap(mapped)
	// A read that fails shows as a fault of memory, which would end the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = errors.New("the file was cut short, or its disk failed, while it was being read")
		default:
			panic(fault)
		}
	}()
	return use(mapped[lead:])
}
