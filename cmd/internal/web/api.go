package web

import (
	"net/http"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/toggle"
)

const apiPath = "/api/v1/"

func (s *server) api() http.Handler {
	mux := http.NewServeMux()
	for _, kind := range job.Kinds() {
		mux.Handle(apiPath+kind.Name, only(http.MethodPost, s.jobHandler(kind)))
	}
	mux.Handle(apiPath+"games", listing(toggle.Games()...))
	mux.Handle(apiPath+"limits", listing(s.Limits))
	mux.Handle(apiPath+"stop/{id}", only(http.MethodPost, s.stop))
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		const jobs = apiPath + "solve, apply, classify, analyze, generate and place"
		refuse(w, refusef(http.StatusNotFound, "there is no %.80q; the jobs are %s", r.URL.Path, jobs))
	})
	return mux
}

func listing[T any](values ...T) http.HandlerFunc {
	return only(http.MethodGet, func(w http.ResponseWriter, _ *http.Request) { answer(w, values...) })
}

// answer replies with values that need no job.
func answer[T any](w http.ResponseWriter, values ...T) {
	reply := &reply{w: w}
	for _, value := range values {
		line, _ := job.MarshalLine(value) // they are the server's own
		reply.body.Write(line)
	}
	reply.end(nil)
}

func (s *server) stop(w http.ResponseWriter, r *http.Request) {
	answer(w, map[string]bool{"stopped": s.slots.stop(r.PathValue("id"))})
}
