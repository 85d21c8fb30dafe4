package tiles

import (
	"context"
	"image"
)

// A Collector hands one worker its tile, and takes the worker's sites to the Shortlist.
type Collector struct {
	*Tile
	// Cutoff is the shortlist's, as last seen. Only sites before it are of use.
	Cutoff Site
	// Fail ends the scan with an error.
	Fail func(error)

	ctx        context.Context
	list       *Shortlist
	roomCutoff Site
	found      []Site // not yet offered
	// With a quota of blocks, blockBests has the tile's best site in each of its blocks, row by row.
	blockBests []Site
	blocks     image.Rectangle
}

// NewCollector returns a Collector whose worker is to stop when the context ends.
func NewCollector(ctx context.Context, fail func(error), list *Shortlist) *Collector {
	return &Collector{ctx: ctx, Fail: fail, list: list}
}

// Collect calls a worker's scan for a tile.
func (c *Collector) Collect(t *Tile, scan func()) {
	c.Tile, c.blockBests = t, c.blockBests[:0]
	if quota := c.list.quota; quota.Blocks > 0 {
		c.blocks.Min = quota.blockOf(int32(t.Anchors.Min.Y), int32(t.Anchors.Min.X))
		c.blocks.Max = quota.blockOf(int32(t.Anchors.Max.Y), int32(t.Anchors.Max.X)).Add(image.Pt(1, 1))
		for range c.blocks.Dx() * c.blocks.Dy() {
			c.blockBests = append(c.blockBests, NoCutoff)
		}
	}
	c.Offer()
	scan()
	c.Offer()
	c.list.offerBlockBests(c.blockBests)
}

// Stopped reports whether the worker should give up its tile.
func (c *Collector) Stopped() bool { return c.ctx.Err() != nil }

// Wants reports whether a site is of use. If it is not, it is of no use at a higher cost either.
func (c *Collector) Wants(site Site) bool {
	if !site.Before(c.Cutoff) {
		return false
	}
	return site.Before(c.roomCutoff) || len(c.blockBests) > 0 && site.Before(*c.blockBest(site)) ||
		c.list.quota.OnLattice(site)
}

// LimitIn returns the greatest cost at which a site of a shape may be of use at some anchors of the tile.
func (c *Collector) LimitIn(anchors image.Rectangle, shape int32) float64 {
	quota := &c.list.quota
	if len(c.blockBests) == 0 || c.roomCutoff == c.Cutoff ||
		quota.Lattices != nil && quota.Lattices[shape].meets(anchors) {
		return c.Cutoff.Cost.Near
	}
	first := quota.blockOf(int32(anchors.Min.Y), int32(anchors.Min.X)).Sub(c.blocks.Min)
	last := quota.blockOf(int32(anchors.Max.Y-1), int32(anchors.Max.X-1)).Sub(c.blocks.Min)
	limit := c.roomCutoff.Cost.Near
	for y := first.Y; y <= last.Y; y++ {
		for _, best := range c.blockBests[y*c.blocks.Dx():][first.X : last.X+1] {
			limit = max(limit, best.Cost.Near)
		}
	}
	return min(limit, c.Cutoff.Cost.Near)
}

func (c *Collector) blockBest(site Site) *Site {
	block := c.list.quota.blockOf(site.Row, site.Col).Sub(c.blocks.Min)
	return &c.blockBests[block.Y*c.blocks.Dx()+block.X]
}

// Keep takes a site if it is of use.
func (c *Collector) Keep(site Site) {
	if !c.Wants(site) {
		return
	}
	if len(c.blockBests) > 0 {
		if best := c.blockBest(site); site.Before(*best) {
			*best = site
		}
	}
	c.found = append(c.found, site)
	// A few sites would not move the cutoff of a large quota, so they wait and share a lock.
	if len(c.found) > min(c.list.quota.Sites/64, 1<<12) {
		c.Offer()
	}
}

// Offer passes on the sites that wait, and brings the cutoff up to date.
func (c *Collector) Offer() {
	c.Cutoff, c.roomCutoff = c.list.offer(c.found)
	c.found = c.found[:0]
}
