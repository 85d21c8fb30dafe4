package minimum

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

var record = flag.Bool("record", false, "also prove the fully lit boards that take seconds each")

// shuffled returns the puzzle with its moves, its quarters and the cells of each row in
// another order. The sweep then finds other quiet patterns and another first solution.
func (p puzzle) shuffled(rng *rand.Rand, cols int) puzzle {
	var cellAt []int32
	for start := 0; start < p.sys.Cells; start += cols {
		for _, col := range rng.Perm(cols) {
			cellAt = append(cellAt, int32(start+col))
		}
	}
	q := puzzle{sys: &linear.System{Colors: p.sys.Colors, Cells: p.sys.Cells, Start: []int32{0}}}
	quarters := rng.Perm(4)
	for _, move := range rng.Perm(p.sys.Moves()) {
		for i := p.sys.Start[move]; i < p.sys.Start[move+1]; i++ {
			q.sys.Cell, q.sys.Amount = append(q.sys.Cell, cellAt[p.sys.Cell[i]]), append(q.sys.Amount, p.sys.Amount[i])
		}
		q.sys.Start, q.parts = append(q.sys.Start,
			int32(len(q.sys.Cell))), append(q.parts, uint8(quarters[p.parts[move]]))
	}
	return q
}

// recordMinima is the table in docs/minimum.md, from 79x79 on.
var recordMinima = []int64{
	2629, 3264, 3349, 3588, 3363, 3360, 3561, 3756, 4037, 3648, 3669,
	3876, 4433, 4042, 4653, 4438, 4095, 4784, 4945, 4488, 4653, 5320,
	4927, 5132, 5697, 5434, 5669, 5516, 5663, 6216, 5831, 6004, 6549,
	6264, 6555, 6320, 6937, 6880, 7461, 6758, 6409, 7176, 7745, 7604,
}

// TestRecordBoards proves each minimum again on a shuffled problem, from a random solution.
func TestRecordBoards(t *testing.T) {
	for i, want := range recordMinima {
		side := 79 + i
		t.Run(fmt.Sprint(side), func(t *testing.T) {
			rng := seeded(side)
			s := puzzleOf(square(side)).shuffled(rng, side).space(t)
			if s.Sweep.QuietCount() > 40 && !*record {
				t.Skip("needs -record")
			}
			goals, colors := fullyLit(s), slices.Repeat([]int{2}, s.System.Moves())
			for pattern := range s.Sweep.QuietCount() {
				mixed.Add(goals[0].Presses, mixed.Multiple(s.Sweep.QuietPattern(pattern), rng.IntN(2), colors), colors)
			}
			wantProved(t, s, goals, s.Search(t.Context(), goals, Options{}), want)
		})
	}
}
