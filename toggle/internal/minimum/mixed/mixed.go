// Package mixed counts in mixed radix, where each digit has a base of its own and the lowest digit comes first.
// The methods number solutions and boards that way.
package mixed

import "slices"

// Count returns how many numbers a radix can write.
func Count(radix []int) float64 {
	product := 1.0
	for _, r := range radix {
		product *= float64(r)
	}
	return product
}

// Digits returns the digits of a number.
func Digits(number uint64, radix []int) []uint8 {
	digits := make([]uint8, len(radix))
	for i, r := range radix {
		digits[i], number = uint8(number%uint64(r)), number/uint64(r)
	}
	return digits
}

// Number is the inverse of Digits.
func Number(digits []uint8, radix []int) (number int) {
	for i := len(radix) - 1; i >= 0; i-- {
		number = number*radix[i] + int(digits[i])
	}
	return number
}

// Tabulate returns, for every number, the sum over its digits of term(place, digit). It reuses buffer.
func Tabulate[T int32 | uint64](buffer []T, radix []int, term func(place, digit int) T) []T {
	size := int(Count(radix))
	sums := slices.Grow(buffer[:0], size)[:size]
	sums[0] = 0
	done := 1
	for place, r := range radix {
		for digit := r - 1; digit >= 0; digit-- {
			add, to := term(place, digit), sums[digit*done:][:done]
			for i, sum := range sums[:done] {
				to[i] = sum + add
			}
		}
		done *= r
	}
	return sums
}

// WeightedSums returns, for every number, the sum of its digits times their weights, modulo the colours.
func WeightedSums(radix []int, weights []uint8, colors int) []uint8 {
	sums := make([]uint8, 1, int(Count(radix)))
	for place, r := range radix {
		for i := range len(sums) * (r - 1) {
			sums = append(sums, uint8(Wrap(int(sums[i])+int(weights[place]), colors)))
		}
	}
	return sums
}

// A Shift adds a fixed step to numbers, digit by digit and with no carry. It keeps a
// table for each half of the digits: h*len(Low)+l goes to High[h]*len(Low)+Low[l].
type Shift struct{ Low, High []int32 }

// Set fills the tables for a step.
func (s *Shift) Set(radix []int, step []uint8) {
	half := lowDigits(radix)
	s.Low = shifted(s.Low, radix[:half], step[:half])
	s.High = shifted(s.High, radix[half:], step[half:])
}

// lowDigits returns how many digits a shift keeps in its low table.
func lowDigits(radix []int) int {
	const leastRun = 64
	half, size, total := 0, 1.0, Count(radix)
	for ; half < len(radix) && (size < leastRun || size*size < total); half++ {
		size *= float64(radix[half])
	}
	return half
}

func shifted(buffer []int32, radix []int, step []uint8) []int32 {
	return Tabulate(buffer, radix, func(place, digit int) int32 {
		return int32((digit + int(step[place])) % radix[place] * int(Count(radix[:place])))
	})
}

// Multiple returns times*step, digit by digit. times may be negative.
func Multiple(step []uint8, times int, radix []int) []uint8 {
	product := make([]uint8, len(radix))
	for i, r := range radix {
		product[i] = uint8(int(step[i]) * (times%r + r) % r)
	}
	return product
}

// Add adds step to digits, with no carry.
func Add(digits, step []uint8, radix []int) {
	for i, r := range radix {
		digits[i] = uint8((int(digits[i]) + int(step[i])) % r)
	}
}

// ExactCount is Count for a radix whose numbers fit in a word.
func ExactCount(radix []int) uint64 {
	total := uint64(1)
	for _, r := range radix {
		total *= uint64(r)
	}
	return total
}

// An Odometer adds each of some patterns as often as its digit says, and keeps the sum in Offsets.
type Odometer struct {
	Colors          int
	radix           []int
	patterns        [][]uint8 // by class
	digits, Offsets []uint8
}

// NewOdometer returns an odometer at the number 0.
func NewOdometer(colors int, radix []int, patterns [][]uint8, classes int) *Odometer {
	return &Odometer{colors, radix, patterns, make([]uint8, len(radix)), make([]uint8, classes)}
}

// MoveTo sets the digits to those of a number.
func (o *Odometer) MoveTo(number uint64) {
	for place, radix := range o.radix {
		o.SetDigit(place, uint8(number%uint64(radix)))
		number /= uint64(radix)
	}
}

// SetDigit changes one digit.
func (o *Odometer) SetDigit(place int, digit uint8) {
	if digit == o.digits[place] {
		return
	}
	var step [256]uint8
	for amount := range o.Colors {
		step[amount] = uint8(amount * (int(digit) - int(o.digits[place]) + o.Colors) % o.Colors)
	}
	for class, amount := range o.patterns[place] {
		o.Offsets[class] = uint8(Wrap(int(o.Offsets[class])+int(step[amount]), o.Colors))
	}
	o.digits[place] = digit
}

// Wrap returns n modulo colors, for n below twice that.
func Wrap(n, colors int) int {
	if n >= colors {
		return n - colors
	}
	return n
}
