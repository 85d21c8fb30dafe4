package chase

// Quiet patterns repeat. Each is a quiet pattern of a smaller board, the tile, mirrored again and again
// across blank rows and columns:
//
//	a b c . c b a . a b c
//
// All copies of a tile's cell change together, so a press map folds onto the tile,
// and the cheapest solution of the board is the cheapest solution of a small puzzle with costs.

import (
	"context"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle/internal/poly"
)

// Tile returns the size of the smallest board that has all the quiet patterns. The nullity must be above 0.
func (s *Solver) Tile() (rows, cols int) { return s.tileSide(s.rows, xPlusOne), s.tileSide(s.cols, x) }

// tileSide finds the least n for which the gcd divides f_n(at). Then n+1 divides side+1.
func (s *Solver) tileSide(side int, at poly.Poly) int {
	period := side + 1
	for rest, prime := period, 2; rest > 1; prime++ {
		if prime > rest/prime {
			prime = rest
		}
		for ; rest%prime == 0; rest /= prime {
			if len(poly.Fibonacci(period/prime-1, at, s.gcd)) == 0 {
				period /= prime
			}
		}
	}
	return period - 1
}

// mirror returns the line of a tile of which a line of the board is a copy, or side for a blank line.
func mirror(line, side int) int {
	line %= 2*side + 2
	if line <= side {
		return line
	}
	if line == 2*side+1 {
		return side
	}
	return 2*side - line
}

// A Folded is a press map folded onto its tile. Adding a quiet pattern to Presses and to
// the map keeps the map's number of presses at Fixed plus the Costs of the pressed cells.
type Folded struct {
	// Presses is 1 on each cell of the tile of which most copies are pressed.
	Presses *grid.Board
	// Costs holds for each cell by how many copies that majority wins.
	Costs []int64
	Fixed int64

	whole Map
}

// Fold folds a map onto a tile of the size that Solver.Tile gave.
func (m Map) Fold(ctx context.Context, tileRows, tileCols int) (*Folded, error) {
	presses, err := grid.NewBoard(tileRows, tileCols, 0)
	if err != nil {
		return nil, err
	}
	rows, cols := m.board.Size()
	stride := bitrows.Stride(cols)
	tallies := make([]tally, tileRows+1)
	width := min((tileCols+1)*(1+minTallyBytes/(tileCols+1)), stride)
	for i := range tallies {
		tallies[i] = tally{lanes: make([]uint64, width), counts: make([]int64, tileCols+1)}
	}
	err = m.Bands(ctx, func(band []byte, r int) error {
		for ; len(band) > 0; band, r = band[stride:], r+1 {
			tallies[mirror(r, tileRows)].add(band[:stride])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	f := &Folded{Presses: presses, Costs: make([]int64, len(presses.Cells)), whole: m}
	copies := int64((rows+1)/(tileRows+1)) * int64((cols+1)/(tileCols+1))
	for r := range tallies {
		tallies[r].flush()
		for c, pressed := range tallies[r].counts {
			if r == tileRows || c == tileCols {
				f.Fixed += pressed
				continue
			}
			f.Fixed += min(pressed, copies-pressed)
			f.Costs[r*tileCols+c] = max(2*pressed-copies, copies-2*pressed)
			if 2*pressed > copies {
				presses.Row(r)[c] = 1
			}
		}
	}
	return f, nil
}

// Unfold returns the map that goes with another solution of the tile.
func (f *Folded) Unfold(presses *grid.Board) Map {
	_, cols := f.whole.board.Size()
	quiet := make(row, (cols+63)/64)
	for col := range cols {
		if c := mirror(col, presses.Cols); c < presses.Cols {
			quiet[col/64] |= uint64(presses.Cells[c]^f.Presses.Cells[c]) << (col % 64)
		}
	}
	return f.whole.plus(quiet)
}

// minTallyBytes keeps the inner loop long where a tile is narrow.
const minTallyBytes = 64

// A tally counts the presses in the copies of one row of a tile.
type tally struct {
	// counts has an entry for each column of the tile, and one for the blank columns.
	counts []int64
	// lanes has a byte for each cell in a stretch of a row. The mirrors repeat after len(counts) bytes.
	lanes []uint64
	added int
}

func (t *tally) add(packed []byte) {
	for len(packed) > 0 {
		t.added++
		if t.added == 256 {
			t.flush()
			t.added = 1
		}
		lanes := t.lanes[:min(len(packed), len(t.lanes))]
		for i, eight := range packed[:len(lanes)] {
			lanes[i] += bitrows.Spread(eight)
		}
		packed = packed[len(lanes):]
	}
}

func (t *tally) flush() {
	for i, lanes := range t.lanes {
		for col := 8 * i; lanes != 0; col, lanes = col+1, lanes>>8 {
			t.counts[mirror(col, len(t.counts)-1)] += int64(lanes & 0xff)
		}
	}
	clear(t.lanes)
}
