package gridio

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
)

func describeGraph(text string, opts GraphOptions) (string, error) {
	level, err := ReadGraph(strings.NewReader(text), opts)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(strings.Join(level.Graph.Nodes, "|"), " ", level.Graph.Edges, " ", level.Start), nil
}

func TestSpellingsOfOneGraph(t *testing.T) {
	for _, text := range []string{
		"a B\nB b\nküche\nb=0", "\ufeff# rooms\r\na,B,\r\n\r\nB\t b # a door\r\nküche,,\r\nb = 0\r\n,,\r\n",
		"sep=;\na;B\nB;b\nküche;\nb=0.0;", "\"a\",\"B\"\n\"B\",\"b\"\n\"küche\",\"\"\n\"b=0\",\"\"",
		"a -- B\nB - b\nküche\n\"b\"=0\nb=0",
		"a B {}\nB b {}\nküche\nb=.",
	} {
		if got, err := describeGraph(text, GraphOptions{}); err != nil || got != "a|B|b|küche [[0 1] [1 2]] 1101" {
			t.Errorf("%q: got %s, %v", text, got, err)
		}
	}
}

func TestNotationsOfEdges(t *testing.T) {
	const path, spaced = "a|b|c [[0 1] [1 2]] 111", "living room|hall|dining room [[0 1] [1 2]] 111"
	for want, texts := range map[string][]string{
		path: {
			"a-b\nb-c", "a\nb\na--b\nb--c;", "a–b\nb<->c", "a:b\nb:c", "a: b\nb: c\nc:", "a : b\nb: [c]",
			"(a, b)\n(b, c),", "[a,b]\n[b,c]", "{a, b}\n{b c}", "[('a', 'b'), ('b', 'c')]",
			"[\n [\"a\", \"b\"],\n [\"b\", \"c\"]\n]",
		},
		spaced: {
			"living room, hall\nhall;dining room", "living room\thall\nhall\tdining room",
			"living room=1\nhall=1\ndining room = 1\nliving room, hall\nhall, dining room",
		},
		"b|a|c [[0 1] [0 2]] 111":                         {"b: a c", "b: a, c", "b: [a, c],"},
		"a|b|north-east [[0 1]] 111":                      {"a b\nnorth-east"},
		"a-1|b-1|c [[0 1] [1 2]] 111":                     {"a-1 b-1\nb-1 c"},
		"h:80|(b)|(c) [[0 1] [1 2]] 111":                  {"h:80 (b)\n(b) (c)"},
		"Bo|Cy [[0 1]] 11":                                {"Bo\nCy\nBo Cy"},
		"a-b|c [] 11":                                     {"\"a-b\"\nc"},
		"room a|room b|room c|room d [[0 1] [2 3]] 1111":  {"room a, room b\nroom c, room d"},
		"0|1|2|3|4 [[0 2] [1 3] [0 4] [3 4]] 11111":       {"DQc", ">>graph6<<DQc\r\n\r\n"},
		"0|1|2|3|4|5|6 [[0 1] [0 2] [1 2] [5 6]] 1111111": {":Fa@x^", ">>sparse6<<:Fa@x^\n"},
	} {
		for _, text := range texts {
			if got, err := describeGraph(text, GraphOptions{}); err != nil || got != want {
				t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
			}
		}
	}
}

// sixes writes a number of nodes and some bits as graph6 and sparse6 do, with the padding that is given.
func sixes(nodes int, bits, padding string) (line string) {
	count := fmt.Sprintf("%06b", nodes)
	if nodes > 62 {
		count = fmt.Sprintf("111111%018b", nodes)
	}
	for bits = count + bits + strings.Repeat(padding, 5); len(bits) >= 6; bits = bits[6:] {
		value, _ := strconv.ParseUint(bits[:6], 2, 8)
		line += string(rune(63 + value))
	}
	return line + "\n"
}

func TestListsOfGraph6(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var text string
	var want [][][2]int
	for _, nodes := range []int{3, 5, 9, 17, 33, 62, 63, 70} { // no power of 2, whose padding has a rule of its own
		var dense, sparse strings.Builder
		edges, width := [][2]int{}, bits.Len(uint(nodes-1))
		for high := 1; high < nodes; high++ {
			fmt.Fprintf(&sparse, "0%0*b", width, high)
			for low := range high {
				isEdge := rng.IntN(2)
				fmt.Fprint(&dense, isEdge)
				if isEdge == 1 {
					edges = append(edges, [2]int{low, high})
					fmt.Fprintf(&sparse, "0%0*b", width, low)
				}
			}
		}
		text += sixes(nodes, dense.String(), "0") + ":" + sixes(nodes, sparse.String(), "1")
		want = append(want, edges, edges)
	}
	line := 0
	for level, err := range ReadGraphs(strings.NewReader(text), GraphOptions{}) {
		if err != nil || level.Line != line+1 || !slices.Equal(level.Graph.Edges, want[line]) {
			t.Fatalf("line %d: got %+v, %v; want %v", line+1, level, err, want[line])
		}
		line++
	}
	if line != len(want) {
		t.Errorf("got %d graphs of %d", line, len(want))
	}
}

func TestGraphHeaders(t *testing.T) {
	for text, want := range map[string][2]string{
		"4 2\n3 1\n1 2":         {"1|2|3|4 [[2 0] [0 1]] 1111", "4|2|3|1 [[0 1] [2 3] [3 1]] 1111"},
		"3 1\n2 0\n2=0":         {"0|1|2 [[2 0]] 110", "3|1|2|0 [[0 1] [2 3]] 1101"},
		"2 3\n1 2\n2 1\n1 1":    {"1|2 [[0 1] [1 0] [0 0]] 11", "2|3|1 [[0 1] [2 0] [0 2] [2 2]] 111"},
		"Source,Target\na,b":    {"a|b [[0 1]] 11", "Source|Target|a|b [[0 1] [2 3]] 1111"},
		"City1,City2\na,b":      {"a|b [[0 1]] 11", "City1|City2|a|b [[0 1] [2 3]] 1111"},
		"room,next\nhall,attic": {"hall|attic [[0 1]] 11", "room|next|hall|attic [[0 1] [2 3]] 1111"},
		"House\nhall attic":     {"hall|attic [[0 1]] 11", "House|hall|attic [[1 2]] 111"},
		"from-to\na-b":          {"a|b [[0 1]] 11", "from|to|a|b [[0 1] [2 3]] 1111"},
		"2\n0 1":                {"0|1 [[0 1]] 11", "2|0|1 [[1 2]] 111"},
		"a plan\na,b\nb,c":      {"a|b|c [[0 1] [1 2]] 111", "a|plan|b|c [[0 1] [0 2] [2 3]] 1111"},
		"Tree 1\n1 2":           {"1|2 [[0 1]] 11", "Tree|1|2 [[0 1] [1 2]] 111"},
		"my hall\nhall den":     {"hall|den [[0 1]] 11", "my|hall|den [[0 1] [1 2]] 111"},
		"Upper hall\nhall den":  {"hall|den [[0 1]] 11", "Upper|hall|den [[0 1] [1 2]] 111"},
		"upper hall\nhall,den":  {"hall|den [[0 1]] 11", "upper|hall|den [[0 1] [1 2]] 111"},
		"My rooms\n7 8":         {"7|8 [[0 1]] 11", "My|rooms|7|8 [[0 1] [2 3]] 1111"},
	} {
		_, err := describeGraph(text, GraphOptions{})
		if blamed, ok := errors.AsType[*grid.OptionError](err); !ok || blamed.Option != "header" {
			t.Errorf("%q: got %v, want a question", text, err)
		}
		for i, header := range []bool{true, false} {
			if got, err := describeGraph(text, GraphOptions{Header: &header}); err != nil || got != want[i] {
				t.Errorf("%q with header %v: got %s, %v", text, header, got, err)
			}
		}
	}
	for _, text := range []string{
		"1 2\n2 3\n3 1", "3 2\n1 2", "a b\nc d", "from to\nto c", "n1 n22\nn3 n4", "2\n1 2",
		"1-1 1-2\n1-2 2-2", "room-1 hall\nroom-2 hall", "-1 1\n1 -2", "Hall Den\nAttic", "a b\n\"Attic\"", "a b\nZ",
		"a b# a door", "#a\na b\na=0#off", "\"C#\" D", "a1\na2\nb1", "1\n2\n3\n1 2\n2 3", "<a> <b>",
		"attic hall\nhall den", "\"Hub\" 1\n1 2", "hub 1\nhub 2", "hub 1\n1 2\nhub=0",
	} {
		if _, err := describeGraph(text, GraphOptions{}); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		"3 2\n1 2": "2 edges|are 1", "3 1\n1 4": `line 2, column 3: "4"|1 to 3`,
		"3 1\n0 3": "0 to 2", "3 1\n1 a": `"a"`,
		"999999999 0": "limit", "from to": "no nodes",
	} {
		_, err := describeGraph(text, GraphOptions{Header: new(true)})
		wantError(t, text, err, want)
	}
}

var badGraphs = map[string]string{
	"# nothing":                  "no nodes",
	"a b\nb c 7":                 `line 2, column 5: "7"|weight`,
	"a -> b":                     "column 3|direction",
	"a=2":                        `column 3: "2"|colors`,
	"a=0\na=1":                   "line 2|another colour",
	"a c\na b=0":                 "a line of its own",
	"a,b 5\nb,c 7":               `"b 5"|weight`,
	"a->b":                       "direction",
	"a-b-c":                      "path",
	"a|b\nb|c":                   "no edge",
	"011\n101\n110":              "no edge",
	"a b\nb-c":                   "line 2|one way",
	"My house\na-b\nc-d":         "one way",
	"Edges:\na b":                "line 2|line 1|one way",
	"a b\na: 0":                  "line 2",
	"a: 0\nb: 1":                 "colour",
	"(0, 0) (0, 1)":              "not one pair",
	"[(0, 1), (1, 2)":            "never closed",
	"[\n]":                       "no pairs",
	"[(0, 1, 5)]":                "weight",
	"a,b\nbig room\nb,big room":  "big room|one name",
	"a,b\nUpper floor\nb,c":      "line 2|title",
	"DQc\nDQ":                    "line 2|length",
	"DQc\nDQc":                   "second graph",
	"&DI?AO?":                    "digraph6",
	":Fa@x^\n;x^":                "incremental",
	":~~~~~~~~":                  "limit",
	">>graph6<<":                 "no graph",
	">>graph6<<D c":              "column 12",
	"a-b 1\nb-c 1":               `"a-b"|weight`,
	"0:1,2\n1:2,3":               `"0:1"|after a colon`,
	"b a\na- c":                  `"a-"|the node "a"`,
	"<a,b>\n<a,c>":               "stray bracket",
	"AB\nBC\nCA":                 `"AB"|space between`,
	"a_b\nb_c":                   `"a_b"|space between`,
	"C# D\nD E":                  "line 1|comment",
	"A B\nB C#":                  "line 2|comment",
	"a b\n// more\nb c":          "line 2|comment",
	"Nodes\nA\nB\nEdges\nA B":    `"Nodes"|heading`,
	"rooms\n-----\na b":          "line 2|heading",
	"House\nhall\nden\nhall den": `"House"|heading`,
	"a b\nb c\nEnd":              `"End"|heading`,
	"5\n2\n1 2\n2 3":             "one line",
	"a=":                         "A=0",
	"a=_":                        "holes",
	"a \"b":                      "column 3|quote",
	"a b\x1b[0m":                 "control",
	"k\xfcche a":                 "UTF-8",
	"graph G {\na -- b":          "DOT",
	`{"nodes":[]}`:               "JSON",
	"II*\x00\x08":                "TIFF",
}

func TestBadGraphs(t *testing.T) {
	for text, want := range badGraphs {
		_, err := describeGraph(text, GraphOptions{})
		wantError(t, text, err, want)
	}
}

// Few random bytes make a graph, so this test draws the signs of the notations instead.
func TestRandomSignsGiveAGraphOrAnError(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	signs := strings.Split("a|b|c|1|2|0|\n|\n|\n| | |,|\t|-|:|=|(|)|[|]|{|}|\"|'|#|>|~|@|é|\u00a0", "|")
	read := 0
	for i := range 30_000 {
		var text strings.Builder
		for range 1 + rng.IntN(12) {
			text.WriteString(signs[rng.IntN(len(signs))])
		}
		header := []*bool{nil, new(true), new(false)}[i%3]
		if level, err := ReadGraph(strings.NewReader(text.String()), GraphOptions{Header: header}); err == nil {
			read++
			if level.Graph.Validate() != nil || level.Start.Cols != len(level.Graph.Nodes) {
				t.Fatalf("%q: got %+v", &text, level)
			}
		}
	}
	if read < 1000 {
		t.Errorf("only %d texts were read", read)
	}
}

func FuzzGraph(f *testing.F) {
	for text := range badGraphs {
		f.Add(text, false)
	}
	f.Add("4 2\n3 1\n1 2\n1=0", true)
	f.Fuzz(func(t *testing.T, text string, header bool) {
		for _, header := range []*bool{nil, &header} {
			level, err := ReadGraph(strings.NewReader(text), GraphOptions{Header: header})
			if err == nil && (level.Graph.Validate() != nil ||
				level.Start.Validate() != nil || level.Start.Cols != len(level.Graph.Nodes)) {
				t.Errorf("got %+v", level)
			}
		}
	})
}

func FuzzGraph6(f *testing.F) {
	f.Add("DQc\n:Fa@x^\n@\n:@^\n:~?@?_")
	f.Fuzz(func(t *testing.T, text string) {
		nodes := 0
		for level, err := range ReadGraphs(strings.NewReader(">>graph6<<"+text), GraphOptions{}) {
			if err != nil || nodes > 1<<20 {
				return
			}
			nodes += level.Start.Cols
			if level.Graph.Validate() != nil || level.Start.Cols != len(level.Graph.Nodes) {
				t.Errorf("got %+v", level)
			}
		}
	})
}

func BenchmarkGraph(b *testing.B) {
	const nodes = 90_000
	rng := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range 2 * nodes {
		fmt.Fprintf(&text, "v%d v%d\n", rng.IntN(nodes), rng.IntN(nodes))
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := ReadGraph(strings.NewReader(text.String()), GraphOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}
