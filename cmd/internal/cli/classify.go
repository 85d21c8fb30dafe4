package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
)

// What a table for people lists, at most.
const (
	maxClasses = 30
	maxMembers = 12
)

func classifyCommand(a *app) *cobra.Command {
	var spec job.Classify
	cmd := &cobra.Command{
		Use:   "classify [FILE...]",
		Short: "Sort boards into classes that can be turned into each other",
		Long: `Classify reads many boards of one outline, separated by blank lines or as one JSON value
a line, and sorts them into classes. Presses can turn a board into any other of its class,
and into no board outside it. Boards and classes count from 0, in the order of the input.`,
		Example: `  gridstamp classify --game canada examples/grids.txt
  printf '10/00\n\n01/11\n\n11/00\n' | gridstamp classify --game canada --canonical`,
	}
	addFlags(cmd, "Boards", &spec)
	addFlags(cmd, rulesHeading, &spec.Rules)
	a.addJSONFlag(cmd)
	groupFlags(cmd, "Output", "canonical", "summary")
	a.addMemoryFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if spec.Board == "" || len(args) > 0 {
			spec.Files, err = inputNames(cmd, args, "boards")
		}
		if err != nil {
			return err
		}
		return runThenPrint(cmd.Context(), a, "Classifying", &spec, func(classes *job.Classes) error {
			if a.json {
				return a.printJSON(classes)
			}
			a.showClasses(classes)
			return nil
		})
	}
	return cmd
}

func (a *app) showClasses(classes *job.Classes) {
	pictures := a.newGallery()
	for class, board := range classes.Canonical {
		title := fmt.Sprint("Class ", class)
		if !pictures.add(title, pictures.screen.Board(classes.First.Picture(board))) {
			a.printf("%s: %v\n\n", title, board)
		}
	}
	pictures.flush()
	if len(classes.ClassOf) > 0 {
		a.showMembers(classes)
	}
	a.sayf(render.Good, "%s in %s: %s can be turned into each other.", render.Count(classes.Boards, "board"),
		render.Count(classes.Classes, "class"), render.Count(int64(classes.Pairs), "pair"))
}

func (a *app) showMembers(classes *job.Classes) {
	members := make([][]string, min(classes.Classes, maxClasses))
	for board, class := range classes.ClassOf {
		if int(class) < len(members) && len(members[class]) < maxMembers {
			members[class] = append(members[class], strconv.Itoa(board))
		}
	}
	a.printf("%s\n", a.screen().Paint(render.Bold, "Class      Size  Boards, counted from 0"))
	for class, boards := range members {
		size := classes.Classifier.Size(class)
		if size > maxMembers {
			boards = append(boards, "…")
		}
		a.printf("%5d %9s  %s\n", class, render.Thousands(size), strings.Join(boards, " "))
	}
	if more := classes.Classes - len(members); more > 0 {
		a.printf("and %s more; --json gives the class of every board\n", render.Thousands(more))
	}
	a.printf("\n")
}
