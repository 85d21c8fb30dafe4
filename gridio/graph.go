package gridio

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

const (
	maxGraphNodes = 1 << 21
	maxNodeName   = 1 << 10 // bytes
	graphForm     = "a graph is text with an edge such as A B, a lone node, or a colour such as A=0 on each line"
)

// GraphOptions say how to read a graph. The zero value reads two colours.
type GraphOptions struct {
	// Colors and Symbols are as in BoardOptions.
	Colors  int
	Symbols string
	// Header says whether the first line is a count of nodes and edges, or the names of the columns.
	// If it is nil, a first line that could be either that or an edge is an error.
	Header *bool
	// Notice, if set, receives remarks for people.
	Notice func(text string)
}

// A GraphLevel is a graph with the colours of its nodes.
type GraphLevel struct {
	Graph *grid.Graph
	// Start is one row with a cell for each node. A node whose colour the text doesn't state is at 1.
	Start *grid.Board
	// StatesColors reports whether the text gives any node a colour.
	StatesColors bool
}

// ReadGraph reads a list of edges:
//
//	# a comment
//	hall kitchen
//	hall, "living room"
//	cellar
//	kitchen=0
//
// A line is an edge, a lone node or a start colour. Nodes are numbered in order of first appearance.
// Below a header "N M" they are 1 to N, or 0 to N-1 if a 0 occurs.
func ReadGraph(r io.Reader, opts GraphOptions) (*GraphLevel, error) {
	alphabet, err := newAlphabet(BoardOptions{Colors: opts.Colors, Symbols: opts.Symbols})
	if err != nil {
		return nil, err
	}
	in, err := scanText(r, graphForm)
	if err != nil {
		return nil, err
	}
	text := parse.Unread(in, len(in.Rest()))
	if err := in.Err(); err != nil {
		return nil, err
	}
	g := graphReader{Span: text, alphabet: alphabet, numbers: map[string]int{}}
	first, rest := cutStatement(text.Text)
	if first == nil {
		return nil, errors.New("the input has no nodes; " + graphForm)
	}
	if kind := graphKind(first); kind != "" {
		return nil, wrongKind(kind, graphForm)
	}
	if opts.Header != nil && *opts.Header {
		err = g.readBelowHeader(first, rest)
	} else {
		err = g.readStatements(text.Text)
	}
	if err == nil && opts.Header == nil {
		err = g.refusePossibleHeader(first)
	}
	if err != nil {
		return nil, err
	}
	if len(g.graph.Edges) == 0 && len(g.graph.Nodes) > 1 && opts.Notice != nil {
		opts.Notice("the graph has no edges; an edge is two names with a space or a comma between them")
	}
	return g.level(), nil
}

// graphKind names a format of graphs that isn't read, by its first line.
func graphKind(first []byte) string {
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(first, []byte(prefix)) })
	}
	switch {
	case jsontext.Starts(first):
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

// cutStatement returns the next line that says anything, without its comment and the gaps around it, or nil.
func cutStatement(text []byte) (statement, rest []byte) {
	for len(text) > 0 {
		statement, text, _ = bytes.Cut(text, []byte{'\n'})
		if comment := cells.IndexUnquoted(statement, func(r rune) bool { return r == '#' }); comment >= 0 {
			statement = statement[:comment]
		}
		statement = trimEmptyFields(statement)
		// Excel names its separator in a line "sep=;".
		if !cells.IsEmptyRow(statement) && string(statement) != "sep=" {
			return statement, text
		}
	}
	return nil, nil
}

// trimEmptyFields drops the gaps around a statement, and the empty fields and quotes that a spreadsheet adds.
func trimEmptyFields(statement []byte) []byte {
	for {
		statement = cells.Trim(statement, cells.IsGap)
		shorter, found := bytes.CutSuffix(statement, []byte(`""`))
		if !found {
			break
		}
		statement = shorter
	}
	if inside := cells.Unquote(statement); bytes.IndexByte(inside, '=') >= 0 {
		return inside
	}
	return statement
}

// appendNames adds the first few fields of a statement, with their quotes.
func appendNames(names [][]byte, statement []byte) [][]byte {
	for len(statement) > 0 && len(names) < 4 {
		end := cells.IndexUnquoted(statement, cells.IsGap)
		if end < 0 {
			end = len(statement)
		}
		names = append(names, statement[:end])
		statement = bytes.TrimLeftFunc(statement[end:], cells.IsGap)
	}
	return names
}

type graphReader struct {
	parse.Span
	alphabet *alphabet
	graph    grid.Graph
	numbers  map[string]int
	// For each node: where it is first named, and its stated colour or grid.None.
	mentions   [][]byte
	colors     []uint8
	statements int
}

func (g *graphReader) readStatements(text []byte) error {
	for statement, rest := cutStatement(text); statement != nil; statement, rest = cutStatement(rest) {
		g.statements++
		if err := g.readStatement(statement); err != nil {
			return err
		}
	}
	return nil
}

func (g *graphReader) readStatement(statement []byte) error {
	if !textio.IsText(statement) {
		return g.Refuse(statement, "")
	}
	if sign := cells.IndexUnquoted(statement, func(r rune) bool { return r == '=' }); sign >= 0 {
		return g.readColor(cells.Trim(statement[:sign], cells.IsBlank), cells.Trim(statement[sign+1:], cells.IsBlank))
	}
	names := appendNames(make([][]byte, 0, 4), statement)
	if len(names) == 3 {
		switch middle := string(names[1]); {
		case middle == "-" || middle == "--" || middle == "<->":
			names = slices.Delete(names, 1, 2)
		case middle == "->":
			return g.ErrorAt(names[1], "an edge has no direction; for switches that act one way, use %v", option.Puzzle)
		case string(names[2]) == "{}": // NetworkX's list of no attributes
			names = names[:2]
		}
	}
	if len(names) > 2 {
		return g.Refuse(names[2], "is a third field, and an edge has two nodes and no weight; "+
			"put quotes around a name with spaces, and # before a title")
	}
	var ends [2]int
	for i, name := range names {
		node, err := g.node(name)
		if err != nil {
			return err
		}
		ends[i] = node
	}
	if len(names) == 2 {
		g.graph.Edges = append(g.graph.Edges, ends)
	}
	return nil
}

func (g *graphReader) readColor(name, value []byte) error {
	if len(appendNames(nil, name)) != 1 || len(value) == 0 || hasGaps(value) {
		return g.ErrorAt(name, "a start colour is one name, = and the colour, on a line of its own, as in A=0")
	}
	node, err := g.node(name)
	if err != nil {
		return err
	}
	color, err := g.alphabet.color(value)
	switch earlier := g.colors[node]; {
	case err != nil:
		return g.Refuse(value, "%w", err)
	case color == grid.None:
		return g.ErrorAt(value, "a graph has no holes; leave the node out")
	case earlier != grid.None && earlier != color:
		return g.Refuse(name, "has been given another colour above")
	}
	g.colors[node] = color
	return nil
}

// node returns the number of the node that a field names, and adds it if it is new.
func (g *graphReader) node(field []byte) (int, error) {
	name := cells.Unquote(field)
	if node, found := g.numbers[string(name)]; found {
		return node, nil
	}
	switch {
	case len(name) == 0:
		return 0, g.ErrorAt(field, "a node's name is empty")
	case len(name) > maxNodeName:
		return 0, g.ErrorAt(field, "this name passes the limit of %d bytes", maxNodeName)
	case bytes.IndexByte(name, '"') >= 0:
		return 0, g.Refuse(field, "has a stray quote")
	case bytes.ContainsFunc(name, unicode.IsControl):
		return 0, g.Refuse(field, "has a control character")
	case len(g.colors) == maxGraphNodes:
		return 0, g.ErrorAt(field, "the graph passes the limit of %d nodes", maxGraphNodes)
	}
	node, text := len(g.colors), string(name)
	g.numbers[text] = node
	g.graph.Nodes, g.mentions, g.colors = append(g.graph.Nodes,
		text), append(g.mentions, field), append(g.colors, grid.None)
	return node, nil
}

func (g *graphReader) level() *GraphLevel {
	level := &GraphLevel{Graph: &grid.Graph{Nodes: g.graph.Nodes, Edges: append([][2]int{}, g.graph.Edges...)}}
	level.Start = &grid.Board{Rows: 1, Cols: len(g.colors), Cells: g.colors}
	for node, color := range g.colors {
		if color == grid.None {
			g.colors[node] = 1
		} else {
			level.StatesColors = true
		}
	}
	return level
}
