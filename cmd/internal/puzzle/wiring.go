package puzzle

import (
	"io"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Puzzles whose moves come with them: puzzle files and Tatham's game IDs.

func (l *Loader) oneWiring(source Source) (Puzzle, error) {
	var wiring *gridio.Puzzle
	var err error
	if source.Tatham != "" {
		wiring, err = gridio.ParseTatham(source.Tatham)
		err = option.Tatham.Wrap(err)
	} else {
		err = l.gate.ReadJSONOrFile(option.Puzzle, source.Puzzle, func(text io.Reader) (err error) {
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
func (l *Loader) eachWiring(value string, visit func(Puzzle) error) error {
	return l.gate.ReadJSONOrFile(option.Puzzle, value, func(text io.Reader) error {
		for wiring, err := range gridio.ReadPuzzles(text) {
			if err != nil {
				return err
			}
			puzzle, err := l.compileWiring(wiring)
			if err != nil {
				return AtLine(wiring.Line, err)
			}
			puzzle.Info().Line = wiring.Line
			if err := visit(puzzle); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l *Loader) compileWiring(wiring *gridio.Puzzle) (Puzzle, error) {
	if wiring.Counters != nil {
		return l.newCounters(wiring)
	}
	stated, err := wiring.StatedRules()
	if err != nil {
		return nil, err
	}
	plan, err := l.compile(wiring.Start, stated)
	if err != nil {
		return nil, err
	}
	held := l.hold(toggle.Puzzle{Plan: plan, Board: wiring.Start, Name: wiring.Name})
	held.hasOwnRules = true
	return held.kind(), nil
}
