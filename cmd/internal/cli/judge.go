package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/judge"
	"github.com/gridstamp/gridstamp/internal/suggest"
)

func judgeCommand(a *app) *cobra.Command {
	var names []string
	about := "Judge answers three contest problems in their own formats, without the contests' limits on size.\n" +
		"Any white space may separate the tokens."
	for _, problem := range judge.Problems() {
		names = append(names, problem.Name)
		about += fmt.Sprintf("\n\n  %-8s%s", problem.Name, strings.ReplaceAll(problem.About, "\n", "\n          "))
	}
	return &cobra.Command{
		Use:   "judge " + strings.Join(names, "|") + " [FILE]",
		Short: "Answer a contest problem in its own format",
		Long:  about,
		Example: `  gridstamp judge flip examples/flip.txt
  gridstamp judge canada examples/canada.txt
  echo 3  1 2 3  4 5 6  7 8 9 | gridstamp judge house`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return names, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("judge needs the name of a problem: %s", strings.Join(names, ", "))
			}
			i := slices.Index(names, strings.ToLower(args[0]))
			if i < 0 {
				hint, known := suggest.Name(args[0], names), strings.Join(names, ", ")
				return fmt.Errorf("there is no problem %.40q%s; judge knows %s", args[0], hint, known)
			}
			return a.judge(cmd, judge.Problems()[i], args[1:])
		},
	}
}

func (a *app) judge(cmd *cobra.Command, problem judge.Problem, files []string) error {
	if err := oneFile(cmd, files); err != nil {
		return err
	}
	name, err := inputName(cmd, files, "the problem's input")
	if err != nil {
		return err
	}
	file, err := a.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	err = problem.Run(cmd.Context(), file, a.stdout, a.threads)
	if errors.Is(err, judge.ErrNoRoom) {
		a.noticef("%v", err)
		return exitImpossible
	}
	return intake.InFile(name, err)
}
