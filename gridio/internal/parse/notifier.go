package parse

import "fmt"

// MostNotices is how many remarks a Notifier passes on.
const MostNotices = 5

// A Notifier passes remarks on, but only the first few, so that a long file makes no flood.
type Notifier struct {
	Notice func(string)
	sent   int
}

// Notef passes a remark on.
func (n *Notifier) Notef(format string, args ...any) {
	n.sent++
	switch {
	case n.Notice == nil:
	case n.sent <= MostNotices:
		n.Notice(fmt.Sprintf(format, args...))
	case n.sent == MostNotices+1:
		n.Notice("more notices like these are left out")
	}
}

// IsListening reports whether another remark would be passed on in any form.
func (n *Notifier) IsListening() bool { return n.Notice != nil && n.sent <= MostNotices }
