package toggle

import (
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestMoveNamesReadBack(t *testing.T) {
	outline, _ := grid.NewBoard(1, 3, 0)
	for name, rules := range map[string]Rules{
		"stamp":  {Colors: 4, BothWays: true},
		"stamps": {Colors: 4, BothWays: true, Stamps: stampNamed("T"), Turn: grid.TurnRotate},
		"piece":  {Pieces: stampNamed("##")},
		"pieces": {Pieces: slices.Concat(stampNamed("#/#"), stampNamed("#")), Turn: grid.TurnAll},
		"buttons": {Colors: 4, BothWays: true,
			Buttons: []grid.Button{{Name: "box2", Cells: []int{0}}, {Cells: []int{1}}}},
		"nodes": {Colors: 4, BothWays: true, Graph: &grid.Graph{Nodes: []string{"2", "a b", "0"}}},
	} {
		plan, err := Compile(rules, outline)
		if err != nil {
			t.Fatal(name, err)
		}
		for move := range plan.Moves() {
			for _, move.Times = range []int{1, 2, -1} {
				got, err := plan.ParseMoves(plan.MoveName(move))
				want := move
				want.Name = ""
				if err != nil || !slices.Equal(got, []Move{want}) {
					t.Errorf("%s: %+v reads back as %+v, %v", name, move, got, err)
				}
			}
		}
	}
}
