package web

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image/png"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

const house = "2 5 2 7\n3 2 5 8\n1 2 3 9\n8 2 1 2\n"

func TestJobs(t *testing.T) {
	s := newSite(t, nil)
	for _, test := range []struct {
		path, spec string
		files      []string
		want       string
	}{
		{"solve", `{"game":"flip","board":"bwwb/bbwb/bwwb/bwww"}`, nil, `"presses":4,"cost":4,"bound":4`},
		{"solve", `{"game":"flip","board":"bwbw/wwww/bbwb/bwwb"}`, nil, `"status":"impossible"`},
		{"solve", "\ufeff" + `{"size":"5"}` + "\r\n", nil, `"presses":15`},
		{"solve", `{"board":"222/222","colors":4}`, nil, `"presses":4`},
		{"solve", `{"file":"b.txt","stamp":["@s.txt"]}`, []string{"b.txt", "11\n11\n", "s.txt", "#"}, `"presses":4`},
		{"solve", `{"board":"11/10\n\n00/00","batch":true}`, nil, "}\n" + `{"index":1,`},
		{"apply", `{"board":"11/10","press":["0,0"]}`, nil, `[[0,0],[0,0]]`},
		{"classify", `{"board":"10\n\n01\n\n11"}`, nil, `"class_of":[0,0,1]`},
		{"analyze", `{"size":"5"}`, nil, `"rank":23,"nullity":2`},
		{"generate", `{"size":"3","presses":"9"}`, nil, `"board":[[1,0,1],[0,1,0],[1,0,1]],"presses":9`},
		{"place", `{"file":"h.txt","stamp":["T"]}`, []string{"h.txt", house}, `"cost":7`},
		{"place?format=csv", `{"board":"5 1 1 5 100","stamp":["##"],"count":2}`, nil, "\n2,0,2,"},
		{"place?format=geojson", `{"board":"5 1 1 5 100","stamp":["##"]}`, nil, `"FeatureCollection"`},
		{"read", `{"tatham":"2x1:9,8"}`, nil,
			`"buttons":[{"cells":[0]},{"cells":[1]}],"on_cells":true},"board":[[1,0]]`},
		{"read", `{"board":"x.\n\n.x","batch":true}`, nil, `"board":[[0,1]]`},
		{"repairs", `{"board":"10"}`, nil, `{"repairs":[[0,0,0],[0,1,1]]}`},
		{"stamps", `{"size":"3","stamp":["##"],"turn":"rotate"}`, nil,
			`{"pictures":[[[0,0,1],[0,1,1]],[[0,0,1],[1,0,1]]],"shapes":[[[0,0,1],[0,1,1]]]}`},
	} {
		t.Run(test.path, func(t *testing.T) {
			s.post(test.path, test.spec, test.files...).want(t, http.StatusOK, test.want)
		})
	}
	s.get("api/v1/games").want(t, http.StatusOK, `"name":"lights-out"`, `"name":"merlin"`)
	s.get("api/v1/limits").want(t, http.StatusOK, `"search_time":"1m0s"`)
}

func TestBadJobs(t *testing.T) {
	s := newSite(t, nil)
	for _, test := range []struct{ path, spec, want string }{
		{"solve", ``, "the job is empty"},
		{"solve", `{"size":`, "the job's JSON"},
		{"solve", `{"size":"5"} {}`, "goes on after its end"},
		{"solve", `{"size":true}`, `\"size\" takes a string, a number`},
		{"solve", `{"size":"5","threads":99}`, `no key \"threads\"`},
		{"solve", `{"size":"5","out":"x.png"}`, `no key \"out\"`},
		{"solve", `null`, "no JSON object"},
		{"solve", `{"board":"10/1"}`, "line 1"},
		{"place?format=tif", `{"board":"1","stamp":["#"]}`, "csv or geojson"},
	} {
		s.post(test.path, test.spec).want(t, http.StatusBadRequest, test.want, `"code":400`)
	}
	s.post("solve", `{}`, "a", "1", "a", "2").want(t, http.StatusBadRequest, "two files")
	s.post("resolve", `{}`).want(t, http.StatusNotFound, `"error"`)
	s.get("api/v1/solve").want(t, http.StatusMethodNotAllowed, "takes POST")
}

func TestResultsBeforeAnErrorAreKept(t *testing.T) {
	got := newSite(t, nil).post("generate", `{"size":"3","presses":"9","count":2}`)
	got.want(t, http.StatusBadRequest, `"presses":9}`+"\n"+`{"error":"only 1 board has a par of 9`)
}

func TestNoticesReachAPlainReply(t *testing.T) {
	got := newSite(t, nil).post("solve", `{"board":"My first puzzle\n11\n10\n"}`)
	if notice := got.header.Get("Gridstamp-Notice"); !strings.Contains(notice, "My first puzzle") {
		t.Errorf("the notice is %q", notice)
	}
}

func TestStream(t *testing.T) {
	s := newSite(t, nil)
	const spec = `{"file":"h.txt","stamp":["T"]}`
	var names []string
	last := map[string]string{}
	for name, data := range s.events(s.spec(t.Context(), "place?format=csv", spec, "h.txt", house)) {
		last[name] = data
		if name != "progress" {
			names = append(names, name)
		}
	}
	if want := []string{"start", "result", "file", "done"}; !slices.Equal(names, want) {
		t.Errorf("the events are %v, want %v", names, want)
	}
	if want := `"command":"gridstamp place h.txt --stamp T"`; !strings.Contains(last["start"], want) {
		t.Errorf("the start is %s, want %s", last["start"], want)
	}
	if plain := s.post("place", spec, "h.txt", house).body; last["result"]+"\n" != plain {
		t.Errorf("the stream says %s, and the plain reply %s", last["result"], plain)
	}
}

func TestStopGivesTheBestSoFar(t *testing.T) {
	s := newSite(t, nil)
	var started job.Started
	var result string
	for name, data := range s.events(s.spec(t.Context(), "solve", endless)) {
		switch name {
		case "start":
			if err := json.Unmarshal([]byte(data), &started); err != nil {
				t.Fatal(err)
			}
		case "progress":
			s.post("stop/"+started.ID, "").want(t, http.StatusOK)
		case "result":
			result = data
		}
	}
	if !strings.HasPrefix(result, `{"status":"feasible"`) {
		t.Errorf("the result is %.100q", result)
	}
	s.post("stop/"+started.ID, "").want(t, http.StatusOK, `{"stopped":false}`)
}

func TestOverview(t *testing.T) {
	var got struct {
		Rows, Cols, Step int
		Low, High        float64
		Ramp             []string
		PNG, Values      []byte
	}
	body := newSite(t, nil).post("overview", `{"board":"1 2 3\n4 _ 6\n"}`).body
	if err := json.Unmarshal([]byte(body), &got); err != nil {
		t.Fatal(err)
	}
	if got.Rows != 2 || got.Cols != 3 || got.Step != 1 || got.Low != 1 || got.High != 6 {
		t.Fatalf("the overview is %s", body)
	}
	values := make([]float32, 6)
	if _, err := binary.Decode(got.Values, binary.LittleEndian, values); err != nil ||
		values[5] != 6 || !math.IsNaN(float64(values[4])) {
		t.Errorf("the values are %v, %v", values, err)
	}
	picture, err := png.Decode(bytes.NewReader(got.PNG))
	if err != nil {
		t.Fatal(err)
	}
	_, _, _, onData := picture.At(0, 1).RGBA()
	_, _, _, onNoData := picture.At(1, 1).RGBA()
	if onData != 0xffff || onNoData != 0 {
		t.Errorf("the opacity is %d on data and %d on no data", onData, onNoData)
	}
}
