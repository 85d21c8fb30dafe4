package spool

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

// ownTemp makes a new directory the place for temporary files, and checks that none is left there.
func ownTemp(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func fileWith(t *testing.T, text string) *os.File {
	name := filepath.Join(t.TempDir(), "input")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

func TestOpenStartsWhereTheReaderStood(t *testing.T) {
	const text = "headbody"
	inputs := map[string]io.Reader{
		"file": fileWith(t, text), "memory": strings.NewReader(text), "pipe": bytes.NewBufferString(text),
	}
	ownTemp(t)
	for name, r := range inputs {
		if _, err := io.CopyN(io.Discard, r, 4); err != nil {
			t.Fatal(err)
		}
		file, err := Open(r)
		if err != nil {
			t.Fatal(err)
		}
		if err := iotest.TestReader(file, []byte("body")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var seen string
		err = file.View(1, 2, func(part []byte) error { seen = string(part); return nil })
		if !errors.Is(err, errors.ErrUnsupported) && (err != nil || seen != "od") {
			t.Errorf("%s: viewed %q, %v", name, seen, err)
		}
		if copied := file.temporary != nil; copied != (name == "pipe") || file.Close() != nil {
			t.Errorf("%s: copied is %v, or closing failed", name, copied)
		}
	}
}

func TestOpenPassesOnAFault(t *testing.T) {
	ownTemp(t)
	broken := errors.New("broken")
	if _, err := Open(iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestWriteInAnyOrder(t *testing.T) {
	backwards := func(w io.WriterAt) error {
		_, late := w.WriteAt([]byte("cd"), 2)
		_, early := w.WriteAt([]byte("ab"), 0)
		return errors.Join(late, early)
	}
	empty, begun := fileWith(t, ""), fileWith(t, "old")
	if _, err := begun.Seek(0, io.SeekEnd); err != nil {
		t.Fatal(err)
	}
	ownTemp(t)
	var pipe bytes.Buffer
	if err := Write(&pipe, backwards); err != nil || pipe.String() != "abcd" {
		t.Errorf("the pipe got %q, %v", pipe.String(), err)
	}
	for file, want := range map[*os.File]string{empty: "abcd", begun: "oldabcd"} {
		err := Write(file, backwards)
		if got, _ := os.ReadFile(file.Name()); err != nil || string(got) != want {
			t.Errorf("the file got %q, %v; want %q", got, err, want)
		}
	}
}
