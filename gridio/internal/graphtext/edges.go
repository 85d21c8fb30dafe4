package graphtext

import (
	"bytes"
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// A notation is a way to write edges. A list keeps to one, so that a title isn't taken for an edge.
type notation string

const (
	plainEdges     notation = "two names"
	neighborLists  notation = "a name, a colon and its neighbours"
	bracketedPairs notation = "pairs in brackets"
)

// An edgeReader reads a list of edges.
type edgeReader struct {
	parse.Span
	color func(cell []byte) (uint8, error)
	// splitsJoined takes a-b for an edge, and not for the name of a lone node.
	splitsJoined bool
	names        [][]byte // what split last returned
	edgeList
}

// An edgeList is what the statements so far have said.
type edgeList struct {
	graph   grid.Graph
	numbers map[string]int
	// For each node: where it is first named, and its stated colour or grid.None.
	mentions [][]byte
	colors   []uint8

	statements int
	// firstNodes and firstEdges count what the first statement gave, and secondEdges what the second gave.
	firstNodes, firstEdges, secondEdges int

	notation  notation
	firstEdge []byte // the statement that chose the notation
	// inPairList is set inside brackets that hold all the pairs.
	inPairList bool
	// hasSeparators says that commas, semicolons or tabs part some names.
	hasSeparators bool
	// splitAtSpaces holds the start and the end of each text that spaces alone have parted.
	splitAtSpaces [][2]int32
}

// split returns the names of a text, until its next call, and notes how they were parted.
func (g *edgeReader) split(text []byte, most int) [][]byte {
	names, isSeparated := appendNames(g.names[:0], text, most)
	g.names = names
	if isSeparated {
		g.hasSeparators = true
	} else if len(names) > 1 {
		start := cap(g.Text) - cap(text)
		g.splitAtSpaces = append(g.splitAtSpaces, [2]int32{int32(start), int32(start + len(text))})
	}
	return names
}

// readStatements reads a list from its start.
func (g *edgeReader) readStatements(text []byte) error {
	g.edgeList = edgeList{numbers: map[string]int{}}
	for statement, rest := cutStatement(text); statement != nil; statement, rest = cutStatement(rest) {
		if err := g.readStatement(statement); err != nil {
			return err
		}
		if len(g.graph.Edges) > maxEdges {
			return g.ErrorAt(statement, "the graph passes the limit of %d edges", maxEdges)
		}
		g.statements++
		if g.statements == 1 {
			g.firstNodes, g.firstEdges = len(g.colors), len(g.graph.Edges)
		} else if g.statements == 2 {
			g.secondEdges = len(g.graph.Edges) - g.firstEdges
		}
	}
	if g.inPairList {
		return g.ErrorAt(g.firstEdge, "the bracket that opens this list is never closed")
	}
	if g.statements > 0 && len(g.colors) == 0 {
		return g.ErrorAt(g.firstEdge, "this list has no pairs; %s", Form)
	}
	return nil
}

func (g *edgeReader) readStatement(statement []byte) error {
	if !textio.IsText(statement) {
		return g.Refuse(statement, "")
	}
	if _, _, found := cutAt(statement, '#'); found {
		return g.Refuse(statement, "has a # that may be in a name, or start a comment; "+
			"put quotes around a name, and a space before a comment")
	}
	if bytes.HasPrefix(statement, []byte("//")) && g.statements > 0 {
		return g.Refuse(statement, "may be a comment; start a comment with #, and put quotes around a name")
	}
	if name, color, found := cutAt(statement, '='); found {
		return g.readColor(name, color)
	}
	if g.inPairList || isOpener(statement[0]) && !isBracketedNames(statement) {
		return cmp.Or(g.use(bracketedPairs, statement), g.readPairs(statement))
	}
	if name, neighbors, found := cutAt(statement, ':'); found && len(name) > 0 && isFollowedByGap(statement, name) {
		return cmp.Or(g.use(neighborLists, statement), g.readNeighbors(name, neighbors))
	}
	return g.readEdge(statement)
}

// isFollowedByGap reports whether the colon after a statement's first name ends a word, unlike that of host:80.
func isFollowedByGap(statement, name []byte) bool {
	_, after, _ := bytes.Cut(statement[len(name):], []byte(":"))
	next, _ := utf8.DecodeRune(after)
	return len(after) == 0 || cells.IsBlank(next)
}

// use refuses a statement in another notation than the edges before it.
func (g *edgeReader) use(used notation, statement []byte) error {
	if g.notation == "" {
		g.notation, g.firstEdge = used, statement
	}
	if used == g.notation {
		return nil
	}
	return g.ErrorAt(statement, "this line has %s, and line %d has %s; write all edges in one way, "+
		"and put # before a title or a header", used, g.LineOf(g.firstEdge), g.notation)
}

// readEdge reads two names, perhaps with a dash between them, or one.
func (g *edgeReader) readEdge(statement []byte) error {
	names := g.split(statement, 4)
	if len(names) == 1 && g.splitsJoined {
		a, joint, b := cutJoined(names[0])
		if _, second, _ := cutJoined(b); second != nil {
			return g.Refuse(statement, "may be a path, or an edge between names with dashes; "+
				"write one edge a line, with a space or a comma between its names")
		}
		if joint != nil {
			names = [][]byte{a, joint, b}
		}
	}
	if len(names) == 3 {
		switch middle := string(names[1]); {
		case slices.Contains([]string{"-", "--", "–", "—", "<->", "↔", ":"}, middle):
			names = slices.Delete(names, 1, 2)
		case slices.Contains([]string{"->", "-->", "<-", ">", "→"}, middle):
			return g.ErrorAt(names[1], "an edge has no direction; for switches that act one way, use %v", option.Puzzle)
		case string(names[2]) == "{}": // NetworkX's list of no attributes
			names = names[:2]
		}
	}
	if len(names) == 1 {
		_, err := g.node(names[0])
		return err
	}
	return cmp.Or(g.use(plainEdges, statement), g.addEdge(names))
}

func (g *edgeReader) addEdge(names [][]byte) error {
	if len(names) > 2 {
		return g.Refuse(names[2], "is a third field, and an edge has two nodes and no weight; "+
			"put a comma between names with spaces, and # before a title")
	}
	a, errA := g.node(names[0])
	b, errB := g.node(names[1])
	g.graph.Edges = append(g.graph.Edges, [2]int{a, b})
	return cmp.Or(errA, errB)
}

// readNeighbors reads "a: b c" or "a: [b, c]".
func (g *edgeReader) readNeighbors(name, list []byte) error {
	if _, isSeparated := appendNames(nil, name, 1); isSeparated {
		return g.Refuse(name, "stands before a colon, where one name belongs")
	}
	if isNumber(list) && !isNumber(name) {
		return g.Refuse(list, "may be a neighbour, a colour or a weight; write an edge as A B, and a colour as A=0")
	}
	if len(list) > 1 && isOpener(list[0]) && isCloser(list[len(list)-1]) {
		list = list[1 : len(list)-1]
	}
	_, err := g.node(name)
	for _, neighbor := range g.split(list, maxEdges+1) {
		err = cmp.Or(err, g.addEdge([][]byte{name, neighbor}))
	}
	return err
}

func isNumber(text []byte) bool {
	_, ok := numbers.ParseFloat(cells.Unquote(text))
	return ok && len(text) > 0
}

func (g *edgeReader) readColor(name, value []byte) error {
	if names, isSeparated := appendNames(nil, name, 1); len(names) == 0 || isSeparated ||
		len(value) == 0 || bytes.ContainsFunc(value, cells.IsGap) {
		return g.ErrorAt(name, "a start colour is one name, = and the colour, on a line of its own, as in A=0")
	}
	node, err := g.node(name)
	if err != nil {
		return err
	}
	color, err := g.color(value)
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
func (g *edgeReader) node(field []byte) (int, error) {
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
	case len(name) == len(field) && hasStrayBracket(name):
		return 0, g.Refuse(field, "has a stray bracket; put quotes around it if it is a name")
	case len(g.colors) == maxNodes:
		return 0, g.ErrorAt(field, "the graph passes the limit of %d nodes", maxNodes)
	}
	node, text := len(g.colors), string(name)
	g.numbers[text] = node
	g.graph.Nodes, g.mentions = append(g.graph.Nodes, text), append(g.mentions, field)
	g.colors = append(g.colors, grid.None)
	return node, nil
}
