package toggle

import (
	"math"
	"math/bits"
	"slices"
)

// Keys of up to this many bits index the tables directly. Room that is never touched costs no memory.
const directKeyBits = 20

// A classSet numbers distinct keys and counts how often each came. A hash only
// chooses where to look: keys are compared whole.
type classSet struct {
	// width is the number of words in a key. Each class has one in keys or, if the set is direct, in shortKeys.
	width     int
	keys      []uint64
	shortKeys []int32
	// A class's size is sizes[i] + carries[i], where i is its counter. Bytes keep the many small classes in the cache.
	sizes   []uint8
	carries map[int32]int64
	// slots is an open-addressed table of class+1, at most half full unless direct.
	slots []int32
	// A direct set indexes sizes and slots by the key itself. It needs slots only to tell the class of a key,
	// so it fills them late: just the first inSlots classes have a slot.
	direct  bool
	inSlots int
	// unwanted takes the classes that a hashed set finds while it only counts.
	unwanted []int32
}

func newClassSet(keyBits int) *classSet {
	s := &classSet{width: max(1, (keyBits+63)/64), direct: keyBits <= directKeyBits, carries: map[int32]int64{}}
	if s.direct {
		s.shortKeys, s.sizes = make([]int32, 0, 1<<keyBits+1), make([]uint8, 1<<keyBits)
	} else {
		s.slots = make([]int32, 64)
	}
	return s
}

func (s *classSet) len() int { return len(s.shortKeys) + len(s.keys)/s.width }

func (s *classSet) key(class int) []uint64 {
	if s.direct {
		return []uint64{uint64(s.shortKeys[class])}
	}
	return s.keys[class*s.width:][:s.width]
}

// counter returns where a class's size is kept.
func (s *classSet) counter(class int) int32 {
	if s.direct {
		return s.shortKeys[class]
	}
	return int32(class)
}

// bytesWith is the most memory that the set can need for some more keys, while it grows.
func (s *classSet) bytesWith(more int) float64 {
	classes := float64(s.len()) + float64(more)
	if classes >= math.MaxInt32/2 {
		return math.Inf(1)
	}
	return classes * float64(2*8*(s.width+1)+24)
}

// add counts the keys, and appends the class of each to classOf. A large set is all cache misses,
// so each step is a loop of its own in which the processor can wait for many at once.
func (s *classSet) add(classOf []int32, keys []uint64) []int32 {
	start, count := len(classOf), len(keys)/s.width
	if count == 0 {
		return classOf
	}
	classOf = slices.Grow(classOf, count)[:start+count]
	if s.direct {
		s.countDirect(keys)
		s.numberDirect(classOf[start:], keys)
		return classOf
	}
	s.numberHashed(classOf[start:], keys)
	for _, class := range classOf[start:] {
		s.increment(class)
	}
	return classOf
}

// count is add where nobody asks for the class of each key.
func (s *classSet) count(keys []uint64) {
	if s.direct {
		s.countDirect(keys)
	} else {
		s.unwanted = s.add(s.unwanted[:0], keys)
	}
}

// increment never takes a byte back to 0, which marks a key that hasn't come.
func (s *classSet) increment(counter int32) {
	size := &s.sizes[counter]
	if *size == math.MaxUint8 {
		s.carries[counter] += math.MaxUint8
		*size = 0
	}
	*size++
}

func (s *classSet) size(class int) int64 {
	counter := s.counter(class)
	return int64(s.sizes[counter]) + s.carries[counter]
}

// pairs counts the pairs of equal keys.
func (s *classSet) pairs() (pairs uint64) {
	among := func(n uint64) uint64 { return n / 2 * ((n - 1) | 1) } // n(n-1)/2, halved first
	if s.len() > len(s.sizes)/4 {
		// One pass over the counters is then quicker than a look-up for each class.
		for _, size := range s.sizes {
			pairs += uint64(size) * uint64(size-1)
		}
		pairs /= 2
	} else {
		for class := range s.len() {
			pairs += among(uint64(s.sizes[s.counter(class)]))
		}
	}
	for counter, carry := range s.carries {
		size := uint64(s.sizes[counter])
		pairs += among(size+uint64(carry)) - among(size)
	}
	return pairs
}

// countDirect has no branch on whether a class is new, which is as good as random.
func (s *classSet) countDirect(keys []uint64) {
	if len(s.shortKeys) == 0 && len(keys) > len(s.sizes)/4096 {
		clear(s.sizes) // a fresh page that is read before it is written faults twice
	}
	for keys = s.countUntilFull(keys); len(keys) > 0; keys = s.countUntilFull(keys[1:]) {
		s.increment(int32(keys[0]))
	}
}

// countUntilFull returns the keys that are left, from the first whose counter's byte is full.
// With no call in its loop, everything stays in registers.
func (s *classSet) countUntilFull(keys []uint64) []uint64 {
	sizes, known, count := s.sizes, s.shortKeys[:cap(s.shortKeys)], len(s.shortKeys)
	i := 0
	for ; i < len(keys) && sizes[keys[i]] < math.MaxUint8; i++ {
		key := keys[i]
		size := sizes[key]
		known[count], sizes[key] = int32(key), size+1
		count += int((uint64(size) - 1) >> 63)
	}
	s.shortKeys = known[:count]
	return keys[i:]
}

// numberDirect finds the classes of keys that have been counted.
func (s *classSet) numberDirect(classOf []int32, keys []uint64) {
	if s.slots == nil {
		s.slots = make([]int32, len(s.sizes))
	}
	slots := s.slots
	for i, key := range s.shortKeys[s.inSlots:] {
		slots[key] = int32(s.inSlots + i + 1)
	}
	s.inSlots = len(s.shortKeys)
	for i, key := range keys {
		classOf[i] = slots[key] - 1
	}
}

func (s *classSet) numberHashed(classOf []int32, keys []uint64) {
	s.makeRoom(len(classOf))
	for i := range classOf {
		classOf[i] = s.slots[s.home(keys[i*s.width:][:s.width])] // only to fetch the slot
	}
	for i := range classOf {
		key := keys[i*s.width:][:s.width]
		slot := s.home(key)
		for s.slots[slot] != 0 && !slices.Equal(s.key(int(s.slots[slot]-1)), key) {
			slot = (slot + 1) & (len(s.slots) - 1)
		}
		if s.slots[slot] == 0 {
			s.keys, s.sizes = append(s.keys, key...), append(s.sizes, 0)
			s.slots[slot] = int32(len(s.sizes))
		}
		classOf[i] = s.slots[slot] - 1
	}
}

// home returns the slot where the search for a key starts.
func (s *classSet) home(key []uint64) int {
	var hash uint64
	for _, word := range key {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return int(hash>>32^hash) & (len(s.slots) - 1)
}

// makeRoom grows the set to a power of two that holds some more classes.
func (s *classSet) makeRoom(more int) {
	count := len(s.sizes)
	if 2*(count+more) <= len(s.slots) {
		return
	}
	room := 1 << bits.Len(uint(count+more-1))
	s.keys, s.sizes = slices.Grow(s.keys, (room-count)*s.width), slices.Grow(s.sizes, room-count)
	s.slots = make([]int32, 2*room)
	for class := range count {
		slot := s.home(s.key(class))
		for s.slots[slot] != 0 {
			slot = (slot + 1) & (len(s.slots) - 1)
		}
		s.slots[slot] = int32(class + 1)
	}
}
