package toggle

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func TestSwitchboardAnalysisEqualsTheSweeps(t *testing.T) {
	lines := slices.Concat(stampNamed("col"), stampNamed("row"))
	for _, colors := range []int{2, 3, 4, 6, 30} {
		for size := range 16 {
			rows, cols := 1+size/4, 1+size%4
			rules := Rules{Stamps: lines, Colors: colors, Goal: GoalUniform}
			plan, err := Compile(rules, &grid.Board{Rows: rows, Cols: cols, Cells: make([]uint8, rows*cols)})
			if err != nil || plan.isWholeSwitchboard() != (min(rows, cols) > 1) {
				t.Fatalf("%dx%d takes the wrong way: %v", rows, cols, err)
			}
			got, _ := plan.Analyze(t.Context(), Questions{}, Options{})
			want, _ := plan.Analyze(t.Context(), Questions{QuietPatterns: 1}, Options{})
			want.QuietPatterns = nil
			if fmt.Sprintf("%+v", *got) != fmt.Sprintf("%+v", *want) {
				t.Errorf("got %+v, want %+v", *got, *want)
			}
		}
	}
}
