package nearest

import (
	"cmp"
	"context"
	"math"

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
type member struct{ offset, price int64 }

func (s *Switchboard) settings(hubs int) float64 {
	settings := 1.0
	for range hubs {
		settings *= float64(s.system.Colors)
	}
	return settings
}

// tabulate returns the totals over the cells of so many hubs from the first. The cells with no hub count with hub 0.
// It returns nil if ctx ends, or the work or the memory is more than allowed.
func (s *Switchboard) tabulate(
	ctx context.Context, change []uint8, first, hubs int, allowed float64, memory int64,
) *totals {
	const tables, transformsPerShape = 7, 4
	colors, settings := s.system.Colors, s.settings(hubs)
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
	f := newField(colors)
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
	sumDigits(scratch, colors, 0, func(hub, times int) uint64 {
		return uint64(s.costs.Of(int(s.hubs[first+hub]), uint8(times)))
	})
	for x, price := range scratch {
		t.cost[x] += price
	}
	if ctx.Err() != nil {
		return nil
	}
	return t
}

// groupSpokes sorts the spokes by their shape on the cells of some hubs. It returns nil past so many shapes.
func (s *Switchboard) groupSpokes(change []uint8, first, hubs, most int) map[shape][]member {
	ring := zmod.New(s.system.Colors)
	numbers, members := map[shape]int{}, [][]member{}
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
		var m member
		for hub := hubs; hub > 0; hub-- {
			m.offset = m.offset*int64(ring.N) + int64(offset[hub])
		}
		if spoke.move != none {
			m.price = s.costs.Price(int(spoke.move))
		}
		number, known := numbers[shape(key)]
		if !known {
			number = len(members)
			numbers[shape(key)], members = number, append(members, nil)
		}
		if len(members) > most {
			return nil
		}
		members[number] = append(members[number], m)
	}
	shapes := make(map[shape][]member, len(numbers))
	for shape, number := range numbers {
		shapes[shape] = members[number]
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
		sumDigits(scratch, colors, wrongBy[0], func(hub, times int) uint64 { return wrongBy[(hub+1)*colors+times] })
		for x, wrong := range scratch {
			if times == 0 || wrong < t.wrong[x] || wrong == t.wrong[x] && uint64(price) < t.cost[x] {
				t.wrong[x], t.cost[x] = wrong, uint64(price)
			}
		}
	}
}

// sumDigits sets each entry of a table to base plus a term for each digit of the entry's index.
func sumDigits(table []uint64, radix int, base uint64, term func(place, digit int) uint64) {
	table[0] = base
	for place, done := 0, 1; done < len(table); place, done = place+1, done*radix {
		for digit := radix - 1; digit >= 0; digit-- {
			add, to := term(place, digit), table[digit*done:][:done]
			for i, sum := range table[:done] {
				to[i] = sum + add
			}
		}
	}
}
