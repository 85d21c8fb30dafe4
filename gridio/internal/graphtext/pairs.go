package graphtext

import (
	"bytes"
	"strings"

	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// Edges in brackets.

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
	return open != 0 || (name[0] == '<') != (name[len(name)-1] == '>') && len(name) > 1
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
	names, _ := appendNames(nil, pair[1:len(pair)-1], 3)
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
