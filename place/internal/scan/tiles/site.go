package tiles

import (
	"cmp"
	"math"

	"github.com/gridstamp/gridstamp/place/internal/exact"
)

// A Site is a shape set on an anchor. When maximizing, its cost is negated.
type Site struct {
	Cost            exact.Sum
	Row, Col, Shape int32
}

// NoCutoff comes after every site.
var NoCutoff = Site{Cost: exact.Sum{Near: math.Inf(1)}, Row: math.MaxInt32}

// Compare orders sites by cost, then row, column and shape.
func (s Site) Compare(t Site) int {
	switch {
	case s.Cost.Near < t.Cost.Near:
		return -1
	case s.Cost.Near > t.Cost.Near:
		return 1
	case s.Cost != t.Cost:
		return s.Cost.Compare(t.Cost)
	}
	return cmp.Or(cmp.Compare(s.Row, t.Row), cmp.Compare(s.Col, t.Col), cmp.Compare(s.Shape, t.Shape))
}

// Before reports whether s is the better site.
func (s Site) Before(t Site) bool {
	return s.Cost.Near < t.Cost.Near || s.Cost.Near == t.Cost.Near && s.Compare(t) < 0
}
