package main

import (
	"fmt"
	"os"
	"strings"
)

// conditions races for the least mean slope where the heights, their slope and a second layer each meet a condition.
// Their limits are such that about some share of the placements meet all three.
func (b *bench) conditions(share float64) heat {
	wind := b.path("wind.npy")
	check(os.Rename(b.terrain(4096), wind))
	heights, picture := b.terrain(4096), pictureOf("disc:31")
	limits := strings.Split(b.runScientific("limits", heights, wind, picture, fmt.Sprint(share)).answer, ",")
	theirs := b.scientific(append([]string{"conditions", heights, wind, picture}, limits...)...)
	args := []string{
		"place", heights, "--cell-size", "30m", "--stamp", "disc:31", "--score", "mean(slope(grid))", "--json",
		"--require", "max(grid) <= " + limits[0], "--require", "max(slope(grid)) <= " + limits[1],
		"--layer", "wind=" + wind, "--require", "mean(wind) >= " + limits[2],
	}
	return heat{theirs, args, provedAt(theirs, 1e-3)}
}
