package vector

// A .dbf is a dBASE table: a header, a descriptor for each field, and records of one length. A record is a mark for
// "deleted" and then each field as padded text, in the code page that the .cpg file or else the header names.

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/numbers"
)

const descriptorBytes = 32 // as has the header

// An attributeReader turns the records of a .dbf into JSON objects. Where there is no .dbf, it is nil.
type attributeReader struct {
	file     *bufio.Reader
	fields   []field
	record   []byte
	codePage string // empty if the file names none
	total    int    // the bytes of JSON so far
}

type field struct {
	key      []byte // in JSON
	kind     byte
	from, to int // in a record
}

// openAttributes reads the header of the .dbf for so many shapes.
func openAttributes(f *input.File, shapes int) (*attributeReader, error) {
	file, err := f.OpenSidecar(f.Stem(), ".dbf")
	if file == nil {
		return nil, err
	}
	a := &attributeReader{file: bufio.NewReader(file)}
	var header [descriptorBytes]byte
	if _, err := io.ReadFull(a.file, header[:]); err != nil {
		return nil, errShortTable
	}
	if count := binary.LittleEndian.Uint32(header[4:]); int64(count) != int64(shapes) {
		return nil, fmt.Errorf("it has %d records, and the .shp has %d shapes, so the two don't belong together",
			count, shapes)
	}
	a.record, a.codePage = make([]byte, max(1, binary.LittleEndian.Uint16(header[10:]))), codePageOfDriver(header[29])
	err = f.ReadSidecar(f.Stem(), ".cpg", func(text string) error {
		a.codePage = cmp.Or(strings.TrimSpace(text), a.codePage)
		return nil
	})
	descriptors := make([]byte, max(0, int(binary.LittleEndian.Uint16(header[8:]))-len(header)))
	if _, shortErr := io.ReadFull(a.file, descriptors); shortErr != nil {
		return nil, errShortTable
	}
	return a, cmp.Or(err, a.readFields(descriptors))
}

var errShortTable = errors.New("it is cut short")

// readFields reads each field's name, its kind and its width. A carriage return ends them.
func (a *attributeReader) readFields(descriptors []byte) error {
	at := 1
	for descriptor := range slices.Chunk(descriptors, descriptorBytes) {
		if len(descriptor) < descriptorBytes || descriptor[0] == '\r' {
			break
		}
		name, _, _ := bytes.Cut(descriptor[:11], []byte{0})
		key, err := a.appendText(nil, bytes.TrimSpace(name))
		if err != nil {
			return err
		}
		end := at + int(descriptor[16])
		if end > len(a.record) {
			return errors.New("it is damaged: its fields are longer than its records")
		}
		a.fields, at = append(a.fields, field{key, descriptor[11], at, end}), end
	}
	return nil
}

// next reads a record.
func (a *attributeReader) next() (properties json.RawMessage, isDeleted bool, err error) {
	if a == nil {
		return nil, false, nil
	}
	if _, err := io.ReadFull(a.file, a.record); err != nil {
		return nil, false, errShortTable
	}
	properties = append(properties, '{')
	for i, f := range a.fields {
		if i > 0 {
			properties = append(properties, ',')
		}
		value, _, _ := bytes.Cut(a.record[f.from:f.to], []byte{0})
		properties, err = a.appendValue(append(append(properties, f.key...), ':'), f.kind, bytes.Trim(value, " "))
		if err != nil {
			return nil, false, err
		}
	}
	a.total += len(properties)
	if a.total > MaxBytes {
		return nil, false, PastLimit(MaxBytes>>20, "MiB of attributes")
	}
	return append(properties, '}'), a.record[0] == '*', nil
}

// appendValue appends the JSON of a field. Blanks, and the asterisks of a number that didn't fit, are null.
func (a *attributeReader) appendValue(text []byte, kind byte, value []byte) ([]byte, error) {
	switch {
	case len(value) == 0:
	case kind == 'N' || kind == 'F':
		if whole, err := strconv.ParseInt(string(value), 10, 64); err == nil {
			return strconv.AppendInt(text, whole, 10), nil
		}
		number, _ := numbers.ParseFloat(value)
		if literal, err := json.Marshal(number); err == nil {
			return append(text, literal...), nil
		}
	case kind == 'L' && bytes.ContainsAny(value, "TtYyFfNn"):
		return strconv.AppendBool(text, bytes.ContainsAny(value, "TtYy")), nil
	case kind == 'D' && len(value) == 8 && string(value) != "00000000":
		return a.appendText(text, fmt.Appendf(nil, "%s-%s-%s", value[:4], value[4:6], value[6:]))
	case kind == 'C':
		return a.appendText(text, value)
	}
	return append(text, "null"...), nil
}

// appendText appends a JSON string. A file that names no code page has UTF-8, or else that of western Windows.
func (a *attributeReader) appendText(text, value []byte) ([]byte, error) {
	isASCII := !bytes.ContainsFunc(value, func(r rune) bool { return r >= utf8.RuneSelf })
	if !isASCII && (a.codePage != "" || !utf8.Valid(value)) {
		switch page, isUTF8 := findCodePage(cmp.Or(a.codePage, "1252")); {
		case page != nil:
			value, _ = page.NewDecoder().Bytes(value) // every byte decodes
		case !isUTF8:
			return nil, input.Unsupportedf("its text is in the code page %.20q", a.codePage)
		}
	}
	literal, _ := json.Marshal(string(value)) // a string always can be
	return append(text, literal...), nil
}

// findCodePage returns nil for the code pages that take more than a byte for a character, whose tables are large.
func findCodePage(name string) (_ *charmap.Charmap, isUTF8 bool) {
	name = strings.ToUpper(name)
	for _, filler := range []string{"ISO", "ANSI", "WINDOWS", "OEM", "CP", "-", "_", " "} {
		name = strings.ReplaceAll(name, filler, "")
	}
	type page struct {
		name string
		*charmap.Charmap
	}
	for _, p := range [...]page{
		{"437", charmap.CodePage437}, {"850", charmap.CodePage850}, {"852", charmap.CodePage852},
		{"866", charmap.CodePage866}, {"874", charmap.Windows874}, {"1250", charmap.Windows1250},
		{"1251", charmap.Windows1251}, {"1252", charmap.Windows1252}, {"1253", charmap.Windows1253},
		{"1254", charmap.Windows1254}, {"1255", charmap.Windows1255}, {"1256", charmap.Windows1256},
		{"1257", charmap.Windows1257}, {"1258", charmap.Windows1258}, {"88591", charmap.ISO8859_1},
		{"LATIN1", charmap.ISO8859_1}, {"88592", charmap.ISO8859_2}, {"885915", charmap.ISO8859_15},
	} {
		if p.name == name {
			return p.Charmap, false
		}
	}
	return nil, name == "UTF8" || name == "65001"
}

// codePageOfDriver knows the header's usual language drivers. ArcGIS's 87 is "that of the machine", and so names none.
func codePageOfDriver(driver byte) string {
	return map[byte]string{
		1: "437", 2: "850", 3: "1252", 19: "932", 38: "866", 77: "936", 78: "949", 79: "950", 80: "874",
		88: "1252", 89: "1252", 100: "852", 101: "866", 120: "950", 121: "949", 122: "936", 123: "932", 124: "874",
		200: "1250", 201: "1251", 202: "1254", 203: "1253", 204: "1257",
	}[driver]
}
