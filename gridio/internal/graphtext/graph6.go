package graphtext

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// Brendan McKay's graph6 and sparse6 hold a graph on each line, in characters of six bits: 63 more than their value.
// A line starts with the number of nodes, in sparse6 after a colon. A file may start with the format's name.

const (
	lowestSix, highestSix = 63, 126
	graph6Name            = ">>graph6<<"
	sparse6Name           = ">>sparse6<<"
	digraph6Name          = ">>digraph6<<"
)

func isNoSix(r rune) bool { return r < lowestSix || r > highestSix }

// startsGraph6 tells these formats from a list that starts with lone nodes, some of whose names are graph6 too.
func startsGraph6(in *textio.Scanner) bool {
	const enough = 4 << 10
	in.FillTo(enough)
	lines := 0
	for offset := 0; offset < enough; {
		whole, ok := in.PeekLine(offset)
		if !ok {
			break
		}
		offset += len(whole)
		switch line := cells.Trim(whole, cells.IsBlank); {
		case len(line) == 0:
		case lines == 0 && bytes.HasPrefix(line, []byte(">>")):
			return true
		case bytes.ContainsFunc(bytes.TrimLeft(line[:1], ":;&"), isNoSix) || bytes.ContainsFunc(line[1:], isNoSix):
			return false
		case lines == 0 && !isNoSix(rune(line[0])) && !hasGraph6Length(line):
			return false
		default:
			lines++
		}
	}
	return lines > 0
}

// hasGraph6Length reports whether a line has one bit for each pair of its nodes, and 0 in the bits that are left.
func hasGraph6Length(line []byte) bool {
	nodes, pairs := cutNodeCount(line)
	if nodes < 1 || nodes > maxNodes {
		return false
	}
	spare := 6*int64(len(pairs)) - nodes*(nodes-1)/2
	return spare == 0 || spare > 0 && spare < 6 && (pairs[len(pairs)-1]-lowestSix)&(1<<spare-1) == 0
}

// cutNodeCount reads a number in one character, in three after a "~", or in six after two. It is -1 if cut short.
func cutNodeCount(line []byte) (nodes int64, rest []byte) {
	length := 1
	for _, longer := range [...]int{3, 6} {
		if len(line) == 0 || line[0] != highestSix {
			break
		}
		length, line = longer, line[1:]
	}
	if len(line) < length {
		return -1, nil
	}
	for _, c := range line[:length] {
		nodes = nodes<<6 | int64(c-lowestSix)
	}
	return nodes, line[length:]
}

func readGraph6Lines(in *textio.Scanner, visit func(*Level) bool) error {
	graphs := 0
	for whole, ok := in.PeekLine(0); ok; whole, ok = in.PeekLine(0) {
		at, line := parse.Unread(in, len(whole)), cells.Trim(whole, cells.IsBlank)
		in.Skip(len(whole))
		for _, name := range [...]string{graph6Name, sparse6Name, digraph6Name} {
			line = bytes.TrimPrefix(line, []byte(name))
		}
		if len(line) == 0 {
			continue
		}
		level, err := readGraph6(at, line)
		if err != nil || !visit(level) {
			return err
		}
		graphs++
	}
	if graphs == 0 {
		return cmp.Or(in.Err(), errors.New("the input has no graph after the name of its format"))
	}
	return in.Err()
}

func readGraph6(at parse.Span, line []byte) (*Level, error) {
	data, isSparse := bytes.CutPrefix(line, []byte(":"))
	switch odd := bytes.IndexFunc(data, isNoSix); {
	case line[0] == '&':
		return nil, at.ErrorAt(line, "this is digraph6, and an edge has no direction here; "+
			"for switches that act one way, use %v", option.Puzzle)
	case line[0] == ';':
		return nil, at.ErrorAt(line, "this is incremental sparse6; convert it with nauty's copyg -s")
	case odd >= 0:
		character, _ := cells.CutCharacter(data[odd:])
		return nil, at.Refuse(character, "is no character of graph6 or sparse6, which have one graph on each line")
	}
	nodes, rest := cutNodeCount(data)
	switch {
	case nodes == 0 || nodes > maxNodes:
		return nil, at.ErrorAt(line, "a graph has from 1 node to the limit of %d, not %d", maxNodes, nodes)
	case nodes < 0 || !isSparse && !hasGraph6Length(data):
		return nil, at.Refuse(line, "is no whole graph in graph6: its length or its last bits don't fit its nodes")
	}
	edges := denseEdges
	if isSparse {
		edges = sparseEdges
	}
	count := 0
	for range edges(int(nodes), rest) {
		count++
		if count > maxEdges {
			return nil, at.ErrorAt(line, "the graph passes the limit of %d edges", maxEdges)
		}
	}
	names, colors := numberedNodes(0, int(nodes))
	graph := grid.Graph{Nodes: names, Edges: slices.AppendSeq(make([][2]int, 0, count), edges(int(nodes), rest))}
	level := newLevel(graph, colors)
	level.Line = at.Line
	return level, nil
}

// bitAt returns a bit of some characters, each of which has its highest bit first.
func bitAt(data []byte, i int) int { return int(data[i/6]-lowestSix) >> (5 - i%6) & 1 }

// denseEdges reads a bit for each pair of nodes, in the order 0-1, 0-2, 1-2, 0-3 and so on.
func denseEdges(nodes int, data []byte) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for high, i := 1, 0; high < nodes; high++ {
			for low := range high {
				if bitAt(data, i) == 1 && !yield([2]int{low, high}) {
					return
				}
				i++
			}
		}
	}
}

// sparseEdges reads records of a bit and a node. The bit moves on to the next node. A record's node that lies
// further on becomes the current one, and any other is joined to it. The padding leads past the last node.
func sparseEdges(nodes int, data []byte) iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		width := bits.Len(uint(nodes - 1))
		for current, i := 0, 0; i+1+width <= 6*len(data); i += 1 + width {
			other := 0
			for bit := range width {
				other = other<<1 | bitAt(data, i+1+bit)
			}
			current += bitAt(data, i)
			if other > current {
				current = other
			} else if current >= nodes || !yield([2]int{other, current}) {
				return
			}
		}
	}
}
