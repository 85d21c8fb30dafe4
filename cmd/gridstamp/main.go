// Command gridstamp solves toggle puzzles and places stamps on grids of costs.
package main

import (
	"os"

	"github.com/gridstamp/gridstamp/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
