package tiles

import (
	"image"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
)

// A Band holds some rows of a grid, in the types of number that they came in.
type Band struct {
	Top, Left, Rows int
	// Pieces are the rows from the top down. There is one piece, unless the type changes.
	Pieces []grid.Costs
	// Period, if set, says that the grid goes round the world: column c is column c modulo Period.
	Period int
	// Whole says that the grid's rows so far, above the band too, all held whole numbers.
	Whole bool
	// Room is the number of cells to allocate at once.
	Room int
}

// Bottom returns the row after the last.
func (b *Band) Bottom() int { return b.Top + b.Rows }

// Append copies some rows to the end of the band.
func (b *Band) Append(rows grid.Costs) {
	if n := len(b.Pieces); n == 0 || b.Pieces[n-1].Rows > 0 && !sameType(&b.Pieces[n-1], &rows) {
		b.Pieces = append(b.Pieces, grid.Costs{})
	}
	last, room := &b.Pieces[len(b.Pieces)-1], b.Room
	if len(b.Pieces) > 1 {
		room = 0
	}
	*last = grid.Costs{
		Rows: last.Rows + rows.Rows, Cols: rows.Cols,
		Int32: extend(last.Int32, rows.Int32, room), Int64: extend(last.Int64, rows.Int64, room),
		Float32: extend(last.Float32, rows.Float32, room), Float64: extend(last.Float64, rows.Float64, room),
	}
	b.Rows, b.Whole = b.Rows+rows.Rows, b.Whole && IsWhole(&rows)
}

func extend[T any](cells, more []T, room int) []T {
	if more == nil {
		return nil
	}
	return append(slices.Grow(cells, max(room-len(cells), 0)), more...)
}

func sameType(a, b *grid.Costs) bool {
	return IsWhole(a) == IsWhole(b) && (a.Int32 == nil && a.Float32 == nil) == (b.Int32 == nil && b.Float32 == nil)
}

// Follow starts the band anew with the last rows of another band, or of itself.
func (b *Band) Follow(previous Band, rows int) {
	pieces, skipped := slices.Clone(previous.Pieces), previous.Rows-rows
	b.Top, b.Rows, b.Whole = previous.Top+skipped, 0, previous.Whole
	if len(b.Pieces) > 0 {
		b.Pieces = append(b.Pieces[:0], RowsOf(&b.Pieces[0], 0, 0))
	}
	for _, piece := range pieces {
		if skipped < piece.Rows {
			b.Append(RowsOf(&piece, max(skipped, 0), piece.Rows))
		}
		skipped -= piece.Rows
	}
}

// IsWhole reports whether some costs have a type of whole numbers.
func IsWhole(costs *grid.Costs) bool { return costs.Float32 == nil && costs.Float64 == nil }

// RowsOf returns the rows of costs from first up to but not including end, without a copy.
func RowsOf(costs *grid.Costs, first, end int) grid.Costs {
	from, to := first*costs.Cols, end*costs.Cols
	return grid.Costs{
		Rows: end - first, Cols: costs.Cols,
		Int32: part(costs.Int32, from, to), Int64: part(costs.Int64, from, to),
		Float32: part(costs.Float32, from, to), Float64: part(costs.Float64, from, to),
	}
}

func part[T any](cells []T, from, to int) []T {
	if cells == nil {
		return nil
	}
	return cells[from:to]
}

// CopyWindow makes piece a copy of a window of some costs, in the same type of number. It reuses piece's memory.
func CopyWindow(piece, costs *grid.Costs, window image.Rectangle) {
	*piece = grid.Costs{
		Rows:    window.Dy(),
		Cols:    window.Dx(),
		Int32:   copyCells(piece.Int32, costs.Int32, costs.Cols, window),
		Int64:   copyCells(piece.Int64, costs.Int64, costs.Cols, window),
		Float32: copyCells(piece.Float32, costs.Float32, costs.Cols, window),
		Float64: copyCells(piece.Float64, costs.Float64, costs.Cols, window),
	}
}

func copyCells[T any](buffer, cells []T, cols int, window image.Rectangle) []T {
	if cells == nil {
		return nil
	}
	buffer = slices.Grow(buffer[:0], window.Dx()*window.Dy())
	for row := window.Min.Y; row < window.Max.Y; row++ {
		buffer = append(buffer, cells[row*cols:][window.Min.X:window.Max.X]...)
	}
	return buffer
}

// Resized returns a slice of some length, in the memory of a buffer if that has room. Its values are stale.
func Resized[T any](buffer []T, length int) []T { return slices.Grow(buffer[:0], length)[:length] }
