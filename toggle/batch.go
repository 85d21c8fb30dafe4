package toggle

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/parallel"
)

// puzzle finds the Puzzle that a Problem embeds.
func (p Puzzle) puzzle() Puzzle { return p }

func (p Puzzle) cellCount() int {
	if p.Board == nil {
		return 0
	}
	return len(p.Board.Cells)
}

func (c *Counters) cellCount() int { return len(c.Start) }

// A Problem is what SolveBatch takes: a Puzzle, Counters, or a type of the caller's that embeds one.
type Problem interface {
	Solve(context.Context, Options) (*Result, error)
	cellCount() int
}

// How far the reading of a batch may run ahead of its output.
const (
	problemsAhead = 512
	cellsAhead    = 1 << 22
)

// A batchTask is one problem on its way from the reader, through a solver, to the output.
type batchTask[P Problem] struct {
	problem P
	result  *Result
	err     error
	solved  sync.WaitGroup
}

func (t *batchTask[P]) weight() int64 { return min(int64(t.problem.cellCount()), cellsAhead) }

func (t *batchTask[P]) solve(ctx context.Context, opts Options) {
	defer t.solved.Done()
	t.err = ctx.Err()
	if t.err == nil {
		t.result, t.err = t.problem.Solve(ctx, opts)
	}
}

// SolveBatch solves any number of problems on all threads, and passes emit each result in the order of
// the problems. It holds only a few problems at a time, though Options.Distinct remembers every board.
// The time and memory limits hold for each problem, and Options.Progress isn't called.
// An error ends the batch, after the results of all problems before it.
func SolveBatch[P Problem](
	ctx context.Context, problems iter.Seq2[P, error], opts Options, emit func(P, *Result) error,
) error {
	ctx, cancel := deadline.Cancelable(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	inOrder := make(chan *batchTask[P], problemsAhead)
	unsolved := make(chan *batchTask[P], problemsAhead)
	room := semaphore.NewWeighted(cellsAhead)
	var readErr error
	running.Go(func() {
		defer close(inOrder)
		defer close(unsolved)
		readErr = queueTasks(ctx, problems, room, inOrder, unsolved)
	})
	opts.Progress = nil
	for range parallel.Threads(opts.Threads) {
		running.Go(func() {
			for task := range unsolved {
				task.solve(ctx, opts)
			}
		})
	}

	var err error
	seen, index := newBoardSet(opts), 0
	for task := range inOrder {
		task.solved.Wait()
		err = cmp.Or(err, task.err)
		if err == nil && opts.Distinct {
			task.result.SameAs, err = sameAs(ctx, seen, task.problem, index)
		}
		index++
		if err == nil {
			err = emit(task.problem, task.result)
		}
		room.Release(task.weight())
		if err != nil {
			cancel() // and go on taking tasks, so that the reader isn't left blocked
		}
	}
	return cmp.Or(err, readErr, ctx.Err())
}

// sameAs returns the index of the earlier board that a problem's repeats, or nil.
func sameAs(ctx context.Context, seen *boardSet, problem Problem, index int) (*int, error) {
	var puzzle Puzzle
	if board, ok := problem.(interface{ puzzle() Puzzle }); ok {
		puzzle = board.puzzle()
	}
	if puzzle.Plan == nil {
		return nil, option.Distinct.Errorf("%v compares boards whose cells cycle through colours, and not counters",
			option.Distinct)
	}
	first, err := seen.add(ctx, puzzle.Board, index, puzzle.Plan)
	if err != nil || first == index {
		return nil, err
	}
	return &first, nil
}

// queueTasks sends a task for each problem to both queues, as there is room.
func queueTasks[P Problem](
	ctx context.Context, problems iter.Seq2[P, error], room *semaphore.Weighted, inOrder, unsolved chan<- *batchTask[P],
) error {
	if problems == nil {
		return nil
	}
	for problem, err := range problems {
		if err != nil {
			return err
		}
		task := &batchTask[P]{problem: problem}
		task.solved.Add(1)
		if err := room.Acquire(ctx, task.weight()); err != nil {
			return err
		}
		inOrder <- task
		unsolved <- task
	}
	return nil
}
