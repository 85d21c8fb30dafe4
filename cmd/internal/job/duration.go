package job

import (
	"fmt"
	"strings"
	"time"
)

// DefaultTimeLimit bounds a search whose job sets no limit.
const DefaultTimeLimit = 10 * time.Second

// A Duration is a time limit, written as in Go: "10s", "1m30s", or "0" for none.
// A job holds a pointer to one, which is nil for the default.
type Duration time.Duration

func (d Duration) String() string {
	if d == 0 {
		return "0"
	}
	return time.Duration(d).String()
}

// MarshalText writes what String returns.
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a duration that isn't negative.
func (d *Duration) UnmarshalText(text []byte) error {
	limit, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(string(text), " ", "")))
	if err != nil || limit < 0 {
		return fmt.Errorf("%.40q is no time limit; write one with its unit, "+
			"such as 500ms, 30s or 2m, or 0 for none", text)
	}
	*d = Duration(limit)
	return nil
}
