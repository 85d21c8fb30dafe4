package toggle

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestStencilsNumberTheSameMovesAsTouches(t *testing.T) {
	specs := []string{"plus", "O", "T", "knight", "12/30", "..#", "232/121", "disc:5"}
	edges := []Edge{EdgeClip, EdgeInside, EdgeWrap, EdgeCylinder}
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 2))
		rows, cols := 1+random.IntN(12), 1+random.IntN(12)
		withNone := func() *grid.Board {
			board := &grid.Board{Rows: rows, Cols: cols, Cells: make([]uint8, rows*cols)}
			for range random.IntN(1 + rows*cols/5) {
				board.Cells[random.IntN(rows*cols)] = grid.None
			}
			return board
		}
		stamp, err := grid.ParseStamp(specs[random.IntN(len(specs))])
		if err != nil {
			t.Fatal(err)
		}
		rules := Rules{
			Stamps: []grid.Stamp{stamp}, Turn: grid.TurnAll, Edge: edges[random.IntN(len(edges))],
			Colors: 2 + random.IntN(3), Target: withNone(),
		}
		plan, err := Compile(rules, withNone())
		if err != nil {
			t.Fatal(err)
		}
		got, err := plan.number(t.Context(), Options{})
		if err != nil {
			t.Fatal(err)
		}
		plan.moves.encoding.stencils = nil
		if want, _ := plan.number(t.Context(), Options{}); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: the moves are %v, want %v", seed, got.system, want.system)
		}
	}
}
