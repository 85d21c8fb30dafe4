package puzzle

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// GiveBoard reports whether the rules give a board where no source does, as a graph does with its nodes.
func (r Rules) GiveBoard() bool { return r.Graph != "" }

// readGraphs reads the graph of the rules, if they have one. Where the job has no board, and none is piped in,
// each graph is a puzzle with its own start colours, and is visited.
func (l *Loader) readGraphs(isBatch bool, visit func(Puzzle) error) error {
	if l.given.Graph == "" {
		return nil
	}
	opts := gridio.GraphOptions{
		Colors: l.colors(l.asked), Symbols: l.given.Symbols, Header: l.given.Header, Notice: l.gate.NoticeText,
	}
	var failed error // in a puzzle, and so no fault of the graph's file
	isText := strings.Contains(l.given.Graph, "\n")
	err := l.gate.ReadTextOrFile(option.Graph, l.given.Graph, isText, func(text io.Reader) error {
		for graph, err := range gridio.ReadGraphs(text, opts) {
			switch {
			case err != nil:
				return err
			case l.hasBoards() && l.graph != nil:
				return AtLine(graph.Line, errors.New("a second graph follows the first, and a board goes with one"))
			case !l.hasBoards() && l.graph == nil && l.gate.Piped != nil:
				failed = l.takePiped(graph, isBatch)
			}
			l.graph, l.asked.Graph = graph, graph.Graph
			if !l.hasBoards() && failed == nil {
				failed = l.visitGraph(visit)
			}
			if failed != nil {
				break
			}
		}
		return nil
	})
	return cmp.Or(err, failed)
}

// takePiped makes standard input the source, if it brings anything.
// A batch on a list of edges has nothing else to do, so it waits for its boards.
func (l *Loader) takePiped(graph *gridio.GraphLevel, isBatch bool) error {
	isPiped, err := l.gate.Piped(isBatch && graph.Line == 0)
	if isPiped {
		l.sources[0].File = intake.Stdin
	}
	if graph.StatesColors { // so a pipe that is silent is not meant to bring them
		return nil
	}
	return err
}

func (l *Loader) hasBoards() bool { return l.sources[0] != Source{} }

func (l *Loader) visitGraph(visit func(Puzzle) error) error {
	plan, err := l.compile(l.graph.Start, toggle.Rules{})
	if err != nil {
		return AtLine(l.graph.Line, err)
	}
	held := l.hold(toggle.Puzzle{Plan: plan, Board: l.graph.Start, Line: l.graph.Line})
	held.hasOwnRules = l.graph.StatesColors // such a graph takes no rows beside it
	return visit(held)
}
