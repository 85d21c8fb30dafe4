// Package suggest words a hint at the name that a mistyped word stands for.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// synonyms lists for a name the words that people try in its place.
var synonyms = [][]string{
	{"--colors", "--k", "--mod", "--modulus", "--states"},
	{"--board", "--b", "--grid"},
	{"--grid", "--hex", "--hexagons"},
	{"--graph", "--edges", "--nodes"},
	{"--piece", "--pieces"},
	{"--both-ways", "--backwards", "--reverse"},
	{"--closest", "--nearest", "--best-effort"},
	{"--size", "--n", "--rows", "--cols", "--width", "--height"},
	{"--stamp", "--shape", "--pattern", "--footprint"},
	{"--turn", "--rotate", "--mirror"},
	{"--edge", "--wrap", "--torus"},
	{"--time-limit", "--timeout"},
	{"--presses", "--par", "--moves", "--difficulty"},
	{"--exclude", "--mask"},
	{"--out", "--output"},
	{"--version", "version"},
	{"plus", "+", "cross"},
	{"diagonal", "x"},
	{"disc:D", "circle", "disk"},
	{"rect:HxW", "square", "rectangle"},
	{"wrap", "torus"},
	{"cylinder", "ring", "tube"},
	{"hex", "hexagon", "hexagons", "hexagonal"},
	{"rotate", "90"},
	{"all", "mirror", "flip"},
	{"uniform", "same", "any"},
	{"apply", "check", "verify", "play"},
}

// Name returns " (did you mean NAME?)" for the name that a word stands for
// or is a slip away from, or "" if there is none.
func Name(word string, names []string) string {
	word = strings.ToLower(word)
	for _, words := range synonyms {
		if slices.Contains(words[1:], word) && slices.Contains(names, words[0]) {
			return Text(words[0])
		}
	}
	letters := len(strings.TrimLeft(word, "-"))
	if letters < 2 || len(word) > 64 {
		return ""
	}
	nearest, least := "", 2+letters/5 // one slip in a short word, more in a long one
	for _, name := range names {
		distance := editDistance(word, strings.ToLower(name))
		if letters > 2 && strings.HasPrefix(name, word) {
			distance = min(distance, 1)
		}
		if distance < least {
			nearest, least = name, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return Text(nearest)
}

// Text returns " (did you mean NAME?)".
func Text(name string) string { return fmt.Sprintf(" (did you mean %.60s?)", name) }

// editDistance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
