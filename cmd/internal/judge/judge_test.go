package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridstamp/gridstamp/internal/textio"
)

func runNamed(t *testing.T, name string, in io.Reader, threads int) (string, error) {
	problems := Problems()
	var out strings.Builder
	err := problems[slices.IndexFunc(problems, func(p Problem) bool { return p.Name == name })].Run(t.Context(),
		in, &out, threads)
	return out.String(), err
}

var samples = []struct{ name, in, out string }{
	{"flip", "bwwb\nbbwb\nbwwb\nbwww\n\nbwbw\nwwww\nbbwb\nbwwb\nbbbb\nbbbb\nbbbb\nbbbb\n", "4\nImpossible\n0\n"},
	{"flip", "\ufeffBWWB BBWB\r\nb w w b\r\n\tbwww", "4\n"},
	{"canada", "2\n3\nRW\nWR\nWR\nRW\nRR\nWR\n", "1\n"},
	{"canada", "1 3 r R w", "1\n"},
	{"canada", "5 0", "0\n"},
	{"house", "4\n2 5 2 7\n3 2 5 8\n1 2 3 9\n8 2 1 2\n", "7\n"},
	{"house", "\ufeff3 -1 -1 -1 0\r\n-4000000000000000001\u00a00 +5 5 5", "-4000000000000000004\n"},
}

func TestSamples(t *testing.T) {
	for _, c := range samples {
		if got, err := runNamed(t, c.name, iotest.OneByteReader(strings.NewReader(c.in)), 2); got != c.out ||
			err != nil {
			t.Errorf("%s %q: got %q, %v; want %q", c.name, c.in, got, err, c.out)
		}
	}
	if _, err := runNamed(t, "house", strings.NewReader("2 1 2 3 4"), 1); !errors.Is(err, ErrNoRoom) {
		t.Errorf("a 2x2 plot gave %v", err)
	}
}

func TestFaultsAreNamedAndCostNoMemory(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"flip", "", "empty"},
		{"flip", "bwwb\nbbwb\nbwwb", "3 of its 4 rows"},
		{"flip", "bwwb\nbxwb\nbwwb\nbwww", `line 2, column 2: "x"`},
		{"flip", "bww\nbbbwb\nbwwb\nbwww", `line 1, column 1: "bww" is no row`},
		{"canada", "2", "before G"},
		{"canada", "two 2", `"two"`},
		{"canada", "2 2\nRW\nWR", "1 of the 2 grids"},
		{"canada", "2 1\nRW\nWR\nRW", "line 4, column 1: more follows"},
		{"canada", "16000 1000000000\nRW", "no row of 16000"},
		{"canada", "1000000000 1\nRW", "limit"},
		{"house", "0", `"0"`},
		{"house", "3\n1 2 3\n4 five 6\n7 8 9", `line 3, column 3: "five"`},
		{"house", "3\n1 2 3\n4 5.5 6\n7 8 9", "not a whole number"},
		{"house", "3\n1 2 3\n4 5 6\n7 8 9 10", "line 4, column 7: more follows"},
		{"house", "4000000\n1 2 3", "cut short"},
		{"house", "2000000000\n1 2 3", "limit"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, err := runNamed(t, c.name, strings.NewReader(c.in), 2)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; got != "" ||
			err == nil || !strings.Contains(err.Error(), c.want) || used > 8<<20 {
			t.Errorf("%s %q: got %q, %v with %d bytes; want %s", c.name, c.in, got, err, used, c.want)
		}
	}
}

// A T is a plus without one of its arms, so the oracle tries each arm of each plus.
func TestHouseAgreesWithDirectSums(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	arms := [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}
	for i, side := range []int{3, 4, 9, 33, 65, 130, 400} {
		var text strings.Builder
		fmt.Fprintln(&text, side)
		size, plot := []int64{1000, 1e7, 1e15}[i%3], map[[2]int]int64{}
		for cell := range side * side {
			cost := random.Int64N(size) - size/4
			plot[[2]int{cell / side, cell % side}] = cost
			fmt.Fprint(&text, cost, []string{" ", "\n"}[random.IntN(40)/39])
		}
		want := int64(math.MaxInt64)
		for centre, sum := range plot {
			for missing := range arms {
				sum, fits := sum, true
				for turn := 1; turn < 4; turn++ {
					arm := arms[(missing+turn)%4]
					cost, ok := plot[[2]int{centre[0] + arm[0], centre[1] + arm[1]}]
					sum, fits = sum+cost, fits && ok
				}
				if fits {
					want = min(want, sum)
				}
			}
		}
		if got, err := runNamed(t, "house", strings.NewReader(text.String()), 1+i%2); got != fmt.Sprintln(want) {
			t.Errorf("side %d: got %q, %v; want %d", side, got, err, want)
		}
	}
}

// FuzzFormats checks that neither threads nor the size of the reads change an answer.
func FuzzFormats(f *testing.F) {
	for _, c := range samples {
		f.Add(c.in)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, problem := range Problems() {
			whole, err := runNamed(t, problem.Name, strings.NewReader(text), 1)
			slow, slowErr := runNamed(t, problem.Name, iotest.OneByteReader(strings.NewReader(text)), 2)
			if (err == nil) != (slowErr == nil) || err == nil && whole != slow {
				t.Errorf("%s at once: %q, %v; byte by byte: %q, %v", problem.Name, whole, err, slow, slowErr)
			}
		}
	})
}

func BenchmarkHouse(b *testing.B) {
	const side = 3000
	text := fmt.Appendln(nil, side)
	for cell := range side * side {
		text = append(strconv.AppendInt(text, rand.Int64N(1000), 10), " \n"[(cell%side+1)/side])
	}
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if err := house(b.Context(), textio.NewScanner(bytes.NewReader(text)), io.Discard, 1); err != nil {
			b.Fatal(err)
		}
	}
}
