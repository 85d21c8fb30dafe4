package job

import (
	"bytes"
	"io"
	"strings"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/spool"
)

// maxHeld is the most bytes of a pipe that are kept in memory, so that it can be read twice.
const maxHeld = 16 << 20

// A gridInput is the bytes of a grid, a mask or some areas.
type gridInput struct {
	option      option.Name
	value, file string // file is empty where the value is the text itself
	// One of these is set: whole if the bytes can be read again.
	whole *io.SectionReader
	once  io.Reader
}

func (in *gridInput) reader() io.Reader {
	if in.whole == nil {
		return in.once
	}
	return io.NewSectionReader(in.whole, 0, in.whole.Size())
}

// label returns what messages call the input.
func (in *gridInput) label() any {
	if in.file == "" {
		return in.option
	}
	return FileLabel(in.file)
}

func (in *gridInput) blame(err error) error {
	if in.file == "" {
		return in.option.Wrap(err)
	}
	return blameFile(in.option, InFile(in.file, err))
}

// openInput opens an option's value as Env.readValue does, and leaves it open until Close.
func (c *Costs) openInput(name option.Name, value string) (*gridInput, error) {
	in := &gridInput{option: name, value: value}
	var r io.Reader = strings.NewReader(value)
	if fileName, isFile := strings.CutPrefix(value, "@"); isFile {
		file, err := c.env.OpenFile(fileName)
		if err != nil {
			return nil, err
		}
		c.closers = append(c.closers, file)
		r, in.file = file, fileName
	}
	in.whole = spool.InPlace(r)
	if in.whole != nil {
		return in, nil
	}
	held, err := io.ReadAll(io.LimitReader(r, maxHeld))
	if len(held) < maxHeld {
		in.whole = spool.InPlace(bytes.NewReader(held))
	} else {
		in.once = io.MultiReader(bytes.NewReader(held), r)
	}
	return in, in.blame(err)
}
