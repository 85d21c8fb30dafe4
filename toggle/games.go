package toggle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/suggest"
)

// A Game is a well-known set of rules.
type Game struct {
	Name string `json:"name"`
	// Title is the name that players know.
	Title string `json:"title"`
	// About describes the game in one line.
	About string `json:"about"`
	// Rows and Cols are the size at which it is usually played. For hexagons, both are the side of Hexagon.
	Rows  int   `json:"rows"`
	Cols  int   `json:"cols"`
	Rules Rules `json:"rules"`
}

// Games lists the presets, the default first. The caller may change what it gets.
func Games() []Game {
	games := []Game{
		{
			"lights-out", "Lights Out", "A press flips a cell and its four neighbours. Turn every light off.",
			5, 5, Rules{},
		},
		{
			"flip", "Flip Game", "Flip Game: as Lights Out, but all on wins as well as all off.",
			4, 4, Rules{Goal: GoalUniform},
		},
		{
			"canada", "O Canada", "O Canada: a press flips a 2x2 block that lies inside the board.",
			4, 4, Rules{Stamps: stampNamed("O"), Edge: EdgeInside},
		},
		{
			"torus", "Lights Out on a torus", "Lights Out with opposite sides joined.",
			5, 5, Rules{Edge: EdgeWrap},
		},
		{
			"lights-out-2000", "Lights Out 2000", "Lights Out with three colours.",
			5, 5, Rules{Colors: 3},
		},
		{
			"knight", "Knight moves", "A press flips a cell and those a knight's move away.",
			6, 6, Rules{Stamps: stampNamed("knight")},
		},
		{
			"fridge", "Fridge handles", "A press flips its whole row and column.",
			4, 4, Rules{Stamps: stampNamed("rowcol")},
		},
		{
			"alien-tiles", "Alien Tiles", "A press advances its whole row and column through four colours.",
			7, 7, Rules{Stamps: stampNamed("rowcol"), Colors: 4},
		},
		{
			"merlin", "Merlin", "Magic Square, 3x3: a corner flips its block, a side its edge, the centre a plus. " +
				"Light all but the centre.",
			3, 3, merlin(),
		},
		{
			"hex", "Hexagons", "Lights Out on hexagons: a press flips a cell and its six neighbours.",
			3, 3, Rules{Grid: GridHex},
		},
		{
			"arrows", "Exponential Idle (hexagons)",
			"The arrow puzzle of Exponential Idle: a press turns a hexagon and its neighbours by a sixth.",
			4, 4, Rules{Grid: GridHex, Colors: 6},
		},
		{
			"arrows-square", "Exponential Idle (squares)",
			"The arrow puzzle on squares: a press turns a cell and the eight around it by a quarter.",
			4, 4, Rules{Stamps: stampNamed("rect:3x3"), Colors: 4},
		},
		{
			"torches", "Ring of torches",
			"A ring of torches: a press switches one and the two beside it. Light them all.",
			1, 7, Rules{Edge: EdgeCylinder, Goal: GoalOn},
		},
		{
			"dials", "Dials", "A row of dials that turn either way by a quarter, each with the two beside it.",
			1, 4, Rules{Colors: 4, BothWays: true},
		},
		{
			"berlekamp", "Berlekamp switches",
			"Berlekamp's switches flip a row or a column. Leave as few lights on as you can.",
			10, 10, Rules{Stamps: slices.Concat(stampNamed("row"), stampNamed("col"))},
		},
		{
			"cube", "Lights Out Cube",
			"Lights Out on the six 3x3 faces of a cube, where a press reaches over the edges.",
			1, 54, Rules{Graph: cubeGraph()},
		},
	}
	for i := range games {
		games[i].Rules = games[i].Rules.withDefaults()
	}
	return games
}

// FindGame returns the preset of a name, in any letter case.
func FindGame(name string) (Game, error) {
	var names []string
	for _, game := range Games() {
		if strings.EqualFold(game.Name, name) {
			return game, nil
		}
		names = append(names, game.Name)
	}
	return Game{}, option.Game.Errorf("there is no game %.40q%s; the games are %s",
		name, suggest.Name(name, names), strings.Join(names, ", "))
}

func merlin() Rules {
	rules := Rules{OnCells: true, Target: &grid.Board{Rows: 3, Cols: 3, Cells: []uint8{1, 1, 1, 1, 0, 1, 1, 1, 1}}}
	for _, cells := range [][]int{
		{0, 1, 3, 4}, {0, 1, 2}, {1, 2, 4, 5},
		{0, 3, 6}, {1, 3, 4, 5, 7}, {2, 5, 8},
		{3, 4, 6, 7}, {6, 7, 8}, {4, 5, 7, 8},
	} {
		rules.Buttons = append(rules.Buttons, grid.Button{Cells: cells})
	}
	return rules
}

func stampNamed(name string) []grid.Stamp {
	stamp, err := grid.ParseStamp(name)
	if err != nil {
		panic(err) // the names are this package's own
	}
	return []grid.Stamp{stamp}
}

// cubeGraph joins the 54 squares of a 3x3x3 cube. They are named by their face and by their place on it,
// in the order in which a net of the cube is read: U above F, then L, F, R and B in a row, and D below F.
func cubeGraph() *grid.Graph {
	type vector [3]int // to the right, down and away, in half squares
	faces := []struct {
		name                string
		middle, right, down vector
	}{
		{"U", vector{0, -3, 0}, vector{2, 0, 0}, vector{0, 0, -2}},
		{"L", vector{-3, 0, 0}, vector{0, 0, -2}, vector{0, 2, 0}},
		{"F", vector{0, 0, -3}, vector{2, 0, 0}, vector{0, 2, 0}},
		{"R", vector{3, 0, 0}, vector{0, 0, 2}, vector{0, 2, 0}},
		{"B", vector{0, 0, 3}, vector{-2, 0, 0}, vector{0, 2, 0}},
		{"D", vector{0, 3, 0}, vector{2, 0, 0}, vector{0, 0, 2}},
	}
	graph := new(grid.Graph)
	var centers []vector
	for _, face := range faces {
		for i := range 9 {
			var center vector
			for axis := range center {
				center[axis] = face.middle[axis] + (i%3-1)*face.right[axis] + (i/3-1)*face.down[axis]
			}
			for earlier, other := range centers {
				x, y, z := center[0]-other[0], center[1]-other[1], center[2]-other[2]
				if x*x+y*y+z*z <= 4 { // 4 within a face, and 2 across an edge
					graph.Edges = append(graph.Edges, [2]int{earlier, len(centers)})
				}
			}
			centers = append(centers, center)
			graph.Nodes = append(graph.Nodes, fmt.Sprint(face.name, i+1))
		}
	}
	return graph
}
