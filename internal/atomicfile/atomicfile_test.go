package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(text string, then error) func(*os.File) error {
	return func(file *os.File) error {
		_, err := file.WriteString(text)
		return errors.Join(err, then)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantAlone checks a file's content, and that no temporary file stands beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReplaceKeepsPermissions(t *testing.T) {
	path := oldFile(t)
	if err := Write(path, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "new")
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions became %v", info.Mode())
	}
}

func TestFailureKeepsOldFile(t *testing.T) {
	path, full := oldFile(t), errors.New("the disk is full")
	if err := Write(path, writing("half", full)); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
	wantAlone(t, path, "old")
}

func TestAbandonKeepsOldFile(t *testing.T) {
	path := oldFile(t)
	err := Write(path, func(*os.File) error {
		Abandon()
		wantAlone(t, path, "old")
		return nil
	})
	if err == nil {
		t.Error("an abandoned write succeeded")
	}
}

func TestLinkIsFollowed(t *testing.T) {
	path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	if err := Write(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "new")
}

func TestErrorNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "file")
	if err := Write(path, writing("new", nil)); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v, want an error about %s", err, path)
	}
}
