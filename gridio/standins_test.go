package gridio

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
)

// ask runs a search on files that are given by their names and contents.
func ask(t *testing.T, files map[string]string, inputs PlaceInputs, opts place.Options) ([]*place.Result, error) {
	t.Helper()
	inputs.Reading.Open = openAmong(files)
	question, err := OpenQuestion(inputs, opts)
	if err != nil {
		return nil, err
	}
	defer question.Close()
	return question.Find(t.Context())
}

// askInShards is ask for bands of rows, whose results pass through JSON and are merged.
func askInShards(t *testing.T, files map[string]string, inputs PlaceInputs, opts place.Options, cuts ...int) error {
	t.Helper()
	var parts []*place.Result
	for i := range cuts[1:] {
		opts.Anchors = &place.RowRange{From: cuts[i], To: cuts[i+1]}
		results, err := ask(t, files, inputs, opts)
		if err != nil {
			t.Fatalf("rows %v: %v", opts.Anchors, err)
		}
		text, _ := json.Marshal(results[0])
		parts = append(parts, new(place.Result))
		if err := json.Unmarshal(text, parts[i]); err != nil {
			t.Fatal(err)
		}
	}
	_, err := place.Merge(parts, true, opts)
	return err
}

// gridFile writes cells as an ESRI grid, or as an array of float32.
func gridFile(cells []float64, cols int, asText bool) string {
	rows := len(cells) / cols
	if asText {
		const header = "ncols %d nrows %d xllcorner 0 yllcorner -%[2]d cellsize 1\n%s"
		return fmt.Sprintf(header, cols, rows, strings.Trim(fmt.Sprint(cells), "[]"))
	}
	var samples []byte
	for _, cell := range cells {
		samples = binary.LittleEndian.AppendUint32(samples, math.Float32bits(float32(cell)))
	}
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", rows, cols)
	return npyFile(header, string(samples))
}

func TestStandInsAreAQuestionJustBelowAReturnedPlacement(t *testing.T) {
	const rows, cols = 12, 9
	const halves = `{"type":"Polygon","coordinates":[[[0,0],[5,0],[5,-12],[0,-12]]]}
		{"type":"Polygon","coordinates":[[[4,-3],[9,-3],[9,-12],[4,-12]]]}`
	rng, asked := rand.New(rand.NewPCG(23, 1)), 0
	for round := range 300 {
		standIn, cells := pick(rng, -9999, -32768, 65535, -math.MaxFloat32, -999), make([]float64, rows*cols)
		for i := range cells {
			cells[i] = float64(1 + rng.IntN(90))
		}
		for range 1 + rng.IntN(9) {
			cells[rng.IntN(len(cells))] = standIn
		}
		files := map[string]string{"g": gridFile(cells, cols, rng.IntN(2) == 0)}
		inputs := PlaceInputs{Grid: "@g", Stamps: []string{pick(rng, "T", "##", "disc:3")}}
		score := pick(rng, "sum", "mean", "min", "max", "range", "std")
		opts := place.Options{Score: place.Score(score), Maximize: rng.IntN(2) == 0}
		mode := rng.IntN(4)
		switch mode {
		case 0:
			opts.Count = 2
		case 1:
			inputs.Within, inputs.Each = halves, true
		default:
			opts.Top = 1 + rng.IntN(3)
		}
		_, err := ask(t, files, inputs, opts)
		shardErr := err
		if mode > 1 {
			shardErr = askInShards(t, files, inputs, opts, 0, 4, 7, rows)
		}
		inputs.Reading.NoData = []string{"none"}
		results, noneErr := ask(t, files, inputs, opts)
		if noneErr != nil {
			t.Fatalf("round %d: %v", round, noneErr)
		}
		bears := false
		for _, result := range results {
			for _, p := range result.Placements {
				for _, run := range p.Shape().Runs {
					start := (p.Row+run.Row)*cols + p.Col
					bears = bears || slices.Contains(cells[start+run.From:start+run.To], standIn)
				}
			}
		}
		if bears {
			asked++
		}
		if (option.Of(err) == option.NoData) != bears || (option.Of(shardErr) == option.NoData) != bears {
			t.Fatalf("round %d: %v bears: %v; got %v, and in shards %v", round, standIn, bears, err, shardErr)
		}
	}
	if asked < 50 || asked > 250 {
		t.Errorf("%d of the rounds were questions", asked)
	}
}

func TestWhatCountsAsAStandIn(t *testing.T) {
	scale := `<PAMDataset><PAMRasterBand band="1"><Scale>0.5</Scale></PAMRasterBand></PAMDataset>`
	for _, c := range []struct{ grid, noData, want string }{
		{"5 -9999 7", "", `hold -9999,|"nodata": "-9999"|"nodata": "none"`},
		{"5 -9999 7", "-9999", ""},
		{"5 -9999 -32768", "-32768", "hold -9999,"},
		{"5 -9999 -32768", "-32768 none", ""},
		{"5.5 -3.4e38 7", "", "hold -3.4e+38,"},
		{"5 -9999 -9990", "", ""}, // a depth among depths
		{"5 -999 -700", "", ""},
		{"@scaled", "", "hold -9999,"},
		{"@scaled", "-9999", ""},
		{"5 6 7", "other=1", `"other"`},
	} {
		files := map[string]string{"scaled": gridFile([]float64{5, -9999, 7}, 3, true), "scaled.aux.xml": scale}
		inputs := PlaceInputs{Grid: c.grid, Stamps: []string{"#"}}
		inputs.Reading.NoData = strings.Fields(c.noData)
		if _, err := ask(t, files, inputs, place.Options{}); c.want != "" {
			wantError(t, c.grid, err, c.want)
		} else if err != nil {
			t.Errorf("%s without %s: %v", c.grid, c.noData, err)
		}
	}
}

func TestStandInsInALayer(t *testing.T) {
	files := map[string]string{"g": "0 1 2 3\n", "flood": "0 -9999 0 8\n"}
	for noData, want := range map[string]string{
		"0": `"nodata": "flood=-9999"`, "0 flood=-9999": "column 2", "0 -9999": "column 2",
		"0 flood=none": "column 1", "0 none": "column 1", "flood=0 -9999": "nowhere",
	} {
		inputs := PlaceInputs{Grid: "@g", Stamps: []string{"#"}, Layers: []string{"flood=flood"}}
		inputs.Reading.NoData = strings.Fields(noData)
		results, err := ask(t, files, inputs, place.Options{Require: []string{"max(flood) <= 1"}})
		got := fmt.Sprint(err, "nowhere")
		if err == nil && len(results[0].Placements) > 0 {
			got = fmt.Sprint("column ", results[0].Placements[0].Col)
		}
		if !strings.Contains(got, want) || (err != nil) != (noData == "0") {
			t.Errorf("without %s: got %s, want %s", noData, got, want)
		}
	}
}

func TestOnlyAWarpsCornersAreAQuestion(t *testing.T) {
	const side = 40
	isTurned := func(row, col int) bool { return max(row-20, 19-row)+max(col-20, 19-col) > 20 }
	for name, isZero := range map[string]func(row, col int) bool{
		"turned":             isTurned,
		"turned, with a pit": func(row, col int) bool { return isTurned(row, col) || row == 20 && col == 20 },
		"coast":              func(row, col int) bool { return row+col < 12 },
		"scattered":          func(row, col int) bool { return (row*7+col*col)%5 == 0 },
	} {
		cells := make([]float64, side*side)
		for i := range cells {
			if !isZero(i/side, i%side) {
				cells[i] = 7
			}
		}
		files := map[string]string{"g": gridFile(cells, side, true)}
		inputs := PlaceInputs{Grid: "@g", Stamps: []string{"O"}}
		_, err := ask(t, files, inputs, place.Options{})
		_, highErr := ask(t, files, inputs, place.Options{Maximize: true})
		shardErr := askInShards(t, files, inputs, place.Options{}, 25, 30)
		isWarp := strings.HasPrefix(name, "turned")
		if (err != nil) != isWarp || (shardErr != nil) != isWarp || highErr != nil {
			t.Errorf("%s: got %v; in a shard %v; for the highest %v", name, err, shardErr, highErr)
		}
	}
}

func TestAPlainReaderTellsOfAStandIn(t *testing.T) {
	for noData, want := range map[string]int{"7": 1, "-9999": 0, "none": 0} {
		var notices []string
		notice := func(text string) { notices = append(notices, text) }
		opts := CostOptions{NoData: []string{noData}, Notice: notice}
		reader, _ := OpenCosts(strings.NewReader("5 -9999\n8 9\n"), opts)
		if _, err := grid.Collect(reader); err != nil || len(notices) != want {
			t.Errorf("without %s: got %q, %v", noData, notices, err)
		}
	}
}
