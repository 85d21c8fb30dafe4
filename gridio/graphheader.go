package gridio

// A graph's first line may be no edge: contests count the nodes and edges there, and tables name their columns.

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// parseCounts reads a header "N M", or "N" alone, for which edges is -1.
func parseCounts(line []byte) (nodes, edges int, ok bool) {
	fields := appendNames(nil, line)
	nodes, ok = parse.Natural(cells.Unquote(fields[0]))
	if !ok || len(fields) == 1 {
		return nodes, -1, ok
	}
	edges, ok = parse.Natural(cells.Unquote(fields[1]))
	return nodes, edges, ok && len(fields) == 2
}

// refusePossibleHeader asks about a first line that was read as an edge, and looks like a header.
func (g *graphReader) refusePossibleHeader(first []byte) error {
	nodes, edges, isCounts := parseCounts(first)
	var guess string
	switch {
	case isCounts && edges >= 0 && g.fitsCounts(nodes, edges):
		guess = "count the nodes and edges"
	case !isCounts && g.hasColumnNames(first):
		guess = "be a title or name the columns"
	default:
		return nil
	}
	return parse.Errorf(g.LineOf(first), 0,
		"%s may be an edge, or %s; give %v if it is a header, or %v if it is an edge",
		textio.Quote(first), guess, option.Header, option.Header.Set(false))
}

// fitsCounts reports whether the lines below the first have so many edges, and no node above so many.
func (g *graphReader) fitsCounts(nodes, edges int) bool {
	if nodes == 0 || g.statements-1 != edges && len(g.graph.Edges)-1 != edges {
		return false
	}
	for node, mention := range g.mentions {
		number, ok := parse.Natural(cells.Unquote(mention))
		// The count of edges is itself a node so far, and may be larger.
		if !ok || number > nodes && (node != 1 || g.isJoinedBelowFirstLine(node)) {
			return false
		}
	}
	return true
}

func (g *graphReader) isJoinedBelowFirstLine(node int) bool {
	return slices.ContainsFunc(g.graph.Edges[1:], func(edge [2]int) bool { return edge[0] == node || edge[1] == node })
}

var usualColumnNames = []string{
	"source target", "from to", "src dst", "src dest", "source destination", "node1 node2", "node_1 node_2",
	"node_a node_b", "id1 id2", "id_1 id_2", "start end", "head tail", "parent child", "v1 v2", "u v",
}

// hasColumnNames reports whether the first line is an edge whose nodes no other has,
// and which are either usual names of columns or the only ones that aren't numbers.
func (g *graphReader) hasColumnNames(first []byte) bool {
	edges, names := g.graph.Edges, g.graph.Nodes
	if len(edges) < 2 || len(names) < 3 || len(appendNames(nil, first)) != 2 || bytes.IndexByte(first, '=') >= 0 {
		return false
	}
	if g.isJoinedBelowFirstLine(0) || g.isJoinedBelowFirstLine(1) {
		return false
	}
	isWord := func(name string) bool { return !isNumeric([]byte(name)) }
	return slices.Contains(usualColumnNames, strings.ToLower(names[0]+" "+names[1])) ||
		!slices.ContainsFunc(names[2:], isWord)
}

// readBelowHeader skips a first line of names, or takes the nodes from one of counts.
func (g *graphReader) readBelowHeader(first, rest []byte) error {
	nodes, edges, isCounts := parseCounts(first)
	if isCounts && (nodes < 1 || nodes > maxGraphNodes) {
		return g.ErrorAt(first, "a graph has from 1 node to the limit of %d, not %d", maxGraphNodes, nodes)
	}
	switch err := g.readStatements(rest); {
	case err != nil:
		return err
	case !isCounts && g.statements == 0:
		return errors.New("the input has no nodes below its header; " + graphForm)
	case !isCounts:
		return nil
	case edges >= 0 && edges != len(g.graph.Edges) && edges != g.statements:
		return g.ErrorAt(first, "this header counts %s, and there are %d",
			parse.Counted(edges, "edge"), len(g.graph.Edges))
	}
	return g.renumber(nodes)
}

// renumber makes the nodes 1 to count, or 0 to count-1 if a 0 occurs.
func (g *graphReader) renumber(count int) error {
	numbers := make([]int, len(g.mentions))
	for node, mention := range g.mentions {
		number, ok := parse.Natural(cells.Unquote(mention))
		if !ok {
			return g.Refuse(mention, "is no number, as the nodes are below a header that counts them")
		}
		numbers[node] = number
	}
	lowest := 1
	if slices.Contains(numbers, 0) {
		lowest = 0
	}
	colors := bytes.Repeat([]byte{grid.None}, count)
	for node, number := range numbers {
		if number-lowest >= count {
			return g.Refuse(g.mentions[node], "is no node: by the header they go from %d to %d", lowest, lowest+count-1)
		}
		colors[number-lowest] = min(colors[number-lowest], g.colors[node])
	}
	for i, edge := range g.graph.Edges {
		g.graph.Edges[i] = [2]int{numbers[edge[0]] - lowest, numbers[edge[1]] - lowest}
	}
	g.colors, g.graph.Nodes = colors, make([]string, count)
	for node := range count {
		g.graph.Nodes[node] = strconv.Itoa(lowest + node)
	}
	return nil
}
