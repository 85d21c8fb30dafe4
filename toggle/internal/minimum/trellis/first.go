package trellis

import (
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
)

// The cheapest solutions are the paths through a graph with a layer of edges for each move. An edge leads from
// a board before the move to a board after it, and says how often the move is pressed. Keeping only one number of
// presses in a layer, and then dropping the edges that no longer lie on a path, fixes that move without a search.
// So the moves can be fixed in any order, whatever the trellis's own.

type edge struct {
	from, to int32
	times    uint8
}

// FirstBytes is the memory that First takes for its tables. The edges come on top.
func (p *Plan) FirstBytes() float64 { return 8 * mixed.Count(p.radix) * float64(2*p.segment()+4) }

// segment returns how many moves lie between two tables that First keeps.
func (p *Plan) segment() int { return 1 + int(math.Sqrt(float64(len(p.moves)))) }

// First returns, of the cheapest presses that make a solvable change, those that come first in a dictionary order:
// moves lists all moves, the most significant first, and times all numbers of presses, the earliest first.
// It returns nil if the search stops, or the cheapest solutions' edges don't fit in memory.
func (p *Plan) First(res compute.Resources, change []uint8, moves []int32, times []uint8) []uint8 {
	layers := p.cheapestEdges(res, change)
	if layers == nil {
		return nil
	}
	g := graph{layers, make([]bool, int(mixed.Count(p.radix)))}
	layerOf := make([]int, len(p.moves))
	for layer, m := range p.moves {
		layerOf[m.move] = layer
	}
	byTimes := func(a, b edge) int { return slices.Index(times, a.times) - slices.Index(times, b.times) }
	presses := make([]uint8, len(p.moves))
	for _, move := range moves {
		if res.Stopped() {
			return nil
		}
		presses[move] = slices.MinFunc(layers[layerOf[move]], byTimes).times
		g.fix(layerOf[move], presses[move])
	}
	return presses
}

// cheapestEdges returns each move's edges that lie on a cheapest solution. It finds them from the last move to the
// first. Only the table before each segment of moves is kept, and the tables within a segment are made again.
func (p *Plan) cheapestEdges(res compute.Resources, change []uint8) [][]edge {
	const edgeBytes = 24 // with the room that a slice grows
	t := newTable(res, p, int64(coset.AnyGain))
	// advance takes some moves, and leaves the table before every so many of them in kept.
	advance := func(kept []snapshot, moves []plannedMove, every int) {
		for i := 0; i < len(moves) && !res.Stopped(); i++ {
			if s := &kept[i/every]; i%every == 0 {
				s.costs, s.goal = append(s.costs[:0], t.costs...), append(s.goal[:0], t.goal...)
			}
			t.take(moves[i], change)
			t.made = t.made[:0]
		}
	}
	segments := slices.Collect(slices.Chunk(p.moves, p.segment()))
	starts, before := make([]snapshot, len(segments)), make([]snapshot, p.segment())
	advance(starts, p.moves, p.segment())

	layers, bytes := make([][]edge, len(p.moves)), p.FirstBytes()
	last := mixed.Number(t.goal, p.radix)
	live := []reached{{int32(last), t.costs[last]}}
	for i, moves := range slices.Backward(segments) {
		copy(t.costs, starts[i].costs)
		copy(t.goal, starts[i].goal)
		advance(before, moves, 1)
		for j, m := range slices.Backward(moves) {
			if res.Stopped() || !res.Fits(bytes) {
				return nil
			}
			layer := &layers[i*p.segment()+j]
			*layer, live = p.edgesInto(live, m, before[j].costs, &t.back)
			bytes += float64(edgeBytes * len(*layer))
		}
	}
	return layers
}

// A snapshot is a table between two moves.
type snapshot struct {
	costs []int64
	goal  []uint8
}

// reached is a board with the least cost of reaching it.
type reached struct {
	board int32
	cost  int64
}

// edgesInto returns the edges by which a move reaches some boards at their least cost, and the boards that
// those edges come from. It borrows a shift.
func (p *Plan) edgesInto(
	boards []reached, m plannedMove, before []int64, back *mixed.Shift,
) (edges []edge, sources []reached) {
	for times := range uint8(p.model.System.Colors) {
		back.Set(p.radix, mixed.Multiple(m.step, -int(times), p.radix))
		run, price := int32(len(back.Low)), p.model.Costs.Of(m.move, times)
		for _, to := range boards {
			if from := back.High[to.board/run]*run + back.Low[to.board%run]; before[from]+price == to.cost {
				edges = append(edges, edge{from, to.board, times})
				sources = append(sources, reached{from, before[from]})
			}
		}
	}
	slices.SortFunc(sources, func(a, b reached) int { return int(a.board - b.board) })
	return edges, slices.Compact(sources)
}

// A graph holds only edges that lie on a path through all its layers.
type graph struct {
	layers [][]edge
	marked []bool // of each board; all false between calls
}

// fix keeps a layer's edges of so many presses, and the other layers' edges that share a path with one of those.
func (g *graph) fix(layer int, times uint8) {
	if !g.drop(layer, func(e edge) bool { return e.times != times }) {
		return
	}
	from, to := func(e edge) int32 { return e.from }, func(e edge) int32 { return e.to }
	for i := layer + 1; i < len(g.layers) && g.join(i, from, i-1, to); {
		i++
	}
	for i := layer - 1; i >= 0 && g.join(i, to, i+1, from); {
		i--
	}
}

// join drops a layer's edges whose end meets no end of a neighbouring layer's edge. It reports whether there were any.
func (g *graph) join(layer int, end func(edge) int32, neighbor int, neighborEnd func(edge) int32) bool {
	mark := func(value bool) {
		for _, e := range g.layers[neighbor] {
			g.marked[neighborEnd(e)] = value
		}
	}
	mark(true)
	defer mark(false)
	return g.drop(layer, func(e edge) bool { return !g.marked[end(e)] })
}

func (g *graph) drop(layer int, isDead func(edge) bool) (dropped bool) {
	edges := len(g.layers[layer])
	g.layers[layer] = slices.DeleteFunc(g.layers[layer], isDead)
	return len(g.layers[layer]) < edges
}
