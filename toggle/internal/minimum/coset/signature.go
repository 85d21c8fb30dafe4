package coset

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
)

// A signature says how often each quiet pattern presses a move. It lists, in order, only the words
// that aren't 0. A move whose signature is empty has the same presses in every solution, and no class.
type signature []signatureWord

// A signatureWord packs the amounts of 64 patterns of two colours, or of 8 patterns of more.
type signatureWord struct {
	amounts uint64
	first   int32 // the pattern in the lowest bits
	logBits uint8 // of an amount
}

// All yields each pattern that presses the move, and how often.
func (sig signature) All() iter.Seq2[int32, uint8] {
	return func(yield func(int32, uint8) bool) {
		for _, w := range sig {
			for rest := w.amounts; rest != 0; {
				i := bits.TrailingZeros64(rest) >> w.logBits
				amount := rest >> (i << w.logBits) & (1<<(1<<w.logBits) - 1)
				rest ^= amount << (i << w.logBits)
				if !yield(w.first+int32(i), uint8(amount)) {
					return
				}
			}
		}
	}
}

// Amounts writes the signature out, for a component with so many patterns.
func (sig signature) Amounts(patterns int) []uint8 {
	amounts := make([]uint8, patterns)
	for pattern, amount := range sig.All() {
		amounts[pattern] = amount
	}
	return amounts
}

// Lowest returns the first pattern that presses the move.
func (sig signature) Lowest() int32 {
	return sig[0].first + int32(bits.TrailingZeros64(sig[0].amounts)>>sig[0].logBits)
}

// renumbered returns the signature with new numbers for its patterns, which keep their order.
func (sig signature) renumbered(number []int32) (to signature) {
	logBits := sig[0].logBits
	for pattern, amount := range sig.All() {
		first := number[pattern] &^ (64>>logBits - 1)
		if len(to) == 0 || to[len(to)-1].first != first {
			to = append(to, signatureWord{0, first, logBits})
		}
		to[len(to)-1].amounts |= uint64(amount) << ((number[pattern] - first) << logBits)
	}
	return to
}

// Mask returns a signature of two colours and up to 64 patterns as bits.
func (sig signature) Mask() uint64 { return sig[0].amounts }

// WideMask is Mask for up to 128 patterns.
func (sig signature) WideMask() (low, high uint64) {
	var words [2]uint64
	for _, w := range sig {
		words[w.first/64] = w.amounts
	}
	return words[0], words[1]
}

// shifts returns how far each class moves when pattern i is added digits[i] times.
func shifts(signatures []signature, digits []uint8, colors int) []uint8 {
	shifts := make([]uint8, len(signatures))
	if colors == 2 && len(digits) <= 64 {
		var added uint64
		for i, digit := range digits {
			added |= uint64(digit) << i
		}
		for class, sig := range signatures {
			shifts[class] = uint8(gf2.Parity(sig.Mask() & added))
		}
		return shifts
	}
	for class, sig := range signatures {
		sum := 0
		for pattern, amount := range sig.All() {
			sum += int(digits[pattern]) * int(amount)
		}
		shifts[class] = uint8(sum % colors)
	}
	return shifts
}

// classTree sorts moves into classes by reading the quiet patterns a word at a time, so
// that it never holds them all. A move's signature is the path from the root to its node.
type classTree struct {
	nodes  []classNode
	nodeOf []int32
}

type classNode struct {
	amounts       uint64
	first, parent int32
}

// LogAmountBits returns the logarithm of the bits that a signature has for each pattern.
func (m *Model) LogAmountBits() uint8 {
	if m.System.Colors == 2 {
		return 0
	}
	return 3
}

// ClassifyWork estimates the work of classify.
func (m *Model) ClassifyWork() float64 {
	words := (m.Sweep.QuietCount()<<m.LogAmountBits() + 63) / 64
	workPerWord := 20 + 20<<m.LogAmountBits()
	return float64(words) * float64(m.System.Moves()) * float64(workPerWord)
}

// classify returns the distinct signatures under the first so many patterns, but for the empty one, and each move's
// index in them, or -1. It fails if the search stops or they pass its memory.
func (m *Model) classify(res compute.Resources, patterns int) (signatures []signature, classOf []int32, ok bool) {
	const nodeBytes = 64 // with its share of the signatures
	tree := classTree{make([]classNode, 1), make([]int32, m.System.Moves())}
	for first := 0; first < patterns; first += 64 >> m.LogAmountBits() {
		if res.Stopped() || !res.Fits(float64(len(tree.nodes))*nodeBytes) {
			return nil, nil, false
		}
		tree.refine(int32(first), m.quietWords(res, first, patterns-first))
	}
	leaves, words := tree.leaves()
	if res.Stopped() || !res.Fits(float64(words)*nodeBytes/2) {
		return nil, nil, false
	}
	pool := make(signature, 0, words)
	signatures = make([]signature, len(leaves))
	for class, node := range leaves {
		start := len(pool)
		for ; node != 0; node = tree.nodes[node].parent {
			pool = append(pool, signatureWord{tree.nodes[node].amounts, tree.nodes[node].first, m.LogAmountBits()})
		}
		signatures[class] = pool[start:]
		slices.Reverse(signatures[class])
	}
	return signatures, tree.nodeOf, true
}

// quietWords returns a word for each move, with its amounts in at most so many patterns from the first.
func (m *Model) quietWords(res compute.Resources, first, most int) []uint64 {
	if m.System.Colors == 2 {
		words := m.Sweep.QuietLanes(first)
		for move := range words {
			words[move] &= 1<<most - 1
		}
		return words
	}
	words := make([]uint64, m.System.Moves())
	for i := 0; i < min(8, most) && !res.Stopped(); i++ {
		for move, times := range m.Sweep.QuietPattern(first + i) {
			words[move] |= uint64(times) << (8 * i)
		}
	}
	return words
}

// refine moves each move down to the child of its node that has its word. It finds the
// children in a hash table of its own, since filling a map would take longer than the
// whole search of a 64x64 board.
func (t *classTree) refine(first int32, words []uint64) {
	pressed := 0
	for _, word := range words {
		pressed += int(min(word, 1))
	}
	slotBits := bits.Len(uint(pressed + pressed/2))
	children := make([]int32, 1<<slotBits)
	t.nodes = slices.Grow(t.nodes, pressed)
	for move, word := range words {
		if word == 0 {
			continue
		}
		node := classNode{word, first, t.nodeOf[move]}
		slot := int(((word^word>>32)*GoldenSection + uint64(node.parent)) * GoldenSection >> (64 - slotBits))
		for children[slot] != 0 && t.nodes[children[slot]] != node {
			slot = (slot + 1) & (len(children) - 1)
		}
		if children[slot] == 0 {
			children[slot], t.nodes = int32(len(t.nodes)), append(t.nodes, node)
		}
		t.nodeOf[move] = children[slot]
	}
}

// leaves lists the nodes that hold moves, and counts the words on their paths.
// It turns nodeOf into indices in that list.
func (t *classTree) leaves() (leaves []int32, words int) {
	leaves = make([]int32, 0, min(len(t.nodes), len(t.nodeOf)))
	number := make([]int32, len(t.nodes)) // counted from 1
	for move, node := range t.nodeOf {
		if node != 0 && number[node] == 0 {
			leaves = append(leaves, node)
			number[node] = int32(len(leaves))
			for above := node; above != 0; above = t.nodes[above].parent {
				words++
			}
		}
		t.nodeOf[move] = number[node] - 1
	}
	return leaves, words
}

// GoldenSection is 2^64 over the golden ratio. Its multiples spread evenly.
const GoldenSection = 0x9e3779b97f4a7c15
