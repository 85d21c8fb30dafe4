package toggle

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/isomorph"
)

// A Symmetry is one that a board has as it is drawn.
type Symmetry string

// The symmetries.
const (
	SymmetryMirror      Symmetry = "mirror" // left and right
	SymmetryHalfTurn    Symmetry = "half-turn"
	SymmetryQuarterTurn Symmetry = "quarter-turn"
	SymmetryFull        Symmetry = "full" // every turn and mirror image that the outline has
)

// UnmarshalText reads a Symmetry in any letter case, and refuses any other word.
func (s *Symmetry) UnmarshalText(text []byte) error { return setWord(s, text, Symmetry.check) }

// check takes the empty Symmetry too.
func (s Symmetry) check() error {
	return checkWord(option.Symmetry, cmp.Or(s, SymmetryFull), "mirror, half-turn, quarter-turn, full")
}

// An isometry mirrors the drawing of a board left to right or not, and then turns it about its middle.
type isometry struct {
	mirrored bool
	degrees  int
	// image holds the cell that each cell goes to.
	image []int32
}

// within reports whether a board of some symmetry must be its own image.
func (i isometry) within(s Symmetry) bool {
	switch s {
	case SymmetryMirror:
		return i.degrees == 0
	case SymmetryHalfTurn:
		return !i.mirrored && i.degrees%180 == 0
	case SymmetryQuarterTurn:
		return !i.mirrored && i.degrees%90 == 0
	}
	return true
}

// isometries lists the isometries that take the drawing onto itself, the identity first.
// Holes belong to the drawing only where sides are joined, since a shift may then bring a hole back.
func (p *Plan) isometries() (list []isometry) {
	joints := p.moves.topology.joints()
	var cells []int32
	var middleX, middleY float64
	for cell, color := range p.outline.Cells {
		if color != grid.None || joints.cols {
			x, y := p.Center(cell/p.outline.Cols, cell%p.outline.Cols)
			cells, middleX, middleY = append(cells, int32(cell)), middleX+x, middleY+y
		}
	}
	middleX, middleY = middleX/float64(len(cells)), middleY/float64(len(cells))
	spot := func(cell int32, flip, sin, cos float64) [2]int32 {
		x, y := p.Center(int(cell)/p.outline.Cols, int(cell)%p.outline.Cols)
		x, y = flip*(x-middleX), y-middleY
		x, y = middleX+cos*x-sin*y, middleY+sin*x+cos*y
		return [2]int32{int32(math.Round(16 * x)), int32(math.Round(16 * y))}
	}
	cellAt := make(map[[2]int32]int32, len(cells))
	for _, cell := range cells {
		cellAt[spot(cell, 1, 0, 1)] = cell
	}
	for _, flip := range []float64{1, -1} {
	turns:
		for degrees := 0; degrees < 360; degrees += 30 {
			sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
			image := indexes.UpTo[int32](len(p.outline.Cells))
			for _, cell := range cells {
				to, onBoard := cellAt[spot(cell, flip, sin, cos)]
				if !onBoard {
					continue turns
				}
				image[cell] = to
			}
			list = append(list, isometry{flip < 0, degrees, image})
		}
	}
	return list
}

// role is equal for two cells if both are holes, if neither's colour matters, or if the goal wants one colour of both.
func (p *Plan) role(cell int) uint64 {
	if p.outline.Cells[cell] == grid.None {
		return grid.None + 1
	}
	return uint64(p.wanted(p.goals[0], cell))
}

// keepsGoal reports whether a permutation of the cells leaves the outline and the goal as they are.
func (p *Plan) keepsGoal(image []int32) bool {
	for cell, to := range image {
		if p.role(cell) != p.role(int(to)) {
			return false
		}
	}
	return true
}

// effectHash is a hash of what some touches do to the cells that matter, once the cells are permuted.
// A sign of -1 presses backwards.
func (p *Plan) effectHash(touches []touch, image []int32, sign int) (hash uint64) {
	for _, t := range touches {
		if p.matters(t) {
			hash += isomorph.Mix(uint64(image[t.cell]), uint64(modulo(sign*int(t.amount), p.rules.Colors)))
		}
	}
	return hash
}

// effectPrices returns the least price of each effect of the plan's moves, for each piece or else for all moves.
// The function name names an effect, as effectHash does.
func effectPrices[Name cmp.Ordered](p *Plan, name func(touches []touch, sign int) Name) []map[Name]int64 {
	prices := make([]map[Name]int64, max(len(p.rules.Pieces), 1))
	for piece := range prices {
		prices[piece] = map[Name]int64{}
	}
	var touches []touch
	for move := range p.Moves() {
		slot, _ := p.moves.slotOf(move) // the move is the plan's own
		touches, _ = p.moves.touches(touches[:0], slot)
		effect, price := name(touches, 1), p.moves.price(slot/p.moves.perAnchor)
		if p.rules.BothWays {
			effect = min(effect, name(touches, -1))
		}
		if other, known := prices[move.Piece][effect]; !known || price < other {
			prices[move.Piece][effect] = price
		}
	}
	return prices
}

// movesHash is a hash of the moves and their costs, once the cells are permuted. Rules that differ
// only in how they name, repeat or order the same moves have the same hash.
func (p *Plan) movesHash(image []int32) (hash uint64) {
	name := func(touches []touch, sign int) uint64 { return p.effectHash(touches, image, sign) }
	for _, prices := range effectPrices(p, name) {
		var sum uint64
		for effect, price := range prices {
			sum += isomorph.Mix(effect, uint64(price))
		}
		hash += isomorph.Mix(sum, 0)
	}
	return hash
}

// moveImages returns, for each of some isometries, the move whose effect is the image of each move's, or -1.
// Of moves with one effect it takes the first.
func (e *engine) moveImages(isometries []isometry) [][]int32 {
	var touches []touch
	hashes := make([][]uint64, len(isometries))
	for i := range hashes {
		hashes[i] = make([]uint64, e.system.Moves())
	}
	inPlace, moveWith := indexes.UpTo[int32](len(e.numberOf)), map[uint64]int32{}
	for slot, move := range slices.Backward(e.moveIn) {
		if move < 0 {
			continue
		}
		touches, _ = e.plan.moves.touches(touches[:0], slot)
		moveWith[e.plan.effectHash(touches, inPlace, 1)] = move + 1
		for i, isometry := range isometries {
			hashes[i][move] = e.plan.effectHash(touches, isometry.image, 1)
		}
	}
	images := make([][]int32, len(isometries))
	for i := range images {
		for _, hash := range hashes[i] {
			images[i] = append(images[i], moveWith[hash]-1)
		}
	}
	return images
}

// moveSymmetries returns how the isometries that keep the moves permute them.
func (e *engine) moveSymmetries() [][]int32 {
	images := e.moveImages(e.plan.isometries()[1:])
	return slices.DeleteFunc(images, func(image []int32) bool { return slices.Contains(image, -1) })
}
