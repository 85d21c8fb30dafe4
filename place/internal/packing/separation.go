package packing

import (
	"cmp"
	"context"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/place/internal/clash"
)

// Small overloads are let pass while there are many large ones.
const leastStrictness, mostStrictness = 5, 12

// An overload is a point on which the shares add up to more than 1.
type overload struct {
	at   point
	rank int64 // the load, above some random bits
}

// overloads keeps the greatest overload of each block of points.
type overloads struct {
	side    image.Point
	byBlock map[block]int // an index into list
	list    []overload
}

func (o *overloads) offer(found overload) {
	at := block{found.at.row / int32(o.side.Y), found.at.col / int32(o.side.X)}
	if i, known := o.byBlock[at]; !known {
		o.byBlock[at], o.list = len(o.list), append(o.list, found)
	} else if found.rank > o.list[i].rank {
		o.list[i] = found
	}
}

// separate drops the multipliers that have long been 0, and adds some where points are overloaded.
func (p *program) separate(ctx context.Context) {
	const mostIdle = 1
	p.multipliers = slices.DeleteFunc(p.multipliers, func(t multiplier) bool { return t.idle > mostIdle })
	known := make(map[point]bool, len(p.multipliers))
	const multiplierBytes, spanBytes, memberBytes = 128, 8, 4
	bytes := memberBytes * int64(len(p.members))
	for i := range p.multipliers {
		known[p.multipliers[i].at] = true
		bytes += multiplierBytes + spanBytes*int64(len(p.multipliers[i].members))
	}
	found := overloads{side: p.Reach.Div(3).Add(image.Pt(1, 1)), byBlock: map[block]int{}}
	for family := range p.Families {
		p.findOverloads(ctx, int32(family), func(o overload) {
			p.work += 50
			if !known[o.at] {
				found.offer(o)
			}
		})
	}
	if len(found.list) <= len(p.multipliers)/64 {
		p.strictness = min(p.strictness+1, mostStrictness)
	} else if len(found.list) > len(p.multipliers)/16 {
		p.strictness = max(p.strictness-1, leastStrictness)
	}
	for i, o := range found.list {
		if bytes > min(p.memory, math.MaxInt32) || i%1024 == 1023 && ctx.Err() != nil {
			return
		}
		members := p.covering(o.at)
		bytes += multiplierBytes + spanBytes*int64(len(members))
		p.multipliers = append(p.multipliers, multiplier{at: o.at, members: members})
		p.work += coveringWork * len(members)
	}
}

// A weight is the body of a site with a share, where it lies.
type weight struct {
	body     *clash.Region
	top, col int32
	share    int64
}

// findOverloads goes down the rows that the bodies of one family cover, and offers the peaks of the load in each.
func (p *program) findOverloads(ctx context.Context, family int32, offer func(overload)) {
	var waiting, active []weight
	var box image.Rectangle
	for i, index := range p.working {
		site := &p.sites[index]
		if body := p.Families[family][site.Shape]; p.shares[i] > 0 && len(body.Rows) > 0 {
			waiting = append(waiting, weight{body, site.Row + int32(body.Box.Min.Y), site.Col, p.shares[i]})
			box = box.Union(body.Box.Add(image.Pt(int(site.Col), int(site.Row))))
			p.work += 10 * len(body.Rows)
		}
	}
	slices.SortFunc(waiting, func(a, b weight) int { return cmp.Compare(a.top, b.top) })
	// The load changes from one column to the next only where a bit is set.
	changes, changed := make([]int64, box.Dx()+1), make([]uint64, box.Dx()/64+1)
	left, tolerated := int32(box.Min.X), p.whole+p.whole>>p.strictness
	for row := int32(0); len(waiting)+len(active) > 0 && (row%256 != 0 || ctx.Err() == nil); row++ {
		if len(active) == 0 {
			row = waiting[0].top
		}
		for ; len(waiting) > 0 && waiting[0].top == row; waiting = waiting[1:] {
			active = append(active, waiting[0])
		}
		going := active[:0]
		for _, w := range active {
			for _, s := range w.body.Rows[row-w.top] {
				from, to := uint32(w.col+s.From-left), uint32(w.col+s.To-left)
				changes[from] += w.share
				changes[to] -= w.share
				changed[from/64] |= 1 << (from % 64)
				changed[to/64] |= 1 << (to % 64)
			}
			if int(row-w.top)+1 < len(w.body.Rows) {
				going = append(going, w)
			}
		}
		active = going
		load, from, rising := int64(0), 0, false
		for i, word := range changed {
			for ; word != 0; word &= word - 1 {
				col := 64*i + bits.TrailingZeros64(word)
				if changes[col] <= 0 && rising && load > tolerated {
					// Many points tie. A random one of them is the likeliest to catch a site that others miss.
					random := p.rng.Uint32()
					at := point{family, row, left + int32(from+int(random>>4)%(col-from))}
					offer(overload{at, load<<4 | int64(random&15)})
				}
				load, from, rising = load+changes[col], col, changes[col] >= 0
				changes[col] = 0
			}
			changed[i] = 0
		}
	}
}
