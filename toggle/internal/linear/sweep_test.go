package linear

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/linear/lineartest"
)

// eachSystem runs a check on many random systems: tiny ones, ones whose front is near
// the edge of a word or a block, crowded ones, and ones with chained groups.
func eachSystem(t *testing.T, count int, check func(*testing.T, *rand.Rand, *System, *Sweep)) {
	for seed := range count {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		colors := pick(rng, testColors...)
		var sys *System
		switch seed % 20 {
		case 0:
			n := pick(rng, 31, 32, 33, 63, 64, 65)
			if colors == 2 {
				n = pick(rng, n, 255, 256, 257)
			}
			sys = randomSystem(rng, colors, n+rng.IntN(3), n+rng.IntN(3), n, n, 0)
		case 1, 2:
			sys = randomSystem(rng, colors, 30, 60+rng.IntN(90), 4, 2+rng.IntN(6), 0)
		case 3, 4, 5, 6:
			sys = randomSystem(rng, colors, rng.IntN(12), rng.IntN(14), 4, 20, 1+rng.IntN(4))
		default:
			sys = randomSystem(rng, colors, rng.IntN(12), rng.IntN(14), 5, 8, 0)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, rng, sys, mustSweep(t, sys, seed%2 == 0)) })
	}
}

func checkSolve(t *testing.T, sys *System, s *Sweep, change []uint8) (solvable bool) {
	t.Helper()
	presses, certificate := s.Solve(change)
	if (presses == nil) == (certificate == nil) {
		t.Fatalf("presses %v and certificate %v", presses, certificate)
	}
	if presses != nil {
		if len(presses) != sys.Moves() || !slices.Equal(sys.Change(presses), change) {
			t.Fatal("the presses don't make the change")
		}
		return true
	}
	if dot(sys.Colors, certificate, change) == 0 {
		t.Fatal("the certificate weighs the change as 0")
	}
	flat := sys.Flat()
	for move := range int32(sys.Moves()) {
		sum, effect := 0, flat.Effect(move)
		for i, cell := range effect.Index {
			sum += int(certificate[cell]) * int(effect.Value[i])
		}
		if sum%sys.Colors != 0 {
			t.Fatalf("move %d changes the certificate's sum", move)
		}
	}
	return false
}

func scramble(rng *rand.Rand, sys *System) []uint8 {
	return sys.Change(randomVector(rng, sys.Moves(), sys.Colors))
}

func TestEveryAnswerProvesItself(t *testing.T) {
	eachSystem(t, 2000, func(t *testing.T, rng *rand.Rand, sys *System, s *Sweep) {
		checkSolve(t, sys, s, randomVector(rng, sys.Cells, sys.Colors))
		change := scramble(rng, sys)
		checkSolve(t, sys, s, change)
		if sys.Cells > 0 {
			change[rng.IntN(sys.Cells)] = randomAmount(rng, sys.Colors)
			checkSolve(t, sys, s, change)
		}
	})
}

func TestClassCellsMatchDenseElimination(t *testing.T) {
	eachSystem(t, 1000, func(t *testing.T, _ *rand.Rand, sys *System, s *Sweep) {
		want := denseRadixes(sys.Colors, sys.Cells, columns(sys))
		cells, radix := s.ClassCells()
		if product(radix).Cmp(product(want)) != 0 {
			t.Fatalf("%v classes, want %v", product(radix), product(want))
		}
		if s.place != nil {
			return
		}
		got := slices.Repeat([]int{1}, sys.Cells)
		for i, cell := range cells {
			got[cell] = radix[i]
		}
		if !slices.Equal(got, want) || !slices.IsSorted(cells) {
			t.Fatalf("radixes %v, want %v", got, want)
		}
	})
}

func TestReduceNamesTheClass(t *testing.T) {
	eachSystem(t, 1000, func(t *testing.T, rng *rand.Rand, sys *System, s *Sweep) {
		change := randomVector(rng, sys.Cells, sys.Colors)
		standard, class := s.Reduce(change), s.Class(change)
		if !checkSolve(t, sys, s, combine(sys.Colors, 1, change, -1, standard)) {
			t.Fatal("the standard member is in another class")
		}
		if solvable := checkSolve(t, sys, s, change); isZero(standard) != solvable || isZero(class) != solvable {
			t.Fatalf("solvable is %v, but the class is %v and its member %v", solvable, class, standard)
		}
		relative := combine(sys.Colors, 1, change, 1, scramble(rng, sys))
		if !slices.Equal(s.Reduce(relative), standard) || !slices.Equal(s.Class(relative), class) {
			t.Fatal("presses changed the class")
		}
		cells, _ := s.ClassCells()
		for cell, value := range standard {
			if i, ok := slices.BinarySearch(cells, int32(cell)); s.place == nil &&
				(ok && value != class[i] || !ok && value != 0) {
				t.Fatalf("cell %d of the standard member is %d", cell, value)
			}
		}
	})
}

func TestQuietPatternsCountEachOnce(t *testing.T) {
	eachSystem(t, 600, func(t *testing.T, _ *rand.Rand, sys *System, s *Sweep) {
		var patterns [][]uint8
		var radixes []int
		for i := range s.QuietCount() {
			patterns, radixes = append(patterns, s.QuietPattern(i)), append(radixes, s.QuietRadix(i))
			if !isZero(sys.Change(patterns[i])) {
				t.Fatalf("pattern %d is not quiet", i)
			}
		}
		want := product(slices.Repeat([]int{sys.Colors}, sys.Moves()))
		want.Div(want, spanSize(sys.Colors, sys.Cells, columns(sys)))
		if span := spanSize(sys.Colors, sys.Moves(), patterns); product(radixes).Cmp(want) != 0 || span.Cmp(want) != 0 {
			t.Fatalf("radixes make %v patterns and sums %v, want %v", product(radixes), span, want)
		}
		if want.BitLen() <= 12 {
			if got := countSums(sys, patterns, radixes); got != int(want.Int64()) {
				t.Fatalf("%d different sums, want %v", got, want)
			}
		}
	})
}

func countSums(sys *System, patterns [][]uint8, radixes []int) int {
	sums := map[string]bool{string(make([]uint8, sys.Moves())): true}
	for i, pattern := range patterns {
		more := map[string]bool{}
		for sum := range sums {
			for times := range radixes[i] {
				more[string(combine(sys.Colors, 1, []uint8(sum), times, pattern))] = true
			}
		}
		sums = more
	}
	return len(sums)
}

func TestLanesMatchPatterns(t *testing.T) {
	eachSystem(t, 2000, func(t *testing.T, _ *rand.Rand, sys *System, s *Sweep) {
		for first := 0; sys.Colors == 2 && first < s.QuietCount(); first += 61 {
			want := make([]uint64, sys.Moves())
			for lane := range min(64, s.QuietCount()-first) {
				for move, times := range s.QuietPattern(first + lane) {
					want[move] |= uint64(times) << lane
				}
			}
			if !slices.Equal(s.QuietLanes(first), want) {
				t.Fatalf("the lanes from %d differ", first)
			}
		}
	})
}

func checkRepairs(t *testing.T, rng *rand.Rand, sys *System, s *Sweep) {
	if sys.Cells == 0 || sys.Cells*sys.Colors > 1000 {
		return
	}
	change := scramble(rng, sys)
	for range 1 + rng.IntN(2) {
		change[rng.IntN(sys.Cells)] = randomAmount(rng, sys.Colors)
	}
	var every, want []Repair
	for cell := range change {
		for amount := range uint8(sys.Colors) {
			r := Repair{cell, amount}
			every = append(every, r)
			if s.mends(r, change) {
				want = append(want, r)
			}
		}
	}
	if got := s.confirmed(t.Context(), every, change); !slices.Equal(got, want) {
		t.Fatalf("confirmed %v, want %v", got, want)
	}
	if isZero(s.Reduce(change)) {
		want = nil
	}
	if got := s.Repairs(t.Context(), change); !slices.Equal(got, want) {
		t.Fatalf("repairs %v, want %v", got, want)
	}
}

func TestRepairsMatchTryingEachCell(t *testing.T) {
	eachSystem(t, 600, checkRepairs)
	rng := rand.New(rand.NewPCG(3, 4))
	for range 50 { // so many digits that certificates are drawn at random
		sys := randomSystem(rng, pick(rng, 2, 3, 4, 6), 160, 80, 2, 4, 0)
		checkRepairs(t, rng, sys, mustSweep(t, sys, false))
	}
}

func TestKnownNullities(t *testing.T) {
	for _, c := range []struct {
		sys  *System
		want int
	}{
		{systemOf(lineartest.Board{Rows: 5, Cols: 5, Colors: 2, Stamps: lineartest.Plus}), 2},
		{systemOf(lineartest.Board{Rows: 5, Cols: 5, Colors: 3, Stamps: lineartest.Plus}), 3},
		{systemOf(lineartest.Board{Rows: 79, Cols: 79, Colors: 2, Stamps: lineartest.Plus}), 64},
		{systemOf(lineartest.Board{Rows: 5, Cols: 5, Colors: 2, Stamps: lineartest.Plus, Wrap: true}), 8},
		{rowcol(50, 2), 0},
		{rowcol(51, 2), 100},
	} {
		s, err := New(t.Context(), c.sys, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := s.QuietCount(); got != c.want {
			t.Errorf("%d cells and %d colours: nullity %d, want %d", c.sys.Cells, c.sys.Colors, got, c.want)
		}
	}
}

func TestBoardsKeepANarrowFront(t *testing.T) {
	const side = 70
	rng := rand.New(rand.NewPCG(5, 6))
	for _, colors := range []int{2, 3, 4, 6} {
		for name, sys := range map[string]*System{
			"holes": systemOf(lineartest.Board{
				Rows: side, Cols: side, Colors: colors, Stamps: lineartest.Plus, Holes: 0.1,
			}),
			"torus": systemOf(lineartest.Board{
				Rows: side, Cols: side, Colors: colors, Stamps: lineartest.Knight, Holes: 0.01, Wrap: true,
			}),
			"turned": systemOf(lineartest.Board{Rows: side, Cols: side, Colors: colors, Stamps: lineartest.TurnedT}),
			"rowcol": rowcol(side-1, colors),
		} {
			s := mustSweep(t, sys, true)
			if columns := s.factors[0].columns; columns > 12*side {
				t.Errorf("%s, %d colours: %d unknowns at once", name, colors, columns)
			}
			checkSolve(t, sys, s, scramble(rng, sys))
			checkSolve(t, sys, s, randomVector(rng, sys.Cells, colors))
		}
	}
}

func TestEarlyRefusalIsNeverWrong(t *testing.T) {
	eachSystem(t, 1000, func(t *testing.T, _ *rand.Rand, _ *System, s *Sweep) {
		e := s.factors[0].echelon
		b := builder{echelon: &echelon{sys: e.sys, ring: e.ring, chased: make([]int32, e.sys.Cells)}}
		if least, most := b.leastFront(b.listMovesByFirstCell()), e.sys.Cells*e.ring.Size(e.columns); least > most {
			t.Fatalf("the front was to take %d bytes, and took %d at most", least, most)
		}
	})
}

func TestAnyLimitGivesAnAnswerOrARefusal(t *testing.T) {
	eachSystem(t, 100, func(t *testing.T, rng *rand.Rand, sys *System, _ *Sweep) {
		for limit := int64(1); ; {
			s, err := newSweep(t.Context(), sys, &budget{limit: limit}, true)
			if err == nil {
				checkSolve(t, sys, s, scramble(rng, sys))
				return
			}
			refusal, ok := errors.AsType[*MemoryError](err)
			if !ok || refusal.Needed <= limit || !strings.Contains(err.Error(), "memory limit") {
				t.Fatalf("with a limit of %d bytes: %v", limit, err)
			}
			limit = refusal.Needed + limit/8
		}
	})
}

func TestRefusals(t *testing.T) {
	tangle := randomSystem(rand.New(rand.NewPCG(7, 8)), 3, 2000, 2000, 10, 2000, 0)
	if _, err := New(t.Context(), tangle, 200<<10); !errors.As(err, new(*MemoryError)) {
		t.Errorf("with too little memory: %v", err)
	}
	if _, err := New(t.Context(), tangle, 20<<20); err != nil {
		t.Errorf("with enough memory: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, tangle, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func BenchmarkSweep(b *testing.B) {
	square := func(side, colors int, stamps [][]lineartest.Offset, holes float64, wrap bool) func() *System {
		return func() *System {
			return systemOf(lineartest.Board{
				Rows: side, Cols: side, Colors: colors, Stamps: stamps, Holes: holes, Wrap: wrap,
			})
		}
	}
	for _, c := range []struct {
		name   string
		system func() *System
	}{
		{"plus-5", square(5, 2, lineartest.Plus, 0, false)},
		{"plus-64", square(64, 2, lineartest.Plus, 0, false)},
		{"holes-150", square(150, 2, lineartest.Plus, 0.1, false)},
		{"holes-1000", square(1000, 2, lineartest.Plus, 0.1, false)},
		{"knight-1000", square(1000, 2, lineartest.Knight, 0, false)},
		{"torus-1000", square(1000, 2, lineartest.Plus, 0, true)},
		{"colors3-500", square(500, 3, lineartest.Plus, 0, false)},
		{"colors4-torus-holes-200", square(200, 4, lineartest.Knight, 0.1, true)},
		{"turned-300", square(300, 2, lineartest.TurnedT, 0, false)},
		{"rowcol-1000", func() *System { return rowcol(1000, 4) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			sys := c.system()
			b.Run("new", func(b *testing.B) {
				for b.Loop() {
					mustSweep(b, sys, true)
				}
			})
			b.Run("solve", func(b *testing.B) {
				presses := make([]uint8, sys.Moves())
				copy(presses, randomVector(rand.New(rand.NewPCG(1, 1)), min(sys.Moves(), 10000), sys.Colors))
				s, change := mustSweep(b, sys, true), sys.Change(presses)
				for b.Loop() {
					s.Solve(change)
				}
			})
		})
	}
}
