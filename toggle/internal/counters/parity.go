package counters

import (
	"context"
	"slices"
)

// A parityCheck is a set of counters, whose sum is taken modulo 2.
type parityCheck []int32

func (c parityCheck) odd(need []int64) bool {
	var sum int64
	for _, counter := range c {
		sum ^= need[counter]
	}
	return sum&1 != 0
}

// parityChecks eliminates modulo 2, from the last button to the first. A button that is no sum of later ones gets a
// check that it changes and they don't, so the check decides its parity. It returns the checks that no button changes.
// If ctx ends, the checks are incomplete.
func parityChecks(ctx context.Context, counters int, buttons []halvedButton) []parityCheck {
	words := (counters + 63) / 64
	cells := make([]uint64, counters*words)
	rows := make([][]uint64, counters)
	for i := range rows {
		rows[i] = cells[i*words:][:words]
		rows[i][i/64] = 1 << (i % 64)
	}
	list := func(row []uint64) parityCheck {
		check := make(parityCheck, 0, counters)
		for i := range counters {
			if row[i/64]>>(i%64)&1 != 0 {
				check = append(check, int32(i))
			}
		}
		return check
	}
	for j := len(buttons) - 1; j >= 0 && ctx.Err() == nil; j-- {
		changed := func(row []uint64) bool {
			var sum uint64
			for _, t := range buttons[j].Terms {
				sum ^= row[t.Counter/64] >> (t.Counter % 64) & uint64(t.Amount)
			}
			return sum&1 != 0
		}
		first := slices.IndexFunc(rows, changed)
		if first < 0 {
			continue
		}
		pivot := rows[first]
		rows = slices.Delete(rows, first, first+1)
		for _, row := range rows[first:] {
			if changed(row) {
				for w := range row {
					row[w] ^= pivot[w]
				}
			}
		}
		buttons[j].check = list(pivot)
	}
	invariants := make([]parityCheck, len(rows))
	for i, row := range rows {
		invariants[i] = list(row)
	}
	return invariants
}
