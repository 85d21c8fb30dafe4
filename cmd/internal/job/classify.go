package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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
	First *Puzzle `json:"-"`
}

// Boards go to the classifier in rounds of about this many cells, which it spreads over the threads.
const roundCells = 1 << 18

// A sorter gathers boards for a classifier.
type sorter struct {
	Classes
	summary bool
	round   []*grid.Board
}

func (job *Classify) run(ctx context.Context, env Env, emit func(any) error) error {
	classes, err := job.classify(ctx, env)
	if err != nil {
		return err
	}
	return emit(classes)
}

// classify reads all the boards. With Summary it keeps nothing for each.
func (job *Classify) classify(ctx context.Context, env Env) (*Classes, error) {
	s := &sorter{summary: job.Summary}
	for puzzle, err := range loadEach(env,
		batch{job.sources(), job.Rules, job.Rows, func(*Puzzle) bool { return true }}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if err := s.add(ctx, env, puzzle); err != nil {
			return nil, job.locate(puzzle, err)
		}
	}
	if err := s.endRound(nil); err != nil {
		return nil, err
	}
	s.Classification = s.Classifier.Summary()
	if job.Canonical {
		return &s.Classes, s.listCanonical(env)
	}
	return &s.Classes, nil
}

func (job *Classify) sources() (sources []Source) {
	if len(job.Files) == 0 {
		return []Source{{Board: job.Board}}
	}
	for _, file := range job.Files {
		sources = append(sources, Source{File: file, Board: job.Board})
	}
	return sources
}

// locate puts a board's file and line before an error about it.
func (job *Classify) locate(puzzle *Puzzle, err error) error {
	source := job.sources()[0]
	source.File = cmp.Or(puzzle.File, source.File)
	return source.blame(atLine(puzzle.Line, err))
}

func (s *sorter) add(ctx context.Context, env Env, puzzle *Puzzle) (err error) {
	if s.First == nil {
		s.First = puzzle
		s.Classifier, err = puzzle.Plan.NewClassifier(ctx, env.Limits())
	} else if puzzle.Plan != s.First.Plan {
		err = checkComparable(s.First, puzzle)
	}
	if err != nil {
		return err
	}
	s.round = append(s.round, puzzle.Board)
	if puzzle.alike == nil && (len(s.round)*len(puzzle.Board.Cells) < roundCells || len(s.round) < env.Threads) {
		return nil
	}
	if err := memory.Check("the class of each board", bytesPerClassOf*float64(len(s.ClassOf)), env.Memory); err != nil {
		return option.Errorf("%w; %v leaves that out", err, option.Summary)
	}
	return s.endRound(puzzle.alike)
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
	each := bytesPerBoard + bytesPerCell*float64(len(s.First.Board.Cells))
	if err := memory.Check("the standard forms", each*float64(s.Classification.Classes), env.Memory); err != nil {
		return err
	}
	for class := range s.Classification.Classes {
		s.Canonical = append(s.Canonical, s.Classifier.Canonical(class))
	}
	return nil
}

func checkComparable(first, other *Puzzle) error {
	const oneOutline = "only boards of one outline can be compared"
	switch a, b := first.Board, other.Board; {
	case a.Rows != b.Rows || a.Cols != b.Cols:
		return fmt.Errorf("this board is %dx%d and the first is %dx%d; %s", b.Rows, b.Cols, a.Rows, a.Cols, oneOutline)
	case !a.SameOutline(b):
		return errors.New("this board has other holes than the first; " + oneOutline)
	case !slices.Equal(first.Rules.Indents, other.Rules.Indents):
		return errors.New("this board's rows are shifted otherwise than the first's; " + oneOutline)
	case !sameRules(*first.Rules, *other.Rules):
		return errors.New("this board has other rules than the first; only boards under the same rules can be compared")
	}
	return nil
}
