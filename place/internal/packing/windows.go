package packing

import (
	"cmp"
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/deadline"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// Local moves, as a large neighbourhood search. The plane is cut into windows a few footprints wide.
// The sites of a set that lie wholly in one are taken out, and a small search of its own fills the room
// that they leave. Windows share no point, so threads can search them side by side.

// A windowPass is one cut of the plane.
type windowPass struct {
	set, pool []scan.Site
	number    int // which shifts and sizes the windows
	effort    int
	threads   int
	// grow asks each window for one more site, in place of cheaper ones.
	grow bool
}

// A window holds the sites of the set, and those of the pool, that lie wholly in it.
type window struct{ set, pool []scan.Site }

const (
	windowEffort = 1 << 19
	// With fewer sites than this, a whole search is hardly more than a window's.
	fewestWindowed = 16
)

// improveMeanwhile starts a pass on the threads that a round leaves idle. The function that it returns
// waits for the pass, and gives its set.
func (s *search) improveMeanwhile(number, effort int) func() []scan.Site {
	if s.mostEffort > 0 || len(s.Sites) < fewestWindowed {
		return func() []scan.Site { return nil }
	}
	ctx, cancel := deadline.Cancelable(s.ctx)
	pass := windowPass{set: s.Sites, pool: s.relaxation.sites, number: number, effort: effort}
	pass.threads = max(s.Threads-1, 1)
	search := sync.OnceValue(func() []scan.Site { return s.searchWindows(ctx, pass) })
	if s.Threads > 1 {
		go search()
	}
	return func() []scan.Site {
		defer cancel()
		if s.Proved {
			cancel()
			search()
			return nil
		}
		return search()
	}
}

// searchWindows returns a set that is no worse. It changes nothing that it is given.
func (c *candidates) searchWindows(ctx context.Context, pass windowPass) []scan.Site {
	if ctx.Err() != nil {
		return pass.set
	}
	random := rand.New(rand.NewPCG(uint64(pass.number), 1))
	fixed, windows := c.cut(pass, random)
	random.Shuffle(len(windows), func(i, j int) { windows[i], windows[j] = windows[j], windows[i] })
	searched := min(len(windows), 4*pass.effort/windowEffort+1)
	obstacles := greedy(context.WithoutCancel(ctx), c.geometry, fixed, len(fixed))
	parallel.Each(pass.threads, searched, func(_, i int) bool {
		windows[i].set = c.searchWindow(ctx, windows[i], obstacles, pass.grow)
		return ctx.Err() == nil
	})
	for _, w := range windows {
		fixed = append(fixed, w.set...)
	}
	return fixed
}

// cut returns the sites of the set that lie in no window, and the windows that are worth a search.
func (c *candidates) cut(pass windowPass, random *rand.Rand) (fixed []scan.Site, windows []*window) {
	if c.Period > 0 {
		return pass.set, nil
	}
	size := c.reach.Size().Mul(5 + pass.number%4).Div(2)
	// The shift keeps the coordinates above 0.
	shift := image.Pt(size.X+random.IntN(size.X), size.Y+random.IntN(size.Y))
	byCorner := map[image.Point]*window{}
	locate := func(site scan.Site) (at image.Point, isInside bool) {
		box := c.box(site).Add(shift)
		at = image.Pt(box.Min.X/size.X, box.Min.Y/size.Y)
		return at, box.Max.X <= (at.X+1)*size.X && box.Max.Y <= (at.Y+1)*size.Y
	}
	for _, site := range pass.set {
		at, isInside := locate(site)
		if !isInside {
			fixed = append(fixed, site)
			continue
		}
		if byCorner[at] == nil {
			byCorner[at] = new(window)
			windows = append(windows, byCorner[at])
		}
		byCorner[at].set = append(byCorner[at].set, site)
	}
	for _, site := range pass.pool {
		if at, isInside := locate(site); isInside && byCorner[at] != nil {
			byCorner[at].pool = append(byCorner[at].pool, site)
		}
	}
	return fixed, windows
}

// searchWindow returns a window's sites, after a search among those that clash with no obstacle.
func (c *candidates) searchWindow(ctx context.Context, w *window, obstacles *selection, grow bool) []scan.Site {
	free := slices.DeleteFunc(w.pool, func(site scan.Site) bool {
		count, _ := obstacles.obstacles(site)
		return count > 0
	})
	free = append(free, w.set...)
	slices.SortFunc(free, scan.Site.Compare)
	free = slices.Compact(free)
	if len(free) == len(w.set) {
		return w.set
	}
	scanned := *c.scanned
	scanned.Best, scanned.Thinned = free, false
	own := &candidates{Problem: c.Problem, geometry: c.geometry, scanned: &scanned}
	own.inPlace = func() []scan.Site { return sortedByPlace(free) }
	count := len(w.set)
	if grow {
		count++
	}
	s := own.newSearch(ctx, count)
	s.mostEffort, s.anySet, s.report = cmp.Or(c.effort, windowEffort), grow, nil
	s.offer(w.set)
	s.offer(greedy(ctx, c.geometry, free, count).sites)
	if s.Sites != nil || own.capacity() >= count {
		s.run()
	}
	if s.Sites == nil {
		return w.set
	}
	return s.Sites
}
