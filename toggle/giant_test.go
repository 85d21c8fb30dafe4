package toggle

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle/internal/chase"
)

// plainBoard returns a plan, and a board that is some random presses away from dark.
func plainBoard(t *testing.T, rng *rand.Rand, rules Rules, rows, cols, presses int) (*Plan, *grid.Board) {
	t.Helper()
	dark := &grid.Board{Rows: rows, Cols: cols, Cells: make([]uint8, rows*cols)}
	pressed := dark.Clone()
	for range presses {
		pressed.Cells[rng.IntN(rows*cols)] ^= 1
	}
	board, err := bitrows.Load(chase.Applied{Board: bitrows.PackBoard(dark), Presses: bitrows.PackBoard(pressed)})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Compile(rules, board)
	if err != nil {
		t.Fatal(err)
	}
	return plan, board
}

func checkReplay(t *testing.T, plan *Plan, board *grid.Board, result *Result) {
	t.Helper()
	moves := slices.Collect(result.Moves())
	if after, err := plan.Apply(board, slices.Values(moves)); err != nil ||
		!plan.Solved(after) || int64(len(moves)) != result.Presses {
		t.Fatalf("%dx%d: the %d moves are no solution of %d presses (%v)",
			board.Rows, board.Cols, len(moves), result.Presses, err)
	}
}

// checkParity uses that moves and cells are symmetric: a certificate is a quiet pattern.
func checkParity(t *testing.T, plan *Plan, board *grid.Board, certificate Certificate) {
	t.Helper()
	var moves []Move
	wrong := 0
	for cell := range certificate.Cells() {
		moves = append(moves, Move{Row: cell.Row, Col: cell.Col, Times: cell.Value})
		wrong += int(board.At(cell.Row, cell.Col)) ^ certificate.Goal
	}
	if after, err := plan.Apply(board, slices.Values(moves)); err != nil ||
		!bytes.Equal(after.Cells, board.Cells) || wrong%2 == 0 {
		t.Fatalf("%v: %v is no certificate (%v)", board, moves, err)
	}
}

func TestSolveBitsAgreesWithTheSweep(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	sides := []int{1, 2, 3, 4, 5, 7, 9, 14, 17, 20, 24, 44}
	for i := range 300 {
		rows, cols := sides[rng.IntN(len(sides))], sides[rng.IntN(len(sides))]
		rules := Rules{Goal: []Goal{GoalOff, GoalOn, GoalUniform}[i%3]}
		plan, board := plainBoard(t, rng, rules, rows, cols, rng.IntN(2*rows*cols))
		board.Cells[rng.IntN(rows*cols)] ^= uint8(i % 2)
		want, err := plan.Solve(t.Context(), board, Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, opts := range []Options{{}, {Any: true}, {Memory: 200}} {
			var packed bytes.Buffer
			got, err := SolveBits(t.Context(), rules, bitrows.PackBoard(board), &packed, opts)
			if err != nil || len(got.Certificates) != len(want.Certificates) ||
				got.Bound > want.Cost || got.Cost < want.Cost {
				t.Fatalf("%v with %+v: got %+v, %v; want %+v", board, opts, got, err, want)
			}
			if exact := !opts.Any && opts.Memory == 0; exact && got.Status != want.Status {
				t.Fatalf("%v: got %+v, want %+v", board, got, want)
			}
			for _, certificate := range got.Certificates {
				checkParity(t, plan, board, certificate)
			}
			if got.Status != Impossible {
				checkReplay(t, plan, board, got)
				if presses, _ := got.PressMap(); !bytes.Equal(packed.Bytes(), bitrows.PackBoard(presses).Bits) {
					t.Fatalf("%v: the press map differs from the moves", board)
				}
			}
		}
	}
}

func TestSolveChasesALargeBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	// No quiet pattern, a tile of 4x4, and a nullity of 1024 with few presses.
	for _, c := range []struct{ rows, cols, presses int }{{300, 300, 50000}, {304, 394, 50000}, {1279, 1279, 30}} {
		plan, board := plainBoard(t, rng, Rules{}, c.rows, c.cols, c.presses)
		result, err := plan.Solve(t.Context(), board, Options{})
		_, swept := plan.prepared.Peek()
		if err != nil || result.Status != Optimal || result.Presses > int64(c.presses) || swept {
			t.Fatalf("%+v: got %+v, %v", c, result, err)
		}
		before := board.Clone()
		clear(board.Cells)
		checkReplay(t, plan, before, result)
	}
}

func TestSolveBitsFinishesAnInterruptedSearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var packed bytes.Buffer
	result, err := SolveBits(ctx, Rules{}, bitrows.Lit{Rows: 319, Cols: 319},
		&packed, Options{Progress: func(Progress) { cancel() }})
	if err != nil || result.Status != Feasible || bitrows.Count(packed.Bytes(), 319) != result.Presses {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := SolveBits(ctx, Rules{}, bitrows.Lit{Rows: 5, Cols: 5},
		nil, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("before the first solution: got %v", err)
	}
}

// A closableBoard can't be read once it is closed.
type closableBoard struct {
	bitrows.Lit
	closed bool
}

func (b *closableBoard) ReadRows(dst []byte, first int) error {
	if b.closed {
		return io.ErrClosedPipe
	}
	return b.Lit.ReadRows(dst, first)
}

func TestAListCutShortIsAnError(t *testing.T) {
	board := &closableBoard{Lit: bitrows.Lit{Rows: 3, Cols: 3}}
	result, err := SolveBits(t.Context(), Rules{}, board, nil, Options{})
	if err != nil {
		t.Fatal(err)
	}
	board.closed = true
	_, err = result.PressMap()
	for _, err := range []error{err, result.WriteJSON(io.Discard), result.Err()} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}

func TestSolveBitsRefuses(t *testing.T) {
	small := bitrows.Lit{Rows: 3, Cols: 3}
	for name, c := range map[string]struct {
		rules Rules
		board bitrows.Lit
	}{
		"a torus": {Rules{Edge: EdgeWrap}, small}, "colours": {Rules{Colors: 3},
			small}, "a goal": {Rules{Goal: "all:2"}, small},
		"a knight": {Rules{Stamps: stampNamed("knight")}, small},
		"rowcol":   {Rules{Stamps: stampNamed("rowcol")}, small},
		"no rows":  {Rules{}, bitrows.Lit{Cols: 3}}, "too wide": {Rules{}, bitrows.Lit{Rows: 1, Cols: 1<<31 - 1}},
	} {
		if result, err := SolveBits(t.Context(), c.rules, c.board, nil, Options{}); err == nil {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestAnalyzeSizeAgreesWithTheSweep(t *testing.T) {
	for i := range 2 * 12 * 12 {
		rules, rows, cols := Rules{Edge: []Edge{EdgeClip, EdgeWrap}[i%2]}, 1+i/2%12, 1+i/24
		plan, _ := plainBoard(t, nil, rules, rows, cols, 0)
		want, err1 := plan.Analyze(t.Context(), Questions{}, Options{})
		got, err2 := AnalyzeSize(t.Context(), rules, rows, cols)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		gotJSON, _ := got.MarshalJSON()
		if wantJSON, _ := want.MarshalJSON(); !bytes.Equal(gotJSON, wantJSON) || got.QuietCount != want.QuietCount {
			t.Errorf("%dx%d %s: got %s, want %s", rows, cols, rules.Edge, gotJSON, wantJSON)
		}
	}
}
