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
	// After the kernel has declined a block it rests, for longer each time that it gets nowhere.
	retry, rest := lookBehind, blockBytes
	for count := b.Len(); count < limit; count++ {
		if b.width == narrow && used >= retry {
			b.int32s = slices.Grow(b.int32s, min(limit-count, len(text)/2+blockCells))
			added, end := shortInts(b.int32s[count:min(limit, cap(b.int32s))], text, used, gap)
			if rest *= 2; added > blockCells {
				rest = blockBytes
			}
			count += added
			b.int32s, used, retry = b.int32s[:count], end, end+rest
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

// isPlain reports whether a number that isn't whole can be added without a word about it.
func (b *Band) isPlain(n *number) bool {
	first, _ := b.doubt(n)
	return !b.WholeOnly && (first == nil || *first != nil) && !math.IsInf(n.real, 0)
}
