package table

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/textio"
)

// readTable writes a table's cells on one line, with a slash after each row.
func readTable(r io.Reader, opts input.File) (string, error) {
	source, _, err := newTable(textio.NewScanner(r), &opts)
	var cells []byte
	for err == nil {
		band, err := source.NextBand()
		if err == io.EOF {
			return string(cells), nil
		} else if err != nil {
			return "", err
		}
		for i := range band.Rows * band.Cols {
			cells = strconv.AppendFloat(cells, band.At(i/band.Cols, i%band.Cols), 'f', -1, 64)
			cells = append(cells, " /"[(i%band.Cols+1)/band.Cols])
		}
	}
	return "", err
}

func wantError(t *testing.T, text string, err error, words string) {
	t.Helper()
	for word := range strings.SplitSeq(words, "|") {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%.60q: got the error %v, want one with %q", text, err, word)
		}
	}
}

var (
	withHeader = input.TableOptions{Header: new(true)}
	noHeader   = input.TableOptions{Header: new(false)}
	withLabels = input.TableOptions{RowLabels: true}
	withBoth   = input.TableOptions{Header: new(true), RowLabels: true}
)

var tables = []struct {
	text    string
	opts    input.TableOptions
	want    string // if not the usual grid
	notices int
}{
	{text: "2.5 -5 7\n3 _ 8\n"},
	{text: "2.5 -5 7/3 N/A 8"},
	{text: "  2.5   -5\t7 \r\n3\u00a0NA 8\t"},
	{text: "2.5, -5 ,7\n3,,8"},
	{text: "2.5,\t-5,\t7\n3,\tnan,\t8"},
	{text: "2,5;−5;7\n3;;8"},
	{text: "2,5\t-5\t7\t\n3\t\t8\n"},
	{text: "25E-1,-5,+7\n3,Inf,8,,\n"},
	{text: `"2,5","-5","7"` + "\n" + `"3","","8"`},
	{text: "\n\n2.5 -5 7\n\n3 _ 8\n\n", notices: 1},
	{text: ",,\n2.5,-5,7\n3,,8\n,,\n\n\"\",,\n", notices: 2},
	{text: "Cost per plot\n2.5 -5 7\n3 _ 8", notices: 1},
	{text: "Survey 2024\n-----\n2.5 -5 7\n3 _ 8", notices: 2},
	{text: "sep=;\nCosts, in euros;;\n;;\nA;B;C\n2,5;-5;7\n3;;8", notices: 4},
	{text: "\"a, \"\"b\"\"\",c,d\n2.5,-5,7\n3,,8", notices: 1},
	{text: "# Exported: 2024-04-04\n# 1 2 3\nSource: 5 km\n2.5,-5,7\n3,,8", notices: 3},
	{text: "2.5,-5,7,\n3,,8,\n", notices: 1},
	{text: "a;b;c;\r\n2,5;-5;7;\r\n\r\n3;;8; \r\n", notices: 3},
	{text: "1,2,\n3,4,\n5,6,7", want: "1 2 NaN/3 4 NaN/5 6 7/"},
	{text: "a,b,c\n1,2,\n3,4,", want: "1 2 NaN/3 4 NaN/", notices: 2},
	{text: ",7,\n,4,", want: "NaN 7 NaN/NaN 4 NaN/", notices: 1},
	{text: "10,20,30\n2.5,-5,7\n3,,8", opts: withHeader},
	{text: "2\n2.5,-5,7\n3,,8", opts: withHeader},
	{text: "Some title\n0,1,2\n2.5,-5,7\n3,,8", opts: withHeader, notices: 2},
	{text: ",0,1,2\n0,2.5,-5,7\n1,3,,8", opts: withBoth},
	{text: "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2.5,-5,7\n\"2\",3,NA,8", opts: withBoth},
	{text: "Title,,,\nrow,A,B,C\nNorth side,2.5,-5,7\n\"a,b\",3,,8", opts: withLabels, notices: 2},
	{text: "a 2.5 -5 7\nb 3 _ 8", opts: withLabels},
	{text: "0,1,2\n3,4,5", opts: noHeader, want: "0 1 2/3 4 5/"},
	{text: "a,b,c\n0,1,2", want: "0 1 2/", notices: 1},
	{text: ",a,b\n0,1,2", opts: input.TableOptions{Header: withHeader.Header, NoRowLabels: true}, want: "0 1 2/"},
	{text: "1.234;2.5", want: "1.234 2.5/"},
	{text: "1.234;-9999", want: "1.234 -9999/"},
	{text: "1.234\t2.500\n0\t7.125", want: "1.234 2.5/0 7.125/"},
	{text: "1.234,900", want: "1.234 900/"},
	{text: "None,NODATA,1\n2,3,4", want: "NaN NaN 1/2 3 4/"},
	{text: "3,2\n1,2\n3,4\n5,6", opts: noHeader, want: "3 2/1 2/3 4/5 6/"},
	{text: "0 1 2\n3 4 5", want: "0 1 2/3 4 5/"},
	{text: "1,2,3\n4,5,6", want: "1 2 3/4 5 6/"},
	{text: "NA,_,NA\n,,\n,5,", want: "NaN NaN NaN/NaN NaN NaN/NaN 5 NaN/"},
	{text: "\t5\t\n1\t2\t3", want: "NaN 5 NaN/1 2 3/"},
	{text: "\t\t5\n\t6\t", want: "NaN NaN 5/NaN 6 NaN/"},
	{text: "Cost\n1\n2\n", want: "1/2/", notices: 1},
}

func TestTables(t *testing.T) {
	for _, c := range tables {
		var notices []string
		notice := func(text string) { notices = append(notices, text) }
		got, err := readTable(strings.NewReader(c.text), input.File{Table: c.opts, Notice: notice})
		if err != nil || got != cmp.Or(c.want, "2.5 -5 7/3 NaN 8/") || len(notices) != c.notices {
			t.Errorf("%q: got %s, %q, %v", c.text, got, notices, err)
		}
	}
}

func TestBadTablesNameCauseAndCure(t *testing.T) {
	const bothFlags = `line 1|"header"|"row_labels"`
	for text, want := range map[string]string{
		"":                                  "no rows",
		",,\n\n":                            "no rows",
		"1 2 3\n4 5\n6 7 8":                 "line 2, column 1|2 cells|has 3",
		"1,2\n3,4\n5,6,7":                   "line 3|3 cells",
		"1,2,3\n4,5,6\n7,,8,9":              "line 3|4 cells",
		"3\n1 2 3\n4 5 6":                   "line 1|a size of 3 rows",
		"1 2 x\n4 5 6":                      `line 1, column 5: "x"`,
		"1 2 3\n4 five 6":                   `line 2, column 3: "five"`,
		"about 1 2 3\n4 5 6":                `line 1, column 1: "about"`,
		"a,1,2\nb,3,4":                      `"a"|"row_labels"`,
		"2,5 5 7\n3 2 5":                    "line 1|separator",
		"$1,$2\n$3,$4":                      `line 1, column 1: "$1"`,
		"1m,2m\n3m,4m":                      `line 1, column 1: "1m"`,
		"1,234;5\n6;7":                      `"1,234" is ambiguous`,
		"1.234;2.500;900\n800;1.100;950":    `line 1, column 1: "1.234"|thousands`,
		"900\t2.500\n800\t950":              `"2.500"|thousands`,
		"3,2\n1,2\n3,4\n5,6":                `line 1|size|"header": false`,
		"1.234,5;5\n6;7":                    "thousands",
		"1 234;5\n6 000;7":                  "line 1|thousands",
		"1\t2 345\n6 000\t7":                "line 1|thousands",
		"0,1,2\n5,6,7":                      bothFlags,
		",0,1\n0,6,7":                       bothFlags,
		",a,b\n0,6,7":                       bothFlags,
		"\"V1\" \"V2\"\n\"1\" 6 7":          bothFlags,
		"x,y,z,slope\n1,1,5,6\n2,1,7,8":     `list points|"xyz": false`,
		"row,col,z,slope\n1,1,5,6\n2,1,7,8": `list points|"xyz": false`,
		"9223372036854775808 1":             "2^63",
		"Co\xfbt du terrain\n1 2 3\n4 5 6":  "UTF-8",
	} {
		_, err := readTable(strings.NewReader(text), input.File{})
		wantError(t, text, err, want)
	}
}

func TestLargeTablesOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, gap := range []string{" ", ",", "\t", "; "} {
		cols := 2 + random.IntN(400)
		var text, want strings.Builder
		for row := range 200000 / cols {
			for col := range cols {
				cell := strconv.Itoa(random.IntN(2000) - 300)
				written := cell
				if empty := row%100 > 90 && row < 400; empty || random.IntN(300) == 0 {
					cell, written = "NaN", map[bool]string{true: "NA"}[gap == " "]
				}
				last := (col + 1) / cols
				text.WriteString(written + []string{gap, "\n"}[last])
				want.WriteString(cell + " /"[last:last+1])
			}
		}
		for _, threads := range []int{1, 3} {
			if got, err := readTable(strings.NewReader(text.String()),
				input.File{Threads: threads}); err != nil || got != want.String() {
				t.Errorf("gap %q, %d threads: the cells differ, %v", gap, threads, err)
			}
			_, err := readTable(strings.NewReader(text.String()+"1"+gap+"?"), input.File{Threads: threads})
			wantError(t, gap, err, fmt.Sprintf("line %d, column %d", 200000/cols+1, 2+len(gap)))
		}
	}
}

func FuzzTable(f *testing.F) {
	for _, c := range tables {
		f.Add(c.text, c.opts.Header != nil, c.opts.RowLabels)
	}
	f.Fuzz(func(t *testing.T, text string, header, labels bool) {
		opts := input.File{Table: input.TableOptions{RowLabels: labels}, Threads: 1}
		if header {
			opts.Table.Header = new(true)
		}
		whole, err := readTable(strings.NewReader(text), opts)
		opts.Threads = 2
		slow, slowErr := readTable(iotest.OneByteReader(strings.NewReader(text)), opts)
		if whole != slow || (err == nil) != (slowErr == nil) || err == nil && whole == "" {
			t.Errorf("at once: %s, %v; byte by byte: %s, %v", whole, err, slow, slowErr)
		}
	})
}
