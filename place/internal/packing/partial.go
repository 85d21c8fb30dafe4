package packing

import "github.com/gridstamp/gridstamp/place/internal/exact"

// A partial is a set of sites from the stages that have been passed.
type partial struct {
	cost    exact.Sum
	excess  int64  // of its sites, with the multipliers that it has lost
	taken   uint64 // among the current 64 stages
	earlier *trail
	size    int
}

// A trail records the sites taken among 64 stages.
type trail struct {
	earlier *trail
	first   int
	taken   uint64
}

// partials is a list of partial sets, each with words words of bits for the stages it blocks.
type partials struct {
	list    []partial
	blocked []uint64
	words   int
}

func (p *partials) blocks(i int) []uint64 { return p.blocked[i*p.words:][:p.words] }

func (p *partials) reset(words int) { p.list, p.blocked, p.words = p.list[:0], p.blocked[:0], words }

// add appends a partial set, with its bits cut or padded to length.
func (p *partials) add(set partial, blocked []uint64) {
	blocked = blocked[:min(len(blocked), p.words)]
	p.list = append(p.list, set)
	p.blocked = append(append(p.blocked, blocked...), make([]uint64, p.words-len(blocked))...)
}

// partialBytes is the most memory that a sweep of an ordering needs for each unit of its width.
func partialBytes(ordering []stage) int64 {
	words := 0
	for _, s := range ordering {
		words = max(words, len(s.blocks))
	}
	const copies, bytes = 8, 80 // between prunings the list triples at most, and it has a spare
	return copies * (bytes + 8*int64(words))
}

func hash(size int, blocked []uint64) uint64 {
	const golden = 0x9E3779B97F4A7C15
	h := uint64(size) * golden
	for _, word := range blocked {
		h = (h ^ h>>29 ^ word) * golden
	}
	return (h ^ h>>32) * golden
}
