package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/suggest"
)

const headingKey = "heading"

// groupFlags lists under a heading of the help the flags that it names, and all that have no heading yet.
func groupFlags(cmd *cobra.Command, heading string, names ...string) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[headingKey] == nil || slices.Contains(names, flag.Name) {
			_ = cmd.Flags().SetAnnotation(flag.Name, headingKey, []string{heading})
		}
	})
}

// printUsage writes the part of the help that follows a command's description.
func (a *app) printUsage(cmd *cobra.Command) error {
	if cmd.HasAvailableSubCommands() {
		a.printf("Usage:\n  %s COMMAND [flags]\n\nCommands:\n", cmd.CommandPath())
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				a.printf("  %-11s %s\n", sub.Name(), sub.Short)
			}
		}
	} else {
		a.printf("Usage:\n  %s\n", cmd.UseLine())
	}
	if cmd.HasExample() {
		a.printf("\nExamples:\n%s\n", cmd.Example)
	}
	var headings []string
	groups := map[string]*pflag.FlagSet{}
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		heading := append(flag.Annotations[headingKey], "Flags")[0]
		if !slices.Contains(headings, heading) {
			headings = append(headings, heading)
			groups[heading] = &pflag.FlagSet{}
		}
		groups[heading].AddFlag(flag)
	})
	for _, heading := range headings {
		a.printf("\n%s:\n%s", heading, groups[heading].FlagUsagesWrapped(min(a.screen().Width, 110)))
	}
	if cmd.HasAvailableSubCommands() {
		a.printf("\nFor a command's flags and examples: %s COMMAND --help\n", cmd.CommandPath())
	}
	return nil
}

// normalizeFlag lets flags be spelt as the prose and the JSON keys spell them.
func normalizeFlag(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	switch name {
	case "colours":
		return "colors"
	case "maximise":
		return "maximize"
	}
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// addBuiltIns adds cobra's own commands, with examples and a refusal of mistyped names like the others.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Short = "Print a script that completes commands and flags in a shell"
			cmd.Example = "  gridstamp completion bash > gridstamp.bash\n  gridstamp completion zsh --help"
			cmd.Args, cmd.RunE = unknownCommand, showHelp
		case "help":
			cmd.Example = "  gridstamp help solve"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				if found, _, _ := root.Find(args); found == root {
					return unknownCommand(root, args)
				}
				return nil
			}
		}
	}
}

// unknownCommand is the Args of a command that only holds others.
func unknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	hint := suggest.Name(args[0], slices.Concat(names, []string{"--version"}))
	if strings.ContainsAny(args[0], "./") && !cmd.HasParent() {
		hint = " (did you leave out solve or place before it?)"
	}
	return fmt.Errorf("there is no command %.40q%s; the commands are %s", args[0], hint, strings.Join(names, ", "))
}

// oneFile is the Args of a command that reads at most one FILE.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		const advice = "put quotes around a value that has spaces"
		return fmt.Errorf("%s reads one file, and was given %d: %q; %s", cmd.Name(), len(args), args, advice)
	}
	return nil
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
		return unknownCommand(cmd, cmd.Flags().Args()) // the flag belongs to the command that was meant
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		dashes, name := "--", unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			dashes, name = "-", letters
		}
		if slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return sub.Flag(name) != nil }) {
			const format = "--%s belongs to a command, and goes after its name; see %s --help"
			return fmt.Errorf(format, name, cmd.CommandPath())
		}
		hint := suggest.Name("--"+name, names)
		return optionOf(name).Errorf("there is no flag %s%s%s; see %s --help", dashes, name, hint, cmd.CommandPath())
	}
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	flag := invalid.GetFlag()
	name := optionOf(flag.Name)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return name.Errorf("%v: %.40s is out of range", name, invalid.GetValue())
	case errors.Is(err, strconv.ErrSyntax):
		kinds := map[string]string{"bool": "true or false", "boolfunc": "true or false",
			"uint64": "a whole number from 0"}
		kind := cmp.Or(kinds[flag.Value.Type()], "a whole number")
		return name.Errorf("%v takes %s, not %.40q", name, kind, invalid.GetValue())
	}
	return name.Wrap(invalid.Unwrap())
}

func optionOf(flag string) option.Name { return option.Name(strings.ReplaceAll(flag, "-", "_")) }
