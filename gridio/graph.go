package gridio

import (
	"io"
	"iter"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/graphtext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
)

// GraphOptions say how to read a graph. The zero value reads two colours.
type GraphOptions struct {
	// Colors and Symbols are as in BoardOptions.
	Colors  int
	Symbols string
	// Header says whether the first line is a count of nodes and edges, a title or the names of the columns.
	// If it is nil, a first line that could be either such a header or a part of the graph is an error.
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
	// Line is the line of a graph in graph6 or sparse6, from 1. It is 0 for a list of edges.
	Line int
}

// ReadGraph reads an input that holds exactly one graph: a line of graph6 or sparse6, or a list of edges.
//
//	# a comment
//	hall kitchen
//	hall, living room
//	cellar
//	kitchen=0
//
// A line of such a list is an edge, a lone node or a start colour. All the edges may instead be written as a-b,
// as (a, b), or as "a: b c" with a node's neighbours. Nodes are numbered in order of first appearance.
// Below a header "N M" they are 1 to N, or 0 to N-1 if a 0 occurs. In graph6 they are 0 to N-1.
func ReadGraph(r io.Reader, opts GraphOptions) (*GraphLevel, error) {
	return only(ReadGraphs(r, opts), func(second *GraphLevel) error {
		return parse.Errorf(second.Line, 0, "a second graph follows the first")
	})
}

// ReadGraphs lists the graphs of an input until the first error: one on each line of graph6 or sparse6,
// or the one of a list of edges. An input without any is an error.
func ReadGraphs(r io.Reader, opts GraphOptions) iter.Seq2[*GraphLevel, error] {
	return func(yield func(*GraphLevel, error) bool) {
		in, err := scanText(r, graphtext.Form)
		if err == nil {
			err = graphtext.Read(in, graphtext.Options(opts), func(level *graphtext.Level) bool {
				return yield((*GraphLevel)(level), nil)
			})
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
