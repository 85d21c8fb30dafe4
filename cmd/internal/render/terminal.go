package render

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/gridstamp/gridstamp/grid"
)

// Past these heights a picture would be a flood.
const (
	maxBoardRows = 40
	maxMapRows   = 80
)

// Board draws a picture with the numbers of its rows and columns, and brackets around marked cells.
func (s Screen) Board(p Picture) Block {
	width := p.faceWidth()
	return s.table(p, width+2, func(i int) string {
		t := p.tile(i)
		if t.color == grid.None && t.mark == 0 {
			return strings.Repeat(" ", width+2)
		}
		face := p.symbol(t.color)
		face = strings.Repeat(" ", width-uniseg.StringWidth(face)) + face
		text := " " + face + " "
		switch lamp := s.showsLamps(p); {
		case lamp && t.mark > 0 && p.Proof:
			text = " ◆ "
		case lamp && t.mark > 0:
			text = " ● "
		case lamp && t.locked:
			text = " × "
		case lamp:
			text = "   "
		case t.mark > 0:
			text = "[" + face + "]"
		}
		if t.color == grid.None {
			return text
		}
		shaded := p.Indents == nil && (i/p.Board.Cols+i%p.Board.Cols)%2 == 1
		return s.Paint(tileStyle(t.color, shaded), text)
	})
}

// showsLamps reports whether the cells are drawn as plain lights, with no symbol on them.
func (s Screen) showsLamps(p Picture) bool { return s.Color && p.Colors == 2 && p.Symbols == nil }

// faceWidth returns the columns that the widest colour takes.
func (p Picture) faceWidth() (width int) {
	for c := range p.Colors {
		width = max(width, uniseg.StringWidth(p.symbol(uint8(c))), 1)
	}
	return width
}

// MarkName says what Board sets on a marked cell.
func (s Screen) MarkName(p Picture) string {
	switch {
	case !s.showsLamps(p):
		return "in brackets"
	case p.Proof:
		return "marked ◆"
	}
	return "marked ●"
}

// Marks draws the marks alone.
func (s Screen) Marks(p Picture) Block {
	width := p.markWidth()
	numbered := p.Colors > 2 || p.Numbered()
	return s.table(p, width+2, func(i int) string {
		return s.markText(p.times(p.Marks[i]), p.Board.Cells[i], width+1, numbered) + " "
	})
}

func (p Picture) markWidth() (width int) {
	var seen [256]bool
	for _, mark := range p.Marks {
		if !seen[mark] {
			seen[mark] = true
			width = max(width, len(strconv.Itoa(p.times(mark))))
		}
	}
	return width
}

// Map draws the marks at one character a cell, for a board that is too large for Board.
func (s Screen) Map(p Picture) (block Block) {
	if p.Board.Rows > maxMapRows || p.Board.Cols > s.Width || p.markWidth() > 1 || p.Indents != nil {
		return block
	}
	numbered := p.Numbered()
	for r := range p.Board.Rows {
		var line strings.Builder
		for c := range p.Board.Cols {
			line.WriteString(s.markText(int(p.Marks[r*p.Board.Cols+c]), p.Board.At(r, c), 1, numbered))
		}
		block.add(line.String(), p.Board.Cols)
	}
	return block
}

func (s Screen) markText(mark int, color uint8, width int, numbered bool) string {
	switch {
	case mark != 0 && numbered:
		return s.Paint(Caution, fmt.Sprintf("%*d", width, mark))
	case mark != 0:
		return s.Paint(Caution, fmt.Sprintf("%*s", width, "#"))
	case color == grid.None:
		return strings.Repeat(" ", width)
	}
	return s.Paint(Faint, fmt.Sprintf("%*s", width, "."))
}

// Stamp draws a stamp's picture, with brackets around its anchor.
func (s Screen) Stamp(stamp grid.Stamp) Block {
	rows, cols := stamp.Size()
	if rows > maxBoardRows || 3*cols > s.Width {
		return Block{}
	}
	top, left := (rows-1)/2, (cols-1)/2
	amounts := make([]int, rows*cols)
	for _, offset := range stamp.Offsets() {
		amounts[(top+offset.Row)*cols+left+offset.Col] = offset.Amount
	}
	return s.Amounts(amounts, cols, top*cols+left)
}

// Amounts draws what a press adds to each cell, with brackets around the pressed one.
func (s Screen) Amounts(amounts []int, cols, pressed int) (block Block) {
	least, largest := slices.Min(amounts), slices.Max(amounts)
	digits := max(len(strconv.Itoa(least)), len(strconv.Itoa(largest)))
	for start := 0; start < len(amounts); start += cols {
		line := ""
		for i := start; i < start+cols; i++ {
			frame := " %s "
			if i == pressed {
				frame = "[%s]"
			}
			line += fmt.Sprintf(frame, s.markText(amounts[i], 0, digits, least < 0 || largest > 1))
		}
		block.add(line, cols*(digits+2))
	}
	return block
}

// table lays out cells of one width under the numbers of their columns. Hexagons have none, since each
// row counts its own, and are spaced so that a row can shift by half of one.
func (s Screen) table(p Picture, width int, cell func(i int) string) (block Block) {
	board, gap := p.Board, ""
	if p.Indents != nil {
		gap = strings.Repeat(" ", 2-width%2)
	}
	margin, pitch := len(strconv.Itoa(board.Rows-1))+1, width+len(gap)
	if board.Rows > maxBoardRows || margin+p.halfCells()*pitch/2 > s.Width || board.Cols > 100 {
		return block
	}
	if p.Indents == nil {
		header := strings.Repeat(" ", margin-1)
		for c := range board.Cols {
			header += fmt.Sprintf("%*d", width, c)
		}
		block.add(s.Paint(Faint, header), len(header))
	}
	for r := range board.Rows {
		indent := p.indent(r) * pitch / 2
		line := s.Paint(Faint, fmt.Sprintf("%*d ", margin-1, r)) + strings.Repeat(" ", indent)
		for c := range p.rowLength(r) {
			line += cell(r*board.Cols+c) + gap
		}
		block.add(line, margin+indent+p.rowLength(r)*pitch)
	}
	return block
}

func (p Picture) symbol(c uint8) string {
	switch {
	case c == grid.None:
		return "_"
	case p.Symbols != nil:
		return string(p.Symbols[c])
	case p.Colors == 2:
		return ".#"[c : c+1]
	}
	return strconv.Itoa(int(c))
}

// tileStyle picks from the 256 colours that every terminal has. Alternate
// cells are shaded, since no lines part them.
func tileStyle(c uint8, shaded bool) Style {
	pairs := [...][2]int{{238, 237}, {221, 220}, {75, 74}, {42, 41}, {209, 208}, {176, 175}}
	fill, ink := nearestTerminalColor(tileColor(c)), 16
	if int(c) < len(pairs) {
		fill = pairs[c][0]
		if shaded {
			fill = pairs[c][1]
		}
	}
	if c == 0 {
		ink = 231
	}
	return Style(fmt.Sprintf("38;5;%d;48;5;%d", ink, fill))
}

func nearestTerminalColor(c color.RGBA) int {
	level := func(v uint8) int { return max(0, int(v)-35) / 40 }
	return 16 + 36*level(c.R) + 6*level(c.G) + level(c.B)
}
