package job

import (
	"cmp"
	"context"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Classes is the result of a Classify. It marshals to the command's JSON.
type Classes struct {
	toggle.Classification
	ClassOf   []int32       `json:"class_of,omitempty"`
	Canonical []*grid.Board `json:"canonical,omitempty"`
	// Classifier knows each class's size and standard form.
	Classifier *toggle.Classifier `json:"-"`
	// First is the first board, with the rules that all share.
	First *puzzle.Held `json:"-"`
}

// Boards go to the classifier in rounds of about this many cells, which it spreads over the threads.
const roundCells = 1 << 18

// About how many bytes a standard form takes besides its cells, and the class of one board with its JSON.
const (
	bytesPerBoard   = 100
	bytesPerClassOf = 24
)

// A sorter gathers boards for a classifier.
type sorter struct {
	Classes
	summary bool
	round   []*grid.Board
}

// run reads all the boards. With Summary it keeps nothing for each.
func (job *Classify) run(ctx context.Context, env Env, emit func(any) error) error {
	loader := puzzle.NewLoader(env.Gate, job.Rules, job.sources()...)
	s := &sorter{summary: job.Summary}
	for next, err := range loader.Each(puzzle.Batch{Rows: job.Rows, Packs: puzzle.PackAll}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := s.add(ctx, env, next); err != nil {
			return loader.Locate(next, err)
		}
	}
	if err := s.endRound(nil); err != nil {
		return err
	}
	s.Classification = s.Classifier.Summary()
	if job.Canonical {
		if err := s.listCanonical(env); err != nil {
			return err
		}
	}
	return emit(&s.Classes)
}

func (job *Classify) sources() (sources []puzzle.Source) {
	if len(job.Files) == 0 {
		return []puzzle.Source{{Board: job.Board}}
	}
	for _, file := range job.Files {
		sources = append(sources, puzzle.Source{File: file, Board: job.Board})
	}
	return sources
}

func (s *sorter) add(ctx context.Context, env Env, next puzzle.Puzzle) error {
	level, err := next.Held("classes")
	if err != nil {
		return err
	}
	if s.First == nil {
		s.First = level
		s.Classifier, err = level.Plan.NewClassifier(ctx, env.Limits())
	} else if level.Plan != s.First.Plan {
		err = s.First.Plan.CheckComparable(level.Plan)
	}
	if err != nil {
		return err
	}
	s.round = append(s.round, level.Board)
	if level.Alike == nil && (len(s.round)*len(level.Board.Cells) < roundCells || len(s.round) < env.Threads) {
		return nil
	}
	if err := memory.Check("the class of each board", bytesPerClassOf*float64(len(s.ClassOf)), env.Memory); err != nil {
		return option.Errorf("%w; %v leaves that out", err, option.Summary)
	}
	return s.endRound(level.Alike)
}

// endRound adds the boards of the round, and then any that are packed.
func (s *sorter) endRound(packed *grid.Packed) (err error) {
	s.ClassOf, err = s.Classifier.Add(s.ClassOf, s.round...)
	switch {
	case err != nil || packed == nil:
	case s.summary:
		err = s.Classifier.CountPacked(packed)
	default:
		s.ClassOf, err = s.Classifier.AddPacked(s.ClassOf, packed)
	}
	s.round = s.round[:0]
	if s.summary {
		s.ClassOf = s.ClassOf[:0]
	}
	return err
}

func (s *sorter) listCanonical(env Env) error {
	each := bytesPerBoard + intake.BytesPerCell*float64(len(s.First.Board.Cells))
	if err := memory.Check("the standard forms", each*float64(s.Classification.Classes), env.Memory); err != nil {
		return err
	}
	for class := range s.Classification.Classes {
		s.Canonical = append(s.Canonical, s.Classifier.Canonical(class))
	}
	return nil
}
