package minimum

import (
	"math/bits"
	"slices"
)

// A move's signature says how often each quiet pattern presses it. Moves of equal
// signature form a class: whatever patterns are added to a solution, all of a class
// shift by the same amount. Moves of empty signature are the same in every solution.
type signature []share

// A share is a pattern's part in a signature. They are kept in the order of patterns.
type share struct {
	pattern int32
	amount  uint8
}

// shift returns how far a class moves when pattern i is added digits[i] times.
func (sig signature) shift(digits []uint8, colors int) int {
	sum := 0
	for _, s := range sig {
		sum += int(digits[s.pattern]) * int(s.amount)
	}
	return sum % colors
}

// mask returns a signature of two colours and up to 64 patterns as bits.
func (sig signature) mask() (mask uint64) {
	for _, s := range sig {
		mask |= 1 << s.pattern
	}
	return mask
}

// classTree sorts moves into classes by reading the quiet patterns a word at a time, so
// that it never holds them all. A word has 64 patterns of two colours, or 8 of more.
// A move's signature is the path from the root to its node.
type classTree struct {
	shareBits int
	nodes     []classNode
	nodeOf    []int32
}

type classNode struct {
	word          uint64
	parent, first int32 // first is the pattern in the word's lowest bits
}

func (s *Space) shareBits() int {
	if s.sys.Colors == 2 {
		return 1
	}
	return 8
}

// classifyWork estimates the work of classify.
func (s *Space) classifyWork() float64 {
	words := (s.sweep.QuietCount()*s.shareBits() + 63) / 64
	return float64(words) * float64(s.sys.Moves()) * float64(60+20*s.shareBits())
}

// classify returns the distinct signatures but the empty one, and each move's index in
// them, or -1. It fails if the job stops or they pass its memory.
func (s *Space) classify(j job) (signatures []signature, classOf []int32, ok bool) {
	const nodeBytes, shareBytes = 64, 8
	tree := classTree{s.shareBits(), make([]classNode, 1), make([]int32, s.sys.Moves())}
	room := max(j.memory, smallTables)
	for first := 0; first < s.sweep.QuietCount(); first += 64 / tree.shareBits {
		if j.stopped() || int64(len(tree.nodes))*nodeBytes > room {
			return nil, nil, false
		}
		tree.refine(first, s.quietWords(j, first))
	}
	leaves, shares := tree.leaves()
	if j.stopped() || int64(shares)*shareBytes > room {
		return nil, nil, false
	}
	pool := make(signature, 0, shares)
	signatures = make([]signature, len(leaves))
	for class, node := range leaves {
		start := len(pool)
		pool = tree.appendPath(pool, node)
		signatures[class] = slices.Clip(pool[start:])
	}
	return signatures, tree.nodeOf, true
}

func (s *Space) quietWords(j job, first int) []uint64 {
	if s.sys.Colors == 2 {
		return s.sweep.QuietLanes(first)
	}
	words := make([]uint64, s.sys.Moves())
	for i := 0; i < min(8, s.sweep.QuietCount()-first) && !j.stopped(); i++ {
		for move, times := range s.sweep.QuietPattern(first + i) {
			words[move] |= uint64(times) << (8 * i)
		}
	}
	return words
}

func (t *classTree) refine(first int, words []uint64) {
	children := make(map[classNode]int32, min(len(words), 1<<13))
	for move, word := range words {
		if word == 0 {
			continue
		}
		node := classNode{word, t.nodeOf[move], int32(first)}
		child, known := children[node]
		if !known {
			child = int32(len(t.nodes))
			children[node], t.nodes = child, append(t.nodes, node)
		}
		t.nodeOf[move] = child
	}
}

// leaves lists the nodes that hold moves, and counts the shares on their paths.
// It turns nodeOf into indices in that list.
func (t *classTree) leaves() (leaves []int32, shares int) {
	length := make([]int32, len(t.nodes))
	for i := 1; i < len(t.nodes); i++ {
		length[i] = length[t.nodes[i].parent] + int32(min(bits.OnesCount64(t.nodes[i].word), 64/t.shareBits))
	}
	number := make([]int32, len(t.nodes)) // counted from 1
	for move, node := range t.nodeOf {
		if node != 0 && number[node] == 0 {
			leaves, shares = append(leaves, node), shares+int(length[node])
			number[node] = int32(len(leaves))
		}
		t.nodeOf[move] = number[node] - 1
	}
	return leaves, shares
}

func (t *classTree) appendPath(sig signature, node int32) signature {
	n := t.nodes[node]
	if n.parent != 0 {
		sig = t.appendPath(sig, n.parent)
	}
	if t.shareBits == 1 {
		for word := n.word; word != 0; word &= word - 1 {
			sig = append(sig, share{n.first + int32(bits.TrailingZeros64(word)), 1})
		}
		return sig
	}
	for word, pattern := n.word, n.first; word != 0; word, pattern = word>>8, pattern+1 {
		if uint8(word) != 0 {
			sig = append(sig, share{pattern, uint8(word)})
		}
	}
	return sig
}
