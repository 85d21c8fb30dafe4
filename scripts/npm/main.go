// Npm writes the npm package's folder, in which npm pack or npm publish can then run.
//
//	go run ./scripts/npm DIR [VERSION]
//
// Run it from the top of the checkout.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

const unreleased = "0.0.0"

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 || len(os.Args) > 3 || strings.HasPrefix(os.Args[1], "-") {
		log.Fatal("usage: go run ./scripts/npm DIR [v1.2.3]")
	}
	version := unreleased
	if len(os.Args) == 3 {
		version = strings.TrimPrefix(os.Args[2], "v")
	}
	if err := write(os.Args[1], version); err != nil {
		log.Fatal("npm: ", err)
	}
	fmt.Printf("Wrote the package to %s.\n", os.Args[1])
}

func write(folder, version string) error {
	files, err := bundle.Engine()
	if err != nil {
		return err
	}
	// In the checkout it has another name, or tools would take its folder for a package.
	files["package.json"], err = os.ReadFile("clients/npm/manifest.json")
	err = errors.Join(
		err,
		files.Replace("package.json", strconv.Quote(unreleased), strconv.Quote(version)),
		files.Add("lib", "clients/npm/*.js"),
		files.Add("lib", "clients/npm/index.d.ts"),
		files.Add(".", "clients/npm/README.md"),
	)
	if err != nil {
		return err
	}
	if err := addWorkerSource(files); err != nil {
		return err
	}
	return files.Write(folder)
}

// addWorkerSource joins the bundled worker, its imports and the engine into one string, for lib/bundled.js.
func addWorkerSource(files bundle.Files) error {
	const worker = "lib/bundled-worker.js"
	var engine bytes.Buffer
	zipped := gzip.NewWriter(&engine)
	_, err := zipped.Write(files["js/engine.wasm"])
	err = errors.Join(err, zipped.Close())
	encoded := base64.StdEncoding.EncodeToString(engine.Bytes())
	err = errors.Join(err, files.Replace(worker, `""`, strconv.Quote(encoded)))
	source := slices.Concat(files["js/wasm_exec.js"], files["js/host.js"], files[worker])
	quoted, quoteErr := json.Marshal(string(regexp.MustCompile(`(?m)^import .*`).ReplaceAll(source, nil)))
	files["lib/worker-source.js"] = fmt.Appendf(nil, "export const source = %s;\n", quoted)
	delete(files, worker)
	return errors.Join(err, quoteErr)
}
