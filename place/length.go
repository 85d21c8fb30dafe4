package place

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

const (
	metresPerFoot       = 0.3048
	squareMetresPerAcre = 43560 * metresPerFoot * metresPerFoot
)

// ParseLength reads a length on the ground, such as "90m", "1.5km" or "300ft", and returns it in metres.
func ParseLength(text string) (metres float64, err error) {
	number, unit, ok := cutUnit(text)
	if !ok || metresPer(unit) == 0 {
		return 0, fmt.Errorf("%.40q is no length such as 90m, 1.5km or 300ft", text)
	}
	return number * metresPer(unit), nil
}

// cutUnit splits a text into a finite number from 0 up, and the unit after it, which may be empty.
func cutUnit(text string) (number float64, unit string, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	return number, text[len(digits):], err == nil && number >= 0 && number < math.MaxFloat32
}

// metresPer returns 0 for a word that is no unit of length.
func metresPer(unit string) float64 {
	return map[string]float64{"m": 1, "km": 1000, "ft": metresPerFoot}[unit]
}

// squareMetresPer returns 0 for a word that is no unit of area.
func squareMetresPer(unit string) float64 {
	return map[string]float64{"ha": 10_000, "acre": squareMetresPerAcre, "acres": squareMetresPerAcre}[unit]
}
