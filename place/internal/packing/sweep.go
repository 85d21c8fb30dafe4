package packing

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A sweep builds sets by dynamic programming along an ordering.
//
// What a partial set can become depends only on how many sites it lacks and on which stages
// ahead it blocks. Of those that agree in both, only the cheapest is kept; so clusters that
// don't touch add to the work, and don't multiply it. A partial set is also dropped if
//
//	reduced costs paid + multipliers lost + least reduced costs of the sites it lacks − all multipliers
//
// passes the limit. If more than width remain, those with the highest such bounds are given
// up. The sweep is then a beam search, and the least bound given up is what it has proved.
type sweep struct {
	*relaxation
	ordering    []stage
	suffixBound *suffixBound
	width       int
	limit       int64
	// found takes a full set that is cheaper than any before it in this sweep, and returns the new limit.
	found func([]scan.Site) int64

	partials, spare partials
	table           []int32 // a hash table of 1 + index into spare
	ranking         []entry
	best            exact.Sum
	givenUp         int64
}

// noBound is what a sweep proves if it is stopped.
const noBound = math.MinInt64

// run returns a bound on the sets that are cheaper than all that it has passed to found.
func (s *sweep) run(ctx context.Context) int64 {
	s.suffixBound, s.best, s.givenUp = newSuffixBound(s.ordering, s.unseen), exact.Sum{Near: math.Inf(1)}, math.MaxInt64
	empty := partial{lacks: s.count}
	for _, t := range s.multipliers {
		empty.paid -= t.amount
	}
	s.partials.add(empty, nil)
	crowd := 0 // how many partial sets it takes to prune them
	for i, stage := range s.ordering {
		if i%64 == 0 {
			s.advance(i)
		}
		if i%64 == 0 || len(s.partials.list) >= crowd {
			if ctx.Err() != nil {
				return noBound
			}
			s.prune(i)
			crowd = len(s.partials.list)*3/2 + 16
		}
		if stage.site < 0 {
			s.loseMultiplier(i)
		} else {
			s.branch(i)
		}
	}
	s.suffixBound.update(len(s.ordering), s.count)
	for _, set := range s.partials.list { // unseen sites might complete these
		s.givenUp = min(s.givenUp, s.boundOf(set))
	}
	return min(s.givenUp, s.limit+1)
}

func (s *sweep) boundOf(set partial) int64 { return set.paid + s.suffixBound.least[set.lacks] }

func (s *sweep) loseMultiplier(at int) {
	p := &s.partials
	for i := range p.list {
		p.list[i].paid += s.ordering[at].reducedCost * int64(^p.blocked[i*p.words]>>(at%64)&1)
	}
}

// branch adds the site at a stage to a copy of each partial set that can take it.
func (s *sweep) branch(at int) {
	p, stage, bit := &s.partials, s.ordering[at], uint64(1)<<(at%64)
	for i := range p.list {
		if p.blocked[i*p.words]&bit != 0 ||
			p.list[i].paid+stage.reducedCost+s.suffixBound.least[p.list[i].lacks-1] > s.limit {
			continue
		}
		set := p.list[i]
		set.cost, set.paid = set.cost.Plus(s.sites[stage.site].Cost), set.paid+stage.reducedCost
		set.taken, set.lacks = set.taken|bit, set.lacks-1
		if set.lacks > 0 {
			p.add(set, p.blocks(i))
			blocked := p.blocks(len(p.list) - 1)
			for w, word := range stage.blocks {
				blocked[w] |= word
			}
		} else if set.cost.Compare(s.best) < 0 {
			s.best, s.limit = set.cost, s.found(s.sitesOf(&trail{set.earlier, at &^ 63, set.taken}))
		}
	}
}

func (s *sweep) sitesOf(t *trail) (sites []scan.Site) {
	for ; t != nil; t = t.earlier {
		for taken := t.taken; taken != 0; taken &= taken - 1 {
			sites = append(sites, s.sites[s.ordering[t.first+bits.TrailingZeros64(taken)].site])
		}
	}
	return sites
}

// advance moves the bits on to the 64 stages from first.
func (s *sweep) advance(first int) {
	words := max(1, s.partials.words-1)
	for _, stage := range s.ordering[first:min(first+64, len(s.ordering))] {
		words = max(words, len(stage.blocks))
	}
	s.spare.reset(words)
	for i, set := range s.partials.list {
		if set.taken != 0 {
			set.earlier, set.taken = &trail{set.earlier, first - 64, set.taken}, 0
		}
		s.spare.add(set, s.partials.blocks(i)[min(1, s.partials.words):])
	}
	s.partials, s.spare = s.spare, s.partials
}

// prune drops the partial sets that can't win from the stage next on, and then all beyond the width.
func (s *sweep) prune(next int) {
	lacks := 0
	for _, set := range s.partials.list {
		lacks = max(lacks, set.lacks)
	}
	s.suffixBound.update(next, lacks)
	s.merge(next)
	if len(s.spare.list) > s.width {
		s.narrow()
	} else {
		s.partials, s.spare = s.spare, s.partials
	}
}

// merge copies to spare the cheapest partial set of each kind, if it is within the limit.
func (s *sweep) merge(next int) {
	size := bits.Len(uint(2 * len(s.partials.list)))
	s.table = append(s.table[:0], make([]int32, 1<<size)...)
	s.spare.reset(s.partials.words)
	for i, set := range s.partials.list {
		if s.boundOf(set) > s.limit {
			continue
		}
		blocked := s.partials.blocks(i)
		blocked[0] &^= 1<<(next%64) - 1
		for slot := hash(set.lacks, blocked) >> (64 - size); ; slot = (slot + 1) & (1<<size - 1) {
			j := int(s.table[slot]) - 1
			if j < 0 {
				s.spare.add(set, blocked)
				s.table[slot] = int32(len(s.spare.list))
				break
			}
			if twin := &s.spare.list[j]; twin.lacks == set.lacks && slices.Equal(s.spare.blocks(j), blocked) {
				if set.cost.Compare(twin.cost) < 0 {
					*twin = set
				}
				break
			}
		}
	}
}

// narrow copies back from spare the partial sets with the least bounds. It also keeps the best
// for each number of sites lacking, since the bound is slow to see that a set has fallen behind.
func (s *sweep) narrow() {
	list := s.spare.list
	s.ranking = s.ranking[:0]
	leaders := map[int]entry{}
	for i, set := range list {
		ranked := entry{s.boundOf(set), int32(i)}
		s.ranking = append(s.ranking, ranked)
		if leader, ok := leaders[set.lacks]; !ok || ranked.reducedCost < leader.reducedCost {
			leaders[set.lacks] = ranked
		}
	}
	rank.Select(s.ranking, s.width, func(a, b entry) int {
		if a.reducedCost != b.reducedCost {
			return cmp.Compare(a.reducedCost, b.reducedCost)
		}
		return cmp.Or(cmp.Compare(list[a.site].lacks, list[b.site].lacks), cmp.Compare(a.site, b.site))
	})
	s.partials.reset(s.spare.words)
	for place, entry := range s.ranking {
		if set := list[entry.site]; place < s.width || leaders[set.lacks] == entry {
			s.partials.add(set, s.spare.blocks(int(entry.site)))
		} else {
			s.givenUp = min(s.givenUp, entry.reducedCost)
		}
	}
}
