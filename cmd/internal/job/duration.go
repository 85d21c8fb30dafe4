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

// UnmarshalText calls ParseDuration.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDuration(string(text))
	return err
}

// ParseDuration reads a duration that isn't negative.
func ParseDuration(text string) (Duration, error) {
	limit, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || limit < 0 {
		return 0, fmt.Errorf("%.40q is no time limit; write one with its unit, "+
			"such as 500ms, 30s or 2m, or 0 for none", text)
	}
	return Duration(limit), nil
}
