package toggle

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/pieces"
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

// solvePieces is Solve for rules with pieces. The board and the options have passed their checks.
func (p *Plan) solvePieces(ctx context.Context, board *grid.Board, opts Options) (*Result, error) {
	searching, cancel := opts.limited(ctx)
	defer cancel()
	placed, err := p.placePieces(ctx, opts, len(p.goals))
	if err != nil {
		return nil, err
	}
	problem := pieces.Problem{Rows: board.Rows, Cols: board.Cols, Colors: p.rules.Colors, Pieces: placed.effects}
	for _, goal := range p.goals {
		problem.Needs = append(problem.Needs, p.amountsToGoal(board, goal))
	}
	found, err := pieces.Solve(searching, problem, pieces.Options{Threads: opts.Threads, Memory: opts.memory()})
	if err != nil {
		return nil, err
	}
	result := p.newResult()
	switch {
	case found.Impossible:
		result.Status, result.Proof = Impossible, ProofSearch
	case found.Placements == nil && ctx.Err() != nil:
		return nil, ctx.Err()
	case found.Placements == nil:
		result.Status, result.Stopped = Unknown, cmp.Or(deadline.Stop(searching), grid.StopMemory)
	default:
		moves := make([]Move, len(found.Placements))
		for piece, placement := range found.Placements {
			moves[piece] = p.moves.move(placed.slots[piece][placement], 1)
			moves[piece].Piece = piece
		}
		result.Goal, result.Stamps, result.moves = p.goals[found.Need], p.Stamps(), slices.Values(moves)
		result.Presses, result.Cost = int64(len(moves)), int64(len(moves))
		result.setBound(result.Cost)
	}
	return result, nil
}

// amountsToGoal lists what each cell lacks, with 0 where any colour will do.
func (p *Plan) amountsToGoal(board *grid.Board, goal int) []uint8 {
	amounts := make([]uint8, len(board.Cells))
	for cell, color := range board.Cells {
		if want := p.wanted(goal, cell); want != grid.None {
			amounts[cell] = uint8(modulo(int(want)-int(color), p.rules.Colors))
		}
	}
	return amounts
}

// placedPieces lists, for each piece, the slots where it fits and what it then adds to the cells that matter.
type placedPieces struct {
	slots   [][]int
	effects [][]pieces.Placement
}

// placePieces leaves room in the memory limit for some copies of the board.
func (p *Plan) placePieces(ctx context.Context, opts Options, boards int) (placedPieces, error) {
	set := &p.moves
	bytesPerAnchor := float64(boards)
	for _, pictures := range set.piecePictures {
		for _, picture := range pictures {
			bytesPerAnchor += 64 + 8*float64(len(set.pictures[picture].Offsets()))
		}
	}
	if err := opts.checkMemory("the list of the pieces' places", bytesPerAnchor*float64(set.anchors)); err != nil {
		return placedPieces{}, err
	}
	placed := placedPieces{make([][]int, len(set.piecePictures)), make([][]pieces.Placement, len(set.piecePictures))}
	var list []touch
	for piece, pictures := range set.piecePictures {
		for anchor := range set.anchors {
			if anchor%4096 == 0 && ctx.Err() != nil {
				return placedPieces{}, ctx.Err()
			}
			for _, picture := range pictures {
				var fits bool
				list, fits = set.touches(list[:0], set.slot(anchor, picture))
				if fits {
					placed.slots[piece] = append(placed.slots[piece], set.slot(anchor, picture))
					placed.effects[piece] = append(placed.effects[piece], p.placement(list))
				}
			}
		}
	}
	return placed, nil
}

func (p *Plan) placement(touches []touch) pieces.Placement {
	placement := make(pieces.Placement, 0, len(touches))
	for _, t := range touches {
		if p.matters(t) {
			placement = append(placement, pieces.Term{Cell: t.cell, Amount: t.amount})
		}
	}
	return placement
}
