package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

func addSourceFlags(cmd *cobra.Command, source *job.Source) {
	flags := cmd.Flags()
	flags.StringVar(&source.Board, "board", "", "the board as `TEXT`, with / between its rows")
	flags.StringVar(&source.Size, "size", "",
		"a board with every cell at colour 1, of `SIZE` ROWSxCOLS or N; with --grid hex, N cells a side")
	flags.StringVar(&source.Puzzle, "puzzle", "", "a JSON `FILE` of cells and the buttons that change them")
	flags.StringVar(&source.Tatham, "tatham", "", "a game `ID` from Flip in Simon Tatham's puzzle collection")
	completeWith(cmd, "board")
	completeWith(cmd, "size")
	groupFlags(cmd, "Board, in place of FILE")
}

func addRulesFlags(cmd *cobra.Command, rules *job.Rules) {
	text := func(value *string, name, usage string) {
		cmd.Flags().StringVar(value, name, "", usage)
		_ = cmd.RegisterFlagCompletionFunc(name, completeWords(option.Name(name)))
	}
	list := func(values *[]string, name, usage string) { cmd.Flags().StringArrayVar(values, name, nil, usage) }

	text(&rules.Game, "game", "a preset of the flags below, by `NAME` (see gridstamp games); a flag beside it wins")
	text(&rules.Grid, "grid", "the `SHAPE` of the cells: square or hex (default square)")
	text(&rules.Graph, "graph", "a `FILE` of edges, one a line; a press changes a node and its neighbours")
	addOptionalBool(cmd, &rules.Header, "header", "the first line of --graph counts its nodes and edges")
	list(&rules.Stamps, "stamp", "what a press changes: a `PICTURE` such as .#./###/.#. or one of "+
		strings.Join(grid.StampNames(), ", ")+"; repeatable (default plus)")
	text(&rules.Turn, "turn", "`HOW` a stamp may turn: none, rotate, or all for mirror images too (default none)")
	text(&rules.Edge, "edge", "`HOW` a stamp meets the edge: clip, inside, wrap or cylinder (default clip)")
	addOptionalInt(cmd, &rules.Colors, "colors", "the number of colours `K`, from 2 to 255 (default 2)")
	cmd.Flags().BoolVar(&rules.BothWays, "both-ways", false, "a press may also be made backwards, at the same cost")
	text(&rules.Goal, "goal", "the `COLOUR` to reach: off, on, all:N, or uniform for any one (default off)")
	text(&rules.Target, "target", "a `BOARD` to reach in place of --goal, with ? where any colour will do")
	text(&rules.Locked, "locked", "a `BOARD` whose lit cells can't be pressed")
	text(&rules.Costs, "costs", "a `GRID` with the cost of a press on each cell (default all 1)")
	list(&rules.Buttons, "button", "in place of stamps, a `PICTURE` of the cells that one button changes; repeatable")
	list(&rules.Pieces, "piece", "in place of stamps, a `PICTURE` that is set on the board exactly once; repeatable")
	text(&rules.Symbols, "symbols",
		"the `CHARACTERS` that stand for the colours, 0 first; their number is the default of --colors")
	completeWith(cmd, "stamp", grid.StampNames()...)
	groupFlags(cmd, "Rules (a picture, board or grid is inline, or @FILE)")
}

// addOptionalInt adds a flag that leaves *value nil unless it is given.
func addOptionalInt(cmd *cobra.Command, value **int, name, usage string) {
	cmd.Flags().Func(name, usage, func(text string) error {
		number, err := strconv.Atoi(text)
		*value = &number
		return err
	})
}

// addOptionalBool adds a switch that leaves *value nil unless it is given.
func addOptionalBool(cmd *cobra.Command, value **bool, name, usage string) {
	cmd.Flags().BoolFunc(name, usage, func(text string) error {
		isOn, err := strconv.ParseBool(text)
		*value = &isOn
		return err
	})
}

// takeFile sets the source's file from the arguments, or to standard input if no flag gives a board.
// A graph gives one where there is no other.
func takeFile(cmd *cobra.Command, args []string, source *job.Source, hasGraph bool) (err error) {
	switch {
	case len(args) == 0 && hasGraph:
	case *source == job.Source{}:
		source.File, err = inputName(cmd, args, "a board")
	case len(args) > 0:
		const advice = "keep one of them, and put quotes around a value that has spaces"
		err = fmt.Errorf("%.60q is taken for a file, but %s gives the board; %s", args[0], job.Flags(source)[0], advice)
	}
	return err
}
