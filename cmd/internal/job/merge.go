package job

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// Merge asks for the answer of a job that was run in shards. Its result is an *Answer or a *Placed.
type Merge struct {
	// Files and Lines hold the shards' lines, in any order and as often as they like.
	Files   []string `json:"files,omitempty" flag:"FILE"`
	Lines   string   `json:"lines,omitempty" flag:"-"`
	Summary bool     `json:"summary,omitempty"`
}

// gathered holds the best line of each shard of one job.
type gathered struct {
	env   Env
	parts map[int]*Part
	first *Part
}

func (job *Merge) run(ctx context.Context, env Env, emit func(any) error) error {
	g := &gathered{env: env, parts: map[int]*Part{}}
	if err := g.read(option.Lines, strings.NewReader(job.Lines)); err != nil {
		return option.Lines.Wrap(err)
	}
	for _, file := range job.Files {
		if err := env.ReadFile(file, func(r io.Reader) error { return g.read(FileLabel(file), r) }); err != nil {
			return err
		}
	}
	if g.first == nil {
		return option.File.Errorf("there is no whole line of a shard to merge; solve and place write them under %v",
			option.Shard)
	}
	missing := g.remarkOnMissing()
	if g.first.Place != nil {
		placed, err := g.mergePlace(missing)
		if err != nil {
			return err
		}
		return emit(placed)
	}
	answer, err := g.mergeSolve(ctx)
	if err != nil {
		return err
	}
	answer.MissingShards, answer.summary = missing, job.Summary
	return emit(answer)
}

// read takes the lines of one input, which notices call by a label.
func (g *gathered) read(label any, r io.Reader) error {
	start := []byte(`{"status":"` + partStatus + `"`)
	lines := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if err != nil && err != io.EOF {
			return err
		}
		// A rerun may have been appended to a line that a crash cut off.
		for rest := bytes.TrimSpace(line); len(rest) > 0; {
			end := len(rest)
			if next := bytes.Index(rest[1:], start); next >= 0 {
				end = 1 + next
			}
			if err := g.add(label, number, rest[:end]); err != nil {
				return atLine(number, err)
			}
			rest = rest[end:]
		}
		if err == io.EOF {
			return nil
		}
	}
}

func (g *gathered) add(label any, line int, text []byte) error {
	if !json.Valid(text) {
		what := "is no shard's line, and is skipped"
		if text[0] == '{' {
			what = "is cut off, so its shard counts as missing unless another line has it"
		}
		g.env.Noticef("%v: line %d %s", label, line, what)
		return nil
	}
	part := new(Part)
	err := json.Unmarshal(text, part)
	isSound := part.Solve != nil && part.Solve.Part != nil || part.Place != nil && part.Place.Result != nil
	switch {
	case err != nil || part.Status != partStatus || !isSound:
		return option.Errorf("this is no shard's line, as solve and place write under %v", option.Shard)
	case part.Digest != part.digest(g.env.version()):
		return errors.New(
			"another version of gridstamp wrote this shard, or it was changed; merge it with that version")
	case part.Shard < 0 || part.Shard >= part.Shards || part.Shards > toggle.MaxShards:
		return fmt.Errorf("there is no shard %d of %d", part.Shard, part.Shards)
	case g.first != nil && part.Digest != g.first.Digest:
		return fmt.Errorf("shard %d of %d belongs to another job than shard %d of %d before it, or had other limits",
			part.Shard, part.Shards, g.first.Shard, g.first.Shards)
	}
	g.first = cmp.Or(g.first, part)
	if old := g.parts[part.Shard]; old == nil ||
		old.Stopped != "" && (part.Stopped == "" || part.Solve.Cost < old.Solve.Cost) {
		g.parts[part.Shard] = part
	}
	return nil
}

// remarkOnMissing lists the shards that didn't end, in the form that sbatch --array takes, and counts them.
func (g *gathered) remarkOnMissing() (count int) {
	var ranges []string
	next := 0
	for _, index := range append(slices.Sorted(maps.Keys(g.parts)), g.first.Shards) {
		if part := g.parts[index]; part != nil && part.Stopped != "" {
			continue
		}
		if index == next+1 {
			ranges = append(ranges, strconv.Itoa(next))
		} else if index > next {
			ranges = append(ranges, fmt.Sprintf("%d-%d", next, index-1))
		}
		count, next = count+index-next, index+1
	}
	if count > 0 {
		g.env.Noticef("%d of %d shards missing or cut short: %s", count, g.first.Shards, strings.Join(ranges, ","))
	}
	return count
}

func (g *gathered) mergeSolve(ctx context.Context) (*Answer, error) {
	puzzle, err := load(g.env, Source{Board: string(g.first.Solve.Level)}, Rules{})
	if err != nil {
		return nil, err
	}
	if symbols := []rune(g.first.Solve.Symbols); len(symbols) == puzzle.Rules.Colors {
		puzzle.Symbols = symbols
	}
	parts := make([]*toggle.Part, g.first.Shards)
	for index, part := range g.parts {
		parts[index] = part.Solve.Part
		parts[index].Stopped = part.Stopped
	}
	result, err := puzzle.Plan.Merge(ctx, puzzle.Board, parts, g.env.Limits())
	return &Answer{Puzzle: puzzle, Result: result}, err
}

func (g *gathered) mergePlace(missing int) (*Placed, error) {
	var results []*place.Result
	for _, index := range slices.Sorted(maps.Keys(g.parts)) {
		results = append(results, g.parts[index].Place.Result)
	}
	asked := g.first.Place
	result, err := place.Merge(results, missing == 0, place.Options{Top: asked.Top, Maximize: asked.Maximize})
	if err != nil {
		return nil, err
	}
	result.Score, result.Georef = asked.Score, asked.Georef
	return &Placed{Result: result, All: []*place.Result{result}, Maximize: asked.Maximize, MissingShards: missing}, nil
}
