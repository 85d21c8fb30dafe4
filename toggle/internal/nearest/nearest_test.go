package nearest

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/cost"
	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// randomSystem returns a system with few enough moves to try all presses. A switchboard's first moves are hubs.
func randomSystem(rng *rand.Rand, switchboard bool) (*linear.System, cost.Table) {
	size := [][2]int{{2, 9}, {2, 9}, {3, 6}, {4, 5}, {5, 4}, {6, 4}, {12, 3}}[rng.IntN(7)]
	colors, moves := size[0], 1+rng.IntN(size[1])
	system := &linear.System{Colors: colors, Cells: 1 + rng.IntN(24), Start: []int32{0}}
	effects, hubs := make([][]int32, moves+1), rng.IntN(moves)
	for cell := range int32(system.Cells) {
		touching := rng.Perm(moves)[:rng.IntN(min(moves, 4)+1)]
		if switchboard { // the last move is none
			touching = []int{rng.IntN(hubs + 1), hubs + rng.IntN(moves-hubs+1)}
			if touching[0] == hubs {
				touching = touching[1:]
			}
		}
		for _, move := range touching {
			effects[move] = append(effects[move], cell)
		}
	}
	costs := cost.Table{Curves: []cost.Curve{[]cost.Curve{cost.Forward(colors), cost.BothWays(colors)}[rng.IntN(2)]}}
	for _, cells := range effects[:moves] {
		for _, cell := range cells {
			system.Cell, system.Amount = append(system.Cell, cell), append(system.Amount, uint8(1+rng.IntN(colors-1)))
		}
		system.Start = append(system.Start, int32(len(system.Cell)))
		costs.Prices = append(costs.Prices, []int64{0, 1, 1, 3, 1e9}[rng.IntN(5)])
	}
	return system, costs
}

func randomChange(rng *rand.Rand, system *linear.System) []uint8 {
	change := make([]uint8, system.Cells)
	for cell := range change {
		change[cell] = uint8(rng.IntN(system.Colors))
	}
	return change
}

func differing(a, b []uint8) (cells int64) {
	for i := range a {
		cells += int64(min(a[i]^b[i], 1))
	}
	return cells
}

// key orders presses by the wrong cells, then by cost, then as a dictionary does.
func key(system *linear.System, costs cost.Table, change, presses []uint8) []int64 {
	key := []int64{differing(system.Change(presses), change), costs.Total(presses)}
	for _, times := range presses {
		key = append(key, int64(times))
	}
	return key
}

func leastKey(system *linear.System, costs cost.Table, change []uint8) []int64 {
	least, radix := []int64{math.MaxInt64}, slices.Repeat([]int{system.Colors}, system.Moves())
	for number := range mixed.ExactCount(radix) {
		if key := key(system, costs, change, mixed.Digits(number, radix)); slices.Compare(key, least) < 0 {
			least = key
		}
	}
	return least
}

func TestSwitchboardMatchesExhaustiveSearch(t *testing.T) {
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 1))
		system, costs := randomSystem(rng, true)
		change, times := randomChange(rng, system), make([]uint8, system.Colors)
		for i := range times {
			times[i] = uint8(i)
		}
		s := NewSwitchboard(system, costs)
		var keys [][]int64
		for presses := range s.Best(t.Context(), change, times, 1<<30) {
			keys = append(keys, key(system, costs, change, presses))
		}
		got, want := slices.MinFunc(keys, slices.Compare), leastKey(system, costs, change)
		if !slices.Equal(got, want) || !slices.Equal(keys[0][:2], want[:2]) {
			t.Fatalf("seed %d: got %v, want %v", seed, keys, want)
		}
		// So little memory leaves one hub in each block.
		if bound := s.Bound(t.Context(), change, int64(64*system.Colors)); bound > want[0] {
			t.Fatalf("seed %d: the bound is %d, and %d wrong cells are enough", seed, bound, want[0])
		}
		if bound := s.Bound(t.Context(), change, 1<<30); bound != want[0] && len(s.hubs) > 0 {
			t.Fatalf("seed %d: one block bounds the wrong cells by %d, want %d", seed, bound, want[0])
		}
	}
}

func certificatesOf(t *testing.T, system *linear.System) (*Certificates, *linear.Sweep) {
	sweep, err := linear.New(t.Context(), system, 0)
	if err != nil {
		t.Fatal(err)
	}
	return NewCertificates(t.Context(), system, sweep, nil, 1<<30), sweep
}

func TestBoundsAndDescentMatchExhaustiveSearch(t *testing.T) {
	const rounds = 400
	tight, found := 0, 0
	for seed := range uint64(rounds) {
		rng := rand.New(rand.NewPCG(seed, 2))
		system, costs := randomSystem(rng, false)
		change := randomChange(rng, system)
		certificates, _ := certificatesOf(t, system)
		bound, want := certificates.Bound(t.Context(), change), leastKey(system, costs, change)[0]
		if bound > want {
			t.Fatalf("seed %d: the bound is %d, and %d wrong cells are enough", seed, bound, want)
		}
		if bound == want {
			tight++
		}
		if differing(system.Change(Descend(t.Context(), system, change)), change) == want {
			found++
		}
	}
	if tight < rounds/4 || found < rounds*9/10 {
		t.Errorf("of %d minima, the bound met %d and the descent found %d", rounds, tight, found)
	}
}

// Under a 2x2 stamp, the fewest wrong cells are the odd rows or the odd columns, whichever are more.
func TestCertificatesSettleBlocksOfFour(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 3))
		rows, cols := 2+rng.Int32N(40), 2+rng.Int32N(40)
		system := &linear.System{Colors: 2, Cells: int(rows * cols), Start: []int32{0}}
		for cell := range (rows - 1) * cols {
			if cell%cols < cols-1 {
				system.Cell = append(system.Cell, cell, cell+1, cell+cols, cell+cols+1)
				system.Amount = append(system.Amount, 1, 1, 1, 1)
				system.Start = append(system.Start, int32(len(system.Cell)))
			}
		}
		change, rowSums, colSums := randomChange(rng, system), make([]uint8, rows), make([]uint8, cols)
		for cell, amount := range change {
			rowSums[int32(cell)/cols] ^= amount
			colSums[int32(cell)%cols] ^= amount
		}
		want := int64(max(bytes.Count(rowSums, []byte{1}), bytes.Count(colSums, []byte{1})))
		certificates, sweep := certificatesOf(t, system)
		fewest := int64(math.MaxInt64)
		for repaired := range certificates.Repaired(t.Context(), change) {
			if presses, _ := sweep.Solve(repaired); presses != nil {
				fewest = min(fewest, differing(repaired, change))
			}
		}
		if bound := certificates.Bound(t.Context(), change); bound != want || fewest != want {
			t.Errorf("%dx%d: %d wrong cells with the bound %d, want %d", rows, cols, fewest, bound, want)
		}
	}
}

func TestFourierConvolvesUnderEveryNumberOfColors(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for colors := 2; colors <= 255; colors++ {
		a, b, want := make([]uint64, colors), make([]uint64, colors), make([]uint64, colors)
		for i := range colors {
			a[i], b[i] = rng.Uint64N(1<<40), rng.Uint64N(1<<8)
		}
		for i := range colors * colors {
			want[(i/colors+i)%colors] += a[i/colors] * b[i%colors]
		}
		f, got := newFourier(colors), make([]uint64, colors)
		f.addProduct(t.Context(), got, a, b)
		f.invert(t.Context(), got)
		if !slices.Equal(got, want) {
			t.Fatalf("%d colours: %v, want %v", colors, got, want)
		}
	}
}
