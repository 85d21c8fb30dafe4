package grid

// A BitSource is a two-colour board without holes that need not fit in memory.
//
// A row is packed as in a PBM file: (cols+7)/8 bytes, with column 0 in the high
// bit of the first. The spare bits of a row's last byte may hold anything.
type BitSource interface {
	Size() (rows, cols int)
	// ReadRows fills dst with whole rows, starting at row first.
	// It is safe for concurrent use.
	ReadRows(dst []byte, first int) error
}

// Packed holds many two-colour boards of one size, at one bit a cell.
type Packed struct {
	Rows, Cols int
	// Words holds Stride words for each board. Cell i = row*Cols + col of board n
	// is bit i%64 of Words[n*Stride() + i/64]. Holes and spare bits are 0.
	Words []uint64
}

// Stride returns the number of words that one board takes.
func (p *Packed) Stride() int { return (p.Rows*p.Cols + 63) / 64 }

// Len returns the number of boards.
func (p *Packed) Len() int { return len(p.Words) / max(1, p.Stride()) }
