package zmod

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/internal/intmath"
)

func TestValues(t *testing.T) {
	for n := 2; n < 256; n++ {
		r := New(n)
		for _, x := range []int{0, n - 1, n, 255*255 + 255, 1<<24 - 1, (1<<24 - 1) / n * n, (1<<24-1)/n*n - 1} {
			if got := r.Mod(x); int(got) != x%n {
				t.Fatalf("%d mod %d = %d", x, n, got)
			}
		}
		for a := range uint8(n) {
			inverse := r.Inverse(a)
			if unit := intmath.GCD(int(a), n) == 1; unit && int(a)*int(inverse)%n != 1 || !unit && inverse != 0 {
				t.Fatalf("1/%d mod %d = %d", a, n, inverse)
			}
		}
	}
}

func TestPrimePowers(t *testing.T) {
	for n, want := range map[int][]int{2: {2}, 12: {4, 3}, 210: {2, 3, 5, 7}, 243: {243}, 251: {251}} {
		if got := PrimePowers(n); !slices.Equal(got, want) {
			t.Errorf("PrimePowers(%d) = %v, want %v", n, got, want)
		}
	}
}

// randomVector returns a vector that is not aligned, and its entries.
func randomVector(rng *rand.Rand, r *Ring, length int) (Vector, []int) {
	v, entries := make(Vector, r.Size(length)+1)[1:], make([]int, length)
	for i := range entries {
		entries[i] = rng.IntN(r.N)
		r.Set(v, i, uint8(entries[i]))
	}
	return v, entries
}

func TestVectorsAndBothKernels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := 2; n < 256; n++ {
		r := New(n)
		for _, length := range []int{0, 1, 31, 32, 33, 255, 256, 257, 1025} {
			dst, a := randomVector(rng, r, length)
			src, b := randomVector(rng, r, length)
			factor, dot, twin := 1+rng.IntN(n-1), 0, slices.Clone(dst)
			for i := range a {
				dot += a[i] * b[i]
			}
			if got := r.Dot(dst, src); int(got) != dot%n {
				t.Fatalf("modulo %d, length %d: Dot = %d, want %d", n, length, got, dot%n)
			}
			r.AddScaled(dst, src, uint8(factor))
			for i := range a {
				if got, want := r.At(dst, i), (a[i]+factor*b[i])%n; int(got) != want {
					t.Fatalf("modulo %d: %d + %d·%d = %d", n, a[i], factor, b[i], got)
				}
			}
			if n == 2 {
				xorRowsPortable(twin, 0, []int32{0}, src)
			} else {
				subtractPortable(twin, src, &r.negatives[factor], uint8(n))
			}
			if !slices.Equal(twin, dst) {
				t.Fatalf("modulo %d, length %d: the kernels differ", n, length)
			}
		}
	}
}

func TestMatrixAgainstItsRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		r, columns := New([]int{2, 2, 3, 6, 255}[rng.IntN(5)]), 1+rng.IntN(600)
		m := Matrix{Ring: r, Rows: 1 + rng.IntN(150), Size: r.Size(columns)}
		m.Stride = m.Size + rng.IntN(2)*Block
		m.Data = make([]byte, m.Rows*m.Stride)
		j := rng.IntN(columns)
		var got, want Sparse
		for i := range m.Rows {
			row, entries := randomVector(rng, r, columns)
			copy(m.Row(i), row)
			if entries[j] != 0 {
				want = Sparse{append(want.Index, int32(i)), append(want.Value, uint8(entries[j]))}
			}
		}
		m.Column(&got, j)
		offset, mask, _ := r.Locate(j)
		twin := make([]int32, m.Rows)
		twin = twin[:listRowsPortable(twin, m.Data[offset:], m.Stride, mask)]
		if !slices.Equal(got.Index, want.Index) ||
			!slices.Equal(got.Value, want.Value) || !slices.Equal(twin, want.Index) {
			t.Fatalf("modulo %d: column %v, and rows %v without assembly, want %v", r.N, got, twin, want)
		}

		src, _ := randomVector(rng, r, columns)
		checkNextNear(t, &m, src)
		factor, sum := uint8(rng.IntN(r.N)), m.Clone()
		added := src
		if len(want.Index) > 0 && rng.IntN(2) == 0 {
			added = sum.Row(int(want.Index[len(want.Index)-1]))
			src = slices.Clone(added)
		}
		sum.AddToRows(want, added, factor)
		for i, row := range want.Index {
			r.AddScaled(m.Row(int(row)), src, r.Mul(factor, want.Value[i]))
		}
		if !slices.Equal(sum.Data, m.Data) {
			t.Fatalf("modulo %d: AddToRows differs from adding to each row", r.N)
		}
	}
}

func checkNextNear(t *testing.T, m *Matrix, v Vector) {
	distances := make([]int, m.Rows)
	for i := range distances {
		for j, b := range m.Row(i) {
			distances[i] += bits.OnesCount8(b ^ v[j])
		}
	}
	for from := range m.Rows + 1 {
		limit, want := distances[(from+3)%m.Rows]-from%2, from
		for want < m.Rows && distances[want] > limit {
			want++
		}
		twin := from + firstNearPortable(m.Data[from*m.Stride:], m.Stride, v, limit)
		if got := m.NextNear(from, v, limit); got != want || twin != want {
			t.Fatalf("NextNear = %d, and %d without assembly, want %d", got, twin, want)
		}
	}
}

func TestSupportAndSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, n := range []int{2, 3, 129, 255} {
		r := New(n)
		v, entries := randomVector(rng, r, 5000)
		got, sum := make([]int, len(entries)), 0
		for i := range len(v) / 8 {
			for word := r.Support(v.Word(i)); word != 0; word &= word - 1 {
				got[r.EntryOf(i, word)]++
			}
		}
		for i, entry := range entries {
			sum += entry
			if got[i] != min(entry, 1) {
				t.Fatalf("modulo %d: entry %d is %d, and came up %d times", n, i, entry, got[i])
			}
		}
		if r.Sum(v) != sum {
			t.Errorf("modulo %d: Sum = %d, want %d", n, r.Sum(v), sum)
		}
	}
}

func BenchmarkNextNear(b *testing.B) {
	m := Matrix{Ring: New(2), Data: make([]byte, 200*Block), Rows: 200, Stride: Block, Size: Block}
	b.SetBytes(int64(len(m.Data)))
	for b.Loop() {
		m.NextNear(0, m.Row(0), -1)
	}
}

func BenchmarkColumn(b *testing.B) {
	m := Matrix{Ring: New(2), Data: make([]byte, 2000*160), Rows: 2000, Stride: 160, Size: 128}
	var column Sparse
	for b.Loop() {
		m.Column(&column, 77)
	}
}

func BenchmarkAddScaled(b *testing.B) {
	for _, n := range []int{2, 3} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			r, dst, src := New(n), make(Vector, 1024), make(Vector, 1024)
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				r.AddScaled(dst, src, 1)
			}
		})
	}
}
