package toggle

import "github.com/gridstamp/gridstamp/grid"

// A topology says how an outline's cells are joined, and so what each move does. Squares, hexagons
// and wirings (graphs and buttons) are its cases. Nothing else in the package knows which it has.
type topology interface {
	// touches appends what a picture adds at an open anchor, each cell once. It is false where the picture doesn't fit.
	touches(list []touch, anchor, picture int) ([]touch, bool)
	// encoding returns how to write the moves into a linear system.
	encoding() encoding
	// center returns where to draw a cell, as Plan.Center does.
	center(row, col int) (x, y float64)
	joints() joints
}

// Joints say how cells are joined beyond what their drawing shows.
type joints struct {
	// rows joins the top to the bottom, and cols the left to the right.
	rows, cols bool
	// wired says that the drawing means nothing, and only the moves join the cells.
	wired bool
}

// A termsFunc is topology.touches, or an encoding's form of it.
type termsFunc func(list []touch, anchor, picture int) ([]touch, bool)

// A touch is what a press adds to one cell. The amount is below Colors, and may be 0.
type touch struct {
	cell   int32
	amount uint8
}

// A moveRule is one way in which Rules can say what the moves are.
type moveRule struct {
	given func(*Rules) bool
	// fit checks the rules against the set's outline, and gives the set its topology and the names of its moves.
	fit func(*moveSet) error
}

// moveRules lists the ways to say what the moves are. The first that is given holds. A rule that alters
// the moves of another goes before it, calls the other's fit, and wraps the topology.
var moveRules = [...]moveRule{
	{func(r *Rules) bool { return len(r.Pieces) > 0 }, (*moveSet).fitPieces},
	{func(r *Rules) bool { return r.Graph != nil }, (*moveSet).fitGraph},
	{func(r *Rules) bool { return len(r.Buttons) > 0 }, (*moveSet).fitButtons},
	{func(r *Rules) bool { return r.Grid == GridHex }, (*moveSet).fitHexagons},
	{func(*Rules) bool { return true }, (*moveSet).fitStamps},
}

// newMoveSet takes rules whose defaults are spelled out.
func newMoveSet(rules *Rules, outline *grid.Board) (moveSet, error) {
	set := moveSet{rules: rules, outline: outline, anchors: len(outline.Cells), perAnchor: 1}
	for _, rule := range moveRules {
		if !rule.given(rules) {
			continue
		}
		if err := rule.fit(&set); err != nil {
			return set, err
		}
		break
	}
	set.encoding = set.topology.encoding()
	set.chooseLineAnchors()
	return set, nil
}
