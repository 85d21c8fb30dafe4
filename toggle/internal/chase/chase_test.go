package chase

import (
	"bytes"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/internal/cpu"
)

var plus = [][2]int{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func filled(rows, cols int, color uint8) *grid.Board { return must(grid.NewBoard(rows, cols, color)) }

func noise(rng *rand.Rand, rows, cols int) *grid.Board {
	board := filled(rows, cols, 0)
	for i := range board.Cells {
		board.Cells[i] = uint8(rng.Uint32() & 1)
	}
	return board
}

// pressed is the definition of the game.
func pressed(board, presses *grid.Board) *grid.Board {
	after := board.Clone()
	for i, times := range presses.Cells {
		for _, step := range plus {
			if r, c := i/board.Cols+step[0], i%board.Cols+step[1]; 0 <= r &&
				r < board.Rows && 0 <= c && c < board.Cols {
				after.Row(r)[c] ^= times
			}
		}
	}
	return after
}

func load(t *testing.T, m Map) *grid.Board {
	rows, cols := m.board.Size()
	board, stride := filled(rows, cols, 0), bitrows.Stride(cols)
	must(0, m.Bands(t.Context(), func(band []byte, r int) error {
		for packed := range slices.Chunk(band, stride) {
			if packed[stride-1]&^bitrows.LastMask(cols) != 0 {
				t.Fatalf("%dx%d: a spare bit is set in row %d", rows, cols, r)
			}
			bitrows.Unpack(board.Row(r), packed)
			r++
		}
		return nil
	}))
	var written bytes.Buffer
	if must(m.Write(t.Context(), &written)) != weight(board) ||
		!bytes.Equal(written.Bytes(), bitrows.PackBoard(board).Bits) {
		t.Fatalf("%dx%d: Write and Bands differ", rows, cols)
	}
	return board
}

func weight(board *grid.Board) int64 { return int64(bytes.Count(board.Cells, []byte{1})) }

func solve(t *testing.T, board *grid.Board, goals ...int) (*Solver, Outcome) {
	s := must(New(t.Context(), board.Rows, board.Cols))
	return s, must(s.Solve(t.Context(), bitrows.PackBoard(board), goals))
}

func checkSolves(t *testing.T, board *grid.Board, m Map) {
	t.Helper()
	if !slices.Equal(pressed(board, load(t, m)).Cells, filled(board.Rows, board.Cols, uint8(m.Goal)).Cells) {
		t.Fatalf("%dx%d: the presses miss the goal %d", board.Rows, board.Cols, m.Goal)
	}
}

func sizes() [][2]int {
	list := [][2]int{{7, 3000}, {3000, 7}, {5, 2999}, {2999, 5}, {319, 319}, {1535, 1535}, {1, 1100}, {1100, 1}}
	sides := []int{1, 2, 3, 4, 5, 8, 9, 11, 14, 17, 19, 63, 64, 65, 128, 249, 256, 257, 329}
	for _, rows := range sides {
		for _, cols := range sides {
			list = append(list, [2]int{rows, cols})
		}
	}
	return list
}

func TestEveryBoardGetsPressesOrACertificate(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	refuted := 0
	for _, size := range sizes() {
		rows, cols := size[0], size[1]
		dark := filled(rows, cols, 0)
		for i, board := range []*grid.Board{pressed(dark, noise(rng, rows, cols)), noise(rng, rows, cols)} {
			_, outcome := solve(t, board, 0, 1)
			for _, m := range outcome.Maps {
				checkSolves(t, board, m)
			}
			if len(outcome.Maps) == 2 {
				continue
			}
			refuted++
			cells := load(t, outcome.Certificate)
			var sums [2]uint8
			for cell, marked := range cells.Cells {
				sums[board.Cells[cell]] ^= marked
			}
			if i == 0 || weight(pressed(dark, cells)) > 0 || sums != [2]uint8{1, 1} {
				t.Fatalf("%dx%d: a wrong certificate", rows, cols)
			}
		}
	}
	if refuted < 50 {
		t.Errorf("only %d boards were impossible", refuted)
	}
}

// slowNullity eliminates the whole matrix.
func slowNullity(rows, cols int, wrap bool) int {
	pivots := map[int]*big.Int{}
	for i := range rows * cols {
		move := new(big.Int)
		for _, step := range plus {
			r, c := i/cols+step[0], i%cols+step[1]
			if cell := (r+rows)%rows*cols + (c+cols)%cols; wrap || 0 <= r && r < rows && 0 <= c && c < cols {
				move.SetBit(move, cell, move.Bit(cell)^1)
			}
		}
		for pivots[move.BitLen()] != nil {
			move.Xor(move, pivots[move.BitLen()])
		}
		if move.Sign() != 0 {
			pivots[move.BitLen()] = move
		}
	}
	return rows*cols - len(pivots)
}

func TestNullity(t *testing.T) {
	for rows := 1; rows <= 31; rows++ {
		for cols := 1; cols <= 31; cols++ {
			if got, want := must(Nullity(t.Context(), rows, cols)), slowNullity(rows, cols, false); got != want {
				t.Errorf("%dx%d: got %d, want %d", rows, cols, got, want)
			}
			if got, want := must(TorusNullity(t.Context(), rows, cols)), slowNullity(rows, cols, true); got != want {
				t.Errorf("%dx%d torus: got %d, want %d", rows, cols, got, want)
			}
		}
	}
	for side, want := range map[int]int{4096: 2072, 40959: 32768} {
		if got := must(Nullity(t.Context(), side, side)); got != want {
			t.Errorf("side %d: got %d, want %d", side, got, want)
		}
	}
}

func TestFoldKeepsTheCount(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, size := range append(sizes(), [2]int{2, 60001}) {
		board := pressed(filled(size[0], size[1], 0), noise(rng, size[0], size[1]))
		s, outcome := solve(t, board, 0)
		if s.Nullity() == 0 {
			continue
		}
		rows, cols := s.Tile()
		if must(Nullity(t.Context(), rows, cols)) != s.Nullity() {
			t.Fatalf("%v: the %dx%d tile lacks a quiet pattern", size, rows, cols)
		}
		folded := must(outcome.Maps[0].Fold(t.Context(), rows, cols))
		// Another solution of the tile.
		_, tile := solve(t, pressed(filled(rows, cols, 0), folded.Presses), 0)
		other, want := load(t, tile.Maps[0]), folded.Fixed
		for i, times := range other.Cells {
			want += int64(times) * folded.Costs[i]
		}
		unfolded := folded.Unfold(other)
		checkSolves(t, board, unfolded)
		if weight(load(t, unfolded)) != want {
			t.Fatalf("%v: got %d presses, want %d", size, weight(load(t, unfolded)), want)
		}
	}
}

func TestTileIsSmallest(t *testing.T) {
	for size, want := range map[[2]int][2]int{{14, 34}: {4, 4}, {7, 299999}: {7, 11}, {61, 61}: {61, 61}} {
		if rows, cols := must(New(t.Context(), size[0], size[1])).Tile(); [2]int{rows, cols} != want {
			t.Errorf("%v: got %dx%d, want %v", size, rows, cols, want)
		}
	}
}

func TestClearFindsAFewPresses(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for goal := range uint8(2) {
		presses := filled(319, 319, 0)
		for range 100 {
			presses.Cells[rng.IntN(len(presses.Cells))] = 1
		}
		presses.Cells[318] = 1 // the first solution can't have this one
		board := pressed(filled(319, 319, goal), presses)
		s, outcome := solve(t, board, int(goal))
		m := outcome.Maps[0]
		got := load(t, must(s.Clear(t.Context(), m, must(m.CalmRows(t.Context()))[0])))
		if !slices.Equal(got.Cells, presses.Cells) {
			t.Errorf("goal %d: got %d presses, want %d", goal, weight(got), weight(presses))
		}
	}
}

func TestApplied(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, size := range sizes() {
		board, presses := noise(rng, size[0], size[1]), noise(rng, size[0], size[1])
		got := must(bitrows.Load(Applied{bitrows.PackBoard(board), bitrows.PackBoard(presses)}))
		if !slices.Equal(got.Cells, pressed(board, presses).Cells) {
			t.Fatalf("%v: a wrong board", size)
		}
	}
	// The spare bits of this map are set.
	lit := bitrows.Lit{Rows: 3, Cols: 3}
	if got := must(bitrows.Load(Applied{lit, lit})).String(); got != "010/101/010" {
		t.Errorf("got %s", got)
	}
}

func TestKernelsAgree(t *testing.T) {
	if !cpu.AVX2 {
		t.Skip("only the portable kernel runs here")
	}
	random := rand.NewChaCha8([32]byte{})
	for length := vectorBytes; length <= 5*vectorBytes; length += vectorBytes {
		above, press := make([]uint64, length/8+2), make([]uint64, length/8+2)
		for i := range above {
			above[i], press[i] = random.Uint64(), random.Uint64()
		}
		lit, flip := make([]byte, length), -(random.Uint64() & 1)
		must(random.Read(lit))
		wantAbove, wantOut := slices.Clone(above), make([]byte, length)
		want := stepPortable(wantAbove, press, wantOut, lit, flip)
		if stepAVX2(above, press, lit, lit, flip) != want ||
			!slices.Equal(above, wantAbove) || !slices.Equal(lit, wantOut) {
			t.Errorf("the kernels differ on %d bytes", length)
		}
	}
}

func BenchmarkChase(b *testing.B) {
	const cols = 60000
	c, band := newChaser(cols, 0, row{1}), make([]byte, 16*bitrows.Stride(cols))
	b.SetBytes(int64(len(band)))
	for b.Loop() {
		c.run(band, band)
	}
}
