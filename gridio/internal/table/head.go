package table

// The start of a table settles three things: which lines are titles or column
// names, what separates the fields, and how many columns there are.

import (
	"bytes"
	"errors"
	"unicode"

	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/numbers"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// maxHeadLines is how far down the first row of plain numbers is looked for.
const maxHeadLines = 64

// maxSpareSearch is how many bytes are searched for data in a last column that starts without.
const maxSpareSearch = 16 << 20

// A lineSurvey says what the fields of a line look like. A row label is not counted.
type lineSurvey struct {
	fields, filled       int // filled leaves out the empty fields at the end
	numbers, words, junk int // a word for "no data" is a number
	startsEmpty          bool
	startsWithWord       bool
	startsWithID         bool
	coordinates          pointColumns
	isComment            bool
	countsFrom           int // 0 or 1 if its numbers count up from there, and else -1
}

// isWord tells a name from a spoilt number such as 12m.
func isWord(field []byte) bool {
	letter, digit := bytes.IndexFunc(field, unicode.IsLetter), bytes.IndexFunc(field, unicode.IsDigit)
	return letter >= 0 && (digit < 0 || letter < digit)
}

func (t *table) survey(line []byte, gap byte) (s lineSurvey) {
	row, broken := trimFields(line, gap), false
	s.isComment = bytes.HasPrefix(row, []byte("# "))
	for field, more, first := row, len(row) > 0, true; more && s.fields <= numbers.MaxCols; first = false {
		field, row, more = cutField(row, gap)
		s.startsEmpty = s.startsEmpty || first && len(field) == 0
		if first && t.rowLabels {
			continue
		}
		s.fields++
		s.startsWithID = s.startsWithID || first && isIDName(field)
		if len(field) == 0 {
			continue
		}
		s.filled = s.fields
		switch value, isNumber := numbers.ParseFloat(field); {
		case isNumber:
			if s.numbers == 0 && value == 1 {
				s.countsFrom = 1
			} else if value != float64(s.countsFrom+s.numbers) || bytes.ContainsAny(field, ".,") {
				broken = true
			}
			s.numbers++
		case isWord(field):
			s.words, s.startsWithWord = s.words+1, s.startsWithWord || s.fields == 1
		default:
			s.junk++
		}
	}
	if s.words >= 3 {
		s.coordinates = namedCoordinates(trimFields(line, gap), gap)
	}
	if broken {
		s.countsFrom = -1
	}
	return s
}

// gapOf returns what separates the fields of a line. A comma comes last, since it may be a decimal comma.
func (t *table) gapOf(line []byte) byte {
	line = cells.Trim(line, cells.IsBlank)
	has := func(gap byte) bool { _, _, more := cutField(line, gap); return more }
	switch {
	case has(';'):
		return ';'
	case has('\t') && !bytes.Contains(line, []byte(",\t")):
		// Spaces and tabs together only line the columns up.
		if t.survey(line, '\t').junk > 0 && t.survey(line, ' ').junk == 0 && !maySpaceThousands(line) {
			return ' '
		}
		return '\t'
	case has(','):
		return ','
	}
	return ' '
}

// maySpaceThousands reports whether a line holds something like "12 345".
func maySpaceThousands(line []byte) bool {
	for field := range bytes.SplitSeq(line, []byte{'\t'}) {
		if groups := bytes.FieldsFunc(field, cells.IsBlank); len(groups) > 1 &&
			len(groups[1]) >= 3 && len(bytes.Trim(groups[1][:3], "0123456789")) == 0 {
			return true
		}
	}
	return false
}

// A headLine is one of the first lines, with the offset of its start in the window.
type headLine struct {
	lineSurvey
	offset int
	gap    byte
}

// surveyHead returns the lines up to the first row of plain numbers, less the empty ones.
func (t *table) surveyHead(in *textio.Scanner) (head []headLine) {
	for offset := 0; len(head) < maxHeadLines; {
		line, ok := in.PeekLine(offset)
		if !ok {
			break
		}
		if !cells.IsEmptyRow(line) {
			gap := t.gapOf(line)
			s := t.survey(line, gap)
			head = append(head, headLine{s, offset, gap})
			if s.numbers > 0 && s.words == 0 && !s.isComment {
				break
			}
		}
		offset += len(line)
	}
	return head
}

// isHeading reports whether a line is plainly no row of so many columns.
func (s lineSurvey) isHeading(cols int) bool {
	switch cells := s.numbers + s.words + s.junk; {
	case s.isComment || 2*s.words > cells:
		return true
	case s.filled != cols && s.numbers < cols:
		// It starts with a word, is half words, or is a rule such as "-----".
		return s.startsWithWord || s.words > 0 && s.words >= s.numbers || s.junk == 1 && s.fields == 1
	}
	return false
}

// readHead skips what comes before the first row, and measures that. It returns the line of names, if there is one.
func (t *table) readHead(in *textio.Scanner, header *bool) (names headLine, err error) {
	t.splitMatrix(in)
	splitInline(in)
	head := t.surveyHead(in)
	if len(head) == 0 {
		return names, noTable(in)
	}
	headings, err := t.countHeadings(in, head, header)
	if err != nil {
		return names, err
	}
	for range headings {
		line := t.skipEmptyRows(in)
		if !textio.IsText(line) {
			return names, parse.Unread(in, len(line)).Refuse(line, "")
		}
		if header == nil || !*header || headings > 1 {
			quoted := textio.Quote(cells.Trim(line, cells.IsGap))
			t.notes.Notef("skipped line %d, %s, as a title or column names", in.LineAt(0), quoted)
		}
		in.Skip(len(line))
	}
	if headings > 0 {
		names = head[headings-1]
	}
	if header == nil {
		t.skipSize(in)
	}
	if err := t.measure(in, names.filled); err != nil || names.filled == t.cols ||
		names.coordinates.areNamed() && t.cols == 3 && names.fields <= 4 {
		return names, err
	}
	return headLine{}, nil // a title names no columns
}

// countHeadings returns how many lines of the head to skip.
func (t *table) countHeadings(in *textio.Scanner, head []headLine, header *bool) (headings int, err error) {
	cols := head[len(head)-1].fields
	for i, line := range head[:len(head)-1] {
		if line.isHeading(cols) {
			headings = i + 1
		} else if line.filled > 0 { // a label alone may be a title, if a heading follows it
			break
		}
	}
	first := head[headings]
	isNamed := headings > 0 && head[headings-1].filled == cols && head[headings-1].gap == first.gap
	switch isIndex := !isNamed && first.countsColumns(); {
	case header == nil && isIndex:
		return 0, indexError(in, first, "counts its columns")
	case header == nil && headings > 0 && !t.rowLabels && namesIndex(in, head[headings-1], cols):
		return 0, indexError(in, head[headings-1], "has no name for its first column")
	case header != nil && *header && (headings == 0 || isIndex):
		headings++
	}
	return headings, nil
}

// countsColumns reports whether a line of CSV reads like 0,1,2 or ,0,1 or ,1,2.
func (h headLine) countsColumns() bool {
	counts := h.countsFrom == 0 && h.numbers >= 3 || h.startsEmpty && h.countsFrom >= 0 && h.numbers >= 2
	return counts && h.gap != ' ' && h.words+h.junk == 0
}

// namesIndex reports whether a header is that of a table with row labels: pandas and R's
// write.csv leave its first field empty, and R's write.table leaves that field out.
func namesIndex(in *textio.Scanner, header headLine, cols int) bool {
	return header.startsEmpty && header.filled == cols ||
		in.Buffered()[header.offset] == '"' && header.words > 1 && header.fields == cols-1
}

func indexError(in *textio.Scanner, line headLine, sign string) error {
	return parse.Errorf(in.LineAt(line.offset), 0, "this line %s, as pandas and R write a header; give %v to skip it, "+
		"with %v if the first column holds labels, or %v if it is data",
		sign, option.Header, option.RowLabels, option.Header.Set(false))
}

func noTable(in *textio.Scanner) error {
	if err := in.Err(); err != nil {
		return err
	}
	return errors.New("there are no rows of costs; write one row a line, with spaces or commas between the numbers")
}

// skipEmptyRows returns the first line that holds something, still unread, or nil.
func (t *table) skipEmptyRows(in *textio.Scanner) []byte {
	for noticed := false; ; {
		line, ok := in.PeekLine(0)
		if !ok {
			return nil
		}
		if !cells.IsEmptyRow(line) {
			return line
		}
		if !noticed && len(cells.Trim(line, cells.IsBlank)) > 0 {
			t.notes.Notef("skipped the empty rows from line %d on", in.LineAt(0))
			noticed = true
		}
		in.Skip(len(line))
	}
}

// measure takes the gap and the columns from the first rows. The line above them has so many names.
func (t *table) measure(in *textio.Scanner, named int) error {
	length := len(t.skipEmptyRows(in))
	if length == 0 {
		return noTable(in)
	}
	second, _ := in.PeekLine(length)
	first := in.Buffered()[:length]
	t.firstLine, t.gap = in.LineAt(0), t.gapOf(first)
	// One number among empty fields shows no gap once it is trimmed.
	if t.gap == ' ' && t.survey(first, ' ').fields <= 1 &&
		(t.gapOf(second) == '\t' || bytes.IndexByte(first, '\t') >= 0) {
		t.gap = '\t'
	}
	top, below := t.survey(first, t.gap), t.survey(second, t.gap)
	t.cols = top.fields
	if top.filled <= below.fields && below.fields < top.fields {
		t.cols = below.fields // only the first row ends in a spare separator
	}
	// A gap among the first row's numbers suggests that an empty field is meant as a cell.
	if top.numbers == t.cols-1 && top.filled == t.cols-1 && top.filled > 0 && named < t.cols && t.rowsEndInGap(in) {
		t.cols--
		t.notes.Notef("ignored the separator at the end of each row; for a last column without data, write NA")
	}
	t.spareColumn = top.filled < t.cols
	if t.cols > numbers.MaxCols {
		return parse.Errorf(t.firstLine, 0, "this row passes the limit of %d cells", numbers.MaxCols)
	}
	if t.cols == 0 {
		return parse.Errorf(t.firstLine, 0, "this row has nothing after its label; leave out %v", option.RowLabels)
	}
	return nil
}

// rowsEndInGap reports whether all rows end in a separator. It is false of a text too long to tell.
func (t *table) rowsEndInGap(in *textio.Scanner) bool {
	for offset := 0; offset < maxSpareSearch; {
		line, ok := in.PeekLine(offset)
		if !ok {
			return true
		}
		if row := trimFields(line, t.gap); len(row) > 0 && row[len(row)-1] != t.gap {
			return false
		}
		offset += len(line)
	}
	return false
}

// splitInline turns a grid on one line, such as "1 2/3 4", into rows.
func splitInline(in *textio.Scanner) {
	line, _ := in.PeekLine(0)
	if bytes.IndexByte(line, '/') >= 0 {
		if _, more := in.PeekLine(len(line)); !more {
			text := in.Buffered()
			for i, c := range text {
				if c == '/' && !bytes.EqualFold(text[max(0, i-1):min(len(text), i+2)], []byte("n/a")) {
					text[i] = '\n'
				}
			}
		}
	}
}
