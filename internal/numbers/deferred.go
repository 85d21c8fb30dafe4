package numbers

import "cmp"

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
			"is ambiguous in a file with decimal commas: its point may mark thousands; write no thousands separator"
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
