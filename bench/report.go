package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const (
	page    = "docs/performance.md"
	picture = "docs/images/scaling.svg"
	// The results stand between two of these in the page.
	marker = "<!-- go run ./bench -->\n"
)

// report runs what is named and prints it. With no names it runs everything and updates the docs.
func (b *bench) report(names []string, seed uint64) {
	var results strings.Builder
	show := func(line string) {
		fmt.Println(line)
		results.WriteString(line + "\n")
	}
	// Reseeding gives a race the same input whichever others run.
	chosen := func(name string) bool {
		b.random = rand.New(rand.NewPCG(seed, 0))
		return len(names) == 0 || slices.Contains(names, name)
	}
	show(machine(seed) + "\n")
	show("| race | input | baseline | its time | gridstamp | ratio | 2 threads | portable | peak MiB |")
	show("| --- | --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |")
	for _, r := range races {
		if chosen(r.name) {
			show(b.row(r))
		}
	}
	show("\n### Many sites\n")
	show("| race | input | gridstamp's gap | HiGHS's gap | HiGHS's total against gridstamp's |")
	show("| --- | --- | ---: | ---: | ---: |")
	for _, p := range plans {
		if chosen(p.name) {
			show(b.gapRow(p))
		}
	}
	if !chosen("plot") {
		return
	}
	curves := b.measureCurves()
	show("\n### Scaling\n\n| input | nanoseconds a cell, by number of cells |\n| --- | --- |")
	for _, c := range curves {
		show(c.row())
	}
	if len(names) == 0 {
		check(os.WriteFile(picture, plot(curves), 0o644))
		updatePage(results.String())
	}
}

func (b *bench) row(r race) string {
	h := r.prepare(b)
	one, two, portable := b.ours("gridstamp", 1, h.args), b.ours("gridstamp", 2, h.args), b.ours("portable", 1, h.args)
	if two.answer != one.answer || portable.answer != one.answer {
		check(fmt.Errorf("%s: the answer depends on the threads or the build", r.name))
	}
	peak := b.peakMiB(h.args)
	if !h.right(one.answer) {
		check(fmt.Errorf("%s: the answer %.100q is wrong; the baseline has %.100q",
			r.name, one.answer, h.theirs.answer))
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s | %s | **%s×** | %s | %s | %.0f |",
		r.name, r.input, r.baseline, duration(h.theirs.seconds),
		duration(one.seconds), rounded(h.theirs.seconds/one.seconds),
		duration(two.seconds), duration(portable.seconds), peak)
}

// rounded keeps two digits, since runs differ by more than a third would say.
func rounded(value float64) string {
	return strconv.FormatFloat(must(strconv.ParseFloat(fmt.Sprintf("%.2g", value), 64)), 'f', -1, 64)
}

func duration(seconds float64) string {
	if seconds < 1 {
		return rounded(1000*seconds) + " ms"
	}
	return rounded(seconds) + " s"
}

func machine(seed uint64) string {
	cpu := runtime.GOARCH
	model := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(must(os.ReadFile("/proc/cpuinfo")))
	if model != nil {
		cpu = string(model[1])
	}
	return fmt.Sprintf("Measured on %d cores of an %s, with %s and seed %d.",
		runtime.NumCPU(), cpu, runtime.Version(), seed)
}

func updatePage(results string) {
	parts := strings.Split(string(must(os.ReadFile(page))), marker)
	if len(parts) != 3 {
		check(fmt.Errorf("%s needs the line %q twice", page, marker))
	}
	parts[1] = results
	check(os.WriteFile(page, []byte(strings.Join(parts, marker)), 0o644))
}
