package puzzle

import (
	"bytes"
	"slices"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/bitrows"
	"github.com/gridstamp/gridstamp/toggle"
)

func TestWriteCertificate(t *testing.T) {
	const rows, cols = 11, 17 // a size whose quiet patterns have blank rows
	board, _ := grid.NewBoard(rows, cols, 0)
	board.Cells[0] = 1
	result, err := toggle.SolveBits(t.Context(), toggle.Rules{}, bitrows.PackBoard(board), nil, toggle.Options{})
	if err != nil || result.Status != toggle.Impossible {
		t.Fatal(result, err)
	}
	want, _ := grid.NewBoard(rows, cols, 0)
	for cell := range result.Certificates[0].Cells() {
		want.Row(cell.Row)[cell.Col] = 1
	}
	var got bytes.Buffer
	if err := writeCertificate(&got, result); err != nil || !slices.Equal(got.Bytes(), bitrows.PackBoard(want).Bits) {
		t.Errorf("wrote %x (%v) for %v", got.Bytes(), err, want)
	}
}
