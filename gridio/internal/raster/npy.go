package raster

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A .npy file is the magic string, a version, the length of a header, the header and the
// samples. The header is a Python dictionary:
//
//	{'descr': '<f4', 'fortran_order': False, 'shape': (4096, 4096), }
const (
	// npyMaxHeader is the most that version 1 allows. Only records need more.
	npyMaxHeader = 1<<16 - 1
	// npySlabBytes is how much of an array in Fortran order is transposed at once.
	npySlabBytes = 32 << 20
)

type npyHeader struct {
	sample  Type
	order   binary.ByteOrder
	fortran bool
	shape   []uint64
	start   int64 // of the samples
}

// ReadNpy opens a NumPy array.
func ReadNpy(f *input.File) (*Grid, error) {
	file, err := f.Seekable(f.Reader)
	if err != nil {
		return nil, err
	}
	header, err := readNpyHeader(file)
	if err != nil {
		return nil, err
	}
	bands, rows, cols, err := header.size(f.Band != 0 || f.Layer != "")
	if err != nil {
		return nil, err
	}
	if err := CheckSize(rows, cols); err != nil {
		return nil, err
	}
	if held := uint64(file.Size() - header.start); held/(rows*cols*uint64(header.sample.Size)) < bands {
		return nil, fmt.Errorf("the file is cut short: its header promises an array of shape %s, "+
			"but only %d bytes follow", header.shapeText(), held)
	}
	band, err := f.ChooseBand(int(bands))
	if err != nil {
		return nil, err
	}
	layer := &Layer{Rows: int(rows), Cols: int(cols), Type: header.sample}
	if header.fortran && rows*bands > 1 {
		layer.ReadBySlabs(max(1, npySlabBytes/max(layer.RowBytes(), int(bands)*header.sample.Size)),
			func(first int, slab []byte) error {
				return header.readColumns(file, layer, band, int(bands), first, slab)
			})
	} else {
		layer.Read = func(first int, dst []byte) error {
			return header.readAt(file, dst, (int64(band)*int64(rows)+int64(first))*int64(cols))
		}
	}
	g := new(Grid)
	if _, err := g.ReadAuxiliary(f, band); err != nil {
		return nil, err
	}
	return g.UseSource(&Source{Layer: layer}), nil
}

// readAt fills dst with the samples from an index on.
func (h *npyHeader) readAt(file io.ReaderAt, dst []byte, index int64) error {
	if n, err := file.ReadAt(dst, h.start+index*int64(h.sample.Size)); n < len(dst) {
		return fmt.Errorf("reading the array: %w", NoEOF(err))
	}
	ToNative(dst, h.sample.Size, h.order)
	return nil
}

// readColumns fills a slab from an array in Fortran order, whose first index varies fastest.
// It takes a few columns at a time, so that each write to the slab fills a cache line.
func (h *npyHeader) readColumns(file io.ReaderAt, layer *Layer, band, bands, first int, slab []byte) error {
	size, rows := h.sample.Size, len(slab)/layer.RowBytes()
	height := rows * bands // of a column, in samples
	group := max(1, min(64, layer.Cols/bands))
	columns := Aligned(group * height * size)
	for left := 0; left < layer.Cols; left += group {
		width := min(group, layer.Cols-left)
		for c := range width {
			index := (int64(left+c)*int64(layer.Rows) + int64(first)) * int64(bands)
			if err := h.readAt(file, columns[c*height*size:][:height*size], index); err != nil {
				return err
			}
		}
		for r := range rows {
			Gather(slab[(r*layer.Cols+left)*size:][:width*size], columns[(r*bands+band)*size:], size, height)
		}
	}
	return nil
}

func readNpyHeader(file *io.SectionReader) (*npyHeader, error) {
	errShort := errors.New("the file ends inside its .npy header")
	var lead [12]byte
	if n, _ := file.ReadAt(lead[:], 0); n < len(lead) {
		return nil, errShort
	}
	start, length := int64(12), int64(binary.LittleEndian.Uint32(lead[8:]))
	switch version := lead[6]; version {
	case 1:
		start, length = 10, length&0xffff
	case 2, 3:
	default:
		return nil, fmt.Errorf("version %d of the .npy format is unknown; versions 1 to 3 are read", version)
	}
	if length > npyMaxHeader {
		return nil, fmt.Errorf("a .npy header of %d bytes passes the limit of %d", length, npyMaxHeader)
	}
	text := make([]byte, length)
	if n, _ := file.ReadAt(text, start); n < len(text) {
		return nil, errShort
	}
	header := &npyHeader{start: start + length}
	return header, header.parse(string(text))
}

func (h *npyHeader) parse(text string) error {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), ""), `"`, "'")
	between := func(opening, closing string) (string, bool) {
		_, rest, _ := strings.Cut(text, opening)
		value, _, found := strings.Cut(rest, closing)
		return value, found
	}
	if strings.Contains(text, "'descr':[") {
		return errors.New("the array holds records; save one field of numbers, as in numpy.save(name, array['cost'])")
	}
	errDamaged := fmt.Errorf("the .npy header is damaged: %.80q", text)
	descr, hasType := between("'descr':'", "'")
	shape, hasShape := between("'shape':(", ")")
	h.fortran = strings.Contains(text, "'fortran_order':True")
	if !hasType || !hasShape || !h.fortran && !strings.Contains(text, "'fortran_order':False") {
		return errDamaged
	}
	for side := range strings.FieldsFuncSeq(shape, func(r rune) bool { return r == ',' }) {
		n, err := strconv.ParseUint(strings.TrimSuffix(side, "L"), 10, 64) // Python 2 wrote 4L
		if err != nil {
			return errDamaged
		}
		h.shape = append(h.shape, n)
	}
	return h.parseType(descr)
}

// parseType reads a type such as "<f4": a byte order, a kind and a size.
func (h *npyHeader) parseType(descr string) error {
	h.order = binary.LittleEndian
	if strings.HasPrefix(descr, ">") {
		h.order = binary.BigEndian
	}
	name := strings.TrimLeft(descr, "<>|=")
	letter := strings.TrimRight(name, "0123456789")
	size, _ := strconv.Atoi(name[len(letter):])
	kind, real := map[string]Kind{
		"b": Unsigned, "u": Unsigned, "i": Signed, "f": Float,
	}[letter]
	h.sample = Type{Kind: kind, Size: size}
	what := "no real numbers"
	switch {
	case real && h.sample.Valid():
		return nil
	case letter == "f" && size > 8:
		what = "long doubles, whose layout differs between machines and isn't recorded in the file"
	case letter == "c":
		what = "complex numbers"
	case letter == "O":
		what = "Python objects"
	}
	return fmt.Errorf("an array of type %.20q holds %s; save array.astype('float64') instead", descr, what)
}

// size reads the shape as (cols), (rows, cols) or (bands, rows, cols).
func (h *npyHeader) size(hasBand bool) (bands, rows, cols uint64, err error) {
	shape := h.shape
	if len(shape) == 3 && shape[0] != 1 && shape[2] == 1 && !hasBand {
		shape = shape[:2] // an image with one channel
	}
	switch {
	case len(shape) == 0 || len(shape) > 3 || slices.Contains(shape, 0):
		return 0, 0, 0, fmt.Errorf("an array of shape %s is no grid of rows and columns", h.shapeText())
	case len(shape) == 3 && shape[0] != 1 && !hasBand:
		return 0, 0, 0, option.Band.Errorf("an array of shape %s holds several grids; "+
			"if it is (bands, rows, columns), choose one with %v", h.shapeText(), option.Band)
	}
	shape = append([]uint64{1, 1}, shape...)[len(shape)-1:]
	return shape[0], shape[1], shape[2], nil
}

func (h *npyHeader) shapeText() string {
	sides := strings.Fields(strings.Trim(fmt.Sprint(h.shape), "[]"))
	return fmt.Sprintf("(%.80s)", strings.Join(sides, ", "))
}
