package intake

import (
	"bytes"
	"io"

	"github.com/gridstamp/gridstamp/internal/spool"
)

// peekedBytes leaves room for comments in a PBM header.
const peekedBytes = 16 << 10

// A Peeker shows the start of a file and leaves all of it to be read, even from a pipe, which opens only once.
type Peeker struct {
	gate    Gate
	waiting map[string]openedFile // for the next open of their names
}

type openedFile struct {
	start []byte
	file  io.ReadCloser
	err   error
}

// WithPeeker returns a Gate that opens files through a Peeker, which the caller closes.
func (g Gate) WithPeeker() (Gate, *Peeker) {
	p := &Peeker{gate: g, waiting: map[string]openedFile{}}
	g.Open = p.open
	return g, p
}

func (p *Peeker) open(name string) (io.ReadCloser, error) {
	opened, waits := p.waiting[name]
	if !waits {
		return p.gate.OpenFile(name)
	}
	delete(p.waiting, name)
	return opened.file, opened.err
}

// Peek returns the start of a file. It leaves any fault to whoever opens the file next.
func (p *Peeker) Peek(name string) (start []byte) {
	if opened, peeked := p.waiting[name]; peeked {
		return opened.start
	}
	file, err := p.gate.OpenFile(name)
	if err == nil {
		start, file, err = readStart(file)
	}
	p.waiting[name] = openedFile{start, file, err}
	return start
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

// Close closes the files that were peeked at and never opened.
func (p *Peeker) Close() {
	for _, opened := range p.waiting {
		if opened.file != nil {
			_ = opened.file.Close()
		}
	}
}
