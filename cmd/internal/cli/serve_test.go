package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// startServe runs serve on a free port until the test ends, and returns the first line that it prints.
func startServe(t *testing.T, flags ...string) string {
	t.Helper()
	printed, stdout := io.Pipe()
	a := newApp()
	a.stdout = bufio.NewWriter(stdout)
	root := newRoot(a, commands)
	root.SetArgs(append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() {
		ended <- root.ExecuteContext(ctx)
		stdout.Close()
	}()
	t.Cleanup(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("serve ended with %v", err)
		}
	})
	line, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(line)
}

func TestServePrintsItsURL(t *testing.T) {
	reply, err := http.Get(startServe(t))
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	if page, _ := io.ReadAll(reply.Body); !strings.Contains(string(page), "<title>gridstamp") {
		t.Errorf("the page is %.200q", page)
	}
}

func TestServeAnswersAsTheCommandDoes(t *testing.T) {
	url := startServe(t)
	for line, spec := range map[string]string{
		"solve --size 4x5 --colors 3 --stamp T --edge wrap": `{"size":"4x5","colors":3,"stamp":["T"],"edge":"wrap"}`,
		"solve --size 5 --all --limit 9":                    `{"size":"5","all":true,"limit":9}`,
		"apply --size 2 --press 0,1":                        `{"size":"2","press":["0,1"]}`,
		"classify --board 10/01 --canonical":                `{"board":"10/01","canonical":true}`,
		"analyze --size 4 --worst":                          `{"size":"4","worst":true}`,
		"generate --size 4 --presses 2..3 --seed 7":         `{"size":"4","presses":"2..3","seed":7}`,
		"place --board 5,1,1,5,100 --stamp ## --count 2":    `{"board":"5,1,1,5,100","stamp":["##"],"count":2}`,
	} {
		var printed strings.Builder
		a := newApp()
		a.stdout = bufio.NewWriter(&printed)
		root, args := newRoot(a, commands), strings.Fields(line+" --json")
		root.SetArgs(args)
		failure := errors.Join(root.ExecuteContext(t.Context()), a.flush())
		reply, err := http.Post(url+"api/v1/"+args[0], "application/json", strings.NewReader(spec))
		if err != nil {
			t.Fatal(err)
		}
		served, _ := io.ReadAll(reply.Body)
		reply.Body.Close()
		if string(served) != printed.String() {
			t.Errorf("%s prints (%v)\n%sand the server says\n%s", line, failure, &printed, served)
		}
	}
}

func TestServeOpensABrowser(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a browser is a shell script")
	}
	folder := t.TempDir()
	opened := filepath.Join(folder, "opened")
	for _, opener := range []string{"open", "xdg-open"} {
		if err := os.WriteFile(filepath.Join(folder, opener),
			[]byte("#!/bin/sh\nprintf %s \"$1\" >'"+opened+"'\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
	url := startServe(t, "--open")
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if got, _ := os.ReadFile(opened); string(got) == url {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("the browser got %q, want %s", got, url)
		}
	}
}

func TestOnlyANamedHostLeavesLoopback(t *testing.T) {
	for address, want := range map[string]string{
		"9000": "127.0.0.1:9000", ":9000": "127.0.0.1:9000", "": "127.0.0.1:8080",
		"localhost": "localhost:8080", "[::1]:0": "[::1]:0", "0.0.0.0:80": "0.0.0.0:80",
	} {
		if got := net.JoinHostPort(splitAddress(address)); got != want {
			t.Errorf("--addr %q listens on %s, want %s", address, got, want)
		}
	}
}

func TestServeWarnsBeyondLoopback(t *testing.T) {
	for _, test := range []struct {
		ip, url string
		warns   bool
	}{
		{"127.0.0.1", "http://127.0.0.1:80/", false},
		{"::1", "http://[::1]:80/", false},
		{"::", "http://127.0.0.1:80/", true},
		{"192.0.2.7", "http://192.0.2.7:80/", true},
	} {
		if url, warning := describeAddress(&net.TCPAddr{IP: net.ParseIP(test.ip), Port: 80}); url != test.url ||
			(warning != "") != test.warns {
			t.Errorf("%s gives %s and the warning %q", test.ip, url, warning)
		}
	}
}
