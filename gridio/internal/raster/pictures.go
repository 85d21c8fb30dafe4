package raster

import "github.com/gridstamp/gridstamp/grid"

// FromBoard returns a board's colours as costs. A hole has no data.
func FromBoard(board *grid.Board) *Source {
	layer := &Layer{Rows: board.Rows, Cols: board.Cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		copy(dst, board.Cells[first*board.Cols:])
		return nil
	}
	return &Source{Layer: layer, NoData: []NoData{{unsigned: grid.None, isUnsigned: true}}}
}

// FromBits returns a packed board's colours as costs.
func FromBits(bits grid.BitSource) *Source {
	rows, cols := bits.Size()
	packed, layer := make([]byte, (cols+7)/8), &Layer{Rows: rows, Cols: cols, Type: Type{Unsigned, 1}}
	layer.Read = func(first int, dst []byte) error {
		for ; len(dst) > 0; first, dst = first+1, dst[cols:] {
			if err := bits.ReadRows(packed, first); err != nil {
				return err
			}
			Unpack(dst[:cols], packed, 1, 0, 1)
		}
		return nil
	}
	return &Source{Layer: layer}
}
