package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An outcome is what a program printed, and how long it took.
type outcome struct {
	answer  string
	seconds float64
}

func execute(command ...string) outcome {
	var stdout, stderr bytes.Buffer
	process := exec.Command(command[0], command[1:]...)
	process.Stdout, process.Stderr = &stdout, &stderr
	process.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	start := time.Now()
	err := process.Run()
	// A batch says so if some of its boards are impossible.
	if err != nil && !(process.ProcessState.ExitCode() == 1 && slices.Contains(command, "--batch")) {
		check(fmt.Errorf("%.200s: %w\n%s", strings.Join(command, " "), err, &stderr))
	}
	seconds := time.Since(start).Seconds()
	return outcome{stdout.String(), seconds}
}

// fastest returns the best of up to seven runs, fewer once they have taken three seconds.
func fastest(run func() outcome) outcome {
	best := run()
	for runs, total := 1, best.seconds; runs < 7 && total < 3; runs++ {
		next := run()
		best.seconds, total = min(best.seconds, next.seconds), total+next.seconds
	}
	return best
}

func timed(command ...string) outcome {
	return fastest(func() outcome { return execute(command...) })
}

// gridstamp returns what the command prints.
func (b *bench) gridstamp(args ...string) string {
	return execute(append([]string{b.path("gridstamp")}, args...)...).answer
}

// ours times one of the two builds of gridstamp.
func (b *bench) ours(build string, threads int, args []string) outcome {
	return timed(slices.Concat([]string{b.path(build), "--threads", strconv.Itoa(threads)}, args)...)
}

// peakMiB runs gridstamp under GNU time, since a child of this process would inherit its peak.
func (b *bench) peakMiB(args []string) float64 {
	gnuTime := []string{"/usr/bin/time", "--quiet", "-f", "%M", "-o", b.path("peak")}
	execute(slices.Concat(gnuTime, []string{b.path("gridstamp"), "--threads", "1"}, args)...)
	return must(strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(b.path("peak"))))), 64)) / 1024
}

// scientific runs a Python baseline, which times itself so that its imports don't count.
func (b *bench) scientific(args ...string) outcome {
	return fastest(func() outcome { return b.runScientific(args...) })
}

func (b *bench) runScientific(args ...string) (result outcome) {
	printed := execute(append([]string{b.python, "bench/baselines/scientific.py"}, args...)...).answer
	must(fmt.Sscan(printed, &result.answer, &result.seconds))
	return result
}

// shared runs a baseline once, however many races are measured against it.
func (b *bench) shared(name string, run func() outcome) outcome {
	if _, done := b.baselines[name]; !done {
		b.baselines[name] = run()
	}
	return b.baselines[name]
}
