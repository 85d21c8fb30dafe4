package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

// A refusal is an error with its HTTP status.
type refusal job.Refusal

func (r *refusal) Error() string { return r.Cause }

func refusef(status int, format string, args ...any) *refusal {
	return &refusal{Cause: fmt.Sprintf(format, args...), Status: status}
}

func asRefusal(err error) *refusal {
	refused := refusal(job.RefusalOf(err))
	if known, ok := errors.AsType[*refusal](err); ok {
		refused.Status = known.Status
	}
	return &refused
}

// refuse answers with an error alone.
func refuse(w http.ResponseWriter, err error) { (&lines{w: w}).end(err) }
