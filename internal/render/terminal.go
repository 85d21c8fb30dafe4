package render

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridstamp/gridstamp/grid"
)

// Past these heights a picture would be a flood.
const (
	maxBoardRows = 40
	maxMapRows   = 80
)

// Board draws a picture with the numbers of its rows and columns, and brackets around marked cells.
func (s Screen) Board(p Picture) Block {
	digits := len(strconv.Itoa(p.Colors - 1))
	return s.table(p.Board, digits+2, func(i int) string {
		t := p.tile(i)
		face := p.symbol(t.color)
		if t.color == grid.None && t.mark == 0 {
			return strings.Repeat(" ", digits+2)
		}
		text := fmt.Sprintf(" %*s ", digits, face)
		switch lamp := s.Color && p.Colors == 2; {
		case lamp && t.mark > 0 && p.Proof:
			text = " ◆ "
		case lamp && t.mark > 0:
			text = " ● "
		case lamp && t.locked:
			text = " × "
		case lamp:
			text = "   "
		case t.mark > 0:
			text = fmt.Sprintf("[%*s]", digits, face)
		}
		if t.color == grid.None {
			return text
		}
		return s.Paint(tileStyle(t.color, (i/p.Board.Cols+i%p.Board.Cols)%2 == 1), text)
	})
}

// MarkName says what Board sets on a marked cell.
func (s Screen) MarkName(p Picture) string {
	switch {
	case !s.Color || p.Colors > 2:
		return "in brackets"
	case p.Proof:
		return "marked ◆"
	}
	return "marked ●"
}

// Marks draws the marks alone.
func (s Screen) Marks(p Picture) Block {
	width := len(strconv.Itoa(int(slices.Max(p.Marks)))) + 2
	numbered := p.Colors > 2 || p.Numbered()
	return s.table(p.Board, width, func(i int) string {
		return s.markText(p.tile(i), width-1, numbered) + " "
	})
}

// Map draws the marks at one character a cell, for a board that is too large for Board.
func (s Screen) Map(p Picture) (block Block) {
	if p.Board.Rows > maxMapRows || p.Board.Cols > s.Width || slices.Max(p.Marks) > 9 {
		return block
	}
	numbered := p.Numbered()
	for r := range p.Board.Rows {
		var line strings.Builder
		for c := range p.Board.Cols {
			line.WriteString(s.markText(p.tile(r*p.Board.Cols+c), 1, numbered))
		}
		block.add(line.String(), p.Board.Cols)
	}
	return block
}

func (s Screen) markText(t tile, width int, numbered bool) string {
	switch {
	case t.mark > 0 && numbered:
		return s.Paint(Caution, fmt.Sprintf("%*d", width, t.mark))
	case t.mark > 0:
		return s.Paint(Caution, fmt.Sprintf("%*s", width, "#"))
	case t.color == grid.None:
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
	amounts := &grid.Board{Rows: rows, Cols: cols, Cells: make([]uint8, rows*cols)}
	for _, offset := range stamp.Offsets() {
		amounts.Row(top + offset.Row)[left+offset.Col] = uint8(offset.Amount)
	}
	return s.Amounts(amounts, top*cols+left)
}

// Amounts draws what a press adds to each cell, with brackets around the pressed one.
func (s Screen) Amounts(amounts *grid.Board, pressed int) (block Block) {
	largest := slices.Max(amounts.Cells)
	digits := len(strconv.Itoa(int(largest)))
	for r := range amounts.Rows {
		line := ""
		for c, amount := range amounts.Row(r) {
			frame := " %s "
			if r*amounts.Cols+c == pressed {
				frame = "[%s]"
			}
			line += fmt.Sprintf(frame, s.markText(tile{mark: amount}, digits, largest > 1))
		}
		block.add(line, amounts.Cols*(digits+2))
	}
	return block
}

// table lays out cells of one width under the numbers of their columns.
func (s Screen) table(board *grid.Board, width int, cell func(i int) string) (block Block) {
	margin := len(strconv.Itoa(board.Rows-1)) + 1
	total := margin + board.Cols*width
	if board.Rows > maxBoardRows || total > s.Width || board.Cols > 100 {
		return block
	}
	header := strings.Repeat(" ", margin-1)
	for c := range board.Cols {
		header += fmt.Sprintf("%*d", width, c)
	}
	block.add(s.Paint(Faint, header), total-1)
	for r := range board.Rows {
		line := s.Paint(Faint, fmt.Sprintf("%*d ", margin-1, r))
		for c := range board.Cols {
			line += cell(r*board.Cols + c)
		}
		block.add(line, total)
	}
	return block
}

func (p Picture) symbol(c uint8) string {
	switch {
	case c == grid.None:
		return "_"
	case p.Symbols != nil && slices.Max(p.Symbols) <= unicode.MaxASCII: // others may be wider than a cell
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
		if fill = pairs[c][0]; shaded {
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
