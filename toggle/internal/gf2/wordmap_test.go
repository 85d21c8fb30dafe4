package gf2

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Only a width of 1 takes the vector kernel, so the others test its twin.
func TestWordMapAddsTheImagesOfTheBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(n int) []uint64 {
		words := make([]uint64, n)
		for i := range words {
			words[i] = rng.Uint64()
		}
		return words
	}
	for range 500 {
		images, count, width := random(1+rng.IntN(260)), rng.IntN(40), 1+rng.IntN(2)
		stride := (len(images) + 63) / 64
		vectors, got := random(count*stride), random(count*width+3)
		want := slices.Clone(got)
		for i := range count {
			for bit, image := range images {
				want[i*width] ^= image * (vectors[i*stride+bit/64] >> (bit % 64) & 1)
			}
		}
		NewWordMap(images).AddImages(got, width, vectors)
		if !slices.Equal(got, want) {
			t.Fatalf("%d vectors of %d bits, width %d: got %x, want %x", count, len(images), width, got, want)
		}
	}
}
