// Package graphtext reads graphs: lists of edges as people type them, and the graph6 and sparse6 of nauty.
//
// A list is read line by line in edges.go. Since almost any word can name a node, a title or a header would
// be read without a fault, so doubts.go then looks at the whole graph, and asks where a line may mean something else.
package graphtext

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/textio"
)

const (
	maxNodes    = 1 << 21
	maxEdges    = 1 << 23
	maxNodeName = 1 << 10 // bytes

	// Form says what a graph's file holds.
	Form = "a graph is graph6, or text with an edge such as A B, a lone node, or a colour such as A=0 on each line"
)

// Options are gridio.GraphOptions.
type Options struct {
	Colors  int
	Symbols string
	Header  *bool
	Notice  func(text string)
}

// A Level is a gridio.GraphLevel.
type Level struct {
	Graph        *grid.Graph
	Start        *grid.Board
	StatesColors bool
	Line         int
}

// Read visits the graphs of a text, for as long as visit returns true.
func Read(in *textio.Scanner, opts Options, visit func(*Level) bool) error {
	color, err := boardtext.ColorReader(boardtext.Options{Colors: opts.Colors, Symbols: opts.Symbols})
	if err != nil {
		return err
	}
	if startsGraph6(in) {
		return readGraph6Lines(in, visit)
	}
	text := parse.Unread(in, len(in.Rest()))
	if err := in.Err(); err != nil {
		return err
	}
	first, rest := cutStatement(text.Text)
	if first == nil {
		return errors.New("the input has no nodes; " + Form)
	}
	if format := foreignFormat(first); format != "" {
		return fmt.Errorf("this file is %s; %s", format, Form)
	}
	g := &edgeReader{Span: text, color: color}
	if err := g.readGraph(first, rest, opts.Header); err != nil {
		return err
	}
	if len(g.graph.Edges) == 0 && len(g.graph.Nodes) > 1 && opts.Notice != nil {
		opts.Notice("the graph has no edges; an edge is two names with a space or a comma between them")
	}
	visit(newLevel(g.graph, g.colors))
	return nil
}

// newLevel starts at colour 1 each node whose colour is grid.None.
func newLevel(graph grid.Graph, colors []uint8) *Level {
	if graph.Edges == nil {
		graph.Edges = [][2]int{} // which is no null in a level line
	}
	level := &Level{Graph: &graph, Start: &grid.Board{Rows: 1, Cols: len(colors), Cells: colors}}
	for node, color := range colors {
		if color == grid.None {
			colors[node] = 1
		} else {
			level.StatesColors = true
		}
	}
	return level
}

// numberedNodes names so many nodes by their numbers, and states the colour of none.
func numberedNodes(lowest, count int) (names []string, colors []uint8) {
	names = make([]string, count)
	for node := range names {
		names[node] = strconv.Itoa(lowest + node)
	}
	return names, bytes.Repeat([]byte{grid.None}, count)
}

// foreignFormat names a format of graphs that isn't read, by its first line.
func foreignFormat(first []byte) string {
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(first, []byte(prefix)) })
	}
	switch {
	case startsWith("{") && (len(first) == 1 || bytes.IndexByte(first, ':') >= 0):
		return "JSON"
	case startsWith("graph", "digraph", "strict ") && bytes.IndexByte(first, '{') >= 0:
		return "in Graphviz's DOT language"
	case startsWith("graph ["):
		return "in GML"
	case startsWith("<graphml", "<gexf"):
		return "in GraphML or GEXF"
	case startsWith("%%MatrixMarket"):
		return "a Matrix Market file"
	case startsWith("*Vertices", "*vertices"):
		return "a Pajek network"
	case startsWith("p edge ", "p col "):
		return "a DIMACS graph"
	}
	return ""
}
