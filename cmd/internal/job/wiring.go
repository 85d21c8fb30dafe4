package job

// Puzzles whose moves come with them: puzzle files, Tatham's game IDs and graphs.

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"

	"github.com/gridstamp/gridstamp/toggle"
)

func (l *loader) loadWiring(source Source) (*Puzzle, error) {
	var wiring *gridio.Puzzle
	var err error
	if source.Tatham != "" {
		wiring, err = gridio.ParseTatham(source.Tatham)
		err = option.Tatham.Wrap(err)
	} else {
		err = l.env.readJSONOrFile(option.Puzzle, source.Puzzle, func(text io.Reader) (err error) {
			wiring, err = gridio.ReadPuzzle(text)
			return err
		})
	}
	if err != nil {
		return nil, err
	}
	return l.compileWiring(wiring)
}

// eachWiring visits the puzzles of a file that has one on each line.
func (l *loader) eachWiring(value string, visit func(*Puzzle) bool) error {
	return l.env.readJSONOrFile(option.Puzzle, value, func(text io.Reader) error {
		for wiring, err := range gridio.ReadPuzzles(text) {
			if err != nil {
				return err
			}
			puzzle, err := l.compileWiring(wiring)
			if err != nil {
				return atLine(wiring.Line, err)
			}
			puzzle.Line = wiring.Line
			if !visit(puzzle) {
				return nil
			}
		}
		return nil
	})
}

func (l *loader) compileWiring(wiring *gridio.Puzzle) (*Puzzle, error) {
	if wiring.Counters != nil {
		return l.countersPuzzle(wiring)
	}
	stated, err := wiring.StatedRules()
	if err != nil {
		return nil, err
	}
	plan, err := l.compile(wiring.Start, stated)
	if err != nil {
		return nil, err
	}
	return l.puzzle(toggle.Puzzle{Plan: plan, Board: wiring.Start, Name: wiring.Name}), nil
}

// countersPuzzle refuses every rule but prices, since all the others are about colours and boards.
func (l *loader) countersPuzzle(wiring *gridio.Puzzle) (*Puzzle, error) {
	counters := wiring.Counters
	for _, name := range givenOptions(l.given) {
		if name != option.Costs {
			const format = "%v is a rule for colours that cycle, and this puzzle's counters only count up; leave it out"
			return nil, name.Errorf(format, name)
		}
	}
	if l.given.Costs != "" {
		laid, err := l.overlaysOn(nil, toggle.Rules{Buttons: counters.Buttons})
		if err != nil {
			return nil, err
		}
		if counters.Costs != nil && !slices.Equal(counters.Costs, laid.Costs) {
			return nil, l.contradictionError(option.Costs)
		}
		counters.Costs = laid.Costs
	}
	rules := &toggle.Rules{Buttons: counters.Buttons, Costs: counters.Costs}
	puzzle := &Puzzle{Puzzle: toggle.Puzzle{Name: wiring.Name}, Rules: rules, Counters: counters}
	return puzzle, cmp.Or(l.env.checkButtons(rules.Buttons), counters.Validate())
}

func (l *loader) readGraph() error {
	opts := gridio.GraphOptions{
		Colors: l.colors(l.asked), Symbols: l.given.Symbols, Header: l.given.Header, Notice: l.env.noticeText,
	}
	isText := strings.Contains(l.given.Graph, "\n")
	err := l.env.readTextOrFile(option.Graph, l.given.Graph, isText, func(text io.Reader) (err error) {
		l.graph, err = gridio.ReadGraph(text, opts)
		return err
	})
	if err == nil {
		l.asked = override(l.asked, toggle.Rules{Graph: l.graph.Graph})
	}
	return err
}

// graphHasStart reports whether the graph's text gives some node a colour.
func (l *loader) graphHasStart() bool { return l.graph != nil && l.graph.StatesColors }
