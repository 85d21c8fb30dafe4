package toggle

import (
	"math"
	"math/bits"
	"slices"
)

// Keys of up to this many bits index the slots directly. Untouched slots cost no memory.
const directKeyBits = 22

// A classSet numbers distinct keys and counts how often each came. A hash only
// chooses where to look: keys are compared whole.
type classSet struct {
	// width is the number of words in a key, and keys holds one for each class.
	width int
	keys  []uint64
	sizes []int64
	pairs uint64
	// slots is an open-addressed table of class+1, at most half full unless direct.
	slots  []int32
	direct bool
}

func newClassSet(keyBits int) *classSet {
	s := &classSet{width: max(1, (keyBits+63)/64), direct: keyBits <= directKeyBits}
	if s.direct {
		s.slots = make([]int32, 1<<keyBits)
	} else {
		s.slots = make([]int32, 64)
	}
	return s
}

func (s *classSet) key(class int) []uint64 { return s.keys[class*s.width:][:s.width] }

// bytesWith is the most memory that the set can need for some more keys, while it grows.
func (s *classSet) bytesWith(more int) float64 {
	classes := float64(len(s.sizes)) + float64(more)
	if classes >= math.MaxInt32/2 {
		return math.Inf(1)
	}
	return classes * float64(2*8*(s.width+1)+24)
}

// add appends the class of each key to classOf.
func (s *classSet) add(classOf []int32, keys []uint64) []int32 {
	classOf = slices.Grow(classOf, len(keys)/s.width)
	for ; len(keys) > 0; keys = keys[s.width:] {
		key := keys[:s.width]
		slot := int(key[0])
		if !s.direct {
			slot = s.find(key)
		}
		class := s.slots[slot] - 1
		if class < 0 {
			class = s.insert(slot, key)
		}
		s.pairs += uint64(s.sizes[class])
		s.sizes[class]++
		classOf = append(classOf, class)
	}
	return classOf
}

// find returns the slot that holds a key, or the empty one where it belongs.
func (s *classSet) find(key []uint64) int {
	var hash uint64
	for _, word := range key {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	mask := len(s.slots) - 1
	slot := int(hash>>32^hash) & mask
	for s.slots[slot] != 0 && !slices.Equal(s.key(int(s.slots[slot]-1)), key) {
		slot = (slot + 1) & mask
	}
	return slot
}

func (s *classSet) insert(slot int, key []uint64) int32 {
	s.keys, s.sizes = append(s.keys, key...), append(s.sizes, 0)
	count := len(s.sizes)
	s.slots[slot] = int32(count)
	if !s.direct && 2*count > len(s.slots) {
		s.slots = make([]int32, 2*len(s.slots))
		for class := range count {
			s.slots[s.find(s.key(class))] = int32(class + 1)
		}
	}
	return int32(count - 1)
}
