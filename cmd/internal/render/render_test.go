package render

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func sample(colors int) Picture {
	board := &grid.Board{Rows: 2, Cols: 3, Cells: []uint8{1, 0, grid.None, 0, 1, 1}}
	return Picture{Board: board, Colors: colors, Marks: []uint8{1, 0, 0, uint8(colors - 1), 0, 0}}
}

func TestBoardsSideBySideOrStacked(t *testing.T) {
	board := "Board\n   0  1  2\n0 [1] 0\n1 [0] 1  1\n\n"
	marks := "Times\n   0  1  2\n0  1  .\n1  2  .  .\n\n"
	beside := "Board          Times\n   0  1  2        0  1  2\n0 [1] 0        0  1  .\n1 [0] 1  1     1  2  .  .\n\n"
	for width, want := range map[int]string{80: beside, 20: board + marks, 5: ""} {
		s := Screen{Width: width}
		if got := s.Flow(s.Titled("Board", s.Board(sample(3))), s.Titled("Times", s.Marks(sample(3)))); got != want {
			t.Errorf("at width %d:\n%s\nwant\n%s", width, got, want)
		}
	}
}

func TestColorLeavesLayoutAlone(t *testing.T) {
	draw := func(s Screen) []string { return strings.Fields(s.Flow(s.Board(sample(3)), s.Marks(sample(3)))) }
	plain, painted := strings.Join(draw(Screen{Width: 80}), ""), strings.Join(draw(Screen{Width: 80, Color: true}), "")
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(painted, ""); stripped != plain ||
		painted == plain {
		t.Errorf("with colour %q, without %q", painted, plain)
	}
}

func TestWords(t *testing.T) {
	for got, want := range map[string]string{
		Count(1, "press"):                           "1 press",
		Count(1024, "press"):                        "1,024 presses",
		Count(0, "board"):                           "0 boards",
		Thousands(-123456):                          "-123,456",
		Printable("é\x1b[2J\u202e\n"):               `é\x1b[2J\u202e\n`,
		Big(big.NewInt(1e15 - 1)):                   "999,999,999,999,999",
		Big(big.NewInt(9999e12)):                    "1.00e16",
		Big(new(big.Int).Lsh(big.NewInt(1), 10000)): "2.00e3010",
		bar(0.5, 3):                                 "█▌",
		bar(1e-9, 3):                                "▏",
		Screen{Width: 7}.Wrap("one two six"):        "one two\nsix\n",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPNGShowsCellsAndMarks(t *testing.T) {
	var file bytes.Buffer
	if err := writePNG(&file, sample(2), ""); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	side := sample(2).pixelsPerCell()
	centre := side*tileMargin/tileSide + side/2
	for i, want := range []color.RGBA{
		inkColor(1), tileColor(0), backgroundColor(), inkColor(0), tileColor(1), tileColor(1),
	} {
		if got := color.RGBAModel.Convert(picture.At(centre+i%3*side, centre+i/3*side)); got != want {
			t.Errorf("the centre of cell %d is %v, want %v", i, got, want)
		}
	}
}

func TestLargePNGHasOnePixelPerCell(t *testing.T) {
	board, _ := grid.NewBoard(3, 2000, 1)
	p := Picture{Board: board, Colors: 3, Marks: make([]uint8, len(board.Cells))}
	p.Marks[2000+7] = 2
	var file bytes.Buffer
	if err := writePNG(&file, p, ""); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if picture.Bounds().Dx() != 2000 || picture.At(7, 1) != tileColor(2) || picture.At(8, 1) != tileColor(0) {
		t.Errorf("size %v, pressed %v, other %v", picture.Bounds(), picture.At(7, 1), picture.At(8, 1))
	}
}

func TestSVGKeepsTitleAsText(t *testing.T) {
	const title = `</title><b>"Tom & Jerry"`
	var file bytes.Buffer
	if err := writeSVG(&file, sample(3), title); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Title string     `xml:"title"`
		Cells []struct{} `xml:"use"`
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil || svg.Title != title || len(svg.Cells) != 6 {
		t.Errorf("got %+v, %v", svg, err)
	}
}

func TestLongHistogramSharesBars(t *testing.T) {
	counts := make([]*big.Int, 2*maxBars+2)
	for i := range counts {
		counts[i] = big.NewInt(1000)
	}
	lines := strings.Split(Screen{Width: 20}.Histogram("N", "Count", counts), "\n")
	if len(lines) != 30 || lines[1] != "  0-2  3,000  ██████" || lines[28] != "   81  1,000  ██" {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}
