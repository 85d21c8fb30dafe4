package web

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

// FuzzRequest wants JSON lines for any body, with an error at their end exactly where the status is one.
func FuzzRequest(f *testing.F) {
	paths := []string{
		"solve", "apply", "classify", "analyze", "generate", "place", "read", "repairs", "stamps", "overview",
	}
	for path, spec := range []string{
		`{"board":"01_/120","colors":3,"stamp":["T","0,12/#,."],"turn":"all","edge":"wrap","target":"0?0/111",` +
			`"time_limit":"1ms"}`,
		`{"file":"a","press":["0,1"],"locked":"10/00","costs":"1 2/3 4"}`,
		`{"files":["a"],"canonical":true,"game":"canada"}`,
		`{"size":"2x3","quiet_patterns":true,"limit":2,"worst":true}`,
		`{"size":"3","presses":"1..2","count":2,"seed":7}`,
		`{"board":"1 2 3/4 5 6","stamp":["##"],"count":2,"gap":"0","nodata":["5"],"exclude":"000/001"}`,
		`{"puzzle":"{\"start\":[0,1],\"buttons\":[{\"cells\":[1]}]}"}`,
		`{"tatham":"2x1:f,8"}`,
		`{"board":"{\"rules\":{\"stamps\":[\"rowcol\"]},\"board\":[[1,null]]}"}`,
		`{"file":"a","header":false,"band":1}`,
	} {
		contentType, body := form(spec, "a", "1 0\n0 1\n")
		f.Add(uint8(path), contentType, body)
		f.Add(uint8(path), "application/json", []byte(spec))
	}
	config := Config{Limits: DefaultLimits(), Threads: 1}
	config.BoardCells, config.RasterCells, config.Results, config.MemoryBytes = 64, 64, 8, 16<<20
	config.SearchTime, config.JobTime = job.Duration(10*time.Millisecond), job.Duration(100*time.Millisecond)
	handler := newServer(config).handler()

	f.Fuzz(func(t *testing.T, path uint8, contentType string, body []byte) {
		r := httptest.NewRequest(http.MethodPost,
			"http://localhost/api/v1/"+paths[int(path)%len(paths)], bytes.NewReader(body))
		r.Header.Set("Content-Type", contentType)
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, r)
		var last job.Refusal
		for line := range bytes.Lines(w.Body.Bytes()) {
			if err := json.Unmarshal(line, &last); err != nil {
				t.Fatalf("%q is no JSON object: %v", line, err)
			}
		}
		if answered := w.Code == http.StatusOK; answered != (last.Cause == "") ||
			!answered && (w.Code != last.Status || w.Code >= 500) {
			t.Fatalf("the status is %d for %s", w.Code, w.Body)
		}
	})
}
