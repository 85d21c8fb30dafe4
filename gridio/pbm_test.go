package gridio

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/boardtext"
	"github.com/gridstamp/gridstamp/internal/bitrows"
)

func loadPBM(r io.Reader) (*grid.Board, error) {
	image, err := OpenPBM(r)
	if err != nil {
		return nil, err
	}
	defer image.Close()
	return bitrows.Load(image)
}

var pbmReaders = map[string]func(data string) (*grid.Board, error){
	"file": func(data string) (*grid.Board, error) { return loadPBM(strings.NewReader(data)) },
	"pipe": func(data string) (*grid.Board, error) { return loadPBM(bytes.NewBufferString(data)) },
	"memory": func(data string) (*grid.Board, error) {
		if _, err := boardtext.ReadPBMHeader(bufio.NewReader(strings.NewReader(data))); err != nil {
			return nil, err
		}
		level, err := NewLevelReader(strings.NewReader(data), BoardOptions{}).Next()
		if err != nil {
			return nil, err
		}
		return level.Board, nil
	},
}

func TestPBMHeaders(t *testing.T) {
	const raster = "\xbf\x40" // the first row has its spare bits set
	for _, data := range []string{
		"P4\n3 2\n" + raster,
		"P4 3\t2 " + raster + "\n",
		"P4\r\n3 2\r\n" + raster + "\r\n",
		"P4\n# made by 1 2\n#\n03 # wide\n2\n" + raster,
		"P4#\n3 2# high\n" + raster,
	} {
		for name, read := range pbmReaders {
			if board, err := read(data); err != nil || board.String() != "101/010" {
				t.Errorf("%q from a %s: got %v, %v", data, name, board, err)
			}
		}
	}
}

func TestPBMRefusals(t *testing.T) {
	for data, cause := range map[string]string{
		"":                              "starts with P4",
		"P5\n1 1\n\x00":                 "starts with P4",
		"P4\n3":                         "cut short in its header",
		"P4\n3 x\n":                     `line 2, column 3: "x"`,
		"P4\n-3 2\n":                    "width",
		"P4\n0 2\n":                     "at least one row",
		"P4\n64 64\n\x00":               "needs 512 bytes after its header and has 1",
		"P4\n99999999999999999999 1\n":  "limit",
		"P4\n2000000000 2000000000\n\n": "limit",
	} {
		for name, read := range pbmReaders {
			if _, err := read(data); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q from a %s: got %v, want %q", data, name, err, cause)
			}
		}
	}
	for _, name := range []string{"file", "pipe"} {
		if _, err := pbmReaders[name]("P4\n1 1\n\x00P4\n1 1\n\x00"); err == nil ||
			!strings.Contains(err.Error(), "second image") {
			t.Errorf("two images from a %s: got %v", name, err)
		}
	}
}

func TestPBMRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{1, 1}, {3, 7}, {2, 8}, {5, 9}, {4, 65}, {1100, 1001}} {
		board, _ := grid.NewBoard(size[0], size[1], 0)
		for i := range board.Cells {
			board.Cells[i] = uint8(random.IntN(2))
		}
		var file bytes.Buffer
		if err := WritePBM(&file, board); err != nil {
			t.Fatal(err)
		}
		for name, read := range pbmReaders {
			if got, err := read(file.String()); err != nil ||
				got.Cols != board.Cols || !bytes.Equal(got.Cells, board.Cells) {
				t.Errorf("%v from a %s differs: %v", size, name, err)
			}
		}
	}
}

func TestWritePBMColors(t *testing.T) {
	var file bytes.Buffer
	board := &grid.Board{Rows: 1, Cols: 3, Cells: []uint8{1, grid.None, 1}}
	if err := WritePBM(&file, board); err != nil || file.String() != "P4\n3 1\n\xa0" {
		t.Errorf("got %q, %v", file.String(), err)
	}
	board.Cells[1] = 2
	if WritePBM(io.Discard, board) == nil {
		t.Error("a third colour was written")
	}
}

func FuzzPBM(f *testing.F) {
	f.Add("P4\n# note\n3 2\r\n\xbf\x40\n")
	f.Fuzz(func(t *testing.T, data string) {
		streamed, err := pbmReaders["file"](data)
		held, heldErr := pbmReaders["memory"](data)
		if err == nil && (heldErr != nil || held.String() != streamed.String()) {
			t.Errorf("streamed %v, but held %v, %v", streamed, held, heldErr)
		}
	})
}

func TestPBMLendsItsRows(t *testing.T) {
	const rows, header = 5000, "junk before it P4 16 5000\n"
	raster := bytes.Repeat([]byte("gridstamp!"), rows/5)
	file, err := os.Create(filepath.Join(t.TempDir(), "board.pbm"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	_, _ = file.Write(append([]byte(header), raster...))
	_, _ = file.Seek(int64(strings.Index(header, "P4")), io.SeekStart)
	image, err := OpenPBM(file)
	if err != nil {
		t.Fatal(err)
	}
	var got []byte
	keep := func(packed []byte) error { got = bytes.Clone(packed); return nil }
	err = image.ViewRows(2100, 2900, keep)
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip("files can't be mapped here")
	}
	if err != nil || !bytes.Equal(got, raster[4200:]) {
		t.Errorf("got %.20q, %v", got, err)
	}
	if image.ViewRows(2100, 2901, keep) == nil {
		t.Error("a row below the image was lent")
	}
	_ = file.Truncate(100)
	if err := image.ViewRows(0, rows, keep); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("after the file shrank: got %v", err)
	}
}
