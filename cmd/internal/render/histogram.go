package render

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

const (
	maxBars  = 40
	barWidth = 36
)

// Histogram draws how many things have each value, from the lowest that any has. Many values share a bar.
func (s Screen) Histogram(valueHeading, countHeading string, counts []*big.Int) string {
	lowest := slices.IndexFunc(counts, func(count *big.Int) bool { return count.Sign() > 0 })
	counts = counts[lowest:]
	step := (len(counts) + maxBars - 1) / maxBars
	var sums []*big.Int
	values, texts := []string{valueHeading}, []string{countHeading}
	for group := range slices.Chunk(counts, step) {
		first, sum := lowest+len(sums)*step, new(big.Int)
		for _, count := range group {
			sum.Add(sum, count)
		}
		value := strconv.Itoa(first)
		if len(group) > 1 {
			value += fmt.Sprint("-", first+len(group)-1)
		}
		sums, values, texts = append(sums, sum), append(values, value), append(texts, Big(sum))
	}
	valueWidth, textWidth := longest(values), longest(texts)
	row := func(i int) string { return fmt.Sprintf("%*s  %*s", valueWidth, values[i], textWidth, texts[i]) }
	text := s.Paint(Bold, row(0)) + "\n"
	largest := new(big.Float).SetInt(slices.MaxFunc(sums, (*big.Int).Cmp))
	for i, sum := range sums {
		share, _ := new(big.Float).Quo(new(big.Float).SetInt(sum), largest).Float64()
		share = max(share, float64(sum.Sign())*math.SmallestNonzeroFloat64)
		width := max(1, min(barWidth, s.Width-valueWidth-textWidth-4))
		text += row(i+1) + "  " + s.Paint(Caution, bar(share, width)) + "\n"
	}
	return text
}

func longest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, len(text))
	}
	return width
}

// bar draws a share from 0 to 1 of a width, in eighths of a character. The least share above 0 still shows.
func bar(share float64, width int) string {
	eighths := max(int(math.Ceil(share)), int(math.Round(share*float64(8*width))))
	bar := strings.Repeat("█", eighths/8)
	if eighths%8 > 0 {
		bar += string('█' + rune(8-eighths%8))
	}
	return bar
}

// Big writes a count in full up to 15 digits, and beyond that by its first three and a power of ten.
func Big(n *big.Int) string {
	if n.Cmp(big.NewInt(1e15)) < 0 {
		return Thousands(n.Int64())
	}
	var mantissa big.Float
	twos := new(big.Float).SetPrec(53).SetInt(n).MantExp(&mantissa)
	fraction, _ := mantissa.Float64()
	tens, rest := math.Modf(math.Log10(fraction) + float64(float64(twos)*math.Log10(2)))
	leading := math.Round(100 * math.Pow(10, rest))
	if leading >= 1000 {
		leading, tens = 100, tens+1
	}
	return fmt.Sprintf("%.2fe%d", leading/100, int64(tens))
}
