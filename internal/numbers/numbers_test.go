package numbers

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/internal/textio"
)

// checkRun compares both kernels with strconv. Each may stop early, but only at the start of a field.
func checkRun(t *testing.T, body []byte, gap byte, room int) (counts []int) {
	text := append([]byte("-9-9999 "), body...)
	for _, kernel := range []func([]int32, []byte, int, byte) (int, int){shortInts, shortIntsPortable} {
		dst := slices.Repeat([]int32{-7}, room+8)
		count, end := kernel(dst[:room], text, lookBehind, gap)
		taken := string(text[lookBehind:end])
		fields := strings.Fields(taken)
		if gap != ' ' {
			fields = strings.Split(taken, string(gap))
			fields = fields[:len(fields)-1]
		}
		var want []int32
		for _, field := range fields {
			value, err := strconv.Atoi(field)
			if err != nil {
				t.Fatalf("took %q from %q", field, body)
			}
			want = append(want, int32(value))
		}
		if !slices.Equal(dst[:count], want) || taken != "" && !isGap(text[end-1], gap) || dst[room] != -7 {
			t.Fatalf("%q gave %v, want %v", taken, dst[:count], want)
		}
		counts = append(counts, count)
	}
	return counts
}

func TestKernelsAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 8000 {
		gap, digits, count := " ,;\t"[random.IntN(4)], 1+random.IntN(7), random.IntN(700)
		minusIn := []int{5, 200, math.MaxInt32}[random.IntN(3)] // unsigned stretches have kernels of their own
		var text []byte
		for range count {
			value := random.Int64N(int64(wholePowersOfTen[1+random.IntN(digits)]))
			if random.IntN(minusIn) == 0 {
				value = -value
			}
			text = append(strconv.AppendInt(text, value, 10), gap)
			if gap == ' ' && random.IntN(9) == 0 {
				text = append(text, "\n\t "[random.IntN(3)])
			}
		}
		if counts := checkRun(t, text, gap, count); slices.Min(counts) < count-blockCells {
			t.Fatalf("the kernels took %v of %d plain numbers", counts, count)
		}
		for range min(2, len(text)) {
			text[random.IntN(len(text))] = "-+.09 ,;\t\n/:\x08\x0e\xb0"[random.IntN(15)]
		}
		checkRun(t, text, gap, random.IntN(count+40))
	}
}

func FuzzKernels(f *testing.F) {
	f.Add(bytes.Repeat([]byte("12,-3,4567890,"), 30), true)
	f.Add(bytes.Repeat([]byte("1 \n-22\t333 "), 30), false)
	f.Fuzz(func(t *testing.T, text []byte, commas bool) {
		checkRun(t, text, map[bool]byte{true: ',', false: ' '}[commas], 200)
	})
}

func checkFloat(t *testing.T, token string) {
	got, ok := ParseFloat([]byte(token))
	want, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(token), 64)
	if isNoData([]byte(token)) || strings.ContainsAny(token, "xX_") {
		if ok && !math.IsNaN(got) {
			t.Errorf("%q gave %v", token, got)
		}
	} else if valid := !errors.Is(err, strconv.ErrSyntax); ok && (!valid || got != want) ||
		!ok && valid && isASCII(token) {
		t.Errorf("%q gave %v, %t; want %v, %v", token, got, ok, want, err)
	}
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > 127 })
}

func TestFloatsAreRoundedAsStrconvRoundsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100000 {
		value := random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))
		checkFloat(t, strconv.FormatFloat(value, "feE"[random.IntN(3)], random.IntN(24)-1, 64))
	}
}

func TestRunsOfDecimalsAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	var text []byte
	var want []float64
	for range 100000 {
		token := strconv.FormatFloat(random.NormFloat64()*powersOfTen[random.IntN(9)], 'f', random.IntN(10), 64)
		value, _ := strconv.ParseFloat(token, 64)
		text, want = append(append(text, token...), "     \n"[random.IntN(6)]), append(want, value)
	}
	if got, err := readMatrix(string(text), 1000, 100, 1); err != nil || !slices.Equal(got, want) {
		t.Errorf("the numbers differ, %v", err)
	}
}

func FuzzParseFloat(f *testing.F) {
	for _, token := range []string{"1", "-.5", "5.", "1,25", "125E-2", "1e", "+", "−3", "NA",
		"9223372036854775808", "00000000000000000000001", "1e99999", "9007199254740993.0"} {
		f.Add(token)
	}
	f.Fuzz(checkFloat)
}

func readMatrix(text string, rows, cols, threads int) (cells []float64, err error) {
	m := &Matrix{In: textio.NewScanner(strings.NewReader(text)), Rows: rows, Cols: cols, Threads: threads,
		Fault: func(line, column int, cause string) error { return fmt.Errorf("%d:%d: %s", line, column, cause) }}
	for {
		band, err := m.NextBand()
		if err == io.EOF {
			return cells, nil
		} else if err != nil {
			return nil, err
		}
		for i := range band.Rows * cols {
			cells = append(cells, band.At(i/cols, i%cols))
		}
	}
}

func TestMatrixKeepsEveryNumberAcrossPiecesAndTypes(t *testing.T) {
	const rows, cols = 331, 997
	random := rand.New(rand.NewPCG(3, 3))
	odd := []float64{math.MinInt32, 1 << 40, 0.25, math.NaN(), 123456789}
	var text []byte
	var want []float64
	for range rows * cols {
		value := float64(random.IntN(2000) - 500)
		if random.IntN(9000) == 0 {
			value = odd[random.IntN(len(odd))]
		}
		text, want = append(strconv.AppendFloat(text, value, 'f', -1, 64),
			"    \t\n"[random.IntN(6)]), append(want, value)
	}
	for _, threads := range []int{1, 3} {
		got, err := readMatrix(string(text), rows, cols, threads)
		if err != nil || slices.Compare(got, want) != 0 {
			t.Errorf("%d threads: the numbers differ, %v", threads, err)
		}
	}
}

func TestMatrixFaults(t *testing.T) {
	const rows = 100000
	many := strings.Repeat("10 20\n", rows-2)
	for text, want := range map[string]string{
		many + "1 2\n3 x":                         `100000:3: "x" is not a number`,
		many + "1 2\n3":                           "ends after 199999 of them",
		many + "1 2\n3 4\n 5":                     "100001:2: more follows",
		"1,234 2\n" + many + "3 4":                `1:1: "1,234" is ambiguous`,
		"1 2.345\n" + many + "3 4,5":              `1:3: "2.345" is ambiguous`,
		"0.5 1.5\n1 2.345\n" + many[6:] + "3 4,5": `2:3: "2.345" is ambiguous`,
		many + "1 9223372036854775808\n3 4":       "99999:3: \"9223372036854775808\" is too large",
		many + "1 1e999\n3 4":                     "too large for a 64-bit number",
	} {
		for _, threads := range []int{1, 2} {
			if _, err := readMatrix(text, rows, 2, threads); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%d threads: got %v, want %s", threads, err, want)
			}
		}
	}
	if got, err := readMatrix("1,234 2\n"+many+"3 4,5", rows, 2, 2); err != nil || got[0] != 1.234 {
		t.Errorf("a plain decimal comma should settle the doubtful one: %v", err)
	}
}

func BenchmarkAddRun(b *testing.B) {
	for name, next := range map[string]func() any{
		"short":    func() any { return rand.IntN(1000) },
		"long":     func() any { return rand.Int64N(1e15) },
		"decimals": func() any { return float64(rand.IntN(1e5)) / 100 },
		"doubles":  func() any { return rand.Float64() },
	} {
		var text []byte
		for len(text) < 1<<20 {
			text = fmt.Append(text, next(), " ")
		}
		b.Run(name, func(b *testing.B) {
			var band Band
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				band.Reset()
				band.AddRun(text, ' ', math.MaxInt)
			}
		})
	}
}
