package textio

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/gridstamp/gridstamp/internal/textio/cells"
)

func TestEveryEncodingAndLineEndGivesOneText(t *testing.T) {
	want := strings.Repeat("⬜⬛ é 🟩\n\nrow\n", 700)
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.ReplaceAll(want, "\n", end)
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		for i, file := range []string{text, "\ufeff" + text, little, big} {
			for _, r := range []io.Reader{strings.NewReader(file), iotest.OneByteReader(strings.NewReader(file))} {
				if got, err := ReadAll(r, 1<<20); err != nil || string(got) != want {
					t.Errorf("encoding %d, line end %q: got %.30q, %v", i, end, got, err)
				}
			}
		}
	}
}

func TestAFailedReadIsNoEndOfText(t *testing.T) {
	broken := errors.New("broken")
	in := NewScanner(io.MultiReader(strings.NewReader("12 3"), iotest.ErrReader(broken)))
	in.Skip(len(in.Token()))
	if _, ok := in.PeekLine(0); ok || in.Token() != nil || in.Err() != broken {
		t.Errorf("the cut token was delivered, or the error %v lost", in.Err())
	}
}

type zeros struct{ read int }

func (z *zeros) Read(p []byte) (int, error) { clear(p); z.read += len(p); return len(p), nil }

func TestEndlessBinaryDataIsRefusedEarly(t *testing.T) {
	source := new(zeros)
	in := NewScanner(source)
	in.Rest()
	if in.Err() == nil || source.read > 1<<20 {
		t.Errorf("got %v after %d bytes", in.Err(), source.read)
	}
}

func TestTheLimitIsOnTheWindow(t *testing.T) {
	text := strings.Repeat("word\n", 1<<19)
	if _, err := ReadAll(strings.NewReader(text), 1<<20); !errors.Is(err, ErrTooLong) {
		t.Errorf("all at once: got %v", err)
	}
	in := NewScanner(strings.NewReader(text))
	in.Limit = 1 << 20
	for line, ok := in.PeekLine(0); ok; line, ok = in.PeekLine(0) {
		in.Skip(len(line))
	}
	if in.Err() != nil || in.LineAt(0) != 1<<19+1 {
		t.Errorf("line by line: got %v at line %d", in.Err(), in.LineAt(0))
	}
}

func TestQuoteIsShortAndSafe(t *testing.T) {
	if got, want := Quote([]byte("\x1b[2J"+strings.Repeat("é", 99))), `"\x1b[2J`+strings.Repeat("é",
		36)+`"...`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// FuzzScanner checks tokens and their positions against the whole text in memory.
func FuzzScanner(f *testing.F) {
	f.Add("a bb\r\n\r\n  é⬛\tc\rd")
	f.Add(strings.Repeat("wörd", 600) + " a\n b " + strings.Repeat("x", 3000) + " y")
	f.Fuzz(func(t *testing.T, file string) {
		text, err := ReadAll(strings.NewReader(file), MaxSpan)
		if err != nil || !IsText(text) {
			return
		}
		in, whole := NewScanner(iotest.HalfReader(strings.NewReader(file))), Span{text, 1, 1}
		var tokens [][]byte
		for token, offset := in.Token(), 0; token != nil; token = in.Token() {
			offset += bytes.Index(text[offset:], token)
			lines := bytes.Split(text[:offset], []byte{'\n'})
			want := [2]int{len(lines), utf8.RuneCount(lines[len(lines)-1]) + 1}
			for _, got := range []Span{in.Unread(0), whole.From(text[offset:])} {
				if [2]int{got.Line, got.Column} != want {
					t.Fatalf("%q is at %d:%d, want %v", token, got.Line, got.Column, want)
				}
			}
			tokens, offset = append(tokens, bytes.Clone(token)), offset+len(token)
			in.Skip(len(token))
		}
		if want := bytes.FieldsFunc(text, cells.IsBlank); !slices.EqualFunc(tokens, want, bytes.Equal) {
			t.Errorf("got %q, want %q", tokens, want)
		}
	})
}
