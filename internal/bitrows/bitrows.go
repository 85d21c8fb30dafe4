// Package bitrows works with rows packed as a grid.BitSource packs them:
// one bit a cell, with column 0 in the high bit of the first byte.
package bitrows

import (
	"encoding/binary"
	"fmt"
)

// MaxCells is the most cells of a board that is streamed. Its file takes 2 TiB.
const MaxCells = 1 << 44

// CheckSize refuses a size below 1x1 or above MaxCells.
func CheckSize(rows, cols int) error {
	if rows < 1 || cols < 1 {
		return fmt.Errorf("a board needs at least one row and one column, not %dx%d", rows, cols)
	}
	if int64(rows) > MaxCells/int64(cols) {
		return fmt.Errorf("a %dx%d board passes the limit of %d cells", rows, cols, int64(MaxCells))
	}
	return nil
}

// Stride returns the number of bytes in a row.
func Stride(cols int) int { return (cols + 7) / 8 }

// LastMask returns the bits of a row's last byte that are cells.
func LastMask(cols int) byte { return 0xff << (-cols & 7) }

// Pack sets one bit of row for each cell: 1 for colour 1, and 0 for colour 0 or grid.None.
func Pack(row []byte, cells []uint8) {
	const lowBits = 0x0101010101010101
	i := 0
	for ; i+8 <= len(cells); i += 8 {
		eight := binary.LittleEndian.Uint64(cells[i:])
		// The product gathers the low bit of byte j in bit 63-j.
		row[i/8] = byte(eight &^ (eight >> 7) & lowBits * 0x8040201008040201 >> 56)
	}
	if i < len(cells) {
		var tail [8]uint8
		copy(tail[:], cells[i:])
		Pack(row[i/8:], tail[:])
	}
}

// Spread returns the eight cells of one byte of a row, the first in the low byte.
func Spread(eight byte) uint64 {
	return uint64(eight) * 0x8040201008040201 >> 7 & 0x0101010101010101
}

// Unpack is the inverse of Pack.
func Unpack(cells []uint8, row []byte) {
	i := 0
	for ; i+8 <= len(cells); i += 8 {
		binary.LittleEndian.PutUint64(cells[i:], Spread(row[i/8]))
	}
	for ; i < len(cells); i++ {
		cells[i] = row[i/8] >> (7 - i%8) & 1
	}
}
