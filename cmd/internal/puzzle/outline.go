package puzzle

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// What squares, hexagons and graphs look like to people.

// outlineWords returns the Words that depend on the outline alone.
func outlineWords(rules *toggle.Rules, rows, cols int) Words {
	words := Words{Cell: "cell", CellForm: " (row,column)"}
	words.CellName = func(row, col int) string { return fmt.Sprintf("%d,%d", row, col) }
	words.Outline = func(cells int64) string {
		return fmt.Sprintf("%dx%d, %s",
			rows, cols, render.Count(cells, "cell"))
	}
	switch {
	case rules.Graph != nil:
		words.Cell, words.CellForm, words.Moves = "node", "", "Press these nodes"
		words.CellName = func(_, node int) string { return render.Printable(rules.Graph.Nodes[node]) }
		words.Outline = func(nodes int64) string { return "a graph, " + render.Count(nodes, "node") }
	case rules.Grid == toggle.GridHex:
		words.Outline = func(cells int64) string {
			return render.Count(rows, "row") + ", " + render.Count(cells, "hexagon")
		}
	}
	return words
}

// isDrawn reports whether the cells lie on a board. A graph's nodes are listed by name instead.
func isDrawn(rules *toggle.Rules) bool { return rules.Graph == nil }

// UsualSize says in a sentence at which size a game is played.
func UsualSize(game toggle.Game) string {
	switch {
	case game.Rules.Graph != nil:
		nodes := game.Rules.Graph.Nodes
		return fmt.Sprintf("Its board is one row, from %s to %s.", nodes[0], nodes[len(nodes)-1])
	case game.Rules.Grid == toggle.GridHex:
		return fmt.Sprintf("Usually %d cells a side.", game.Rows)
	}
	return fmt.Sprintf("Usually %dx%d.", game.Rows, game.Cols)
}

// DrawGame draws a game's stamps, or else one button of each size.
func DrawGame(screen render.Screen, game toggle.Game) (blocks []render.Block) {
	if game.Rules.Graph != nil || game.Rules.Grid == toggle.GridHex {
		return nil // a press changes the neighbours, which no picture of squares shows
	}
	for _, stamp := range grid.Orient(game.Rules.Stamps, game.Rules.Turn, 3, 3) {
		blocks = append(blocks, screen.Stamp(stamp))
	}
	drawn := map[int]bool{}
	for anchor, button := range game.Rules.Buttons {
		if !drawn[len(button.Cells)] {
			drawn[len(button.Cells)] = true
			amounts := make([]int, game.Rows*game.Cols)
			for _, cell := range button.Cells {
				amounts[cell]++
			}
			blocks = append(blocks, screen.Amounts(amounts, game.Cols, anchor))
		}
	}
	return blocks
}

// RulesOf returns what a user would give for a game's rules, beyond the defaults. It leaves out buttons and graphs.
func RulesOf(game toggle.Game) (given Rules) {
	for field, value := range reflect.ValueOf(&given).Elem().Fields() {
		rule, words := reflect.ValueOf(game.Rules).FieldByName(field.Name), strings.Fields(field.Tag.Get("words"))
		if field.Type.Kind() == reflect.Bool || len(words) > 0 && rule.String() != words[0] {
			value.Set(rule.Convert(field.Type))
		}
	}
	for _, stamp := range game.Rules.Stamps {
		given.Stamps = append(given.Stamps, stamp.String())
	}
	if game.Rules.Colors > 2 {
		given.Colors = &game.Rules.Colors
	}
	if game.Rules.Target != nil {
		given.Target = game.Rules.Target.String()
	}
	return given
}
