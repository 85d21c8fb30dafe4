// Package bundle gathers the files of the site, the npm package, the wheels and the plugin.
// Run it from the top of the checkout.
package bundle

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Files holds contents by their paths, which have forward slashes.
type Files map[string][]byte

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

// Zip returns the files as an archive, in which those in a folder named bin can be run.
func (f Files) Zip() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(0o644)
		if path.Base(path.Dir(name)) == "bin" {
			header.SetMode(0o755)
		}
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
