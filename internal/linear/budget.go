package linear

import "fmt"

// A budget counts the bytes of the tables that a sweep holds.
type budget struct {
	limit, used int64 // a limit of 0 is none
}

// spend claims bytes that are about to be allocated.
func (b *budget) spend(bytes int) error {
	if b.used += int64(bytes); b.limit > 0 && b.used > b.limit {
		return &MemoryError{Needed: b.used, Limit: b.limit}
	}
	return nil
}

func (b *budget) refund(bytes int) { b.used -= int64(bytes) }

// A MemoryError says that a sweep's tables would pass their limit.
type MemoryError struct{ Needed, Limit int64 }

func (e *MemoryError) Error() string {
	return fmt.Sprintf("solving needs more than the memory limit of %.4g MiB: too many cells depend on each other at once",
		float64(e.Limit)/(1<<20))
}
