// Command manual writes the man pages and the shell completions of a release:
//
//	go run ./internal/cli/manual FOLDER VERSION
//
// It is a program of its own because the libraries that make man pages would slow gridstamp's start.
// SOURCE_DATE_EPOCH, if set, gives the pages' date.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/gridstamp/gridstamp/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: manual FOLDER VERSION")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(folder, version string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o777), os.MkdirAll(completions, 0o777)); err != nil {
		return err
	}
	root := cli.NewRoot()
	header := &doc.GenManHeader{Section: "1", Source: "gridstamp " + version, Manual: "gridstamp manual"}
	return errors.Join(
		doc.GenManTree(root, header, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "gridstamp.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_gridstamp")),
		root.GenFishCompletionFile(filepath.Join(completions, "gridstamp.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "gridstamp.ps1")),
	)
}
