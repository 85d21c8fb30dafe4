package job

import "github.com/gridstamp/gridstamp/internal/option"

// oneOf refuses two options that exclude each other.
func oneOf(first, second option.Name, why string) error {
	return second.Errorf("%v and %v can't be combined: %s; give one of them", first, second, why)
}
