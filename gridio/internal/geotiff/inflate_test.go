package geotiff

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"testing"
)

func inflate(last io.Reader, packed []byte) (io.Reader, []byte, error) {
	r, _ := openDeflate(last, bufio.NewReader(bytes.NewReader(packed)))
	data, err := io.ReadAll(io.LimitReader(r, 4<<20))
	return r, data, err
}

func deflateAt(level int, pieces ...[]byte) []byte {
	var out bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&out, level)
	for _, piece := range pieces {
		_, _ = writer.Write(piece)
		_ = writer.Flush()
	}
	_ = writer.Close()
	return out.Bytes()
}

// randomSamples mixes what rasters hold: noise, heights, skewed classes, runs and repeats.
func randomSamples(rng *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		kind, height, back := rng.IntN(5), 900.0, 1+rng.IntN(1<<rng.IntN(16))
		for range rng.IntN(size/3 + 2) {
			switch {
			case kind == 0:
				data = append(data, byte(rng.Uint32()))
			case kind == 1:
				height += rng.NormFloat64() / 8
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(height)))
			case kind == 2 || back > len(data):
				data = append(data, byte(rng.ExpFloat64()*3))
			case kind == 3 && rng.IntN(40) == 0:
				back = 1 + rng.IntN(min(len(data), 1<<rng.IntN(16)))
			default:
				data = append(data, data[len(data)-back])
			}
		}
	}
	return data
}

func TestInflateUndoesZlib(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 1))
	var r io.Reader
	for i := range 60 {
		data := randomSamples(rng, []int{0, 30, 900, 9000, 400_000}[i%4+i/52])
		level, cut := []int{zlib.HuffmanOnly, zlib.NoCompression, 1, 6, 6}[i%5], rng.IntN(len(data)+1)
		packed := deflateAt(level, data[:cut], data[cut:])
		var got []byte
		var err error
		r, got, err = inflate(r, packed)
		if err != nil || !bytes.Equal(got, data) {
			t.Fatalf("case %d: %d bytes at level %d came back as %d: %v", i, len(data), level, len(got), err)
		}
		_, got, err = inflate(r, packed[:rng.IntN(len(packed))])
		if err == nil || !bytes.HasPrefix(data, got) {
			t.Fatalf("case %d: a stream that is cut short gave %d bytes, and %v", i, len(got), err)
		}
	}
}

// FuzzInflate holds that what the standard library reads is read alike, and that nothing else is misread.
func FuzzInflate(f *testing.F) {
	rng := rand.New(rand.NewPCG(7, 2))
	for _, size := range []int{10, 300, 6000} {
		f.Add(deflateAt(6, randomSamples(rng, size)))
	}
	f.Fuzz(func(t *testing.T, packed []byte) {
		_, got, err := inflate(nil, packed)
		standard, wantErr := zlib.NewReader(bytes.NewReader(packed))
		if wantErr != nil {
			return
		}
		want, wantErr := io.ReadAll(io.LimitReader(standard, 4<<20))
		common := min(len(got), len(want))
		hasDictionary := packed[1]&(1<<5) != 0
		if !hasDictionary && (wantErr == nil && (err != nil || len(got) != len(want)) ||
			!bytes.Equal(got[:common], want[:common])) {
			t.Errorf("got %d bytes and %v; want %d and %v", len(got), err, len(want), wantErr)
		}
	})
}

func BenchmarkInflate(b *testing.B) {
	data := randomSamples(rand.New(rand.NewPCG(7, 3)), 1<<20)
	packed, row := deflateAt(6, data), make([]byte, 2048)
	var r io.Reader
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		r, _ = openDeflate(r, bufio.NewReader(bytes.NewReader(packed)))
		for err := error(nil); err == nil; {
			_, err = r.Read(row)
		}
	}
}
