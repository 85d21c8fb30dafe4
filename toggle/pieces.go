package toggle

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

func (set *moveSet) fitPieces() error {
	if err := set.rules.checkPieces(); err != nil {
		return err
	}
	var pictures []grid.Stamp
	indexOf := map[string]int{}
	for _, piece := range set.rules.Pieces {
		var own []int
		for _, turned := range grid.Orient([]grid.Stamp{piece}, set.rules.Turn, 0, 0) {
			picture := anchoredWithin(turned)
			rows, cols := picture.Size()
			key := fmt.Sprint(rows, cols, picture.Offsets())
			if _, listed := indexOf[key]; !listed {
				indexOf[key], pictures = len(pictures), append(pictures, picture)
			}
			if !slices.Contains(own, indexOf[key]) {
				own = append(own, indexOf[key])
			}
		}
		set.piecePictures = append(set.piecePictures, own)
	}
	set.kind = PieceMove
	set.setPictures(pictures, EdgeInside)
	return nil
}

func (r *Rules) checkPieces() error {
	switch {
	case len(r.Stamps) > 0 || len(r.Buttons) > 0 || r.Graph != nil:
		return option.Piece.Errorf("pieces are the only moves, so they go with no stamp, buttons or graph")
	case cmp.Or(r.Edge, EdgeInside) != EdgeInside:
		return option.Edge.Errorf("a piece lies wholly on the board, so it goes with no %v", option.Edge.Set(r.Edge))
	case r.Costs != nil:
		return option.Costs.Errorf("each piece is set exactly once, so pieces go with no costs")
	case r.BothWays:
		return option.BothWays.Errorf("a piece is set once and forwards, so it goes with no %v", option.BothWays)
	case slices.ContainsFunc(r.Pieces, grid.Stamp.SpansBoard):
		return option.Piece.Errorf("a piece has a size of its own, so it can't be a whole row or column")
	}
	return cmp.Or(r.checkTurn(), grid.CheckStamps(r.Pieces))
}

// anchoredWithin drops a piece's blank margins if they put its anchor outside the box around its cells.
// An anchor lies on the board, so such a piece couldn't be set against every side.
func anchoredWithin(piece grid.Stamp) grid.Stamp {
	offsets := piece.Offsets()
	top, bottom, left, right := offsets[0].Row, offsets[len(offsets)-1].Row, offsets[0].Col, offsets[0].Col
	for _, o := range offsets {
		left, right = min(left, o.Col), max(right, o.Col)
	}
	if top <= 0 && bottom >= 0 && left <= 0 && right >= 0 {
		return piece
	}
	for i := range offsets {
		offsets[i].Row -= top + (bottom-top)/2
		offsets[i].Col -= left + (right-left)/2
	}
	cropped, _ := grid.StampOf(offsets) // which is no larger than the piece
	return cropped
}

// checkPieceMoves returns the moves for Apply to make, or says why they break the rules of pieces.
// Pieces may be left out, as they are in the middle of a game.
func (p *Plan) checkPieceMoves(moves iter.Seq[Move]) (iter.Seq[Move], error) {
	pictures := p.moves.piecePictures
	set := make([]bool, len(pictures))
	var checked []Move
	for m := range moves {
		switch {
		case m.Piece < 0 || m.Piece >= len(pictures):
			return nil, fmt.Errorf("there is no piece %d: they go from 0 to %d", m.Piece, len(pictures)-1)
		case m.Times != 1:
			return nil, fmt.Errorf("piece %d is set exactly once, not %d times", m.Piece, m.Times)
		case set[m.Piece]:
			return nil, fmt.Errorf("piece %d is set twice, and each piece is set exactly once", m.Piece)
		case !slices.Contains(pictures[m.Piece], m.Stamp):
			return nil, fmt.Errorf("stamp %d is no picture of piece %d, which has %v",
				m.Stamp, m.Piece, pictures[m.Piece])
		}
		set[m.Piece], checked = true, append(checked, m)
	}
	return slices.Values(checked), nil
}
