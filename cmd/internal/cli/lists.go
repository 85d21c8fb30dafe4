package cli

import (
	"fmt"
	"iter"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// Moves and cells by name.

// maxNamed is the most moves or cells in a list for people.
const maxNamed = 100

func moveName(puzzle *job.Puzzle, move toggle.Move) string {
	return render.Printable(puzzle.MoveName(move))
}

// moveForm says how to read what moveName writes.
func moveForm(puzzle *job.Puzzle) string {
	anchor := "row,column"
	if puzzle.NamesStamps() {
		anchor += ",stamp"
	}
	switch {
	case puzzle.Rules.Graph != nil:
		return "Press these nodes"
	case puzzle.MoveKind() == toggle.PieceMove:
		return "Set each piece@" + anchor
	case puzzle.MoveKind() != toggle.ButtonMove:
		return "Press at " + anchor
	case puzzle.Rules.Buttons[0].Name != "":
		return "Press these buttons"
	}
	return "Press these buttons (counted from 0)"
}

// listMoves names the first moves, and reports whether those are all.
func listMoves(puzzle *job.Puzzle, moves iter.Seq[toggle.Move]) (names []string, whole bool) {
	for move := range moves {
		if len(names) == maxNamed {
			return names, false
		}
		names = append(names, moveName(puzzle, move))
	}
	return names, true
}

func cellNoun(puzzle *job.Puzzle) string {
	if puzzle.Rules.Graph != nil {
		return "node"
	}
	return "cell"
}

func cellName(puzzle *job.Puzzle, row, col int) string {
	if graph := puzzle.Rules.Graph; graph != nil {
		return render.Printable(graph.Nodes[col])
	}
	return fmt.Sprintf("%d,%d", row, col)
}

// cellForm says how to read what cellName writes, where that needs saying.
func cellForm(puzzle *job.Puzzle) string {
	if puzzle.Rules.Graph != nil {
		return ""
	}
	return " (row,column)"
}

// withRest ends the start of a list with the number of items that it leaves out.
func withRest(items []string, total int) []string {
	if more := total - len(items); more > 0 {
		return append(items, "and "+render.Thousands(more)+" more")
	}
	return items
}

func joinWithAnd(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
