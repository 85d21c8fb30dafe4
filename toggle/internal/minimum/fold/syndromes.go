package fold

import (
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/linear"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/compute"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum/coset"
)

// The last groups of a chain are independent but for a few sums that must come to 0, as the
// columns' shifts must under rowcol. The values of those sums are a syndrome. A dynamic
// programme over the groups, with the best gain of each syndrome so far, finds the best shifts.
type syndromes struct {
	orders []int
	// next[g][s] is the syndrome that follows s when group g shifts one step further.
	next  [][]uint8
	count int
}

// newSyndromes returns nil if the search stops.
func (ch *chain) newSyndromes(res compute.Resources) *syndromes {
	orders := ch.last().orders
	s := &syndromes{orders: orders, next: slices.Repeat([][]uint8{{0}}, len(orders)), count: 1}
	if ch.logSyndromes() < logUnit/2 {
		return s
	}
	sweep, err := linear.New(res.Context, ch.patternsAsMoves(), 0)
	if err != nil {
		return nil
	}
	// A syndrome stands for the shifts that differ by a quiet pattern, and the sweep names them.
	var members [][]uint8
	numberOf := map[string]uint8{}
	number := func(shifts []uint8) uint8 {
		member := sweep.Reduce(shifts)
		if _, known := numberOf[string(member)]; !known {
			numberOf[string(member)] = uint8(len(members))
			members = append(members, member)
		}
		return numberOf[string(member)]
	}
	stepped := func(from []uint8, g int) []uint8 {
		shifts := slices.Clone(from)
		shifts[g] = uint8((int(shifts[g]) + ch.ring.N/orders[g]) % ch.ring.N)
		return shifts
	}
	number(make([]uint8, len(orders)))
	// Groups whose steps have the same syndrome share a table.
	steps, tables := make([]uint8, len(orders)), map[uint8][]uint8{}
	var distinct []int
	for g := range orders {
		steps[g] = number(stepped(members[0], g))
		if !slices.Contains(steps[:g], steps[g]) {
			distinct = append(distinct, g)
		}
	}
	for from := 0; from < len(members); from++ {
		for _, g := range distinct {
			tables[steps[g]] = append(tables[steps[g]], number(stepped(members[from], g)))
		}
	}
	for g, step := range steps {
		s.next[g] = tables[step]
	}
	s.count = len(members)
	return s
}

// patternsAsMoves returns the system whose cells are the last groups, and whose moves shift them.
func (ch *chain) patternsAsMoves() *linear.System {
	sys := &linear.System{Colors: ch.ring.N, Cells: ch.signatures.Rows, Start: []int32{0}}
	for pattern := range ch.patterns {
		for g := range ch.signatures.Rows {
			sys.Add(int32(g), ch.ring.At(ch.signatures.Row(g), pattern))
		}
		sys.EndMove()
	}
	return sys
}

// newTable returns room for fill.
func (s *syndromes) newTable() []int64 { return make([]int64, (len(s.orders)+1)*s.count) }

// fill sets table[g*count+s] to the most that the groups from g on can gain while they take
// syndrome s to 0. The best gain of all is then table[0].
func (s *syndromes) fill(table []int64, gain func(group, steps int) int64) {
	for i := range table {
		table[i] = coset.NoGain
	}
	table[len(s.orders)*s.count] = 0
	for g, order := range slices.Backward(s.orders) {
		best, after := table[g*s.count:][:s.count], table[(g+1)*s.count:][:s.count]
		for from := range best {
			to := uint8(from)
			for steps := range order {
				best[from] = max(best[from], gain(g, steps)+after[to])
				to = s.next[g][to]
			}
		}
	}
}

// bestSteps returns how many steps each group shifts for the best gain.
func (s *syndromes) bestSteps(gain func(group, steps int) int64) []int {
	table, steps, syndrome := s.newTable(), make([]int, len(s.orders)), uint8(0)
	s.fill(table, gain)
	for g := range steps {
		best, after := table[g*s.count+int(syndrome)], table[(g+1)*s.count:]
		for gain(g, steps[g])+after[syndrome] != best {
			steps[g]++
			syndrome = s.next[g][syndrome]
		}
	}
	return steps
}
