package counters

import "slices"

// A memo holds lower bounds on the reduced cost of meeting needs. It grows up to its limit,
// and a new entry replaces the one in its slot, which costs time and never a result.
type memo struct {
	width, maxSlots int
	needs           []int64 // slot i has needs[i*width:][:width]
	bounds          []int64 // 0 in an empty slot
	stored          int     // since the last growth
}

func newMemo(width int, bytes int64) memo {
	const growth = 2 // the old tables exist beside the new one, and together are no larger
	m := memo{width: width, maxSlots: int(min(bytes/int64(growth*(8*width+8)), 1<<30))}
	m.resize(1)
	return m
}

func (m *memo) slot(need []int64) int {
	var hash uint64
	for _, value := range need {
		hash = (hash + uint64(value)) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return int(hash & uint64(len(m.bounds)-1))
}

// bound returns 0 for a need that isn't held.
func (m *memo) bound(need []int64) int64 {
	slot := m.slot(need)
	if !slices.Equal(m.needs[slot*m.width:][:m.width], need) {
		return 0
	}
	return m.bounds[slot]
}

func (m *memo) store(need []int64, bound int64) {
	m.stored++
	if slots := max(16, 2*len(m.bounds)); 2*m.stored > len(m.bounds) && slots <= m.maxSlots {
		m.resize(slots)
	}
	m.put(need, bound)
}

func (m *memo) put(need []int64, bound int64) {
	slot := m.slot(need)
	copy(m.needs[slot*m.width:], need)
	m.bounds[slot] = bound
}

func (m *memo) resize(slots int) {
	needs, bounds := m.needs, m.bounds
	m.needs, m.bounds, m.stored = make([]int64, slots*m.width), make([]int64, slots), 0
	for slot, bound := range bounds {
		if bound > 0 {
			m.put(needs[slot*m.width:][:m.width], bound)
			m.stored++
		}
	}
}
