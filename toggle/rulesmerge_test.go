package toggle

import (
	"testing"

	"github.com/gridstamp/gridstamp/internal/option"
)

func TestPresetsFlagsAndLevelsMerge(t *testing.T) {
	torches, err := FindGame("TORCHES")
	if err != nil {
		t.Fatal(err)
	}
	asked := torches.Rules.Override(Rules{Colors: 3})
	merged, err := asked.Merge(Rules{Goal: "all:2", Stamps: stampNamed(".#./###/.#."), BothWays: true})
	if err != nil || merged.Colors != 3 || merged.Edge != EdgeCylinder || !merged.BothWays {
		t.Errorf("got %+v, %v", merged, err)
	}
	for rule, stated := range map[option.Name]Rules{
		option.Colors: {Colors: 2}, option.Goal: {Goal: GoalOff}, option.Stamp: {Pieces: stampNamed("O")},
	} {
		if _, err := asked.Merge(stated); option.Of(err) != rule {
			t.Errorf("%+v: got %v, want a contradiction of %v", stated, err, rule)
		}
	}
	if _, err := (Rules{Edge: EdgeWrap}).Merge(Rules{Pieces: stampNamed("O")}); option.Of(err) != option.Edge {
		t.Errorf("a level of pieces on a torus: got %v, want a contradiction of the edge", err)
	}
	if pieces := asked.Override(Rules{Pieces: stampNamed("O")}); pieces.Stamps != nil || pieces.Edge != "" {
		t.Errorf("pieces left %+v", pieces)
	}
}
