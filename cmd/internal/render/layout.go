package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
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
	return Block{slices.Insert(b.lines, 0, s.Paint(Bold, title)),
		slices.Insert(b.widths, 0, utf8.RuneCountInString(title))}
}

// Paragraph wraps plain text into a block of a width, or of the screen's if that is less.
func (s Screen) Paragraph(text string, width int) (block Block) {
	s.Width = min(s.Width, width)
	for paragraph := range strings.Lines(text) {
		for line := range strings.Lines(s.Wrap(paragraph)) {
			block.add(fmt.Sprintf("%-*s", s.Width, strings.TrimSuffix(line, "\n")), s.Width)
		}
	}
	return block
}

// Flow sets blocks side by side, as many to a row as fit, with a blank line after each row.
func (s Screen) Flow(blocks ...Block) string {
	const gap = 4
	var text strings.Builder
	for blocks = slices.DeleteFunc(slices.Clone(blocks), Block.Empty); len(blocks) > 0; text.WriteByte('\n') {
		var row Block
		for left := 0; len(blocks) > 0 &&
			(left == 0 || left+slices.Max(blocks[0].widths) <= s.Width); blocks = blocks[1:] {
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
func (s Screen) Wrap(text string) string { return s.fill("", " ", strings.Fields(text)) }

// List sets short items in indented lines.
func (s Screen) List(items []string) string { return s.fill("  ", "   ", items) }

// fill joins items with a gap, and breaks lines between items. Each line starts with indent.
func (s Screen) fill(indent, gap string, items []string) string {
	var text strings.Builder
	width := 0
	for i, item := range items {
		length := utf8.RuneCountInString(item)
		switch {
		case i == 0:
			text.WriteString(indent)
			width = len(indent)
		case width+len(gap)+length > min(s.Width, 80):
			text.WriteString("\n" + indent)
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
