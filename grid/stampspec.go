package grid

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

var namedStamps = []struct{ name, picture string }{
	{"plus", ".#./###/.#."},
	{"diagonal", "#.#/.#./#.#"},
	{"neighbors", ".#./#.#/.#."},
	{"knight", ".#.#./#...#/..#../#...#/.#.#."},
	{"I", "####"},
	{"O", "##/##"},
	{"T", "###/.#."},
	{"L", "#./#./##"},
	{"J", ".#/.#/##"},
	{"S", ".##/##."},
	{"Z", "##./.##"},
}

// StampNames lists the names that ParseStamp knows. In the last two, numbers take the place of the capitals.
func StampNames() []string {
	var names []string
	for _, named := range namedStamps {
		names = append(names, named.name)
	}
	return append(names, "rowcol", "rect:HxW", "disc:D")
}

// ParseStamp reads a name from StampNames, in any letter case, or a picture.
//
// A picture has "/" between its rows. A cell is "." for 0, "#" for 1, or a digit:
// ".#./###/.#." or "010/121/010". With commas between the cells, an amount may
// have several digits.
func ParseStamp(spec string) (Stamp, error) {
	spec = strings.TrimSpace(spec)
	name := strings.ToLower(spec)
	var picture *Board
	var err error
	switch kind, size, _ := strings.Cut(name, ":"); {
	case name == "rowcol":
		return Stamp{name: name, cross: true}, nil
	case kind == "rect":
		picture, err = rectangle(size)
	case kind == "disc":
		picture, err = disc(size)
	case strings.IndexFunc(spec, unicode.IsLetter) == 0:
		name, picture, err = lookUp(spec)
	default:
		name = ""
		picture, err = parsePicture(spec)
	}
	if err != nil {
		return Stamp{}, fmt.Errorf("stamp %.40q: %w", spec, err)
	}
	stamp, err := NewStamp(picture)
	stamp.name = name
	return stamp, err
}

func lookUp(spec string) (name string, picture *Board, err error) {
	for _, named := range namedStamps {
		if strings.EqualFold(named.name, spec) {
			picture, err = parsePicture(named.picture)
			return named.name, picture, err
		}
	}
	return "", nil, fmt.Errorf("no such name; use one of %s, or a picture such as ###/.#./###", strings.Join(StampNames(), ", "))
}

func rectangle(size string) (*Board, error) {
	rows, cols, err := ParseSize(size)
	if err == nil {
		err = checkStampSize(rows, cols)
	}
	if err != nil {
		return nil, err
	}
	return NewBoard(rows, cols, 1)
}

// disc keeps the cells of a square whose centres lie within half its side of its centre.
func disc(diameter string) (*Board, error) {
	if _, err := strconv.Atoi(diameter); err != nil {
		return nil, errors.New("a disc's diameter is a whole number of cells, as in disc:9")
	}
	picture, err := rectangle(diameter)
	if err != nil {
		return nil, err
	}
	d := picture.Rows
	for i := range picture.Cells {
		if y, x := 2*(i/d)+1-d, 2*(i%d)+1-d; x*x+y*y > d*d {
			picture.Cells[i] = 0
		}
	}
	return picture, nil
}

func parsePicture(spec string) (*Board, error) {
	if spec == "" {
		return nil, errors.New("it is empty")
	}
	picture := &Board{}
	commas := strings.Contains(spec, ",")
	for line := range strings.SplitSeq(strings.TrimSuffix(spec, "/"), "/") {
		cells := strings.SplitSeq(strings.Join(strings.Fields(line), ""), "")
		if commas {
			cells = strings.SplitSeq(strings.TrimSuffix(line, ","), ",")
		}
		picture.Rows++
		cols := 0
		for cell := range cells {
			cols++
			amount, err := parseAmount(strings.TrimSpace(cell))
			if err == nil {
				err = checkStampSize(picture.Rows, cols)
			}
			if err != nil {
				return nil, err
			}
			picture.Cells = append(picture.Cells, amount)
		}
		if picture.Rows > 1 && cols != picture.Cols {
			return nil, fmt.Errorf("its rows have %d and %d cells; pad the short ones with dots", picture.Cols, cols)
		}
		picture.Cols = cols
	}
	return picture, nil
}

func parseAmount(cell string) (uint8, error) {
	switch cell {
	case ".":
		return 0, nil
	case "#":
		return 1, nil
	}
	amount, err := strconv.ParseUint(cell, 10, 8)
	if err != nil || amount == None {
		return 0, fmt.Errorf("%.20q is no amount; a cell is a dot, # or a number below %d", cell, None)
	}
	return uint8(amount), nil
}

// ParseSize reads "ROWSxCOLS", or "N" for a square.
func ParseSize(size string) (rows, cols int, err error) {
	sides := strings.FieldsFunc(size, func(r rune) bool { return r == 'x' || r == 'X' || r == '×' })
	separators := strings.Count(strings.ToLower(size), "x") + strings.Count(size, "×")
	if len(sides) == separators+1 && len(sides) <= 2 {
		r, rowErr := strconv.ParseInt(strings.TrimSpace(sides[0]), 10, 32)
		c, colErr := strconv.ParseInt(strings.TrimSpace(sides[len(sides)-1]), 10, 32)
		if errors.Is(rowErr, strconv.ErrRange) || errors.Is(colErr, strconv.ErrRange) {
			return 0, 0, fmt.Errorf("size %.40q is too large", size)
		}
		if rowErr == nil && colErr == nil && r > 0 && c > 0 {
			return int(r), int(c), nil
		}
	}
	return 0, 0, fmt.Errorf("size %.40q is neither ROWSxCOLS nor N, in whole numbers from 1", size)
}
