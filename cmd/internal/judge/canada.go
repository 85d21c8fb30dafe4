package judge

import (
	"context"
	"fmt"
	"io"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

func canada(ctx context.Context, in *textio.Scanner, out io.Writer, threads int) error {
	side, err := readCount(in, "N, the side of a grid", 1)
	if err != nil {
		return err
	}
	if side > grid.MaxCells/side {
		return faultHere(in, "a %dx%d grid passes the limit of %d cells", side, side, grid.MaxCells)
	}
	count, err := readCount(in, "G, the number of grids", 0)
	if err != nil {
		return err
	}
	pairs, err := countPairs(ctx, newLetterReader(in, side, 'W', 'R'), count, threads)
	if err != nil {
		return err
	}
	if in.Token() != nil || in.Err() != nil {
		return faultHere(in, "more follows the %d grids that the first line promises", count)
	}
	_, err = fmt.Fprintln(out, pairs)
	return err
}

func countPairs(ctx context.Context, letters *letterReader, count, threads int) (pairs uint64, err error) {
	var classifier *toggle.Classifier
	done, err := letters.eachBatch(ctx, count, threads, func(boards *grid.Packed) (err error) {
		// Only now is it known that grids of this size really follow.
		if classifier == nil {
			classifier, err = newClassifier(ctx, letters.side, max(1, threads-1))
			if err != nil {
				return err
			}
		}
		return classifier.CountPacked(boards)
	})
	if err == nil && done < count {
		err = faultHere(letters.in, "the input ends after %d of the %d grids that its first line promises", done, count)
	}
	if err != nil || classifier == nil {
		return 0, err
	}
	return classifier.Summary().Pairs, nil
}

func newClassifier(ctx context.Context, side, threads int) (*toggle.Classifier, error) {
	plan, err := compile("canada", side)
	if err != nil {
		return nil, err
	}
	return plan.NewClassifier(ctx, toggle.Options{Threads: threads})
}
