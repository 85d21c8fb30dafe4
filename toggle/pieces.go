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
	set.kind = PieceMove
	set.setPictures(set.rules.Pieces, EdgeInside)
	set.matchPieces()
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

// matchPieces finds the pictures that each piece can be turned into.
func (set *moveSet) matchPieces() {
	index := map[string]int{}
	for i, picture := range set.pictures {
		index[pictureKey(picture)] = i
	}
	set.piecePictures = make([][]int, len(set.rules.Pieces))
	for i := range set.rules.Pieces {
		for _, turned := range grid.Orient(set.rules.Pieces[i:i+1], set.rules.Turn, set.outline.Rows, set.outline.Cols) {
			set.piecePictures[i] = append(set.piecePictures[i], index[pictureKey(turned)])
		}
	}
}

// pictureKey is equal for equal pictures, whatever their names.
func pictureKey(picture grid.Stamp) string {
	rows, cols := picture.Size()
	return fmt.Sprint(rows, cols, picture.Offsets())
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
