package linear

import "slices"

// FlatEntries returns how many entries the system would have, at most, with its groups written out.
func (s *System) FlatEntries() int64 {
	entries := int64(len(s.Cell))
	if len(s.Groups) > 0 {
		for _, cell := range s.Cell {
			if group := int(cell) - s.Cells; group >= 0 {
				entries += int64(len(s.Groups[group])) - 1
			}
		}
	}
	return entries
}

// Flat returns the same system with its groups written out: s itself if it has none.
func (s *System) Flat() *System {
	if len(s.Groups) == 0 {
		return s
	}
	flat := emptySystem(s.Colors, s.Cells, s.Moves(), int(s.FlatEntries()))
	colors := make([]uint8, s.Cells)
	for move := range s.Moves() {
		s.Press(colors, move, 1)
		for i := s.Start[move]; i < s.Start[move+1]; i++ {
			for _, cell := range s.cellsOf(s.Cell[i : i+1]) {
				flat.Add(cell, colors[cell])
				colors[cell] = 0
			}
		}
		flat.EndMove()
	}
	return flat
}

// chain returns a system without groups that has a narrow front and the same solutions,
// and the place in the new system of each cell and group of s.
//
// A group becomes one new cell, after all others, which sums what the moves add to the group.
// Each member of the group gets a new move that adds to that member alone. More new cells, the links,
// stay at 0 only if each member's move is pressed as often as the next member's, and the last member's
// as often as the sum says:
//
//	move of member k:  +1 on link k,  +1 on member k,  -1 on link k+1 or the sum
//
// A link lies just before its member, and the first member has none. The moves of s
// keep their numbers.
func (s *System) chain(budget *budget) (chained *System, place []int32, err error) {
	members := 0
	groups := make([][]int32, len(s.Groups))
	for g, group := range s.Groups {
		groups[g] = slices.Clone(group)
		slices.Sort(groups[g])
		members += max(len(group), 1)
	}
	moves, entries := s.Moves()+members, len(s.Cell)+3*members
	if err := budget.spend(systemBytes(moves, entries) + 8*s.Cells); err != nil {
		return nil, nil, err
	}
	place, link := placeLinks(s.Cells, groups)
	chained = emptySystem(s.Colors, int(place[len(place)-1])+1, moves, entries)
	chained.Start, chained.Amount = append(chained.Start[:0], s.Start...), append(chained.Amount, s.Amount...)
	for _, cell := range s.Cell {
		chained.Cell = append(chained.Cell, place[cell])
	}
	minusOne := uint8(s.Colors - 1)
	for g, group := range groups {
		for k, cell := range group {
			if k > 0 {
				chained.Add(link[cell], minusOne)
				chained.EndMove()
				chained.Add(link[cell], 1)
				link[cell]++
			}
			chained.Add(place[cell], 1)
		}
		chained.Add(place[s.Cells+g], minusOne)
		chained.EndMove()
	}
	return chained, place, nil
}

// placeLinks numbers the cells and groups with gaps for the links, and returns where each gap starts.
func placeLinks(cells int, groups [][]int32) (place, link []int32) {
	place, link = make([]int32, cells+len(groups)), make([]int32, cells+len(groups))
	for _, group := range groups {
		for _, cell := range group[min(1, len(group)):] {
			place[cell]++
		}
	}
	next := int32(0)
	for i, links := range place {
		link[i], place[i] = next, next+links
		next += links + 1
	}
	return place, link
}
