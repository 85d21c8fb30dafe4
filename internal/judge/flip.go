package judge

import (
	"context"
	"io"
	"math"
	"strconv"

	"github.com/gridstamp/gridstamp/internal/textio"
)

const flipSide = 4

func flip(ctx context.Context, in *textio.Scanner, out io.Writer, _ int) error {
	if in.Token() == nil {
		return faultHere(in, "the input is empty; a board is 4 rows of 4 b or w")
	}
	plan, err := compile("flip", flipSide)
	if err != nil {
		return err
	}
	letters := letterReader{in: in, side: flipSide, off: 'w', on: 'b'}
	var fewest []int32
	var text []byte
	for ctx.Err() == nil {
		boards, err := letters.read(math.MaxInt)
		if err != nil || boards.Len() == 0 {
			return err
		}
		if fewest, err = plan.FewestPresses(ctx, fewest[:0], boards); err != nil {
			return err
		}
		text = text[:0]
		for _, presses := range fewest {
			if presses < 0 {
				text = append(text, "Impossible\n"...)
			} else {
				text = append(strconv.AppendInt(text, int64(presses), 10), '\n')
			}
		}
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	return ctx.Err()
}
