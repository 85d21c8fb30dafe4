package toggle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestPackedKeysAgreeWithTheSweep(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	blocks := Rules{Stamps: stampNamed("O"), Edge: EdgeInside}
	for _, test := range []struct {
		rules      Rules
		rows, cols int
		holes      int
	}{{blocks, 1, 1, 0}, {blocks, 8, 8, 0}, {blocks, 32, 33, 0}, {blocks, 9, 70, 30},
		{Rules{}, 3, 3, 0}, {Rules{}, 19, 19, 5}, {Rules{Stamps: stampNamed("rowcol")}, 41, 41, 0}} {
		outline := &grid.Board{Rows: test.rows, Cols: test.cols, Cells: make([]uint8, test.rows*test.cols)}
		for range test.holes {
			outline.Cells[rng.IntN(len(outline.Cells))] = grid.None
		}
		plan, err := Compile(test.rules, outline)
		if err != nil {
			t.Fatal(err)
		}
		c, err := plan.NewClassifier(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		const count = 2*lanes + 3
		var packed []uint64
		want := make([]uint64, count*c.classes.width)
		for n := range count {
			board := outline.Clone()
			for i := range board.Cells {
				board.Cells[i] |= uint8(rng.IntN(2))
			}
			packed = appendPacked(packed, board)
			c.sweepKey(want[n*c.classes.width:], board)
		}
		for _, method := range []string{"lanes", "maps"} {
			got := make([]uint64, len(want))
			if method == "maps" {
				c.tabulateKeys()
			}
			c.packedKeys(got, packed)
			if !slices.Equal(got, want) {
				t.Errorf("%dx%d: the keys by %s differ", test.rows, test.cols, method)
			}
		}
	}
}
