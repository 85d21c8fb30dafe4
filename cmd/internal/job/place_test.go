package job

import (
	"encoding/json"
	"fmt"
	"image"
	"io"
	"io/fs"
	"strings"
	"testing"
)

const plotCells = "9 9 9 9\n9 1 2 9\n9 3 4 9\n5 5 5 5\n"

// plotFiles can be read only once each, as pipes can.
var plotFiles = map[string]string{
	"plot.txt":    plotCells,
	"square.asc":  "ncols 4 nrows 4 xllcorner 0 yllcorner 0 cellsize 30\n" + plotCells,
	"square.PRJ":  `PROJCS["local",UNIT["Meter",1.0]]`,
	"oblong.asc":  "ncols 4 nrows 4 xllcorner 0 yllcorner 0 dx 10 dy 20\n" + plotCells,
	"shifted.asc": "ncols 4 nrows 4 xllcorner 15 yllcorner 0 cellsize 30\n" + plotCells,
	"corner.txt":  "#.\r\n##\r\n",
	"corner.pbm":  "P4\n2 2\n\x80\xc0",
}

func runPlace(t *testing.T, description string, use func(*Placed)) (placed *Placed, notices string, err error) {
	var job Place
	if err := Decode([]byte(description), &job); err != nil {
		t.Fatal(err)
	}
	env := Env{MaxRasterCells: 20, MaxResults: 5}
	env.Notice = func(remark error) { notices += remark.Error() }
	env.Open = func(name string) (io.ReadCloser, error) {
		if text, exists := plotFiles[name]; exists {
			return io.NopCloser(strings.NewReader(text)), nil
		}
		return nil, fs.ErrNotExist
	}
	err = Run(t.Context(), env, &job, func(result *Placed) error {
		placed = result
		use(placed)
		return nil
	})
	return placed, notices, err
}

func TestPlaceJobs(t *testing.T) {
	for description, want := range map[string]string{
		`{"board": "5 1 1 5 100", "stamp": ["##"], "count": 2}`:                   `"cost":12,"bound":12`,
		`{"file": "plot.txt", "stamp": ["@corner.txt"]}`:                          `"cost":6,`,
		`{"file": "plot.txt", "stamp": ["@corner.pbm"], "turn": "none"}`:          `"cost":8,`,
		`{"file": "plot.txt", "stamp": ["O"], "exclude": "..../..#./..../...."}`:  `"cost":17,`,
		`{"file": "plot.txt", "stamp": ["I"], "nodata": ["9"], "maximize": true}`: `"cost":20,`,
		`{"file": "plot.txt", "stamp": ["O", "##"]}`: "unequal area, " +
			"from 2 to 4 cells",
		`{"file": "square.asc", "stamp": ["rect:10x70m"]}`: "on cells of 30 by 30 m that " +
			"is 0x2 cells",
		`{"file": "square.asc", "stamp": ["rect:55m"]}`: `"cost":10,"x":45,"y":75}`,
		`{"file": "square.asc", "stamp": ["DISC:0.12km"]}`: `"rows":4,"cols":4,"cells":12,` +
			`"area":10800}],"unit":"metre"`,
		`{"file": "square.asc", "stamp": ["#"], "count": 2, "gap": "30m"}`: `"cost":6,"bound":6`,
		`{"file": "square.asc", "stamp": ["#"], "count": 2, "gap": "43m"}`: `"cost":10,"bound":10`,
		`{"file": "oblong.asc", "stamp": ["rect:20x40m"], "crs": ` +
			`"epsg:32613"}`: `"stamps":[[[0,-1,1],[0,0,1],[0,1,1],[0,2,1]],[[0,0,1],[0,1,1],[1,0,1],[1,1,1]]]`,
		`{"file": "oblong.asc", "stamp": ["disc:20m"]}`:                    `"crs": "EPSG:`,
		`{"file": "oblong.asc", "stamp": ["disc:20m"], "crs": "4326"}`:     "that is 0x0 cells",
		`{"file": "plot.txt", "stamp": ["disc:20m"]}`:                      "no cell size",
		`{"file": "square.asc", "stamp": ["disc:nanm"]}`:                   "write a size above 0",
		`{"file": "square.asc", "stamp": ["#"], "count": 2, "gap": "1.5"}`: `"gap" takes`,
		`{"file": "square.asc", "stamp": ["#"], "exclude": ` +
			`"@shifted.asc"}`: "marked cells overlaps",
		`{"file": "plot.txt", "stamp": ["#"], "exclude": "..../...."}`:                "only 2 rows",
		`{"file": "plot.txt", "stamp": ["#"], "exclude": "..../..../..../..../...."}`: "more rows",
		`{"file": "plot.txt", "stamp": ["#"], "exclude": ".../.../.../..."}`:          "3 columns",
		`{"file": "plot.txt", "stamp": ["#"], "top": 0}`:                              `"top" takes a number from 1`,
		`{"file": "plot.txt", "stamp": ["#"], "top": 6}`:                              "at most 5 here",
		`{"board": "1 1 1 1 1 1 1/1 1 1 1 1 1 1/1 1 1 1 1 1 1", "stamp": ["#"]}`:      "at most 20 cells here",
		`{"file": "plot.txt", "stamp": ["#"], "gap": "1"}`:                            `"gap" needs "count"`,
		`{"file": "plot.txt", "stamp": ["#", "rect:2048"], "turn": "none"}`:           "together pass the limit",
		`{"file": "plot.txt"}`: `needs "stamp"`,
	} {
		placed, got, err := runPlace(t, description, func(*Placed) {})
		if err != nil {
			got += err.Error()
		} else {
			answer, _ := json.Marshal(placed)
			got += string(answer)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", description, got, want)
		}
	}
}

func TestPlaceSurroundings(t *testing.T) {
	var cells []float64
	_, _, err := runPlace(t,
		`{"file": "square.asc", "stamp": ["#"], "exclude": "0000/0100/0000/0000", "nodata": ["4"]}`,
		func(placed *Placed) { cells = placed.Crop(t.Context(), image.Rect(1, 1, 4, 3)).Float64 })
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(cells); got != "[NaN 2 9 3 NaN 9]" {
		t.Errorf("got %s", got)
	}
}
