package toggle_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// With 2x2 flips, a class is the parities of the rows and columns.
func TestPackedClassesAreParities(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range [][2]int{{2, 2}, {8, 8}, {5, 13}, {12, 12}, {3, 70}} {
		rows, cols := size[0], size[1]
		plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("O"), Edge: toggle.EdgeInside}, filled(rows, cols, 0)))
		moves := slices.Collect(plan.Moves())
		var boards []*grid.Board
		var want []int32
		classes := map[string]int32{}
		for n := range 3000 {
			board := sprinkled(random, rows, cols, 2, 1<<30)
			if n%3 > 0 {
				board = must(plan.Apply(pick(random, boards...), slices.Values([]toggle.Move{pick(random, moves...)})))
			}
			parities := make([]byte, rows+cols)
			for i, color := range board.Cells {
				parities[i/cols] ^= color
				parities[rows+i%cols] ^= color
			}
			if _, ok := classes[string(parities)]; !ok {
				classes[string(parities)] = int32(len(classes))
			}
			boards, want = append(boards, board), append(want, classes[string(parities)])
		}
		classifier := must(plan.NewClassifier(t.Context(), toggle.Options{Threads: 3}))
		got := must(classifier.AddPacked(nil, packed(boards[:3])))
		got = must(classifier.AddPacked(got, packed(boards[3:2000])))
		got = must(classifier.Add(got, boards[2000:]...))
		if !slices.Equal(got, want) {
			t.Errorf("%dx%d: the classes differ from the parities", rows, cols)
		}
		for i, color := range classifier.Canonical(0).Cells {
			if color != 0 && i/cols < rows-1 && i%cols < cols-1 {
				t.Errorf("%dx%d: the canonical form is lit outside its last row and column", rows, cols)
			}
		}
	}
}

func TestCanonicalFormOfALargeRowColBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, colors := range []int{2, 6} {
		board := sprinkled(random, 41, 43, colors, 1<<30)
		plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("rowcol"), Colors: colors}, board))
		classifier := must(plan.NewClassifier(t.Context(), toggle.Options{}))
		must(classifier.Add(nil, board))
		if class := must(classifier.Add(nil, classifier.Canonical(0)))[0]; class != 0 {
			t.Errorf("%d colours: the canonical form lies outside its class", colors)
		}
	}
}

func TestLargeClassesAreCountedWhole(t *testing.T) {
	off, lit := parseBoard("00/00"), parseBoard("10/00")
	classifier := must(must(toggle.Compile(toggle.Rules{Stamps: stamps("O"), Edge: toggle.EdgeInside},
		off)).NewClassifier(t.Context(), toggle.Options{}))
	must(classifier.Add(nil,
		append(slices.Repeat([]*grid.Board{off}, 512), slices.Repeat([]*grid.Board{lit}, 1001)...)...))
	if got := classifier.Summary().Pairs; got != 512*511/2+1001*1000/2 ||
		classifier.Size(0) != 512 || classifier.Size(1) != 1001 {
		t.Errorf("%d pairs in classes of %d and %d", got, classifier.Size(0), classifier.Size(1))
	}
}

// The small boards have keys that index a table, and the large ones are hashed.
func TestCountingFindsTheSameClasses(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, size := range [][2]int{{2, 2}, {8, 8}, {12, 12}, {3, 70}} {
		rows, cols := size[0], size[1]
		plan := must(toggle.Compile(toggle.Rules{Stamps: stamps("O"), Edge: toggle.EdgeInside}, filled(rows, cols, 0)))
		var boards []*grid.Board
		for n := range 3000 {
			switch n % 3 {
			case 0:
				boards = append(boards, sprinkled(random, rows, cols, 2, 1<<30))
			case 1:
				boards = append(boards, pick(random, boards...))
			default:
				boards = append(boards, boards[0])
			}
		}
		plain := must(plan.NewClassifier(t.Context(), toggle.Options{}))
		want := must(plain.Add(nil, boards...))

		mixed := must(plan.NewClassifier(t.Context(), toggle.Options{Threads: 3}))
		for first := 0; first < len(boards); first += 1000 {
			if err := mixed.CountPacked(packed(boards[first : first+700])); err != nil {
				t.Fatal(err)
			}
			got := must(mixed.AddPacked(nil, packed(boards[first+700:first+1000])))
			if !slices.Equal(got, want[first+700:first+1000]) {
				t.Errorf("%dx%d: counting changed the classes of later boards", rows, cols)
			}
		}
		sizes := make([]int64, slices.Max(want)+1)
		pairs := uint64(0)
		for _, class := range want {
			pairs += uint64(sizes[class])
			sizes[class]++
		}
		if got := mixed.Summary(); got.Boards != 3000 || got.Classes != len(sizes) || got.Pairs != pairs {
			t.Errorf("%dx%d: got %+v, want %d classes and %d pairs", rows, cols, got, len(sizes), pairs)
		}
		for class, size := range sizes {
			if mixed.Size(class) != size {
				t.Fatalf("%dx%d: class %d has %d boards, want %d", rows, cols, class, mixed.Size(class), size)
			}
		}
	}
}
