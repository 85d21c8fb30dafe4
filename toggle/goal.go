package toggle

import (
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A Goal names the colour that every cell must reach: a constant below, or "all:N" for colour N.
type Goal string

// The goals with a name.
const (
	GoalOff     Goal = "off"     // colour 0
	GoalOn      Goal = "on"      // the last colour
	GoalUniform Goal = "uniform" // any one colour, whichever is cheapest
)

// UnmarshalText reads a Goal in any letter case, and refuses any other word.
func (g *Goal) UnmarshalText(text []byte) error {
	return setWord(g, text, func(goal Goal) error {
		_, err := goal.colors(grid.MaxColors)
		return err
	})
}

// colors lists the colours that satisfy the goal.
func (g Goal) colors(count int) ([]int, error) {
	switch g {
	case GoalOff:
		return []int{0}, nil
	case GoalOn:
		return []int{count - 1}, nil
	case GoalUniform:
		every := make([]int, count)
		for color := range every {
			every[color] = color
		}
		return every, nil
	}
	digits, ok := strings.CutPrefix(string(g), "all:")
	color, err := strconv.ParseUint(digits, 10, 31)
	if !ok || err != nil {
		return nil, option.Goal.Errorf("goal %.40q is not one of off, on, uniform, all:N", g)
	}
	if int(color) >= count {
		return nil, option.Goal.Errorf("goal %s names no colour: %d colours go from 0 to %d", g, count, count-1)
	}
	return []int{int(color)}, nil
}
