package minimum

// The counting bound. Every wrong cell needs a press that touches it. Let each move
// share its cost evenly among the wrong cells that it touches, and let each cell take
// the least share that it is offered: then no press pays for more than it costs, and the
// sum over the cells is a lower bound. On a plain board it is at least lit cells over 5.

// Shares of a cost are whole numbers in units of 2^-shareShift, rounded down.
const shareShift = 24

// Floor returns a cost that no way of making a solvable change can beat.
func (s *Space) Floor(change []uint8) int64 {
	var whole, fraction int64
	for cell, share := range s.leastShares(change) {
		if change[cell] != 0 {
			whole, fraction = whole+share>>shareShift, fraction+share&(1<<shareShift-1)
		}
	}
	return whole + roundUpShares(fraction)
}

func roundUpShares(shares int64) int64 { return (shares + 1<<shareShift - 1) >> shareShift }

// leastShares returns the least share offered to each cell, where those that count are
// the ones that aren't 0 in wrong.
func (s *Space) leastShares(wrong []uint8) []int64 {
	cells := s.sys.Cells
	// Groups follow the cells in both tables, as they do in the system.
	counts, least := make([]int32, cells+len(s.sys.Groups)), make([]int64, cells+len(s.sys.Groups))
	for cell, color := range wrong {
		counts[cell] = int32(min(color, 1))
	}
	for g, group := range s.sys.Groups {
		for _, cell := range group {
			counts[cells+g] += counts[cell]
		}
	}
	for i := range least {
		least[i] = anyGain
	}
	for move := range s.sys.Moves() {
		touched := s.sys.Cell[s.sys.Start[move]:s.sys.Start[move+1]]
		var n int64
		for _, cell := range touched {
			n += int64(counts[cell])
		}
		share := s.price(move) << shareShift / max(n, 1)
		for _, cell := range touched {
			least[cell] = min(least[cell], share)
		}
	}
	for g, group := range s.sys.Groups {
		for _, cell := range group {
			least[cell] = min(least[cell], least[cells+g])
		}
	}
	return least[:cells]
}
