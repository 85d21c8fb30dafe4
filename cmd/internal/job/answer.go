package job

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strconv"
	"sync"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/toggle"
)

// An Answer is a solution to a puzzle, or the proof that it has none. It marshals to the command's JSON.
type Answer struct {
	Puzzle puzzle.Puzzle
	Result *toggle.Result
	// Index counts the boards of a batch, or the solutions of one board, from 0.
	Index int
	// MissingShards counts those that a merged answer lacks.
	MissingShards int

	inBatch, summary bool
}

// CheckPar compares the level's par with what the search proved.
func (a *Answer) CheckPar() toggle.ParCheck { return a.Puzzle.CheckPar(a.Result) }

// MarshalJSON returns what WriteJSON writes.
func (a *Answer) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := a.WriteJSON(&text)
	return text.Bytes(), err
}

// WriteJSON writes one object with no line end, and never holds all of it.
func (a *Answer) WriteJSON(w io.Writer) error {
	result := a.Result
	if a.summary {
		result = result.Summary()
	}
	if !a.inBatch {
		return result.WriteJSON(w)
	}
	info := a.Puzzle.Info()
	opening := strconv.AppendInt([]byte(`{"index":`), int64(a.Index), 10)
	opening = appendText(opening, `,"file":`, info.File)
	opening = appendText(opening, `,"name":`, info.Name)
	if check := a.CheckPar(); check != "" {
		opening = strconv.AppendInt(append(opening, `,"par":`...), int64(*info.Par), 10)
		opening = append(opening, `,"par_check":"`+check+`"`...)
	}
	if _, err := w.Write(append(opening, ',')); err != nil {
		return err
	}
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(&openedObject{Writer: w})
	return cmp.Or(result.WriteJSON(buffer), buffer.Flush())
}

// appendText adds a key with its text, unless that is empty.
func appendText(object []byte, key, text string) []byte {
	if text == "" {
		return object
	}
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(append(object, key...), quoted...)
}

// buffers saves each answer of a batch from allocating one, which would take as long as solving it.
var buffers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// An openedObject drops the brace that starts a JSON object, so that its keys join those before.
type openedObject struct {
	io.Writer
	dropped bool
}

func (o *openedObject) Write(text []byte) (int, error) {
	if o.dropped || len(text) == 0 {
		return o.Writer.Write(text)
	}
	o.dropped = true
	n, err := o.Writer.Write(text[1:])
	return n + 1, err
}
