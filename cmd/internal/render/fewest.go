package render

import (
	"slices"
	"strconv"
	"sync"
)

// lineRoom holds any short line, so that each is copied with one instruction.
const lineRoom = 16

type shortLine struct {
	text   [lineRoom]byte
	length int
}

// fewestLines has the line for each number of presses, after that for an impossible board.
var fewestLines = sync.OnceValue(func() *[256]shortLine {
	lines := new([256]shortLine)
	for i := range lines {
		answer := "Impossible"
		if i > 0 {
			answer = strconv.Itoa(i - 1)
		}
		lines[i].length = copy(lines[i].text[:], answer+"\n")
	}
	return lines
})

// FewestLines returns, in the memory of text, a line for each answer of toggle.Plan.FewestPresses, all below 255.
func FewestLines(text []byte, fewest []int32) []byte {
	text = slices.Grow(text[:0], lineRoom*len(fewest))
	lines, length := fewestLines(), 0
	for _, presses := range fewest {
		line := &lines[uint8(presses+1)]
		*(*[lineRoom]byte)(text[length : length+lineRoom]) = line.text
		length += line.length
	}
	return text[:length]
}
