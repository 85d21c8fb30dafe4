package judge

import (
	"cmp"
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
	pairs, err := countPairs(ctx, &letterReader{in: in, side: side, off: 'W', on: 'R'}, count, threads)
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
	var classes []int32
	for done := 0; done < count; {
		boards, err := letters.read(count - done)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		if boards.Len() == 0 {
			return 0, faultHere(letters.in, "the input ends after %d of the %d grids that its first line promises", done, count)
		}
		// Only now is it known that grids of this size really follow.
		if classifier == nil {
			if classifier, err = newClassifier(ctx, letters.side, threads); err != nil {
				return 0, err
			}
		}
		if classes, err = classifier.AddPacked(classes[:0], boards); err != nil {
			return 0, err
		}
		done, pairs = done+boards.Len(), classifier.Summary().Pairs
	}
	return pairs, nil
}

func newClassifier(ctx context.Context, side, threads int) (*toggle.Classifier, error) {
	plan, err := compile("canada", side)
	if err != nil {
		return nil, err
	}
	return plan.NewClassifier(ctx, toggle.Options{Threads: threads})
}
