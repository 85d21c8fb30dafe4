package judge

import (
	"context"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

const flipSide = 4

func flip(ctx context.Context, in *textio.Scanner, out io.Writer, threads int) error {
	if in.Token() == nil {
		return faultHere(in, "the input is empty; a board is 4 rows of 4 b or w")
	}
	plan, err := compile("flip", flipSide)
	if err != nil {
		return err
	}
	var fewest []int32
	var text []byte
	letters := newLetterReader(in, flipSide, 'w', 'b')
	_, err = letters.eachBatch(ctx, math.MaxInt, threads, func(boards *grid.Packed) (err error) {
		fewest, err = plan.FewestPresses(ctx, fewest[:0], boards, toggle.Options{})
		if err != nil {
			return err
		}
		text = render.FewestLines(text, fewest)
		_, err = out.Write(text)
		return err
	})
	return err
}
