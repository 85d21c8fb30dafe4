package packing

import (
	"context"
	"image"
	"math/rand/v2"
)

// sweepWindows cuts the core along some lines into windows, which are narrow enough for a sweep to do well.
// The sites of the best set that lie on a line stay. The number of the pass shifts and sizes the windows.
func (s *search) sweepWindows(ctx context.Context, core *relaxation, g *graph, pass int) {
	rng := rand.New(rand.NewPCG(uint64(pass), 2))
	across := 4 + rng.IntN(3) // reaches, one of which is the line
	size := image.Pt(3*across*s.Reach.X, across*s.Reach.Y)
	if pass%2 == 1 {
		size = image.Pt(across*s.Reach.X, 3*across*s.Reach.Y)
	}
	shift := image.Pt(size.X+rng.IntN(size.X), size.Y+rng.IntN(size.Y)) // it keeps the coordinates above 0
	marked := make([]bool, len(core.sites))
	for i, site := range core.sites {
		marked[i] = (int(site.Col)+shift.X)%size.X >= s.Reach.X-1 && (int(site.Row)+shift.Y)%size.Y >= s.Reach.Y-1
	}
	set := core.indexesOf(s.set())
	for _, site := range set {
		if !marked[site] {
			marked[site] = true
			for _, other := range g.neighbours(site) {
				marked[other] = false
			}
		}
	}
	// The slack is wide, since a set that is worse in all may be better in some windows.
	slack := 2 * (s.limit() - core.bound() + core.typicalGain(set))
	v := surveyPatches(ctx, core, g, marked, slack, s.effort/4, s.Memory/4)
	sites, _ := v.best(core.count, slack, s.Memory/4)
	s.combine(ctx, sites)
}
