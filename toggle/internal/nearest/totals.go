package nearest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/minimum/mixed"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// totals hold the wrong cells and the cost of each setting of some hubs, where every spoke takes its best presses.
// A setting's number has a digit for each hub, the first hub's lowest.
type totals struct{ wrong, cost []uint64 }

func (t *totals) compare(a, b int) int {
	return cmp.Or(cmp.Compare(t.wrong[a], t.wrong[b]), cmp.Compare(t.cost[a], t.cost[b]))
}

// A shape is what some spokes have in common, with cellBytes for each cell: its hub counted from 1, or 0 for none;
// what the hub adds; what the spoke adds; and what the cell still lacks when the hubs are set to the spoke's offset.
type shape string

const cellBytes = 4

// A member is a spoke of some shape. Its offset is a numbered setting of the hubs.
type member struct {
	offset int
	price  int64
}

// radix returns the radix that numbers the settings of so many hubs.
func (s *Switchboard) radix(hubs int) []int { return slices.Repeat([]int{s.system.Colors}, hubs) }

// tabulate returns the totals over the cells of so many hubs from the first. The cells with no hub count with hub 0.
// It returns nil if ctx ends, or the work or the memory is more than allowed.
func (s *Switchboard) tabulate(
	ctx context.Context, change []uint8, first, hubs int, allowed float64, memory int64,
) *totals {
	const tables, transformsPerShape = 7, 4
	colors, settings := s.system.Colors, mixed.Count(s.radix(hubs))
	shapeWork := settings * (transformsPerShape*transformWork(colors, hubs) + float64(2*colors))
	if shapeWork > allowed || 8*tables*settings > float64(memory) {
		return nil
	}
	shapes := s.groupSpokes(change, first, hubs, int(min(allowed/shapeWork, math.MaxInt32)))
	if shapes == nil {
		return nil
	}
	newTable := func() []uint64 { return make([]uint64, int(settings)) }
	t, one := &totals{newTable(), newTable()}, &totals{newTable(), newTable()}
	counts, prices, scratch := newTable(), newTable(), newTable()
	f := newFourier(colors)
	for shape, members := range shapes {
		s.tabulateShape(one, scratch, shape, hubs)
		clear(counts)
		clear(prices)
		for _, m := range members {
			counts[m.offset]++
			prices[m.offset] += uint64(m.price)
		}
		f.addProduct(ctx, t.wrong, one.wrong, counts)
		f.addProduct(ctx, t.cost, one.cost, prices)
	}
	f.invert(ctx, t.wrong)
	f.invert(ctx, t.cost)
	hubCost := func(hub, times int) uint64 { return uint64(s.costs.Of(int(s.hubs[first+hub]), uint8(times))) }
	for x, price := range mixed.Tabulate(scratch, s.radix(hubs), hubCost) {
		t.cost[x] += price
	}
	if ctx.Err() != nil {
		return nil
	}
	return t
}

// groupSpokes sorts the spokes by their shape on the cells of some hubs. It returns nil past so many shapes.
func (s *Switchboard) groupSpokes(change []uint8, first, hubs, most int) map[shape][]member {
	ring, radix := zmod.New(s.system.Colors), s.radix(hubs)
	shapes := map[shape][]member{}
	var key []byte
	offset, offsetSet := make([]uint8, hubs+1), make([]bool, hubs+1)
	for _, spoke := range s.spokes {
		key = key[:0]
		clear(offset)
		clear(offsetSet)
		for i, cell := range spoke.cells {
			if at := int(max(s.hubAt[cell], 0)); at < first || at >= max(first+hubs, 1) {
				continue
			}
			hub, amount := int(s.hubAt[cell])-first+1, s.hubAmount[cell]
			if !offsetSet[hub] {
				offset[hub], offsetSet[hub] = ring.Mul(change[cell], ring.Inverse(amount)), true
			}
			lack := ring.MulAdd(change[cell], ring.Neg(amount), offset[hub])
			key = append(key, uint8(hub), amount, spoke.amounts[i], lack)
		}
		m := member{offset: mixed.Number(offset[1:], radix)}
		if spoke.move != none {
			m.price = s.costs.Price(int(spoke.move))
		}
		shapes[shape(key)] = append(shapes[shape(key)], m)
		if len(shapes) > most {
			return nil
		}
	}
	return shapes
}

// tabulateShape fills in the totals of one spoke with an offset of 0 and a price of 1.
func (s *Switchboard) tabulateShape(t *totals, scratch []uint64, shape shape, hubs int) {
	colors := s.system.Colors
	for times, price := range s.curve {
		wrongBy := make([]uint64, (hubs+1)*colors) // each hub, or none, and each number of its presses
		for cell := shape; cell != ""; cell = cell[cellBytes:] {
			for hubTimes := range colors {
				if (int(cell[1])*hubTimes+int(cell[2])*times)%colors != int(cell[3]) {
					wrongBy[int(cell[0])*colors+hubTimes]++
				}
			}
		}
		wrongAt := func(hub, times int) uint64 { return wrongBy[(hub+1)*colors+times] }
		for x, wrong := range mixed.Tabulate(scratch, s.radix(hubs), wrongAt) {
			wrong += wrongBy[0]
			if times == 0 || wrong < t.wrong[x] || wrong == t.wrong[x] && uint64(price) < t.cost[x] {
				t.wrong[x], t.cost[x] = wrong, uint64(price)
			}
		}
	}
}
