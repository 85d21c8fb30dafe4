package cli

import (
	"cmp"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/web"
	"github.com/gridstamp/gridstamp/internal/memory"
)

func serveCommand(a *app) *cobra.Command {
	var address string
	var open bool
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Draw puzzles and try footprints in a browser",
		Long: `serve runs the workbench, a page on which to draw, play and design puzzles and to find
sites on a raster, and a JSON API under /api/v1/. It prints its URL and runs until Ctrl-C.`,
		Example: `  gridstamp serve --open
  gridstamp serve --addr 127.0.0.1:0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host, port := splitAddress(address)
			listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
			if err != nil {
				return fmt.Errorf("%w; choose another --addr, such as 127.0.0.1:0 for any free port", err)
			}
			defer listener.Close()
			url, warning := describeAddress(listener.Addr().(*net.TCPAddr))
			a.printf("%s\n", url)
			if err := a.flush(); err != nil {
				return err
			}
			if warning != "" {
				a.noticef("%s", warning)
			}
			if open {
				a.openBrowser(url)
			}
			config := web.Config{Limits: web.DefaultLimits(), Threads: a.threads, Host: host}
			config.MemoryBytes = cmp.Or(int64(a.memory), min(config.MemoryBytes, memory.Default()))
			return web.Serve(cmd.Context(), listener, config)
		},
	}
	cmd.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	cmd.Flags().BoolVar(&open, "open", false, "open the page in the default browser")
	cmd.Flags().Var(&a.memory, "memory", "keep each job's tables within `SIZE`, such as 4GiB (default 1GiB)")
	return cmd
}

// splitAddress fills in a missing host with loopback, so that only naming one opens the server to others.
func splitAddress(address string) (host, port string) {
	host, port, err := net.SplitHostPort(address)
	if _, isPort := strconv.Atoi(address); isPort == nil {
		port = address
	} else if err != nil {
		host, port = address, "8080"
	}
	return cmp.Or(host, "127.0.0.1"), port
}

// describeAddress returns a URL that works on this machine, and a warning if others can reach it too.
func describeAddress(address *net.TCPAddr) (url, warning string) {
	if !address.IP.IsLoopback() {
		warning = fmt.Sprintf("warning: listening on %v, beyond this machine: there is no password, "+
			"so anyone who can reach it can run searches here", address)
	}
	if address.IP.IsUnspecified() {
		address = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: address.Port}
	}
	return "http://" + address.String() + "/", warning
}

func (a *app) openBrowser(url string) {
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	// Some openers last as long as the browser does.
	go func() {
		if err := opener.Run(); err != nil {
			a.noticef("no browser could be opened (%v); open the URL by hand", err)
		}
	}()
}
