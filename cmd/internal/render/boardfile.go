package render

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"
)

// A boardFormat is a format of file for a board or its presses.
type boardFormat struct {
	name string
	// showsMarks is set for a picture. The other formats hold only a colour for each cell.
	showsMarks bool
	write      func(w io.Writer, picture Picture, title string) error
	// check, if set, refuses a board that the format can't hold.
	check func(Picture) error
	// writeBits, if set, streams a board of two colours.
	writeBits BitWriter
}

var boardFormats = [...]boardFormat{
	{"txt", false, func(w io.Writer, p Picture, _ string) error { return WriteText(w, p) }, nil, nil},
	{"pbm", false, writePBM, checkPBM, writeBitPBM},
	{"png", true, writePNG, nil, writeBitPNG},
	{"svg", true, writeSVG, checkSVG, nil},
}

// BoardFormats lists the formats that WriteBoardFile takes.
func BoardFormats() (names []string) {
	for _, format := range boardFormats {
		names = append(names, format.name)
	}
	return names
}

func formatNamed(name string) boardFormat { return boardFormats[slices.Index(BoardFormats(), name)] }

// ShowsMarks reports whether one of BoardFormats is a picture, which shows the marks beside the colours.
func ShowsMarks(format string) bool { return formatNamed(format).showsMarks }

// CheckBoardFile refuses a board that one of BoardFormats can't hold.
func CheckBoardFile(format string, picture Picture) error {
	if check := formatNamed(format).check; check != nil {
		return check(picture)
	}
	return nil
}

// WriteBoardFile writes a board in one of BoardFormats. Only some show the title.
func WriteBoardFile(w io.Writer, format string, picture Picture, title string) error {
	return formatNamed(format).write(w, picture, title)
}

// A BitWriter writes an image from the packed rows that fill gives, as they come.
type BitWriter func(w io.Writer, rows, cols int, fill func(io.Writer) error) error

// BitWriterOf returns the BitWriter of one of BoardFormats, or nil if the format needs the whole board at hand.
func BitWriterOf(format string) BitWriter { return formatNamed(format).writeBits }

func writePBM(w io.Writer, p Picture, _ string) error { return gridio.WritePBM(w, p.Board) }

func writeBitPBM(w io.Writer, rows, cols int, fill func(io.Writer) error) error {
	if err := gridio.WritePBMHeader(w, rows, cols); err != nil {
		return err
	}
	return fill(w)
}

func checkPBM(p Picture) error {
	switch {
	case p.Colors > 2:
		return fmt.Errorf("a PBM file has two colours, and this puzzle has %d; write a .txt file instead", p.Colors)
	case p.Indents != nil:
		return errors.New("a PBM file has square cells; write a .txt file instead")
	}
	return nil
}

func checkSVG(p Picture) error {
	if len(p.Board.Cells) > maxSVGCells {
		return fmt.Errorf("an SVG picture has at most %s cells; write a .png file instead", Thousands(maxSVGCells))
	}
	return nil
}

// WriteText writes a board as text that reads back under the same rules.
func WriteText(w io.Writer, picture Picture) error {
	write := func(w io.Writer) error { return gridio.WriteBoard(w, picture.Board, picture.Colors) }
	if picture.Indents != nil {
		write = func(w io.Writer) error { return gridio.WriteHexBoard(w, picture.Board, picture.Indents) }
	}
	if picture.Symbols == nil {
		return write(w)
	}
	var digits strings.Builder
	if err := write(&digits); err != nil {
		return err
	}
	var pairs []string
	for color, symbol := range slices.Backward(picture.Symbols) { // the longer numbers first
		pairs = append(pairs, strconv.Itoa(color), string(symbol))
	}
	_, err := strings.NewReplacer(pairs...).WriteString(w, digits.String())
	return err
}
