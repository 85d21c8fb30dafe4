package shard

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
)

type seekable struct{ *bytes.Reader }

func (seekable) Close() error { return nil }

func digestOf(t *testing.T, content []byte, isPipe bool) string {
	inputs := NewInputs(func(string) (io.ReadCloser, error) {
		if isPipe {
			return io.NopCloser(bytes.NewBuffer(content)), nil
		}
		return seekable{bytes.NewReader(content)}, nil
	})
	file, err := inputs.Open("grid")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if read, err := io.ReadAll(file); err != nil || !bytes.Equal(read, content) {
		t.Fatalf("the job reads other bytes than the file has (%v)", err)
	}
	return inputs.Digest("job")
}

func TestEveryByteOfAFileOrAPipeCounts(t *testing.T) {
	content := make([]byte, 3<<20+5)
	want, rng := digestOf(t, content, false), rand.New(rand.NewPCG(1, 2))
	if got := digestOf(t, content, true); got != want {
		t.Errorf("a pipe has the digest %s, and a file of its bytes %s", got, want)
	}
	for i := range 10 {
		at := rng.IntN(len(content))
		content[at]++
		if digestOf(t, content, i%2 == 0) == want {
			t.Errorf("a change of byte %d goes unseen", at)
		}
		content[at]--
	}
}
