package quarters

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// randomBases returns the bases of four quarters of a random space.
func randomBases(rng *rand.Rand, width int) (bases [4]basis) {
	for i := range bases {
		for range min(width/2+rng.IntN(5)-2, 64) {
			bases[i].express(randomVector(rng, width))
		}
	}
	return bases
}

func randomVector(rng *rand.Rand, width int) (v vector) {
	for bit := range width {
		v = v.plus(unit(bit, rng.Uint64N(2)))
	}
	return v
}

func TestPairingsRebuildASolutionFromTwoChoices(t *testing.T) {
	for width := 1; width <= mostPatterns; width += 3 {
		rng := rand.New(rand.NewPCG(uint64(width), 5))
		bases, want := randomBases(rng, width), randomVector(rng, width)
		var quarters [4]quarter
		for n, p := range newPairings(&bases, &quarters, width) {
			first, second := bases[n/3], bases[n/3^(n%3+1)]
			a, b := first.choiceOf(want), second.choiceOf(want)
			missing := want.plus(p.lift[0].times(a)).plus(p.lift[1].times(b))
			var free basis
			for _, v := range append(p.free, missing) {
				if first.choiceOf(v)|second.choiceOf(v) != 0 {
					t.Fatalf("%d bits: a free vector, or what the lift misses, changes a choice", width)
				}
				free.express(v)
			}
			if p.overlap[0].times(a) != p.overlap[1].times(b) || len(free) != len(p.free) {
				t.Fatalf("%d bits: the pairing doesn't reach a solution", width)
			}
		}
	}
}

func TestJoinedListsOfShardsStartTheWholeList(t *testing.T) {
	const width = 22 // which gives the transform several tasks
	rng := rand.New(rand.NewPCG(1, 6))
	c := &coset.Component{Model: &coset.Model{Quarters: make([]uint8, 300)}}
	p := &plan{Component: c}
	p.bases[0] = make(basis, width)
	for move := range int32(300) {
		c.Members = append(c.Members, coset.Member{Move: move})
		p.masks[0], p.termOf = append(p.masks[0], rng.Uint64N(1<<width)), append(p.termOf, move)
	}
	problem, res := c.NewProblem(make([]uint8, 300)), compute.New(t.Context(), 2, 0)
	whole := p.newSearch(problem).quarters[0]
	whole.listMore(res)
	for _, count := range []int{1, 3, 16} {
		var shards [][][]byte
		for index := range count {
			share := res
			share.Shard = compute.Shard{Index: index, Count: count}
			shards = append(shards, p.listShard(share, problem))
		}
		q := p.newSearch(problem).quarters[0]
		q.exact = pack(&q.Sum)
		joined := q.joinShards(res, shards, 0)
		if !joined || len(q.list) < len(whole.list)/2 || !slices.Equal(q.list, whole.list[:len(q.list)]) {
			t.Errorf("%d shards list %d choices, which aren't the first of the %d", count, len(q.list), len(whole.list))
		}
		shards[0] = nil
		if q.joinShards(res, shards, 0) {
			t.Errorf("%d shards were joined without the first", count)
		}
	}
}
