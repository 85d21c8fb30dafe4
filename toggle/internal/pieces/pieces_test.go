package pieces

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// solvable is the oracle: it tries every placement of every piece.
func solvable(p Problem, placements []int) bool {
	if len(placements) == len(p.Pieces) {
		return slices.ContainsFunc(p.Needs, func(need []uint8) bool { return slices.Equal(added(p, placements), need) })
	}
	for i := range p.Pieces[len(placements)] {
		if solvable(p, append(placements, i)) {
			return true
		}
	}
	return false
}

func solve(t *testing.T, p Problem, opts Options) Result {
	t.Helper()
	r, err := Solve(t.Context(), p, opts)
	if err != nil {
		t.Fatal(err)
	}
	if r.Placements != nil && !slices.Equal(added(p, r.Placements), p.Needs[r.Need]) {
		t.Fatal("the placements don't add what the board needs")
	}
	return r
}

func TestMatchesExhaustiveSearch(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := Problem{Rows: 3, Cols: 3 + rng.IntN(2), Colors: []int{2, 2, 3, 4, 5, 9}[rng.IntN(6)]}
		for range 1 + rng.IntN(4) {
			p.Pieces = append(p.Pieces, placementsOf(p, polyomino(rng, 1+rng.IntN(6), 3)))
		}
		for range 1 + rng.IntN(2) {
			need := scatter(rng, p)
			if rng.IntN(3) > 0 {
				rng.Shuffle(len(need), func(i, j int) { need[i], need[j] = need[j], need[i] })
			}
			p.Needs = append(p.Needs, need)
		}
		r, want := solve(t, p, Options{Threads: 2, Memory: 1 << 28}), solvable(p, nil)
		if (r.Placements != nil) != want || r.Impossible == want {
			t.Fatalf("seed %d: got %+v, and solvable is %v", seed, r, want)
		}
		outcomes[want]++
	}
	if min(outcomes[true], outcomes[false]) < 50 {
		t.Errorf("lopsided cases: %v", outcomes)
	}
}

func TestRealSizesOnAnyThreads(t *testing.T) {
	for _, level := range []int{0, 4, 7, 10, 17, 20} {
		p := randomLevel(rand.New(rand.NewPCG(uint64(level), 0)), shapeshifter[level])
		one, three := solve(t, p, Options{1, 1 << 28}), solve(t, p, Options{3, 1 << 28})
		if one.Placements == nil || !slices.Equal(one.Placements, three.Placements) {
			t.Errorf("level %d: one thread finds %v, and three find %v", level, one.Placements, three.Placements)
		}
	}
}

func TestACutSearchProvesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	p := randomLevel(rng, shapeshifter[3])
	need := p.Needs[0]
	rng.Shuffle(len(need), func(i, j int) { need[i], need[j] = need[j], need[i] })
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("enough"))
	if r, err := Solve(ctx, p, Options{1, 1 << 28}); err != nil || r.Impossible || r.Placements != nil {
		t.Errorf("after its context ended: %+v, %v", r, err)
	}
	if r := solve(t, p, Options{1, 1 << 21}); r.Impossible {
		t.Errorf("a beam that overflowed gave a proof: %+v", r)
	}
}

// The prices of so many cells add up to more than 16 bits hold.
func TestALargeBoardIsNotRuledOutByItsPrice(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	p := Problem{Rows: 30, Cols: 30, Colors: 9}
	for range 70 {
		p.Pieces = append(p.Pieces, placementsOf(p, polyomino(rng, 30, 7)))
	}
	p.Needs = [][]uint8{scatter(rng, p)}
	memory := p.tableBytes(cellShapes(), 1) + p.beamBytes(4)
	if r := solve(t, p, Options{1, int64(memory)}); r.Impossible {
		t.Error("a board that was made from its pieces is called impossible")
	}
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	for length := 1; length < 40; length++ {
		a, b, index := make([]vector, length), make([]vector, length), make([]uint16, length)
		for i := range a {
			index[i] = uint16(rng.IntN(length))
			for lane := range lanes {
				a[i][lane], b[i][lane] = rng.Float32(), rng.Float32()
			}
		}
		var sum, wantSum vector
		dot(&sum, a, b, index)
		dotPortable(&wantSum, a, b, index)
		want := slices.Clone(a)
		addScaled(a, b, index, &sum)
		addScaledPortable(want, b, index, &sum)
		if sum != wantSum || !slices.Equal(a, want) {
			t.Fatalf("the kernels differ at length %d", length)
		}
	}
}
