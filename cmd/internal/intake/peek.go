package intake

import (
	"bytes"
	"io"

	"github.com/gridstamp/gridstamp/internal/spool"
)

// peekedBytes leaves room for comments in a PBM header.
const peekedBytes = 16 << 10

// Peek returns the start of a file. The next Open of that name gets all of the file, or else its fault,
// since a pipe opens only once. Release closes the file if nobody has opened it by then.
func (g *Gate) Peek(name string) (start []byte, release func()) {
	open := g.OpenFile
	file, err := open(name)
	if err == nil {
		start, file, err = readStart(file)
	}
	isWaiting := true
	g.Open = func(asked string) (io.ReadCloser, error) {
		if asked != name || !isWaiting {
			return open(asked)
		}
		isWaiting = false
		return file, err
	}
	return start, func() {
		if isWaiting && file != nil {
			_ = file.Close()
		}
	}
}

// readStart returns the start of a file, and a file that still holds it.
func readStart(file io.ReadCloser) ([]byte, io.ReadCloser, error) {
	if section := spool.InPlace(file); section != nil {
		start, _ := io.ReadAll(io.LimitReader(section, peekedBytes)) // a fault comes back with the next read
		return start, file, nil
	}
	start, err := io.ReadAll(io.LimitReader(file, peekedBytes))
	whole := io.Reader(bytes.NewReader(start))
	if len(start) == peekedBytes { // or else it has ended, and a terminal would wait for a second end
		whole = io.MultiReader(whole, file)
	}
	return start, struct {
		io.Reader
		io.Closer
	}{whole, file}, err
}
