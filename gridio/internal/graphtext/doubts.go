package graphtext

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// Names that may be something else: an edge a-b, a heading, or a half of "living room".

// readList reads the statements of a text. Where none is an edge, it takes each lone name such as a-b for one.
func (g *edgeReader) readList(text []byte) error {
	if err := g.readStatements(text); err != nil {
		return err
	}
	joined, sharesHalf := g.loneJoinedNames()
	switch edges := len(g.graph.Edges); {
	case len(joined) > 0 && edges == 0 && !g.splitsJoined:
		g.splitsJoined = true
		return g.readList(text)
	case len(joined) > edges || sharesHalf != nil:
		if sharesHalf == nil {
			sharesHalf = joined[0]
		}
		return g.Refuse(sharesHalf, "may be an edge or a node's name; write all edges in one way, "+
			"put quotes around a name, and put # before a title or a header")
	case edges > 0:
		return g.refuseJoinedEnds()
	}
	if name := chained(g.mentions, cutPair); name != nil {
		return g.Refuse(name, "may be an edge, and the graph has none; "+
			"put a space between the nodes of an edge, and quotes around a name")
	}
	for node, name := range g.mentions {
		isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
		isRow := len(name) > 1 && len(name) == len(g.mentions) && len(bytes.Trim(name, "01")) == 0
		if name[0] != '"' && g.colors[node] == grid.None && (isRow || bytes.ContainsFunc(name, isOdd)) {
			return g.Refuse(name, "is no edge, and the graph has none; put quotes around it if it is a name, since %s",
				Form)
		}
	}
	return nil
}

// refuseJoinedEnds asks where the names of edges are rather edges themselves, with a weight or a further neighbour
// after them, or have caught the dash between two names: "a-b 1", "a:b,c" and "a- b".
func (g *edgeReader) refuseJoinedEnds() error {
	const cure = "put spaces around a dash between two nodes and after a colon, and quotes around a name"
	for _, name := range g.mentions {
		bare := bytes.Trim(name, joints)
		if len(bare) == len(name) || isNumber(name) {
			continue
		}
		if _, isNode := g.numbers[string(bare)]; isNode {
			return g.Refuse(name, "may be a name, or the node %s; %s", textio.Quote(bare), cure)
		}
	}
	var starts [][]byte
	degrees := g.degrees()
	for _, edge := range g.graph.Edges {
		if _, joint, _ := cutJoined(g.mentions[edge[0]]); joint == nil || degrees[edge[0]] > 1 {
			return nil
		}
		starts = append(starts, g.mentions[edge[0]])
	}
	if name := chained(starts, cutJoined); name != nil {
		return g.Refuse(name, "may be a name, or an edge; give an edge no weight, %s", cure)
	}
	return nil
}

// chained returns a name whose second half is the first half of another, as with the edges of a path, or nil.
// It is nil too unless every name can be cut.
func chained(names [][]byte, cut func(name []byte) (before, joint, after []byte)) []byte {
	isFirstHalf := map[string]bool{}
	for _, name := range names {
		before, _, after := cut(name)
		if len(after) == 0 {
			return nil
		}
		isFirstHalf[string(before)] = true
	}
	for _, name := range names {
		if before, _, after := cut(name); isFirstHalf[string(after)] && !bytes.Equal(before, after) {
			return name
		}
	}
	return nil
}

// cutPair cuts a name such as AB or a_b, as textbooks and programs write an edge.
func cutPair(name []byte) (before, joint, after []byte) {
	if len(name) == 2 && unicode.IsLetter(rune(name[0])) && utf8.RuneCount(name) == 2 {
		return name[:1], nil, name[1:]
	}
	before, after, _ = bytes.Cut(name, []byte("_"))
	return before, nil, after
}

// refuseHeadings asks about a node from some number on that has no edge, and looks like a heading among the edges:
// a word such as "Edges", a rule of dashes, or a capitalised word where no joined node has a capital.
func (g *edgeReader) refuseHeadings(from int) error {
	degrees := g.degrees()
	if len(g.graph.Edges) == 0 || !slices.Contains(degrees, 0) {
		return nil
	}
	usesCapitals := false
	for node, name := range g.graph.Nodes {
		usesCapitals = usesCapitals || degrees[node] > 0 && strings.ContainsFunc(name, unicode.IsUpper)
	}
	for node := from; node < len(g.mentions); node++ {
		name := g.mentions[node]
		if degrees[node] > 0 || g.colors[node] != grid.None || name[0] == '"' {
			continue
		}
		first, _ := utf8.DecodeRune(name)
		isHeading := slices.Contains([]string{"nodes", "vertices", "edges", "links"}, strings.ToLower(string(name)))
		isRule := len(name) > 2 && len(bytes.Trim(name, "-_~*")) == 0
		isCapitalised := unicode.IsUpper(first) && utf8.RuneCount(name) > 2 && !usesCapitals
		if isHeading || isRule || isCapitalised {
			return g.Refuse(name, "may be a node without edges, or a heading; "+
				"put quotes around a name, and # before a heading")
		}
	}
	return nil
}

func (g *edgeReader) degrees() []int {
	degrees := make([]int, len(g.mentions))
	for _, edge := range g.graph.Edges {
		degrees[edge[0]]++
		degrees[edge[1]]++
	}
	return degrees
}

// loneJoinedNames lists the names such as a-b that no edge and no colour has.
// It also returns one of them that has a half in common with another name, if any does.
func (g *edgeReader) loneJoinedNames() (joined [][]byte, sharesHalf []byte) {
	degrees, halves := g.degrees(), map[string]int{}
	if !slices.Contains(degrees, 0) {
		return nil, nil
	}
	for node, name := range g.mentions {
		if a, joint, b := cutJoined(name); joint != nil {
			halves[string(a)]++
			halves[string(b)]++
			if degrees[node] == 0 && g.colors[node] == grid.None {
				joined = append(joined, name)
			}
		}
	}
	isShared := func(half []byte) bool {
		_, isNode := g.numbers[string(half)]
		return isNode || halves[string(half)] > 1
	}
	for _, name := range joined {
		if a, _, b := cutJoined(name); isShared(a) || isShared(b) {
			return joined, name
		}
	}
	return joined, nil
}

// refuseSplitNames asks about spaces that may or may not lie inside a name.
func (g *edgeReader) refuseSplitNames() error {
	degrees, hasSpacedName := g.degrees(), false
	isNode := func(word []byte) bool {
		_, found := g.numbers[string(word)]
		return found
	}
	for node, name := range g.mentions {
		if !bytes.ContainsFunc(name, cells.IsBlank) {
			continue
		}
		hasSpacedName = true
		isDeclared := name[0] == '"' || degrees[node] > 0 && g.colors[node] != grid.None
		if !isDeclared && g.notation != bracketedPairs && slices.ContainsFunc(bytes.Fields(name), isNode) {
			return g.Refuse(name, "may be one name, or a node and something more; put quotes around a name, "+
				"give an edge no weight, and a colour a line of its own")
		}
	}
	if !hasSpacedName && !g.hasSeparators {
		return nil
	}
	isJoinedElsewhere := func(word []byte) bool {
		node, found := g.numbers[string(cells.Unquote(word))]
		return !found || degrees[node] > 1 || g.colors[node] != grid.None
	}
	for _, at := range g.splitAtSpaces {
		text := g.Text[at[0]:at[1]]
		words, _ := appendNames(nil, text, maxEdges)
		if isNode(text) || g.hasSeparators && !slices.ContainsFunc(words, isJoinedElsewhere) {
			return g.Refuse(text, "may be one name, several names or a title; put quotes around a name, "+
				"commas between names, and # before a title")
		}
	}
	return nil
}
