package job

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"math"
	"path/filepath"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/spool"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// A Part is the result of one shard. It marshals to a line that holds all that Merge needs.
type Part struct {
	Status string `json:"status"` // always partStatus, and first, so that a line's start can be found
	Shard  int    `json:"shard"`
	Shards int    `json:"shards"`
	// Digest is the same in all the parts of one job, as one version divides it.
	Digest string `json:"digest"`
	// Stopped is set where the shard was cut short.
	Stopped grid.Stop  `json:"stopped,omitempty"`
	Solve   *solvePart `json:"solve,omitempty"`
	Place   *placePart `json:"place,omitempty"`
}

const partStatus = "part"

type solvePart struct {
	// Level is the board with its rules.
	Level   json.RawMessage `json:"level"`
	Symbols string          `json:"symbols,omitempty"`
	*toggle.Part
}

type placePart struct {
	placeQuestion
	Result *place.Result `json:"result"`
}

// A placeQuestion is what all the shards of a Place share.
type placeQuestion struct {
	// Inputs is a digest of the job and its files.
	Inputs   string       `json:"inputs"`
	Score    place.Score  `json:"score"`
	Maximize bool         `json:"maximize,omitempty"`
	Top      int          `json:"top,omitempty"`
	Georef   *grid.Georef `json:"georef,omitempty"`
}

// digest returns what Digest must be for some version.
func (p *Part) digest(version string) string {
	h := sha256.New()
	fmt.Fprintln(h, version, p.Shards)
	if p.Solve != nil && p.Solve.Part != nil {
		var level bytes.Buffer
		_ = json.Compact(&level, p.Solve.Level) // it was decoded or encoded as JSON
		fmt.Fprintln(h, p.Solve.Division, level.String())
	}
	if p.Place != nil {
		_ = json.NewEncoder(h).Encode(p.Place.placeQuestion) // likewise
	}
	return shortSum(h)
}

func shortSum(h hash.Hash) string { return hex.EncodeToString(h.Sum(nil)[:12]) }

func (job *Solve) runShard(ctx context.Context, env Env, opts toggle.Options, emit func(any) error) error {
	shard, err := parseShard(job.Shard)
	if err != nil {
		return err
	}
	puzzle, err := loadCyclic(env, job.Source, job.Rules, "shards")
	if err != nil {
		return err
	}
	found, err := puzzle.Plan.SolveShard(ctx, puzzle.Board, shard.Index, shard.Count, opts)
	if err != nil {
		return err
	}
	level, err := json.Marshal(&Level{puzzle})
	if err != nil {
		return err
	}
	part := &Part{Status: partStatus, Shard: shard.Index, Shards: shard.Count, Stopped: found.Stopped}
	part.Solve = &solvePart{level, string(puzzle.Symbols), found}
	part.Digest = part.digest(env.version())
	if part.Stopped == grid.StopTime {
		env.Noticef("shard %v was cut short, so it counts for no proof; %v lets it end", shard, option.TimeLimit.Set(0))
	}
	return emit(part)
}

// runShard searches the anchors in one of so many bands of rows.
func (job *Place) runShard(ctx context.Context, env Env, opts place.Options, emit func(any) error) error {
	shard, err := parseShard(job.Shard)
	if err != nil {
		return err
	}
	inputs := job.digest()
	open := env.OpenFile
	env.Open = func(name string) (io.ReadCloser, error) {
		file, err := open(name)
		if err == nil {
			fingerprint(inputs, spool.InPlace(file))
		}
		return file, err
	}
	costs, err := job.open(env, &opts)
	if err != nil {
		return err
	}
	defer costs.Close()
	if costs.input.file == Stdin {
		fingerprint(inputs, costs.input.whole)
	}
	question := placeQuestion{
		shortSum(inputs), cmp.Or(opts.Score, place.ScoreSum), opts.Maximize, opts.Top, opts.Georef,
	}
	if opts.Rows == 0 {
		opts.Rows, err = costs.countRows()
	}
	if err != nil {
		return err
	}
	opts.Anchors = shard.rows(opts.Rows)
	result, err := place.Find(ctx, costs, opts)
	if err != nil {
		return err
	}
	part := &Part{Status: partStatus, Shard: shard.Index, Shards: shard.Count, Place: &placePart{question, result}}
	part.Digest = part.digest(env.version())
	return emit(part)
}

// rows returns the shard's band. The first and the last reach past the grid, as a padded picture's anchors do.
func (s Shard) rows(total int) *place.RowRange {
	rows := &place.RowRange{From: total * s.Index / s.Count, To: total * (s.Index + 1) / s.Count}
	if s.Index == 0 {
		rows.From = math.MinInt
	}
	if s.Index == s.Count-1 {
		rows.To = math.MaxInt
	}
	return rows
}

// digest starts a hash with what the job asks, but for its shard and for where its grid's file is kept.
func (job *Place) digest() hash.Hash {
	asked := *job
	asked.Shard, asked.TimeLimit, asked.File = "", nil, filepath.Base(job.File)
	h := sha256.New()
	_ = json.NewEncoder(h).Encode(asked) // strings and numbers always marshal
	return h
}

// fingerprint hashes a small file whole, and samples of a large one, of which a shard reads only a little.
// A pipe, for which file is nil, can't be looked at.
func fingerprint(h hash.Hash, file *io.SectionReader) {
	const samples, sampleBytes = 256, 4 << 10
	if file == nil {
		return
	}
	fmt.Fprintln(h, file.Size())
	step := max(file.Size()/samples, sampleBytes)
	for at := int64(0); at < file.Size(); at += step {
		_, _ = io.Copy(h, io.NewSectionReader(file, at, sampleBytes)) // a fault shows when the file is read
	}
}
