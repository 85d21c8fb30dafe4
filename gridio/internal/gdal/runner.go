// Package gdal has GDAL's programs convert what gridio doesn't read or write itself.
//
// A Runner starts them with no shell, and owns the temporary files. raster.go asks gdalinfo, gdal_translate and
// gdalwarp; vector.go asks ogrinfo, ogr2ogr and gdaltransform. exec.go is the one place where a program starts,
// and WebAssembly is built without it.
package gdal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ErrAbsent is in the errors that say that GDAL's programs can't be run.
var ErrAbsent = errors.New("that takes GDAL")

// A Runner runs GDAL's programs until its context ends. A nil Runner runs none.
type Runner struct {
	ctx    context.Context
	cancel context.CancelFunc

	// busy is held while a program runs or a file is made, so that Close finds all of them.
	busy    sync.Mutex
	folders []string
	results []*os.File
}

// New returns a Runner.
func New(ctx context.Context) *Runner {
	r := &Runner{}
	r.ctx, r.cancel = context.WithCancel(ctx)
	return r
}

// Close ends the program that runs, and removes the temporary files. Any goroutine may call it at any time.
func (r *Runner) Close() error {
	r.cancel()
	r.busy.Lock()
	defer r.busy.Unlock()
	var errs []error
	for _, file := range r.results {
		errs = append(errs, file.Close())
	}
	for _, folder := range r.folders {
		errs = append(errs, os.RemoveAll(folder))
	}
	r.results, r.folders = nil, nil
	return errors.Join(errs...)
}

// Results returns the content of every file that a program has made.
func (r *Runner) Results() (contents []io.Reader) {
	r.busy.Lock()
	defer r.busy.Unlock()
	for _, file := range r.results {
		contents = append(contents, io.NewSectionReader(file, 0, 1<<62))
	}
	return contents
}

// Check returns an error that says how to get GDAL, unless a program of it can be run.
func (r *Runner) Check(program string) error {
	if r == nil {
		return fmt.Errorf("%w, which isn't run here; use the command, or convert the file in a GIS", ErrAbsent)
	}
	if !isInstalled(program) {
		return fmt.Errorf("%w, whose %s isn't on the PATH; get it with `apt install gdal-bin`, `brew install gdal` or "+
			"`conda install -c conda-forge gdal`, or on Windows use the OSGeo4W Shell of QGIS", ErrAbsent, program)
	}
	return nil
}

// Path returns what the programs call a file or a folder, or "" if the name is of neither, as a pipe's is.
// The path is absolute, so that it can pass for no option, driver or URL.
func Path(name string) string {
	info, err := os.Stat(name)
	path, absErr := filepath.Abs(name)
	if err != nil || absErr != nil || !info.Mode().IsRegular() && !info.IsDir() || strings.HasPrefix(path, "/dev/std") {
		return ""
	}
	if strings.HasPrefix(path, "/vsi") { // GDAL's virtual file systems
		return "/." + path
	}
	return path
}

// IsFolder reports whether a name is a folder's.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Copy writes a temporary file, and returns its Path. Some formats are known only by their extension.
func (r *Runner) Copy(extension string, fill func(io.Writer) error) (path string, err error) {
	err = r.inFolder(func(folder string) error {
		path = filepath.Join(folder, "input"+extension)
		file, err := os.Create(path)
		if err == nil {
			err = errors.Join(fill(file), file.Close())
		}
		return err
	})
	return path, err
}

// inFolder hands use a new temporary folder, which lasts until Close at most.
func (r *Runner) inFolder(use func(folder string) error) error {
	r.busy.Lock()
	if err := r.ctx.Err(); err != nil {
		r.busy.Unlock()
		return err
	}
	folder, err := os.MkdirTemp("", "gridstamp-*")
	if err == nil {
		folder = Path(folder)
		r.folders = append(r.folders, folder)
	}
	r.busy.Unlock()
	if err != nil {
		return fmt.Errorf("making a folder for GDAL's files: %w", err)
	}
	return use(folder)
}

// produce has write make files in a new folder, and returns them by their names. They are open, and their folder is
// gone where the system allows that, so that from then on not even a kill leaves them behind.
func (r *Runner) produce(write func(folder string) error) (files map[string]*io.SectionReader, err error) {
	files = map[string]*io.SectionReader{}
	err = r.inFolder(func(folder string) error {
		defer os.RemoveAll(folder)
		if err := write(folder); err != nil {
			return err
		}
		r.busy.Lock()
		defer r.busy.Unlock()
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), "output.") && err == nil {
				files[entry.Name()], err = r.hold(filepath.Join(folder, entry.Name()))
			}
		}
		return err
	})
	return files, err
}

// produceOne is produce for the one file whose path write is given.
func (r *Runner) produceOne(extension string, write func(path string) error) (*io.SectionReader, error) {
	name := "output" + extension
	files, err := r.produce(func(folder string) error { return write(filepath.Join(folder, name)) })
	if err == nil && files[name] == nil {
		err = errors.New("GDAL wrote no file")
	}
	return files[name], err
}

func (r *Runner) hold(path string) (*io.SectionReader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r.results = append(r.results, file)
	size, err := file.Seek(0, io.SeekEnd)
	return io.NewSectionReader(file, 0, size), err
}

// A Failure is what a program said as it failed.
type Failure struct{ Program, Message string }

func (f *Failure) Error() string { return fmt.Sprintf("GDAL's %s failed: %s", f.Program, f.Message) }

// run fails also where a program reports an error and goes on, as ogr2ogr does at a damaged feature,
// since a part of the file would then be missing.
func (r *Runner) run(program string, args ...string) error {
	_, complaints, err := r.runWith(nil, program, args...)
	if err == nil && bytes.Contains(complaints, []byte("ERROR ")) {
		err = failure(program, complaints, nil)
	}
	return err
}

// runWith returns what a program prints. It heeds only the program's exit code.
func (r *Runner) runWith(stdin io.Reader, program string, args ...string) (printed, complaints []byte, err error) {
	if err := r.Check(program); err != nil {
		return nil, nil, err
	}
	r.busy.Lock()
	defer r.busy.Unlock()
	var stdout, stderr bytes.Buffer
	args = append([]string{"--config", "CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"}, args...) // no file beside the user's
	err = execute(r.ctx, program, args, stdin, &stdout, &stderr)
	if err != nil {
		// ogrinfo reports on standard output.
		err = cmp.Or(r.ctx.Err(), failure(program, append(stderr.Bytes(), stdout.Bytes()...), err))
	}
	return stdout.Bytes(), stderr.Bytes(), err
}

// failure quotes a program's first errors or, if it marked none, the start of what it said.
func failure(program string, said []byte, exit error) error {
	const mostLines = 3
	var lines, errorLines []string
	for line := range strings.Lines(string(said)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "ERROR") {
			errorLines = append(errorLines, line)
		} else if line != "" && !strings.HasPrefix(line, "->") { // the list of drivers
			lines = append(lines, line)
		}
	}
	if errorLines != nil {
		lines = errorLines
	}
	message := strings.Join(lines[:min(len(lines), mostLines)], " ")
	return &Failure{program, fmt.Sprintf("%.600s", cmp.Or(message, fmt.Sprint(exit)))}
}

// checkOperands refuses a text from a user's file that a program would take for an option.
func checkOperands(texts ...string) error {
	for _, text := range texts {
		if strings.HasPrefix(text, "-") {
			return fmt.Errorf("GDAL would take %.60q for an option; give it a name that starts with no dash", text)
		}
	}
	return nil
}
