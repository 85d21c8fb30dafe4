package render

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/grid"
)

// Past these heights a picture would be a flood.
const (
	maxBoardRows = 40
	maxMapRows   = 80
)

// A Block is a rectangle of text. The zero Block stands for a picture that doesn't fit the screen.
type Block struct {
	lines  []string
	widths []int // of each line, without its escape sequences
}

// Empty reports whether there is nothing to show.
func (b Block) Empty() bool { return len(b.lines) == 0 }

func (b *Block) add(line string, width int) {
	b.lines, b.widths = append(b.lines, line), append(b.widths, width)
}

// Titled puts a line of plain text above a block that isn't empty.
func (s Screen) Titled(title string, b Block) Block {
	if b.Empty() {
		return b
	}
	return Block{slices.Insert(b.lines, 0, s.Paint(Bold, title)), slices.Insert(b.widths, 0, utf8.RuneCountInString(title))}
}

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

// Marks draws the marks alone, as numbers.
func (s Screen) Marks(p Picture) Block {
	width := len(strconv.Itoa(int(slices.Max(p.Marks)))) + 2
	return s.table(p.Board, width, func(i int) string {
		return s.markText(p.tile(i), width-1, true) + " "
	})
}

// Map draws the marks at one character a cell, for a board that is too large for Board.
func (s Screen) Map(p Picture) (block Block) {
	if p.Board.Rows > maxMapRows || p.Board.Cols > s.Width || slices.Max(p.Marks) > 9 {
		return block
	}
	numbered := p.numbered()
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
	amounts := make([]uint8, rows*cols)
	for _, offset := range stamp.Offsets() {
		amounts[(top+offset.Row)*cols+left+offset.Col] = uint8(offset.Amount)
	}
	largest := slices.Max(amounts)
	digits := len(strconv.Itoa(int(largest)))
	var block Block
	for r := range rows {
		line := ""
		for c := range cols {
			frame := " %s "
			if r == top && c == left {
				frame = "[%s]"
			}
			line += fmt.Sprintf(frame, s.markText(tile{mark: amounts[r*cols+c]}, digits, largest > 1))
		}
		block.add(line, cols*(digits+2))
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
	case int(c) < len(p.Symbols):
		return p.Symbols[c : c+1]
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

// Flow sets blocks side by side, as many to a row as fit, with a blank line after each row.
func (s Screen) Flow(blocks ...Block) string {
	const gap = 4
	var text strings.Builder
	for blocks = slices.DeleteFunc(slices.Clone(blocks), Block.Empty); len(blocks) > 0; text.WriteByte('\n') {
		var row Block
		for left := 0; len(blocks) > 0 && (left == 0 || left+slices.Max(blocks[0].widths) <= s.Width); blocks = blocks[1:] {
			for i, line := range blocks[0].lines {
				if i == len(row.lines) {
					row.add("", 0)
				}
				row.lines[i] += strings.Repeat(" ", left-row.widths[i]) + line
				row.widths[i] = left + blocks[0].widths[i]
			}
			left = slices.Max(row.widths) + gap
		}
		for _, line := range row.lines {
			text.WriteString(strings.TrimRight(line, " ") + "\n")
		}
	}
	return text.String()
}

// Wrap breaks a paragraph of plain text into lines that are easy to read.
func (s Screen) Wrap(text string) string { return s.List("", " ", strings.Fields(text)) }

// List joins items with a gap, and breaks lines between items. Each line starts with indent.
func (s Screen) List(indent, gap string, items []string) string {
	var text strings.Builder
	width := 0
	for i, item := range items {
		length := utf8.RuneCountInString(item)
		switch {
		case i == 0:
			text.WriteString(indent)
			width = len(indent)
		case width+len(gap)+length > min(s.Width, 80):
			text.WriteString(strings.TrimRight(gap, " ") + "\n" + indent)
			width = len(indent)
		default:
			text.WriteString(gap)
			width += len(gap)
		}
		text.WriteString(item)
		width += length
	}
	return text.String() + "\n"
}

// Bar draws a share from 0 to 1 of a width, in eighths of a character. Any share above 0 shows.
func Bar(share float64, width int) string {
	eighths := int(share*float64(8*width) + 0.5)
	if share > 0 {
		eighths = max(eighths, 1)
	}
	bar := strings.Repeat("█", eighths/8)
	if eighths%8 > 0 {
		bar += string('█' + rune(8-eighths%8))
	}
	return bar
}
