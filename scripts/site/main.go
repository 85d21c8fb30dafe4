// Site writes the page as plain files, with the engine as WebAssembly.
//
//	go run ./scripts/site DIR
//
// Run it from the top of the checkout.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
	"github.com/gridstamp/gridstamp/toggle"
)

// A plain host sends no policy, so the page states its own: nothing comes from another host.
const contentPolicy = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; ` +
	`script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'; form-action 'none'">`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		log.Fatal("usage: go run ./scripts/site DIR")
	}
	files, err := build()
	if err == nil {
		err = files.Write(os.Args[1])
	}
	if err != nil {
		log.Fatal("site: ", err)
	}
	fmt.Printf("Wrote %d files to %s.\n", len(files), os.Args[1])
}

func build() (bundle.Files, error) {
	files, err := bundle.Engine()
	if err != nil {
		return nil, err
	}
	files["games.json"], err = json.Marshal(toggle.Games())
	err = errors.Join(
		err,
		files.AddFS(os.DirFS("cmd/internal/page")),
		files.Add("lib", "cmd/internal/wasm/site/transport.js"),
		files.Replace("index.html", "<title>", contentPolicy+"\n  <title>"),
	)
	maps.DeleteFunc(files, func(name string, _ []byte) bool {
		return strings.HasPrefix(name, "js/node-") || strings.HasSuffix(name, ".go")
	})
	dropComments(files)
	return files, errors.Join(err, addServiceWorker(files))
}

// dropComments takes the comments that start a line out of our scripts, which makes them a quarter smaller.
func dropComments(files bundle.Files) {
	comment := regexp.MustCompile(`(?m)^ *(//.*|/\*\*(?s:.*?)\*/)`)
	for name, content := range files {
		if strings.HasSuffix(name, ".js") && name != "js/wasm_exec.js" { // which has Go's copyright notice
			files[name] = comment.ReplaceAll(content, nil)
		}
	}
}

func addServiceWorker(files bundle.Files) error {
	names := slices.Sorted(maps.Keys(files))
	digest := sha256.New()
	for _, name := range names {
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(files[name]))
	}
	site, err := json.Marshal(map[string]any{"version": fmt.Sprintf("%.8x", digest.Sum(nil)), "files": names})
	return errors.Join(
		err,
		files.Add(".", "cmd/internal/wasm/site/service-worker.js"),
		files.Replace("service-worker.js", `{ version: "", files: [] }`, string(site)),
	)
}
