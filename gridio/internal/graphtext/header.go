package graphtext

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// A graph's first line may be no edge: contests count the nodes and edges there, and tables name their columns.

// readGraph reads a list whose first statement is a header if header says so. If header is nil, it asks in doubt.
func (g *edgeReader) readGraph(first, rest []byte, header *bool) error {
	if header != nil && *header {
		return g.readBelowHeader(first, rest)
	}
	if err := g.readList(g.Text); err != nil {
		return err
	}
	if guess := g.guessHeader(first); header == nil && guess != "" {
		return parse.Errorf(g.LineOf(first), 0,
			"%s may be a part of the graph, or %s; give %v if it is such a header, or %v if it is not",
			textio.Quote(first), guess, option.Header, option.Header.Set(false))
	}
	if header != nil {
		return cmp.Or(g.refuseHeadings(g.firstNodes), g.refuseSplitNames())
	}
	if _, _, isCount := parseCounts(first); isCount && g.firstNodes == 1 && g.countsEdges(rest) {
		return g.Refuse(first, "and the line below may be nodes, or count the nodes and edges; "+
			"put the counts on one line and give %v, or else give %v", option.Header, option.Header.Set(false))
	}
	return cmp.Or(g.refuseHeadings(0), g.refuseSplitNames())
}

// guessHeader says what else than a part of the graph its first statement may be, or returns "".
func (g *edgeReader) guessHeader(first []byte) string {
	switch {
	case g.fitsCounts(first):
		return "count its nodes and edges"
	case g.isFirstApart() && (g.hasColumnNames() || !g.isFirstNamedAlike()), g.hasTitleWord(first):
		return "be a title or name the columns"
	}
	return ""
}

// parseCounts reads a header "N M", or "N" alone, for which edges is -1.
func parseCounts(line []byte) (nodes, edges int, ok bool) {
	counts, _ := appendNames(nil, line, 3)
	nodes, ok = parse.Natural(cells.Unquote(counts[0]))
	if !ok || len(counts) == 1 {
		return nodes, -1, ok
	}
	edges, ok = parse.Natural(cells.Unquote(counts[1]))
	return nodes, edges, ok && len(counts) == 2
}

// fitsCounts reports whether the first statement counts the nodes and any edges below it,
// and so makes another graph than it does as an edge or a node.
func (g *edgeReader) fitsCounts(first []byte) bool {
	nodes, edges, ok := parseCounts(first)
	switch {
	case !ok || nodes == 0:
		return false
	case edges < 0 && (g.secondEdges == 0 || g.isJoinedBelowFirst(0) && len(g.mentions) >= nodes):
		return false
	case edges >= 0 && g.statements-1 != edges && len(g.graph.Edges)-1 != edges:
		return false
	}
	for node, mention := range g.mentions {
		number, ok := parse.Natural(cells.Unquote(mention))
		// The count of edges is itself a node so far, and may be larger.
		if !ok || number > nodes && (node >= g.firstNodes || g.isJoinedBelowFirst(node)) {
			return false
		}
	}
	return true
}

// countsEdges reports whether the second statement, which starts rest, counts the edges on the lines below it.
func (g *edgeReader) countsEdges(rest []byte) bool {
	second, _ := cutStatement(rest)
	edges, isCount := parse.Natural(second)
	return isCount && edges > 0 && edges == len(g.graph.Edges) && edges == g.statements-2
}

// hasTitleWord reports whether the first statement is two words such as "Graph 1" or "The hall", of which one names
// a node below, and the other is used nowhere else and stands out: as a word of titles, as unlike all the other
// names, or because commas or the like part the names of all the other edges.
func (g *edgeReader) hasTitleWord(first []byte) bool {
	const usual = "my our the graph network level puzzle game case test example problem input map plan layout edges"
	if len(g.splitAtSpaces) == 0 || int(g.splitAtSpaces[0][0]) != cap(g.Text)-cap(first) ||
		len(g.graph.Edges) == g.firstEdges {
		return false
	}
	for node, name := range g.graph.Nodes[:g.firstNodes] {
		isUnused := !g.isJoinedBelowFirst(node) && g.colors[node] == grid.None && g.mentions[node][0] != '"'
		if isUnused && (slices.Contains(strings.Fields(usual), strings.ToLower(name)) || g.isNamedApart(node) ||
			len(g.splitAtSpaces) == 1 && g.hasSeparators) {
			return true
		}
	}
	return false
}

// isNamedApart reports whether a node's name is a word, where all others are numbers, letters or the like of n12,
// or is the only name with a capital.
func (g *edgeReader) isNamedApart(node int) bool {
	isWord := func(name string) bool {
		return utf8.RuneCountInString(name) > 1 && !strings.ContainsFunc(name, unicode.IsDigit)
	}
	hasCapital := func(name string) bool { return strings.ContainsFunc(name, unicode.IsUpper) }
	name, others := g.graph.Nodes[node], slices.Concat(g.graph.Nodes[:node], g.graph.Nodes[node+1:])
	return isWord(name) && (!slices.ContainsFunc(others, isWord) ||
		hasCapital(name) && !slices.ContainsFunc(others, hasCapital))
}

func (g *edgeReader) isJoinedBelowFirst(node int) bool {
	below := g.graph.Edges[g.firstEdges:]
	return slices.ContainsFunc(below, func(edge [2]int) bool { return edge[0] == node || edge[1] == node })
}

// isFirstApart reports whether the first statement names one or two nodes that the edges below leave out.
// A lone node among others, as in a list of all the nodes, doesn't count.
func (g *edgeReader) isFirstApart() bool {
	if g.firstNodes == 0 || g.firstNodes > 2 || g.firstEdges == len(g.graph.Edges) || g.firstEdges+g.secondEdges == 0 {
		return false
	}
	for node := range g.firstNodes {
		if g.isJoinedBelowFirst(node) || g.colors[node] != grid.None {
			return false
		}
	}
	return g.notation != bracketedPairs || g.firstEdges == 0
}

// hasColumnNames reports whether the first statement has the usual names of columns.
func (g *edgeReader) hasColumnNames() bool {
	const usual = "source target,from to,src dst,src dest,source destination,node1 node2,node_1 node_2," +
		"node_a node_b,id1 id2,id_1 id_2,start end,head tail,parent child,v1 v2,u v"
	names := strings.ToLower(strings.Join(g.graph.Nodes[:g.firstNodes], " "))
	return slices.Contains(strings.Split(usual, ","), names)
}

// isFirstNamedAlike reports whether the first statement's nodes are named after a pattern that others follow too.
func (g *edgeReader) isFirstNamedAlike() bool {
	for _, name := range g.graph.Nodes[:g.firstNodes] {
		pattern := patternOf(name)
		if !slices.ContainsFunc(g.graph.Nodes[g.firstNodes:],
			func(other string) bool { return patternOf(other) == pattern }) {
			return false
		}
	}
	return true
}

// patternOf is equal for single letters, and for names that differ only in their digits or in such a letter.
func patternOf(name string) string {
	words := strings.Fields(name)
	for i, word := range words {
		if first, size := utf8.DecodeRuneInString(word); size == len(word) && unicode.IsLetter(first) {
			words[i] = "a"
		} else {
			words[i] = strings.Join(strings.FieldsFunc("<"+word+">", unicode.IsDigit), "0")
		}
	}
	return strings.Join(words, " ")
}

// readBelowHeader skips a first line of names, or takes the nodes from one of counts.
func (g *edgeReader) readBelowHeader(first, rest []byte) error {
	nodes, edges, isCounts := parseCounts(first)
	if isCounts && (nodes < 1 || nodes > maxNodes) {
		return g.ErrorAt(first, "a graph has from 1 node to the limit of %d, not %d", maxNodes, nodes)
	}
	if err := g.readList(rest); err != nil {
		return err
	}
	switch second, _ := cutStatement(rest); {
	case isCounts && edges >= 0 && edges != len(g.graph.Edges) && edges != g.statements:
		return g.ErrorAt(first, "this header counts %s, and there are %d",
			parse.Counted(edges, "edge"), len(g.graph.Edges))
	case isCounts:
		return g.renumber(nodes)
	case second == nil:
		return errors.New("the input has no nodes below its header; " + Form)
	case g.isFirstApart() && g.hasColumnNames():
		return g.Refuse(second, "seems to be a second header; put # before the first")
	}
	return cmp.Or(g.refuseHeadings(0), g.refuseSplitNames())
}

// renumber makes the nodes 1 to count, or 0 to count-1 if a 0 occurs.
func (g *edgeReader) renumber(count int) error {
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
	names, colors := numberedNodes(lowest, count)
	for node, number := range numbers {
		if number-lowest >= count {
			return g.Refuse(g.mentions[node], "is no node: by the header they go from %d to %d", lowest, lowest+count-1)
		}
		colors[number-lowest] = min(colors[number-lowest], g.colors[node])
	}
	for i, edge := range g.graph.Edges {
		g.graph.Edges[i] = [2]int{numbers[edge[0]] - lowest, numbers[edge[1]] - lowest}
	}
	g.graph.Nodes, g.colors = names, colors
	return nil
}
