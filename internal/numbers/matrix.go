package numbers

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

// MaxCols is the most numbers in a row of text.
const MaxCols = 1 << 22

// A Matrix is a grid.CostSource over a known count of numbers with any white space between
// them, so that rows may wrap. Its memory grows with the data, never with the promised size.
type Matrix struct {
	In         *textio.Scanner
	Rows, Cols int
	Threads    int
	// WholeOnly refuses every token but an integer literal that fits 64 bits.
	WholeOnly bool
	// Fault makes the error for a fault in the text. It runs on any thread.
	Fault func(line, column int, cause string) error

	pieces Pipeline
	band   Band // gathers the rows that pieces cut apart
	done   int  // rows
}

// NextBand returns the next rows.
func (m *Matrix) NextBand() (*grid.Costs, error) {
	if m.Cols > MaxCols {
		return nil, fmt.Errorf("a row of %d numbers passes the limit of %d", m.Cols, MaxCols)
	}
	if m.pieces.In == nil {
		m.pieces = Pipeline{In: m.In, Threads: m.Threads, Cut: cutAtSpace, Parse: m.parse}
	}
	m.band.drop(m.band.Len() / m.Cols * m.Cols)
	rows := &m.band
	for rows.Len() < m.Cols {
		piece, err := m.pieces.Next()
		if err == io.EOF && m.done < m.Rows {
			end := m.In.Unread(0)
			return nil, m.Fault(end.Line, 0,
				fmt.Sprintf("the file is cut short: it promises %d rows of %d numbers, and ends after %d of them",
					m.Rows, m.Cols, int64(m.done)*int64(m.Cols)+int64(m.band.Len())))
		}
		if err != nil {
			return nil, err
		}
		if room := int64(m.Rows-m.done)*int64(m.Cols) - int64(m.band.Len()); int64(piece.Band.Len()) > room {
			return nil, m.surplus(piece, int(room))
		}
		if count := piece.Band.Len(); m.band.Len() == 0 && count > 0 && count%m.Cols == 0 {
			rows = &piece.Band // whole rows need no copy
		} else {
			m.band.append(&piece.Band)
		}
	}
	costs := rows.Costs(m.Cols)
	m.done += costs.Rows
	return costs, nil
}

// cutAtSpace prefers a line end, which is most often the end of a row.
func cutAtSpace(text []byte, last bool) int {
	if last {
		return len(text)
	}
	if end := len(text) - len(textio.LastLine(text)); end > 0 {
		return end
	}
	return bytes.LastIndexAny(text, " \t\v\f") + 1
}

func (m *Matrix) parse(piece *Piece) error {
	piece.Band.WholeOnly = m.WholeOnly
	for text := piece.Text; ; {
		token, rest := cutToken(text[piece.Band.AddRun(text, ' ', math.MaxInt):])
		if len(token) == 0 {
			return nil
		}
		if err := piece.Band.Add(token, func(cause string) error {
			return m.faultAt(piece, token, cause)
		}); err != nil {
			return err
		}
		text = rest
	}
}

func cutToken(text []byte) (token, rest []byte) {
	text = bytes.TrimLeftFunc(text, cells.IsBlank)
	if end := bytes.IndexFunc(text, cells.IsBlank); end >= 0 {
		return text[:end], text[end:]
	}
	return text, nil
}

// surplus reports the token of a piece that comes after the last one wanted.
func (m *Matrix) surplus(piece *Piece, wanted int) error {
	token, rest := cutToken(piece.Text)
	for range wanted {
		token, rest = cutToken(rest)
	}
	return m.faultAt(piece, token,
		fmt.Sprintf("more follows the %d rows of %d numbers that the file promises", m.Rows, m.Cols))
}

func (m *Matrix) faultAt(piece *Piece, token []byte, cause string) error {
	at := piece.From(token)
	return m.Fault(at.Line, at.Column, cause)
}
