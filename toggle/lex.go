package toggle

import (
	"slices"

	"github.com/gridstamp/gridstamp/internal/smallsort"
	"github.com/gridstamp/gridstamp/toggle/internal/minimum"
)

// lexOrder is the dictionary order of Options.Lex.
func (e *engine) lexOrder() minimum.Order {
	order := minimum.Order{Moves: slices.DeleteFunc(slices.Clone(e.moveIn), func(move int32) bool { return move < 0 })}
	for presses := range e.system.Colors {
		order.Times = append(order.Times, uint8(presses))
	}
	smallsort.Stable(order.Times, func(a, b uint8) int { return e.plan.times(a) - e.plan.times(b) })
	return order
}
