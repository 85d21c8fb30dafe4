package numbers

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/internal/textio"
)

// isGap reports whether c separates numbers. A gap of ' ' stands for any white space.
func isGap(c, gap byte) bool { return c == gap || gap == ' ' && textio.IsSpace(c) }

// AddRun adds the plain numbers at the start of text, each with the one gap byte after it;
// a gap of ' ' stands for any amount of white space. It stops when the band holds limit
// cells, or before a field that needs Add, and returns the bytes used.
func (b *Band) AddRun(text []byte, gap byte, limit int) (used int) {
	var n number
	// A kernel rests for longer each time that it gets nowhere.
	retry, rest := 0, 1
	for count := b.Len(); count < limit; count++ {
		if b.width != wide && used >= retry {
			added, end := b.addShort(text, used, gap, min(limit-count, (len(text)-used)/2+blockCells))
			rest *= 2
			if added > 0 {
				rest = 1
			}
			count, used, retry = count+added, end, end+rest
			if count == limit {
				break
			}
		}
		start := used
		for start < len(text) && (text[start] == ' ' || gap == ' ' && textio.IsSpace(text[start])) {
			start++
		}
		n.scan(text[start:], gap != ',')
		end := start + n.length
		if n.length == 0 || end < len(text) && !isGap(text[end], gap) || !n.isWhole && !b.isPlain(&n) {
			break
		}
		b.add(&n)
		used = min(end+1, len(text))
	}
	return used
}

// addShort runs the kernel for the band's type, on up to most numbers from text[at] on.
func (b *Band) addShort(text []byte, at int, gap byte, most int) (added, end int) {
	count := b.Len()
	switch {
	case b.width == narrow && at >= lookBehind:
		b.int32s = slices.Grow(b.int32s, most)
		added, end = shortInts(b.int32s[count:count+most], text, at, gap)
		b.int32s = b.int32s[:count+added]
	case b.width == float && b.sawReal:
		b.float64s = slices.Grow(b.float64s, most)
		added, end = shortDecimals(b.float64s[count:count+most], text, at, gap, b.groupedPoint != nil)
		b.float64s = b.float64s[:count+added]
	default:
		end = at
	}
	return added, end
}

// isPlain reports whether a number that isn't whole can be added without a word about it.
func (b *Band) isPlain(n *number) bool {
	first, _ := b.slotFor(n)
	return !b.WholeOnly && (first == nil || *first != nil) && !math.IsInf(n.real, 0)
}
