//go:build linux

package cli

// A closed pipe, a full disk and Ctrl-C end every command cleanly.

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// printing has a command line for each way in which results reach standard output.
var printing = []string{
	"solve --size 5",
	"solve --board 10",
	"solve --size 1000 --json",
	"solve --size 1000 --out - --format pbm",
	"solve --size 19 --all --json",
	"solve --batch ../../../examples/pack.jsonl",
	"apply --size 5",
	"classify --game canada ../../../examples/grids.txt",
	"analyze --size 5",
	"generate --size 9 --presses 9 --count 1000000000",
	"place ../../../examples/valley.tif --stamp O",
	"place ../../../examples/valley.tif --stamp O --out - --format tif",
	"judge flip ../../../examples/flip.txt",
	"games",
	"serve --addr 127.0.0.1:0",
	"completion bash",
	"--help",
	"--version",
}

// commandLine returns gridstamp with the words of a line, and what it will write to standard error.
func commandLine(t *testing.T, line string) (*exec.Cmd, *strings.Builder) {
	command, said := exec.CommandContext(t.Context(), "gridstamp", strings.Fields(line)...), &strings.Builder{}
	command.Stderr, command.Env = said, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	return command, said
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestClosedPipeEndsInSilence(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	for _, line := range printing {
		command, said := commandLine(t, line)
		command.Stdout = writer
		if err := command.Run(); err == nil || said.Len() > 0 {
			t.Errorf("%s ended with %v and said %q", line, err, said)
		}
	}
}

func TestFullDiskIsReported(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	defer full.Close()
	for _, line := range printing {
		command, said := commandLine(t, line)
		command.Stdout = full
		err := command.Run()
		if command.ProcessState.ExitCode() != int(exitRefused) ||
			!strings.HasSuffix(said.String(), "can't write to standard output: no space left on device\n") {
			t.Errorf("%s ended with %v and said %q", line, err, said)
		}
	}
}

// oldFile returns a file for --out, and checks in the end that it is unchanged and alone in its folder.
func oldFile(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	t.Cleanup(func() {
		text, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(filepath.Dir(path)); string(text) != "old" || len(files) != 1 {
			t.Errorf("%s holds %.20q, and its folder %v", name, text, files)
		}
	})
	return path
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	const raster = "place ../../../examples/valley.tif --stamp O --top 999"
	for name, line := range map[string]string{
		"a.pbm": "solve --size 1000", "a.png": "solve --size 1000",
		"a.svg": "solve --size 20", "a.txt": "apply --size 100",
		"b.csv": raster, "b.geojson": raster, "b.png": raster, "b.tif": raster,
	} {
		said, err := exec.Command("sh", "-c",
			"ulimit -f 1; gridstamp "+line+` --out "$0"`, oldFile(t, name)).CombinedOutput()
		if err == nil || !strings.HasSuffix(string(said), name+": file too large\n") {
			t.Errorf("%s ended with %v and said %q", name, err, said)
		}
	}
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	for line, text := range map[string]string{
		"solve": "10\n", "apply": "10\n", "analyze": "10\n", "generate --presses 1": "10\n", "classify": "10\n01\n\n",
		"solve --batch --summary": strings.Repeat("1", 999) + "\n\n", "judge flip": "bwwb\n",
		"place --stamp O --out " + oldFile(t, "a.tif"): "1 2\n",
	} {
		command, said := commandLine(t, line)
		input, err := command.StdinPipe()
		must(t, err)
		must(t, command.Start())
		// This is more than a pipe holds, so once it is written the command is reading.
		_, err = input.Write([]byte(strings.Repeat(text, 1<<18/len(text))))
		must(t, err)
		must(t, command.Process.Signal(os.Interrupt))
		if err := command.Wait(); command.ProcessState.ExitCode() != int(exitInterrupted) {
			t.Errorf("%s ended with %v and said %q", line, err, said)
		}
	}
}

func TestSignalKeepsTheOldFile(t *testing.T) {
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if sent == syscall.SIGHUP && signal.Ignored(sent) {
			continue // under nohup
		}
		path := oldFile(t, "presses.png")
		command, said := commandLine(t, "solve --size 1000000 --any --out "+path)
		must(t, command.Start())
		for files := []os.DirEntry(nil); len(files) < 2; time.Sleep(time.Millisecond) {
			files, _ = os.ReadDir(filepath.Dir(path))
		}
		must(t, command.Process.Signal(sent))
		if err := command.Wait(); command.ProcessState.ExitCode() != int(exitInterrupted) {
			t.Errorf("%v ended it with %v, and it said %q", sent, err, said)
		}
	}
}

// silentInput returns a pipe or a socket that stays open and brings nothing.
func silentInput(t *testing.T, isSocket bool) *os.File {
	var ends [2]int
	var err error
	if isSocket {
		ends, err = syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	} else {
		err = syscall.Pipe2(ends[:], syscall.O_CLOEXEC)
	}
	must(t, err)
	input, silent := os.NewFile(uintptr(ends[0]), "input"), os.NewFile(uintptr(ends[1]), "silent")
	t.Cleanup(func() { _, _ = input.Close(), silent.Close() })
	return input
}

func TestSilentInputBesideAGraphIsRefusedWhereItsBoardWouldCount(t *testing.T) {
	for _, c := range []struct {
		command, graph string
		isSocket       bool
		exit           int
	}{
		{"solve", "a b\n", false, 2}, {"solve", "a b\n", true, 2},
		{"solve", "a b\na=1\n", false, 0}, {"analyze", "a b\n", true, 0},
	} {
		graph := filepath.Join(t.TempDir(), "graph.txt")
		must(t, os.WriteFile(graph, []byte(c.graph), 0o666))
		command, said := commandLine(t, c.command+" --graph "+graph)
		command.Stdin = silentInput(t, c.isSocket)
		must(t, command.Start())
		defer func() { // so that the commands wait side by side
			_ = command.Wait()
			if exit := command.ProcessState.ExitCode(); exit != c.exit ||
				exit == 2 && !strings.Contains(said.String(), "</dev/null") {
				t.Errorf("%+v: exit %d, %q", c, exit, said)
			}
		}()
	}
}
