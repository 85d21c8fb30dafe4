// Bench times gridstamp beside the baselines on the same inputs, and compares their answers.
//
//	go run ./bench            every race and the plot, written into docs/
//	go run ./bench RACE...    some races or plans, or "plot", printed only
//
// Run it from the top of the checkout, on an idle Linux machine with Debian's
// g++, libm4ri-dev, python3-gdal, python3-opencv, python3-scipy and time.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the inputs")
	python := flag.String("python", "/usr/bin/python3", "a Python that has GDAL, OpenCV and SciPy")
	flag.Parse()
	if err := run(flag.Args(), *seed, *python); err != nil {
		log.Fatal("bench: ", err)
	}
}

// A bench is the folder of programs and inputs for one run. Its methods stop the run by check.
type bench struct {
	folder, python string
	random         *rand.Rand
	// baselines keeps the runs that several races share.
	baselines map[string]outcome
}

// A failure unwinds the run, so that its gigabytes of inputs are removed.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func run(names []string, seed uint64, python string) (err error) {
	known := []string{"plot"}
	for _, r := range races {
		known = append(known, r.name)
	}
	for _, p := range plans {
		known = append(known, p.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%q is not one of %v", name, known)
		}
	}
	folder, err := os.MkdirTemp("", "gridstamp-bench-")
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, os.RemoveAll(folder))
		if stop := recover(); stop != nil {
			failed, ours := stop.(failure)
			if !ours {
				panic(stop)
			}
			err = failed
		}
	}()
	b := &bench{folder: folder, python: python, baselines: map[string]outcome{}}
	b.build()
	b.report(names, seed)
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.folder, name) }

func (b *bench) build() {
	execute("go", "build", "-o", b.path("gridstamp"), "./cmd/gridstamp")
	execute("go", "build", "-o", b.path("portable"), "-tags", "purego", "./cmd/gridstamp")
	for _, name := range []string{"contest", "gray", "m4ri", "odometer"} {
		execute("g++", "-O3", "-march=native", "bench/baselines/"+name+".cpp", "-o", b.path(name), "-lm4ri")
	}
}
