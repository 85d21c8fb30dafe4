package chase

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
)

// Applied is the source of a board after the presses of a press map of the same size.
// It shares no code with the chase, so a replay checks the chase too.
type Applied struct{ Board, Presses grid.BitSource }

// Size returns the size of the board.
func (a Applied) Size() (rows, cols int) { return a.Board.Size() }

// ReadRows reads the board's rows and makes the presses on them.
func (a Applied) ReadRows(dst []byte, first int) error {
	rows, cols := a.Size()
	stride := bitrows.Stride(cols)
	// presses reaches one row further up and down than dst.
	presses := make([]byte, len(dst)+2*stride)
	from, to := max(first-1, 0), min(first+len(dst)/stride+1, rows)
	if err := a.Presses.ReadRows(presses[(from-first+1)*stride:(to-first+1)*stride], from); err != nil {
		return err
	}
	if err := a.Board.ReadRows(dst, first); err != nil {
		return err
	}
	for shift := range 3 {
		subtle.XORBytes(dst, dst, presses[shift*stride:])
	}
	for i := 0; i < len(dst); i += stride {
		pressed := presses[stride+i:][:stride]
		pressed[stride-1] &= bitrows.LastMask(cols)
		flipSideways(dst[i:][:stride], pressed)
		dst[i+stride-1] &= bitrows.LastMask(cols)
	}
	return nil
}

// flipSideways flips the left and right neighbours of each press.
func flipSideways(lit, pressed []byte) {
	var left byte
	for len(pressed) > 8 {
		word := binary.BigEndian.Uint64(pressed)
		change := word>>1 ^ uint64(left)<<63 ^ word<<1 ^ uint64(pressed[8]>>7)
		binary.BigEndian.PutUint64(lit, binary.BigEndian.Uint64(lit)^change)
		left, lit, pressed = byte(word), lit[8:], pressed[8:]
	}
	for i, eight := range pressed {
		lit[i] ^= eight>>1 ^ left<<7 ^ eight<<1
		left = eight
		if i > 0 {
			lit[i-1] ^= eight >> 7
		}
	}
}
