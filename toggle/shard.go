package toggle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// A Part is what one shard of a search found. It can be stored as JSON, for Plan.Merge.
type Part struct {
	// Division names the way that the work was divided. Only parts that agree on it make a proof.
	Division string `json:"division"`
	// Cost is that of the part's best solution. No solution of the whole board costs less than Bound.
	Cost  int64 `json:"cost"`
	Bound int64 `json:"bound"`
	// Stopped is set where the shard was cut short, so that it counts for no proof.
	Stopped grid.Stop `json:"stopped,omitempty"`
	// Solutions holds, for each goal within reach, how far each move of Plan.Moves is advanced.
	Solutions [][]uint8 `json:"solutions"`
	// Lists holds the shard's share of tables on which Merge finishes the search, for a method that has such tables.
	Lists map[string][][]byte `json:"lists,omitempty"`
}

// SolveShard does one of count parts of Solve's search, numbered from 0. The parts are about equal where the
// quickest method divides, and otherwise part 0 is the whole search. A part's result depends only on the rules,
// the board, those two numbers and Options.Memory, so the parts can run anywhere.
func (p *Plan) SolveShard(ctx context.Context, board *grid.Board, index, count int, opts Options) (*Part, error) {
	if index < 0 || index >= count || count > MaxShards {
		return nil, option.Shard.Errorf("a shard is I of N, with I from 0 to N-1 and N up to %d, not %d of %d",
			MaxShards, index, count)
	}
	searching, cancel := opts.limited(ctx)
	defer cancel()
	e, s, err := p.prepareShards(ctx, board, opts)
	if err != nil {
		return nil, err
	}
	if len(s.goals) == 0 {
		return &Part{Division: "none", Solutions: [][]uint8{}}, nil
	}
	found := e.space.SearchShard(searching, s.goals, minimum.Shard{Index: index, Count: count}, opts.search())
	part := &Part{
		Division: found.Division, Cost: math.MaxInt64, Bound: found.Bound, Stopped: found.Stopped, Lists: found.Lists,
	}
	order := e.lexOrder().Moves
	for _, presses := range found.Presses {
		part.Cost = min(part.Cost, e.space.Cost(presses))
		part.Solutions = append(part.Solutions, indexes.Pick(presses, order))
	}
	return part, nil
}

// MaxShards is the most parts into which a search is divided.
const MaxShards = 1 << 24

func (p *Plan) prepareShards(ctx context.Context, board *grid.Board, opts Options) (*engine, goalSolutions, error) {
	err := opts.refuseQuestions("shards divide the search for the cheapest exact solution")
	switch {
	case opts.Any:
		err = option.Any.Errorf("%v skips the search that shards divide", option.Any)
	case p.moves.kind == PieceMove:
		err = option.Shard.Errorf("any solution with pieces is the best, so there is no proof for shards to divide")
	}
	if err := cmp.Or(err, p.checkBoard(board)); err != nil {
		return nil, goalSolutions{}, err
	}
	return p.firstSolutions(ctx, board, opts)
}

// Merge returns Solve's result from the parts of SolveShard, after replaying each of their solutions.
// The list has a place for every shard, which is nil where it is missing. The result is Optimal only
// if no part is missing or was stopped.
func (p *Plan) Merge(ctx context.Context, board *grid.Board, parts []*Part, opts Options) (*Result, error) {
	e, s, err := p.prepareShards(ctx, board, opts)
	if err != nil {
		return nil, err
	}
	if len(s.goals) == 0 {
		return e.impossible(s), nil
	}
	var found []minimum.Part
	var stopped grid.Stop
	for index, part := range parts {
		if part == nil {
			continue
		}
		presses, err := e.replay(part, s.goals)
		if err != nil {
			return nil, fmt.Errorf("shard %d: %w", index, err)
		}
		found = append(found, minimum.Part{
			Division: part.Division, Presses: presses, Bound: part.Bound, Lists: part.Lists,
		})
		stopped = cmp.Or(stopped, part.Stopped)
		if part.Division != found[0].Division {
			return nil, fmt.Errorf("shard %d divided the work in another way than those before it; "+
				"run them all with one version and the same %v", index, option.Memory)
		}
	}
	if len(found) == 0 {
		return nil, errors.New("there are no shards to merge")
	}
	complete := stopped == "" && len(found) == len(parts)
	best, err := e.space.Merge(ctx, s.goals, found, complete, opts.search())
	if err != nil {
		return nil, err
	}
	result := e.solution(s.colors[best.Goal], best)
	if !complete {
		result.Status, result.Stopped = Feasible, stopped
	}
	return result, nil
}

// replay returns a part's presses for each goal, once they are seen to reach it.
func (e *engine) replay(part *Part, goals []minimum.Goal) (all [][]uint8, err error) {
	errForeign := errors.New("its presses don't solve this board")
	if len(part.Solutions) != len(goals) {
		return nil, errForeign
	}
	placeOf := indexes.Inverse(e.lexOrder().Moves)
	for i, listed := range part.Solutions {
		tooMany := func(times uint8) bool { return int(times) >= e.system.Colors }
		if len(listed) != len(placeOf) || slices.ContainsFunc(listed, tooMany) {
			return nil, errForeign
		}
		presses := indexes.Pick(listed, placeOf)
		if !slices.Equal(e.system.Change(presses), goals[i].Change) {
			return nil, errForeign
		}
		all = append(all, presses)
	}
	return all, nil
}
