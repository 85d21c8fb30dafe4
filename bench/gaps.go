package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A plan is a search for many sites. Few are proved within the default time limit, so each is measured by the
// gap that is left between the set and its bound.
type plan struct {
	name, input string
	ground      func(b *bench) string
	flags       string
	// model has the arguments of baselines/packing.py. It is empty where the program would be too large to build.
	model string
}

func hillsOf(side int) func(*bench) string { return func(b *bench) string { return b.terrain(side) } }

var plans = []plan{
	{"few-squares", "100 squares of 3×3, gap 2, on 128² hills", hillsOf(128),
		"--stamp rect:3x3 --gap 2 --count 100", "3 2 100"},
	{"squares", "300 squares of 5×5, gap 3, on 256² hills", hillsOf(256),
		"--stamp rect:5x5 --gap 3 --count 300", "5 3 300"},
	{"rough-squares", "1,500 squares of 2×2, gap 1, on 160² noise", func(b *bench) string { return b.noise(160) },
		"--stamp rect:2x2 --gap 1 --count 1500", "2 1 1500"},
	{"most", "most cells, gap 7, on patches that cover 20% of 400²", func(b *bench) string { return b.patches(400) },
		"--stamp # --gap 7 --count max", "1 7 max"},
	{"many-squares", "1,000 squares of 5×5, gap 10, on 1024² hills", hillsOf(1024),
		"--stamp rect:5x5 --gap 10 --count 1000", ""},
	{"strips", "200 strips of 3×10 at 12 angles, gap 10, on 768² hills", hillsOf(768),
		"--stamp rect:3x10 --angle 0..165:15 --gap 10 --count 200", ""},
	{"spaced", "200 cells 25 apart in a straight line, on 768² hills", hillsOf(768),
		"--stamp # --spacing 25 --count 200", ""},
}

// patches writes n×n hills that have data only where they are flattest.
func (b *bench) patches(n int) string {
	input := b.terrain(n)
	execute(b.python, "bench/baselines/packing.py", "patches", input)
	return input
}

// An interval is the total or the count of a set, and the proved limit on it.
type interval struct{ found, bound float64 }

func (i interval) String() string {
	switch gap := 100 * math.Abs(i.found-i.bound) / i.found; {
	case i.found == 0:
		return "no set"
	case i.bound == 0:
		return "no bound"
	case gap < 1e-6:
		return "proved"
	default:
		return rounded(gap) + "%"
	}
}

func (b *bench) gapRow(p plan) string {
	input := p.ground(b)
	args := append([]string{"--threads", "2", "place", input, "--json"}, strings.Fields(p.flags)...)
	var answer struct {
		Cost, Bound, Count float64
		CountBound         float64 `json:"count_bound"`
	}
	check(json.Unmarshal([]byte(b.gridstamp(args...)), &answer))
	ours := interval{answer.Cost, answer.Bound}
	if answer.Count > 0 {
		ours = interval{answer.Count, answer.CountBound}
	}
	row := fmt.Sprintf("| `%s` | %s | **%v** | ", p.name, p.input, ours)
	if p.model == "" {
		return row + "| |"
	}
	theirs := b.highs(input, p.model)
	if theirs.found == 0 {
		return row + theirs.String() + " | |"
	}
	if (theirs.found-ours.bound)*(ours.found-ours.bound) < -1e-6*ours.found*math.Abs(ours.found-ours.bound) {
		check(fmt.Errorf("%s: HiGHS has a set of %v, beyond the bound %v", p.name, theirs.found, ours.bound))
	}
	return row + fmt.Sprintf("%v | %+.2f%% |", theirs, 100*(theirs.found/ours.found-1))
}

// highs gives HiGHS the same time limit, and ends it where it overruns that by much.
func (b *bench) highs(input, model string) (theirs interval) {
	const limit = 10 // seconds
	ctx, cancel := context.WithTimeout(context.Background(), 2.5*limit*time.Second)
	defer cancel()
	args := append([]string{"bench/baselines/packing.py", "solve", input, strconv.Itoa(limit)}, strings.Fields(model)...)
	printed, err := exec.CommandContext(ctx, b.python, args...).Output()
	if ctx.Err() == nil {
		check(err)
		must(fmt.Sscan(string(printed), &theirs.found, &theirs.bound))
	}
	return theirs
}
