package scan

import (
	"image"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/gridstamp/gridstamp/internal/rank"
)

// A Quota says how many of the best sites are wanted.
type Quota struct {
	Sites int
	// If Blocks is set, fewer will do once they lie in that many blocks of BlockSide² anchors.
	Blocks, BlockSide int
	// Room, if set, is the most that may be held. Past it, only the best of each block is kept.
	Room int
	// Lattices, if set, has one for each shape. Its sites are kept past the Room too.
	Lattices []Lattice
}

// A Lattice is the anchors that lie a whole number of steps from an origin.
type Lattice struct{ Origin, Step image.Point }

// OnLattice reports whether a site lies on the lattice of its shape.
func (q Quota) OnLattice(site Site) bool {
	if q.Lattices == nil {
		return false
	}
	l := &q.Lattices[site.Shape]
	return (int(site.Row)-l.Origin.Y)%l.Step.Y == 0 && (int(site.Col)-l.Origin.X)%l.Step.X == 0
}

func (q Quota) cramped() bool { return 0 < q.Room && q.Room < q.Sites }

type block struct{ row, col int32 }

// blockOf rounds towards zero. With negative anchors that joins some blocks, which only makes them fewer.
func (q Quota) blockOf(site Site) block {
	return block{site.Row / int32(q.BlockSide), site.Col / int32(q.BlockSide)}
}

// A topK keeps the best sites that the workers offer.
type topK struct {
	Quota
	mu    sync.Mutex
	sites rank.TopK[Site]

	blockBests  map[block]Site // the best site of each block
	blockCutoff Site           // the last of those that is wanted
	recent      Site           // the one last looked up; the next site is likely in its block
	changes     int            // to blockBests since blockCutoff was set
	onLattices  []Site
	leastCell   float64 // of the tiles
}

func newTopK(quota Quota) *topK {
	k := &topK{Quota: quota, blockCutoff: noCutoff, recent: noCutoff, blockBests: map[block]Site{}}
	k.leastCell = math.Inf(1)
	k.sites = rank.TopK[Site]{Keep: quota.Sites, Compare: Site.Compare, Cutoff: noCutoff}
	if quota.cramped() {
		k.sites.Keep = quota.Room
	}
	return k
}

// offer takes some sites, and returns the cutoff: only sites before it are still of use.
func (k *topK) offer(sites []Site) Site {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, site := range sites {
		if !site.before(k.blockCutoff) {
			continue
		}
		if k.Blocks > 0 {
			k.updateBlockBest(site)
		}
		if k.cramped() && k.OnLattice(site) {
			k.onLattices = append(k.onLattices, site)
		}
		k.sites.Offer(site)
	}
	if k.cramped() || k.blockCutoff.before(k.sites.Cutoff) {
		return k.blockCutoff
	}
	return k.sites.Cutoff
}

func (k *topK) noteCell(value float64) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.leastCell = min(k.leastCell, value)
}

func (k *topK) updateBlockBest(site Site) {
	at := k.blockOf(site)
	if at == k.blockOf(k.recent) && k.recent.before(site) {
		return
	}
	if best, ok := k.blockBests[at]; ok && best.before(site) {
		k.recent = best
		return
	}
	k.blockBests[at], k.recent = site, site
	k.changes++
	if k.changes > k.Blocks/2 {
		k.trimBlockBests()
	}
}

func (k *topK) trimBlockBests() {
	k.changes = 0
	if k.Blocks == 0 || len(k.blockBests) < k.Blocks {
		return
	}
	bests := slices.Collect(maps.Values(k.blockBests))
	rank.Select(bests, k.Blocks-1, Site.Compare)
	k.blockCutoff = bests[k.Blocks-1]
	maps.DeleteFunc(k.blockBests, func(_ block, site Site) bool { return k.blockCutoff.before(site) })
	k.onLattices = slices.DeleteFunc(k.onLattices, k.blockCutoff.before)
}

// result returns the sites in order, and whether some that were wanted found no room.
func (k *topK) result(whole bool) (sites []Site, thinned bool) {
	k.sites.Trim()
	k.trimBlockBests()
	sites = slices.DeleteFunc(k.sites.Items, k.blockCutoff.before)
	thinned = k.cramped() && k.sites.Cutoff.before(k.blockCutoff)
	if thinned {
		others := slices.AppendSeq(k.onLattices, maps.Values(k.blockBests))
		sites = append(sites, slices.DeleteFunc(others, func(site Site) bool {
			return !k.sites.Cutoff.before(site)
		})...)
	}
	if !whole { // the first bands may have been
		for i := range sites {
			sites[i].Cost.Rest = 0
		}
	}
	slices.SortFunc(sites, Site.Compare)
	return slices.Compact(sites), thinned
}
