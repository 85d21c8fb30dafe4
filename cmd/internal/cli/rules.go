package cli

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

func addSourceFlags(cmd *cobra.Command, source *puzzle.Source) {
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

// addRulesFlags adds a flag for each field of the rules, as its tags describe it.
func addRulesFlags(cmd *cobra.Command, rules *puzzle.Rules) {
	for field, value := range reflect.ValueOf(rules).Elem().Fields() {
		key, usage := option.Name(field.Tag.Get("json")), ruleUsage(field)
		name := strings.ReplaceAll(string(key), "_", "-")
		switch value := value.Addr().Interface().(type) {
		case *string:
			cmd.Flags().StringVar(value, name, "", usage)
		case *[]string:
			cmd.Flags().StringArrayVar(value, name, nil, usage+"; repeatable")
		case *bool:
			cmd.Flags().BoolVar(value, name, false, usage)
		case **bool:
			addOptionalBool(cmd, value, name, usage)
		case **int:
			addOptionalInt(cmd, value, name, usage)
		}
		_ = cmd.RegisterFlagCompletionFunc(name, completeWords(key))
	}
	groupFlags(cmd, "Rules (a picture, board or grid is inline, or @FILE)")
}

// ruleUsage returns a rule's help, with the name of its value between backquotes, and with its words.
func ruleUsage(field reflect.StructField) string {
	usage, words := field.Tag.Get("help"), strings.Fields(field.Tag.Get("words"))
	if start := strings.IndexFunc(usage, unicode.IsUpper); start >= 0 {
		rest := strings.TrimLeftFunc(usage[start:], unicode.IsUpper)
		usage = usage[:start] + "`" + strings.TrimSuffix(usage[start:], rest) + "`" + rest
	}
	if field.Tag.Get("json") == string(option.Stamp) {
		words = grid.StampNames()
	}
	if len(words) > 0 {
		usage += ": " + words[0] + " (the default), " + strings.Join(words[1:], ", ")
	}
	return usage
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
// Beside a graph, the job itself looks whether a board is piped in.
func (a *app) takeFile(cmd *cobra.Command, args []string, source *puzzle.Source, rules puzzle.Rules) (err error) {
	switch {
	case len(args) == 0 && rules.GiveBoard():
		a.stdinNamed = namesStdin(cmd)
	case *source == puzzle.Source{}:
		source.File, err = inputName(cmd, args, "a board")
	case len(args) > 0:
		const advice = "keep one of them, and put quotes around a value that has spaces"
		err = fmt.Errorf("%.60q is taken for a file, but %s gives the board; %s", args[0], job.Flags(source)[0], advice)
	}
	return err
}
