package toggle

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/toggle/internal/pieces"
)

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
