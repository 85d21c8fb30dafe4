package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// stdoutWriter takes the progress bar off the screen before it writes.
type stdoutWriter struct {
	app     *app
	escaper controlEscaper
}

func (w *stdoutWriter) Write(data []byte) (int, error) {
	text := data
	if w.app.json && !w.app.printsFile {
		text = w.escaper.escape(data)
	}
	var err error
	w.app.status.without(func() { _, err = os.Stdout.Write(text) })
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		failed.Path = "to standard output"
	}
	if err != nil {
		return 0, err
	}
	return len(data), nil
}

// isClosedPipe reports that whoever read the output has had enough, which needs no message.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// A controlEscaper escapes U+007F to U+009F in a stream of JSON. Package json leaves them as they are,
// and a terminal obeys them. They can only stand in strings, where the escape means the same.
type controlEscaper struct {
	afterLead bool // the last byte was c1Lead, and is held back
}

const (
	deleteByte = 0x7f
	c1Lead     = 0xc2 // the first byte of U+0080 to U+00BF
)

func (e *controlEscaper) escape(text []byte) []byte {
	if !e.afterLead && bytes.IndexByte(text, c1Lead) < 0 && bytes.IndexByte(text, deleteByte) < 0 {
		return text
	}
	escaped := make([]byte, 0, len(text))
	for _, b := range text {
		switch {
		case b == c1Lead:
		case b == deleteByte || e.afterLead && b < 0xa0:
			escaped = fmt.Appendf(escaped, `\u%04x`, b)
		case e.afterLead:
			escaped = append(escaped, c1Lead, b)
		default:
			escaped = append(escaped, b)
		}
		e.afterLead = b == c1Lead
	}
	return escaped
}
