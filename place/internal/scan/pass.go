package scan

import (
	"cmp"
	"sync"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A pass scans the anchors of one zone. It gathers rows into bands, and hands their tiles to its workers.
type pass struct {
	*Scanner
	*layout
	from, to  int // the rows of the anchors
	sign      float64
	prefilter *prefilter
	// ruledOutLast says that the prefilter's last try succeeded, so that the next is likely to.
	ruledOutLast bool

	bands   []*band // the last is being filled, and the others scanned
	depth   int     // how many bands there may be
	solo    worker  // with one thread, does the work in place of the queue
	queue   chan tile
	workers sync.WaitGroup
}

// A worker scans one tile at a time, and keeps its buffers from one to the next.
type worker interface{ scan(tile) }

// newPass plans with as many threads and bands as the memory allows.
func newPass(s *Scanner, shapes []*Shape, from, to int) *pass {
	p := &pass{Scanner: s, from: from, to: to, sign: 1, queue: make(chan tile, 4*s.Threads)}
	if s.Maximize {
		p.sign = -1
	}
	p.layout = newLayout(shapes, s.cols, cmp.Or(s.tileCells, tileCells))
	newWorker := func(int64) worker { return newBlockWorker(p) }
	if s.sumsExactly() && len(shapes) > 0 {
		p.format, p.prefilter = newFormat(shapes, p.tileSize), newPrefilter(p.layout, s.Job)
		newWorker = func(memory int64) worker { return newSumWorker(p, memory) }
	}
	bandBytes, tileBytes := p.bandBytes(p.tileSize.Y), p.tileBytes(p.tileSize.Y)
	threads := int(max(1, min(int64(s.Threads), s.Memory/2/tileBytes)))
	p.depth = 1
	if threads > 1 {
		busy := 2 + 2*threads*p.tileSize.X/p.gridCols // enough bands to keep every thread busy
		p.depth = int(max(1, min(int64(busy), s.Memory/2/bandBytes)))
	}
	p.bands = []*band{p.newBand()}
	p.filling().top = max(s.FirstRow, from+p.reach.Min.Y)

	spare := (s.Memory - int64(p.depth)*bandBytes) / int64(threads)
	if threads == 1 {
		p.solo = newWorker(spare)
		return p
	}
	for range threads {
		p.workers.Go(func() {
			w := newWorker(spare)
			for t := range p.queue {
				w.scan(t)
				t.pending.Done()
			}
		})
	}
	return p
}

func (p *pass) filling() *band { return p.bands[len(p.bands)-1] }

// endRow returns the row after the last that the pass needs.
func (p *pass) endRow() int { return p.to - 1 + p.reach.Max.Y }

// add takes those of some rows that the pass needs and doesn't have.
func (p *pass) add(costs numberedBand) error {
	end := min(costs.top+costs.Rows, p.endRow())
	for p.filling().bottom() < end && p.ctx.Err() == nil {
		b := p.filling()
		if b.rows == p.tileSize.Y {
			p.dispatch(b, false)
			p.nextBand(b)
			continue
		}
		first, rows := b.bottom()-costs.top, min(end-b.bottom(), p.tileSize.Y-b.rows)
		if p.bandBytes(b.rows+rows)+p.tileBytes(b.rows+rows) > p.Memory {
			return option.Memory.Errorf("a stamp of %d rows on a grid of %d columns needs more than "+
				"the memory limit of %v", p.reach.Dy(), p.gridCols, memory.Size(p.Memory))
		}
		switch lent := b.narrowBelow(costs.Costs, first, first+rows); {
		case lent == nil || p.prefilter == nil:
			b.add(costs.Costs, first, first+rows)
		case p.worthPrefiltering(b, lent) && p.rulesOut(b, lent):
			p.nextBand(lent)
		default:
			b.addNarrow(lent)
		}
	}
	return nil
}

// worthPrefiltering reports whether to try to rule rows out before they are copied to a band.
func (p *pass) worthPrefiltering(b, lent *band) bool {
	overlap := p.overlap().Y
	return p.ruledOutLast && lent.rows >= overlap && 2*(b.rows+lent.rows) >= p.tileSize.Y+overlap
}

// rulesOut reports whether the prefilter spares the scan of some bands, each right below the one before.
func (p *pass) rulesOut(bands ...*band) bool {
	p.ruledOutLast = p.prefilter.rulesOut(bands, p.best.offer(nil))
	if p.ruledOutLast {
		p.best.noteCell(p.prefilter.low)
	}
	return p.ruledOutLast
}

// bandBytes is the memory of a band of so many rows.
func (p *pass) bandBytes(rows int) int64 {
	cells := int64(rows) * int64(p.gridCols)
	if p.Surface != nil || p.prefilter != nil {
		return 16 * cells
	}
	return 8 * cells
}

// tileBytes is the memory of a worker's tables. For sums it has two rough ones and, usually, up to three exact ones.
func (p *pass) tileBytes(rows int) int64 {
	bytesPerCell := int64(32)
	if p.Score == Range {
		bytesPerCell = 96
	}
	return bytesPerCell * int64(rows) * int64(max(p.stride, p.tileSize.X))
}

func (p *pass) newBand() *band {
	const eager = 8 << 20 // a larger band grows as its rows arrive, since they may never do
	values := make([]float64, 0, min(p.tileSize.Y*p.gridCols, eager))
	return &band{cols: p.gridCols, sign: p.sign, whole: true, values: values, first: true}
}

func (p *pass) dispatch(b *band, last bool) {
	if b.rows == 0 || p.rulesOut(b) {
		return
	}
	b.widen()
	tiles := p.tiles(b, last)
	for i := range tiles {
		anchors := &tiles[i].anchors
		anchors.Min.Y, anchors.Max.Y = max(anchors.Min.Y, p.from), min(anchors.Max.Y, p.to)
	}
	if p.Surface != nil {
		b.clearSurface(tiles[0].anchors)
	}
	for _, t := range tiles {
		if p.solo != nil {
			p.solo.scan(t)
			continue
		}
		b.pending.Add(1)
		p.queue <- t
	}
}

// nextBand starts a band with the last rows of another, in the memory of the oldest if there may be no more.
func (p *pass) nextBand(previous *band) {
	var next *band
	if len(p.bands) < p.depth {
		next = p.newBand()
	} else {
		next, p.bands = p.bands[0], p.bands[1:]
		p.retire(next)
	}
	next.follow(previous, p.overlap().Y)
	p.bands = append(p.bands, next)
}

// retire waits until a band is scanned, and reports it.
func (p *pass) retire(b *band) {
	b.pending.Wait()
	if p.ctx.Err() != nil {
		return
	}
	if len(b.surface) > 0 {
		for i, cost := range b.surface {
			b.surface[i] = cost*p.sign + 0 // never a negative zero
		}
		if err := p.Surface(&grid.Costs{Rows: len(b.surface) / b.cols, Cols: b.cols, Float64: b.surface}); err != nil {
			p.fail(err)
		}
	}
	if p.Progress != nil {
		p.Progress(b.bottom())
	}
}

func (p *pass) finish() {
	p.dispatch(p.filling(), true)
	for _, b := range p.bands {
		p.retire(b)
	}
	p.close()
}

func (p *pass) close() {
	close(p.queue)
	p.workers.Wait()
}

// A collector is a worker's way to the topK.
type collector struct {
	*pass
	tile
	cutoff Site   // as last seen in the topK
	found  []Site // not yet offered
}

// keep takes a site if it comes before the cutoff.
func (c *collector) keep(site Site) {
	if site.Cost.Near > c.cutoff.Cost.Near || !site.before(c.cutoff) {
		return
	}
	c.found = append(c.found, site)
	// A few sites would not move the cutoff of a large quota, so they wait and share a lock.
	if len(c.found) > min(c.Quota.Sites/64, 1<<12) {
		c.offer()
	}
}

func (c *collector) offer() { c.cutoff, c.found = c.best.offer(c.found), c.found[:0] }

// paint lowers the surface at an anchor to a cost.
func (c *collector) paint(row, col int, cost float64) {
	if surface := c.surfaceRow(row); 0 <= col && col < len(surface) && !(surface[col] <= cost) {
		surface[col] = cost
	}
}
