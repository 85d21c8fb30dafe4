package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
)

// The races of place.

func largeL() string {
	stem, foot := strings.Repeat("#", 10)+strings.Repeat(".", 21)+"/", strings.Repeat("#", 31)+"/"
	return strings.Repeat(stem, 21) + strings.Repeat(foot, 10)
}

// pictureOf spells out a stamp for the Python baselines.
func pictureOf(spec string) string {
	stamp := must(grid.ParseStamp(spec))
	rows, cols := stamp.Size()
	picture := bytes.Repeat([]byte(strings.Repeat(".", cols)+"/"), rows)
	for _, o := range stamp.Offsets() {
		picture[(o.Row+(rows-1)/2)*(cols+1)+o.Col+(cols-1)/2] = '#'
	}
	return string(picture[:len(picture)-1])
}

// place allows for OpenCV, which sums in single precision.
func (b *bench) place(stamp string, next func() float32) heat {
	input := b.floats(4096, next)
	theirs := b.scientific("best", input, pictureOf(stamp))
	return heat{theirs, []string{"place", input, "--stamp", stamp, "--json"}, provedAt(theirs, 1e-4)}
}

// walled is place where every site crosses a wall.
func (b *bench) walled(stamp string) heat {
	cell := -1
	return b.place(stamp, func() float32 {
		cell++
		if cell%4096%20 == 7 {
			return 1e9
		}
		return b.random.Float32()
	})
}

func (b *bench) sites() heat {
	input := b.hills(60)
	theirs := b.scientific("disjoint", input, pictureOf("T"), "10")
	return heat{theirs, []string{"place", input, "--stamp", "T", "--count", "10", "--json"}, provedAt(theirs, 0)}
}

// terrain writes n×n floats whose spectrum is that of hills.
func (b *bench) terrain(n int) string {
	b.runScientific("terrain", b.path("hills.npy"), strconv.Itoa(n), strconv.Itoa(b.random.IntN(1e6)))
	return b.path("hills.npy")
}

// noise writes n×n floats on which no bound spares any work.
func (b *bench) noise(n int) string { return b.floats(n, b.random.Float32) }

func (b *bench) angles(score string, ground func(n int) string) heat {
	input := ground(2048)
	theirs := b.scientific("angles", input, "21", "61", "5", score)
	args := []string{"place", input, "--stamp", "rect:21x61", "--angle", "0..175:5", "--score", score, "--json"}
	return heat{theirs, args, provedAt(theirs, 1e-3)}
}

func (b *bench) scored(score string, ground func(n int) string) heat {
	input := ground(4096)
	theirs := b.scientific(score, input, pictureOf("disc:31"))
	args := []string{"place", input, "--stamp", "disc:31", "--score", score, "--json"}
	return heat{theirs, args, provedAt(theirs, 1e-4)}
}

func (b *bench) compressed(codec string) heat {
	input := b.path("hills.tif")
	b.runScientific("compress", b.terrain(4096), input, codec)
	theirs := b.scientific("read", input)
	return heat{theirs, []string{"place", input, "--stamp", "#", "--json"}, provedAt(theirs, 1e-6)}
}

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
