package graphtext

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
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

// An edgeReader reads a list of edges. A statement is a line that says anything.
type edgeReader struct {
	parse.Span
	color func(cell []byte) (uint8, error)
	// splitsJoined takes a-b for an edge, and not for the name of a lone node.
	splitsJoined bool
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
	// hasSeparators says that commas, semicolons or tabs part some names. splitAtSpaces lists the texts without.
	hasSeparators bool
	splitAtSpaces [][]byte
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

func isSeparator(r rune) bool { return r == ',' || r == ';' || r == '\t' }

// fields lists up to so many names of a text, with their quotes. Separators part them if there are any, so that
// a name may have spaces, and otherwise spaces do.
func fields(text []byte, most int) (names [][]byte, isSeparated bool) {
	isSeparated = bytes.ContainsAny(text, ",;\t") && cells.IndexUnquoted(text, isSeparator) >= 0
	parts := cells.IsGap
	if isSeparated {
		parts = isSeparator
	}
	for text = cells.Trim(text, cells.IsGap); len(text) > 0 && len(names) < most; {
		end := cells.IndexUnquoted(text, parts)
		if end < 0 {
			end = len(text)
		}
		names, text = append(names, cells.Trim(text[:end], cells.IsBlank)), bytes.TrimLeftFunc(text[end:], cells.IsGap)
	}
	return names, isSeparated
}

// split is fields, and notes how the text was split.
func (g *edgeReader) split(text []byte, most int) [][]byte {
	names, isSeparated := fields(text, most)
	if isSeparated {
		g.hasSeparators = true
	} else if len(names) > 1 {
		g.splitAtSpaces = append(g.splitAtSpaces, text)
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
	return nil
}

func (g *edgeReader) readStatement(statement []byte) error {
	if !textio.IsText(statement) {
		return g.Refuse(statement, "")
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

// cutAt cuts a statement at a sign outside quotes, and drops the blank space around both parts.
func cutAt(statement []byte, sign byte) (before, after []byte, found bool) {
	if bytes.IndexByte(statement, sign) < 0 {
		return nil, nil, false
	}
	at := cells.IndexUnquoted(statement, func(r rune) bool { return r == rune(sign) })
	if at < 0 {
		return nil, nil, false
	}
	return cells.Trim(statement[:at], cells.IsBlank), cells.Trim(statement[at+1:], cells.IsBlank), true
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
	if a, joint, b := cutJoined(names[0]); len(names) == 1 && joint != nil && g.splitsJoined {
		if _, second, _ := cutJoined(b); second != nil {
			return g.Refuse(statement, "may be a path, or an edge between names with dashes; "+
				"write one edge a line, with a space or a comma between its names")
		}
		names = [][]byte{a, joint, b}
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

// cutJoined cuts an unquoted name such as a-b at the first dash, arrow or colon inside it. Else joint is nil.
func cutJoined(name []byte) (before, joint, after []byte) {
	const joints = "-–—<>↔→:"
	at := bytes.IndexAny(name, joints)
	if at < 1 || name[0] == '"' {
		return name, nil, nil
	}
	after = bytes.TrimLeft(name[at:], joints)
	if len(after) == 0 {
		return name, nil, nil
	}
	return name[:at], name[at : len(name)-len(after)], after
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
	if _, isSeparated := fields(name, 1); isSeparated {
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

const openers, closers = "([{", ")]}"

func isOpener(c byte) bool { return strings.IndexByte(openers, c) >= 0 }

func isCloser(c byte) bool { return strings.IndexByte(closers, c) >= 0 }

func hasStrayBracket(name []byte) bool {
	open := 0
	for _, c := range name {
		if isOpener(c) {
			open++
		} else if isCloser(c) {
			open--
		}
	}
	return open != 0
}

// isBracketedNames reports whether a statement that starts with a bracket has it as a part of a name, as in "(a) (b)".
func isBracketedNames(statement []byte) bool {
	end := bytes.IndexAny(statement, closers)
	return end > 1 && !bytes.ContainsFunc(statement[:end], cells.IsGap) && end+1 < len(statement)
}

// readPairs reads one pair such as (0, 1) or ['a', 'b'], or a line of a list of pairs, as Python prints one.
func (g *edgeReader) readPairs(statement []byte) error {
	rest := bytes.TrimLeftFunc(statement[1:], cells.IsBlank)
	if !g.inPairList && len(g.graph.Edges) == 0 && (len(rest) == 0 || isOpener(rest[0])) {
		g.inPairList = true
	} else {
		rest = statement
	}
	for pairs := 0; len(rest) > 0; pairs++ {
		end := cells.IndexUnquoted(rest[1:], func(r rune) bool { return strings.ContainsRune(openers+closers, r) }) + 1
		switch {
		case g.inPairList && isCloser(rest[0]):
			g.inPairList, end = false, 0
		case !isOpener(rest[0]) || end == 0 || !isCloser(rest[end]) || pairs > 0 && !g.inPairList:
			return g.Refuse(rest, "is not one pair such as (A, B) on its line; "+
				"put quotes around a name with brackets, and brackets around a list of pairs")
		default:
			if err := g.readPair(rest[:end+1]); err != nil {
				return err
			}
		}
		rest = bytes.TrimLeftFunc(rest[end+1:], cells.IsGap)
	}
	return nil
}

func (g *edgeReader) readPair(pair []byte) error {
	names, _ := fields(pair[1:len(pair)-1], 3)
	if len(names) < 2 {
		return g.Refuse(pair, "is no pair of names; put # before a title")
	}
	for i, name := range names {
		if len(name) > 2 && name[0] == '\'' && name[len(name)-1] == '\'' {
			names[i] = name[1 : len(name)-1]
		}
	}
	return g.addEdge(names)
}

func (g *edgeReader) readColor(name, value []byte) error {
	if names, isSeparated := fields(name, 1); len(names) == 0 || isSeparated ||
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
