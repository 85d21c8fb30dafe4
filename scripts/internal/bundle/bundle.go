// Package bundle gathers the files of the site, the npm package and a release's archives.
// Run it from the top of the checkout.
package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Files holds contents by their paths, which have forward slashes.
type Files map[string][]byte

// Go runs the go command with further variables in its environment, and returns the files that it wrote.
// The words make its arguments from the folder to write into.
func Go(env []string, words func(folder string) []string) (Files, error) {
	folder, err := os.MkdirTemp("", "gridstamp-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	command := exec.Command("go", words(folder)...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	files := Files{}
	return files, files.AddFS(os.DirFS(folder))
}

// Put copies other files into a folder.
func (f Files) Put(folder string, others Files) {
	for name, content := range others {
		f[path.Join(folder, name)] = content
	}
}

// Add copies the files that match a pattern into a folder.
func (f Files) Add(folder, pattern string) error {
	names, err := filepath.Glob(pattern)
	if len(names) == 0 {
		return errors.Join(err, fmt.Errorf("there is no %s; run this from the top of the checkout", pattern))
	}
	for _, name := range names {
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		f[path.Join(folder, filepath.Base(name))] = content
	}
	return nil
}

// AddFS copies a whole tree.
func (f Files) AddFS(tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// Replace changes a text that must occur once in a file.
func (f Files) Replace(name, old, replacement string) error {
	if strings.Count(string(f[name]), old) != 1 {
		return fmt.Errorf("%s doesn't hold %q exactly once", name, old)
	}
	f[name] = []byte(strings.Replace(string(f[name]), old, replacement, 1))
	return nil
}

// Write writes the files into a folder, beside whatever else it holds.
func (f Files) Write(folder string) error {
	for name, content := range f {
		file := filepath.Join(folder, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// mode lets the command and the scripts be run.
func (f Files) mode(name string) fs.FileMode {
	if path.Base(name) == "gridstamp" || bytes.HasPrefix(f[name], []byte("#!")) {
		return 0o755
	}
	return 0o644
}

// Zip returns the files as a ZIP archive.
func (f Files) Zip() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(f.mode(name))
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// TarGz returns the files as a gzipped tar archive.
func (f Files) TarGz() ([]byte, error) {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	var err error
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &tar.Header{Name: name, Mode: int64(f.mode(name)), Size: int64(len(f[name])), ModTime: time.Now()}
		err = errors.Join(err, archive.WriteHeader(header))
		_, writeErr := archive.Write(f[name])
		err = errors.Join(err, writeErr)
	}
	err = errors.Join(err, archive.Close(), compressed.Close())
	return packed.Bytes(), err
}
