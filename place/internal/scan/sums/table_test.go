package sums

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	. "github.com/gridstamp/gridstamp/place/internal/scan/scantest"
	"github.com/gridstamp/gridstamp/place/internal/scan/tiles"
)

func TestLargeShapesTakeFewTerms(t *testing.T) {
	for spec, most := range map[string]int{"rect:100x300": 4, "disc:101": 124} { // the disc has 236 corners
		shapes := ShapesOf(t, grid.TurnNone, spec)
		r := newFormat(shapes, image.Pt(740, 300)).recipes[0]
		if terms := len(r) - 2; terms > most {
			t.Errorf("%s takes %d terms, want at most %d", spec, terms, most)
		}
	}
}

func TestCoreIsSharedWithTheShapeBelow(t *testing.T) {
	amounts := func(s *tiles.Shape, down int) map[image.Point]int {
		cells := map[image.Point]int{}
		for _, run := range s.Runs {
			for col := run.From; col < run.To; col++ {
				cells[image.Pt(col, run.Row+down)] = int(run.Weight)
			}
		}
		return cells
	}
	EachSeed(t, 300, func(rng *rand.Rand) {
		shape := ShapesOf(t, grid.TurnNone, RandomPicture(rng))[0]
		want, below := map[image.Point]int{}, amounts(shape, 1)
		for cell, amount := range amounts(shape, 0) {
			if below[cell] > 0 {
				want[cell] = min(amount, below[cell])
			}
		}
		if got := amounts(coreOf(shape), 0); !maps.Equal(got, want) {
			t.Errorf("the core of %v is %v, want %v", shape.Runs, got, want)
		}
	})
}
