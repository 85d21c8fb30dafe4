// Package atomicfile replaces a file in one step, so that a failed or
// interrupted write leaves the old one whole.
//
// The new content goes to a hidden file beside the old one and is renamed over
// it. Nothing is copied or synced, so this costs what a plain write costs.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// unfinished holds the temporary files that are being written, by name.
var unfinished sync.Map

// Write calls fill on an empty file, which takes the place of path if fill succeeds.
// A symbolic link is followed and an old file's permissions are kept. What can't be
// replaced, such as a device or a pipe, is written to directly.
func Write(path string, fill func(*os.File) error) error {
	target, old, err := resolve(path)
	if err != nil {
		return err
	}
	if old != nil && !old.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
		if err != nil {
			return err
		}
		return fillAndClose(file, fill)
	}
	file, err := createBeside(target, old)
	if err != nil {
		return renamed(err, path)
	}
	unfinished.Store(file.Name(), file)
	defer unfinished.Delete(file.Name())
	err = fillAndClose(file, fill)
	if err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == file.Name() {
		return renamed(err, path)
	}
	return err
}

// WriteAll is Write for files that belong together, by their paths. It replaces none until all are written.
func WriteAll(contents map[string]io.Reader) error {
	return writeEach(slices.Sorted(maps.Keys(contents)), contents)
}

func writeEach(paths []string, contents map[string]io.Reader) error {
	if len(paths) == 0 {
		return nil
	}
	return Write(paths[0], func(file *os.File) error {
		if _, err := io.Copy(file, contents[paths[0]]); err != nil {
			return err
		}
		return writeEach(paths[1:], contents)
	})
}

// Abandon removes the temporary files of all unfinished writes, for a process that is about to exit.
func Abandon() {
	unfinished.Range(func(name, file any) bool {
		_ = file.(*os.File).Close() // Windows removes no open file
		_ = os.Remove(name.(string))
		return true
	})
}

// resolve follows symbolic links, also to a file that doesn't exist yet, whose info is then nil.
// It stops at a link such as /dev/stdout, which stands for an open descriptor and not for a name.
func resolve(path string) (target string, info fs.FileInfo, err error) {
	target = path
	for range maxLinks {
		info, err = os.Lstat(target)
		if errors.Is(err, fs.ErrNotExist) {
			return target, nil, nil
		}
		if err != nil || info.Mode()&fs.ModeSymlink == 0 {
			return target, info, err
		}
		folder, _ := filepath.Split(target)
		folder, err = filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", nil, err
		}
		if strings.HasPrefix(folder, "/proc/") || folder == "/dev/fd" {
			return target, info, nil
		}
		target, err = os.Readlink(target)
		if err != nil {
			return "", nil, err
		}
		if !filepath.IsAbs(target) {
			target = folder + string(filepath.Separator) + target
		}
	}
	return "", nil, &fs.PathError{Op: "open", Path: path, Err: errors.New("too many symbolic links")}
}

func createBeside(target string, old fs.FileInfo) (*os.File, error) {
	if old != nil {
		// A rename would replace even a file that its owner has made read-only.
		probe, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		_ = probe.Close()
	}
	folder, _ := filepath.Split(target)
	name := folder + ".gridstamp-" + strconv.FormatUint(rand.Uint64(), 36)
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	return file, err
}

func fillAndClose(file *os.File, fill func(*os.File) error) error {
	if err := fill(file); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}

// renamed reports a fault of the temporary file under the name that the caller knows.
func renamed(err error, path string) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: failed.Err}
	}
	return err
}
