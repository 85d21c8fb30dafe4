// Reference describes the command to the tools outside cmd, which can't import it.
//
//	go run ./cmd/internal/reference               prints each command's flags and examples, as JSON
//	go run ./cmd/internal/reference DIR VERSION   writes man pages and shell completions
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/gridstamp/gridstamp/cmd/internal/cli"
	"github.com/gridstamp/gridstamp/internal/commandtest"
)

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; len(args) {
	case 0:
		err = json.NewEncoder(os.Stdout).Encode(describe(cli.NewRoot()))
	case 2:
		err = writeManual(cli.NewRoot(), args[0], args[1])
	default:
		err = errors.New("usage: go run ./cmd/internal/reference [DIR VERSION]")
	}
	if err != nil {
		log.Fatal("reference: ", err)
	}
}

// describe returns a command and all the commands below it.
func describe(command *cobra.Command) []commandtest.Command {
	own := commandtest.Command{Path: command.CommandPath(), Example: command.Example}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		own.Flags = append(own.Flags, "--"+flag.Name)
		if flag.Shorthand != "" {
			own.Flags = append(own.Flags, "-"+flag.Shorthand)
		}
	})
	all := []commandtest.Command{own}
	for _, child := range command.Commands() {
		all = append(all, describe(child)...)
	}
	return all
}

func writeManual(root *cobra.Command, folder, version string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	return errors.Join(
		os.MkdirAll(man, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "gridstamp " + version}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "gridstamp.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_gridstamp")),
		root.GenFishCompletionFile(filepath.Join(completions, "gridstamp.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "gridstamp.ps1")),
	)
}
