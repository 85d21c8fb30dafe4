package puzzle

import (
	"io"
	"iter"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// GiveBoard reports whether the rules give a board where no source does, as a graph does with its nodes.
func (r Rules) GiveBoard() bool { return r.Graph != "" }

func (l *Loader) readGraph() error {
	opts := gridio.GraphOptions{
		Colors: l.colors(l.asked), Symbols: l.given.Symbols, Header: l.given.Header, Notice: l.gate.NoticeText,
	}
	isText := strings.Contains(l.given.Graph, "\n")
	err := l.gate.ReadTextOrFile(option.Graph, l.given.Graph, isText, func(text io.Reader) (err error) {
		l.graph, err = gridio.ReadGraph(text, opts)
		return err
	})
	if err == nil {
		l.asked.Graph = l.graph.Graph
	}
	return err
}

// graphPuzzle returns the graph with its own start colours.
func (l *Loader) graphPuzzle() (Puzzle, error) {
	plan, err := l.compile(l.graph.Start, toggle.Rules{})
	if err != nil {
		return nil, err
	}
	return l.hold(toggle.Puzzle{Plan: plan, Board: l.graph.Start}).kind(), nil
}

// Listed is One for a job that answers each graph of a list, and takes only one of any other puzzle.
func (l *Loader) Listed() iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) { yield(l.One()) }
}
