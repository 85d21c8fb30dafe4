package minimum

// Numbers here are written in mixed radix, lowest digit first.

// count returns how many numbers a radix can write.
func count(radix []int) float64 {
	product := 1.0
	for _, r := range radix {
		product *= float64(r)
	}
	return product
}

func digitsOf(number uint64, radix []int) []uint8 {
	digits := make([]uint8, len(radix))
	for i, r := range radix {
		digits[i], number = uint8(number%uint64(r)), number/uint64(r)
	}
	return digits
}

func numberOf(digits []uint8, radix []int) (number int) {
	for i := len(radix) - 1; i >= 0; i-- {
		number = number*radix[i] + int(digits[i])
	}
	return number
}

// tabulate returns, for every number, the sum over its digits of term(place, digit).
// It reuses buffer.
func tabulate(buffer []int32, radix []int, term func(place, digit int) int) []int32 {
	size := int(count(radix))
	if cap(buffer) < size {
		buffer = make([]int32, size)
	}
	sums := buffer[:size]
	sums[0] = 0
	done := 1
	for place, r := range radix {
		for digit := r - 1; digit >= 0; digit-- {
			add, to := int32(term(place, digit)), sums[digit*done:][:done]
			for i, sum := range sums[:done] {
				to[i] = sum + add
			}
		}
		done *= r
	}
	return sums
}

// A shift adds a fixed step to numbers, digit by digit and with no carry. It keeps a
// table for each half of the digits: h*len(low)+l goes to high[h]*len(low)+low[l].
type shift struct{ low, high []int32 }

func (s *shift) set(radix []int, step []uint8) {
	half := lowDigits(radix)
	s.low = shifted(s.low, radix[:half], step[:half])
	s.high = shifted(s.high, radix[half:], step[half:])
}

// lowDigits returns how many digits a shift keeps in its low table.
func lowDigits(radix []int) int {
	const leastRun = 64
	half, size, total := 0, 1.0, count(radix)
	for ; half < len(radix) && (size < leastRun || size*size < total); half++ {
		size *= float64(radix[half])
	}
	return half
}

func shifted(buffer []int32, radix []int, step []uint8) []int32 {
	return tabulate(buffer, radix, func(place, digit int) int {
		return (digit + int(step[place])) % radix[place] * int(count(radix[:place]))
	})
}

// multiple returns times*step, digit by digit. times may be negative.
func multiple(step []uint8, times int, radix []int) []uint8 {
	product := make([]uint8, len(radix))
	for i, r := range radix {
		product[i] = uint8(int(step[i]) * (times%r + r) % r)
	}
	return product
}

// addDigits adds step to digits, with no carry.
func addDigits(digits, step []uint8, radix []int) {
	for i, r := range radix {
		digits[i] = uint8((int(digits[i]) + int(step[i])) % r)
	}
}

// product is count for a radix whose numbers fit in a word.
func product(radix []int) uint64 {
	total := uint64(1)
	for _, r := range radix {
		total *= uint64(r)
	}
	return total
}

// An odometer keeps the classes' shifts in step with the digits of some patterns.
type odometer struct {
	colors          int
	radix           []int
	patterns        [][]uint8 // by class
	digits, offsets []uint8
}

func newOdometer(colors int, radix []int, patterns [][]uint8, classes int) *odometer {
	return &odometer{colors, radix, patterns, make([]uint8, len(radix)), make([]uint8, classes)}
}

func (o *odometer) moveTo(number uint64) {
	for place, radix := range o.radix {
		o.setDigit(place, uint8(number%uint64(radix)))
		number /= uint64(radix)
	}
}

func (o *odometer) setDigit(place int, digit uint8) {
	if digit == o.digits[place] {
		return
	}
	var step [256]uint8
	for amount := range o.colors {
		step[amount] = uint8(amount * (int(digit) - int(o.digits[place]) + o.colors) % o.colors)
	}
	for class, amount := range o.patterns[place] {
		o.offsets[class] = uint8(wrap(int(o.offsets[class])+int(step[amount]), o.colors))
	}
	o.digits[place] = digit
}

// wrap returns n modulo colors, for n below twice that.
func wrap(n, colors int) int {
	if n >= colors {
		return n - colors
	}
	return n
}
