package packing

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/rank"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// A sweep builds the sets of one patch by dynamic programming along an ordering.
//
// What a partial set can become depends only on its size and on which stages ahead it blocks. Of those
// that agree in both, only the cheapest is kept. A partial set is also dropped once its excess passes
// the slack. If more than width remain, those with the most excess are given up. The sweep is then a
// beam search, and the least excess given up is what it has proved.
type sweep struct {
	*relaxation
	ordering []stage
	width    int
	slack    int64

	partials, spare partials
	table           []int32 // a hash table of 1 + index into spare
	ranking         []entry
	givenUp         int64
	work            int
}

// run returns the best set of each size, or with no count the one best set. Any better set has an excess
// of givenUp or more. If the context ends, it is not done.
func (s *sweep) run(ctx context.Context) (options []option, givenUp int64, isDone bool) {
	s.givenUp = s.slack + 1
	s.partials.reset(0)
	s.partials.add(partial{}, nil)
	crowd := 0 // how many partial sets it takes to prune them
	for i, stage := range s.ordering {
		if i%64 == 0 {
			s.advance(i)
		}
		if i%64 == 0 || len(s.partials.list) >= crowd {
			if s.work > 1<<12 && ctx.Err() != nil {
				return nil, 0, false
			}
			s.prune(i)
			crowd = len(s.partials.list)*3/2 + 16
		}
		if stage.site < 0 {
			s.loseMultiplier(i)
		} else {
			s.branch(i)
		}
		s.work += 2 * len(s.partials.list)
	}
	last := (len(s.ordering) - 1) &^ 63
	clear(s.partials.blocked)
	s.merge(0)
	for _, set := range s.spare.list {
		sites := func() []scan.Site { return s.sitesOf(&trail{set.earlier, last, set.taken}) }
		options = append(options, option{set.size, set.cost, set.excess, sites})
	}
	return options, s.givenUp, true
}

func (s *sweep) loseMultiplier(at int) {
	p := &s.partials
	for i := range p.list {
		p.list[i].excess += s.ordering[at].excess * int64(^p.blocked[i*p.words]>>(at%64)&1)
	}
}

// branch adds the site at a stage to a copy of each partial set that can take it.
func (s *sweep) branch(at int) {
	p, stage, bit := &s.partials, s.ordering[at], uint64(1)<<(at%64)
	full := cmp.Or(s.count, math.MaxInt)
	for i := range p.list {
		if p.blocked[i*p.words]&bit != 0 || p.list[i].excess+stage.excess > s.slack || p.list[i].size == full {
			continue
		}
		set := p.list[i]
		set.cost, set.excess = set.cost.Plus(s.sites[stage.site].Cost), set.excess+stage.excess
		set.taken, set.size = set.taken|bit, set.size+1
		p.add(set, p.blocks(i))
		blocked := p.blocks(len(p.list) - 1)
		for w, word := range stage.blocks {
			blocked[w] |= word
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
	s.work += len(s.partials.list) * (60 + 4*s.partials.words)
	s.merge(next)
	if len(s.spare.list) > s.width {
		s.narrow()
	} else {
		s.partials, s.spare = s.spare, s.partials
	}
}

// merge copies to spare the best partial set of each kind, if it is within the slack.
// With no count the size is no part of the kind, and the largest is the best.
func (s *sweep) merge(next int) {
	size, sizeMatters := bits.Len(uint(2*len(s.partials.list))), min(s.count, 1)
	s.table = append(s.table[:0], make([]int32, 1<<size)...)
	s.spare.reset(s.partials.words)
	for i, set := range s.partials.list {
		if set.excess > s.slack {
			continue
		}
		blocked, kind := s.partials.blocks(i), set.size*sizeMatters
		blocked[0] &^= 1<<(next%64) - 1
		for slot := hash(kind, blocked) >> (64 - size); ; slot = (slot + 1) & (1<<size - 1) {
			j := int(s.table[slot]) - 1
			if j < 0 {
				s.spare.add(set, blocked)
				s.table[slot] = int32(len(s.spare.list))
				break
			}
			if twin := &s.spare.list[j]; twin.size*sizeMatters == kind && slices.Equal(s.spare.blocks(j), blocked) {
				if set.size > twin.size || set.size == twin.size && set.cost.Compare(twin.cost) < 0 {
					*twin = set
				}
				break
			}
		}
	}
}

// narrow copies back from spare the partial sets with the least excess.
func (s *sweep) narrow() {
	list := s.spare.list
	s.ranking = s.ranking[:0]
	for i, set := range list {
		s.ranking = append(s.ranking, entry{set.excess, int32(i)})
	}
	rank.Select(s.ranking, s.width, func(a, b entry) int {
		if a.value != b.value {
			return cmp.Compare(a.value, b.value)
		}
		return cmp.Or(list[b.index].size-list[a.index].size, int(a.index-b.index))
	})
	s.givenUp = min(s.givenUp, s.ranking[s.width].value)
	s.partials.reset(s.spare.words)
	for _, kept := range s.ranking[:s.width] {
		s.partials.add(list[kept.index], s.spare.blocks(int(kept.index)))
	}
}
