package numbers

import (
	"bytes"
	"cmp"
)

// SurveyPoints looks for what tells how to read 1.234 in a text. isDecimal says that a number such as 2.5 or 12345
// shows the point to mark decimals, and hasHundreds that a whole number of three digits came before any such.
func SurveyPoints(text []byte) (isDecimal, hasHundreds bool) {
	if bytes.IndexByte(text, '.') < 0 {
		return false, false
	}
	isGap := func(r rune) bool { return r <= ' ' || r == ';' || r == '"' }
	for token := range bytes.FieldsFuncSeq(text, isGap) {
		switch n, isNumber := scanToken(token); {
		case !isNumber:
		case n.mark == '.' && !n.grouped, max(n.whole, -n.whole) >= 1000:
			return true, hasHundreds
		case max(n.whole, -n.whole) >= 100:
			hasHundreds = true
		}
	}
	return false, hasHundreds
}

// deferredErrors keeps the tokens that are faults only in the light of the whole file.
type deferredErrors struct {
	// Each error is that of the first such token.
	huge, groupedComma, groupedPoint error
	sawReal, sawDecimalComma         bool
}

// slotFor returns where the fault that n may turn out to be is kept, and what it is.
func (d *deferredErrors) slotFor(n *number) (first *error, cause string) {
	switch {
	case n.huge:
		return &d.huge, "is too large: whole numbers are summed exactly, and must lie below 2^63"
	case n.grouped && n.mark == ',':
		return &d.groupedComma,
			"is ambiguous: its comma may mark decimals or thousands; write a decimal point, or no thousands separator"
	case n.grouped:
		return &d.groupedPoint,
			"is ambiguous: its point may mark thousands or decimals; write no thousands separator, or a fourth decimal"
	}
	return nil, ""
}

// merge adds what a later part of the file showed.
func (d *deferredErrors) merge(later deferredErrors) {
	d.huge = cmp.Or(d.huge, later.huge)
	d.groupedComma = cmp.Or(d.groupedComma, later.groupedComma)
	d.groupedPoint = cmp.Or(d.groupedPoint, later.groupedPoint)
	d.sawReal = d.sawReal || later.sawReal
	d.sawDecimalComma = d.sawDecimalComma || later.sawDecimalComma
}

// err returns the fault, if any, once the whole file has been seen.
func (d *deferredErrors) err() error {
	switch {
	case d.huge != nil && !d.sawReal:
		return d.huge
	case d.sawDecimalComma:
		return d.groupedPoint
	}
	return d.groupedComma
}
