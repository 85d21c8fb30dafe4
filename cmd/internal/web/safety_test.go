package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

func TestHosts(t *testing.T) {
	handler := newServer(Config{Limits: DefaultLimits(), Host: "desk.test"}).handler()
	reached := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP("192.0.2.7")})
	for status, hosts := range map[int][]string{
		http.StatusOK: {"127.0.0.1:8080", "localhost",
			"LocalHost:9", "[::1]:8080", "desk.test:8080", "192.0.2.7:8080"},
		http.StatusForbidden: {"", "other.test", "localhost.other.test",
			"127.0.0.1.other.test:8080", "192.0.2.8", "0.0.0.0:8080"},
	} {
		for _, host := range hosts {
			r, w := httptest.NewRequestWithContext(reached, http.MethodGet, "/", nil), httptest.NewRecorder()
			r.Host = host
			handler.ServeHTTP(w, r)
			if w.Code != status {
				t.Errorf("Host %q gets %d, want %d", host, w.Code, status)
			}
		}
	}
}

func TestOrigins(t *testing.T) {
	s := newSite(t, nil)
	for _, test := range []struct {
		key, value string
		status     int
	}{
		{"Origin", strings.TrimSuffix(s.url, "/"), http.StatusOK},
		{"Sec-Fetch-Site", "same-origin", http.StatusOK},
		{"Origin", "http://other.test", http.StatusForbidden},
		{"Origin", "http://127.0.0.1:1", http.StatusForbidden},
		{"Origin", "null", http.StatusForbidden},
		{"Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"Sec-Fetch-Site", "same-site", http.StatusForbidden},
	} {
		r := s.spec(t.Context(), "solve", `{"size":"2"}`)
		r.Header.Set(test.key, test.value)
		if got := s.do(r); got.status != test.status {
			t.Errorf("%s: %s gets %d, want %d", test.key, test.value, got.status, test.status)
		}
	}
}

func TestEveryReplyHasThePolicy(t *testing.T) {
	s := newSite(t, nil)
	for _, path := range []string{"", "main.js", "missing", "api/v1/games", "api/v1/solve"} {
		if policy := s.get(path).header.Get("Content-Security-Policy"); !strings.HasPrefix(policy,
			"default-src 'none'") {
			t.Errorf("/%s has the policy %q", path, policy)
		}
	}
}

func TestNoJobOpensAFileOfTheServer(t *testing.T) {
	// The file is a good board, stamp, target and grid of costs, so reading it would succeed.
	name := filepath.ToSlash(filepath.Join(t.TempDir(), "grid.txt"))
	if err := os.WriteFile(name, []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := newSite(t, nil)
	puzzles := []string{
		`"file":"NAME"`, `"file":"-"`, `"board":"@NAME"`, `"puzzle":"NAME"`,
		`"size":"1","stamp":["@NAME"]`, `"size":"1","button":["@NAME"]`,
		`"size":"1","target":"@NAME"`, `"size":"1","locked":"@NAME"`, `"size":"1","costs":"@NAME"`,
	}
	for path, jobs := range map[string][]string{
		"solve": puzzles, "analyze": puzzles, "read": puzzles, "repairs": puzzles, "stamps": puzzles,
		"apply":    {`"size":"1","answer":"NAME"`},
		"generate": {`"presses":"1","file":"NAME"`},
		"classify": {`"files":["NAME"]`},
		"overview": {`"file":"NAME"`},
		"place": {`"stamp":["#"],"file":"NAME"`, `"board":"1","stamp":["@NAME"]`,
			`"board":"1","stamp":["#"],"exclude":"@NAME"`},
	} {
		for _, spec := range jobs {
			s.post(path, "{"+strings.ReplaceAll(spec, "NAME", name)+"}").want(t,
				http.StatusBadRequest, "opens none of its own")
		}
	}
}

func TestLimits(t *testing.T) {
	s := newSite(t, func(c *Config) {
		c.JobBytes, c.UploadBytes, c.ReplyBytes, c.BoardCells, c.RasterCells, c.Results = 200, 2000, 1000, 400, 10, 50
	})
	const tooLarge, pastLimit = http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity
	long := fmt.Sprintf(`{"board":"%s"}`, strings.Repeat("1", 200))
	s.post("solve", long).want(t, tooLarge, "at most 200 bytes")
	s.post("solve", long, "a", "1").want(t, tooLarge, "at most 200 bytes")
	s.post("solve", `{"file":"a"}`, "a", strings.Repeat("1", 2000)).want(t, tooLarge, "at most 2000 bytes")
	s.post("solve", `{"size":"21"}`).want(t, pastLimit, "at most 400 cells")
	s.post("solve", `{"file":"a"}`, "a", strings.Repeat("1", 401)).want(t, pastLimit, "at most 400 cells")
	s.post("solve", `{"size":"20"}`).want(t, pastLimit, "at most 1000 bytes")
	s.post("solve", `{"size":"5","time_limit":"0"}`).want(t, pastLimit, "at most 1m0s")
	s.post("solve", `{"size":"5","time_limit":"61s"}`).want(t, pastLimit, "at most 1m0s")
	s.post("solve", `{"size":"5","all":true}`).want(t, pastLimit, "at most 50 solutions")
	s.post("generate", `{"size":"5","presses":"1..6","count":9}`).want(t, pastLimit, "at most 50 levels")
	s.post("place", `{"file":"a","stamp":["#"]}`, "a", house).want(t, pastLimit, "at most 10 cells")
	for _, path := range []string{"solve", "stamps", "place"} {
		s.post(path, `{"board":"1","stamp":["rect:2048x2048"]}`).want(t,
			pastLimit, "the stamps may have at most 1048576 cells")
		s.post(path, `{"board":"1","stamp":["rect:600x1000"],"turn":"rotate"}`).want(t, pastLimit, "turns included")
	}
}

func TestAJobOfManySearchesEnds(t *testing.T) {
	s := newSite(t, func(c *Config) { c.JobTime = job.Duration(200 * time.Millisecond) })
	board := strings.Repeat(strings.Repeat("1", 159)+"\n", 159) + "\n"
	s.post("solve", `{"file":"a","batch":true,"summary":true}`, "a", strings.Repeat(board, 5)).want(t,
		http.StatusUnprocessableEntity, "at most 200ms")
}

func TestAClosedConnectionFreesItsSlot(t *testing.T) {
	for name, files := range map[string][]string{"JSON": nil, "form": {"unused", "1"}} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, func(c *Config) {
				c.Jobs, c.QueueTime, c.SearchTime, c.JobTime = 1, job.Duration(20*time.Millisecond),
					job.Duration(time.Hour), job.Duration(time.Hour)
			})
			for range s.events(s.spec(t.Context(), "solve", strings.Replace(endless, "1m", "1h", 1), files...)) {
				busy := s.post("solve", `{"size":"2"}`)
				busy.want(t, http.StatusServiceUnavailable, "busy")
				if busy.header.Get("Retry-After") == "" {
					t.Error("the refusal doesn't say when to try again")
				}
				break
			}
			for deadline := time.Now().Add(patience); s.post("solve", `{"size":"2"}`).status != http.StatusOK; {
				if time.Now().After(deadline) {
					t.Fatal("the search goes on after its client has left")
				}
			}
		})
	}
}
