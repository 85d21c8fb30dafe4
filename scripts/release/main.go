// Release builds an archive with shell completions and man pages and a Python wheel for each platform,
// and the QGIS plugin.
//
//	go run ./scripts/release [-out dist] VERSION [OS/ARCH...]
//
// Run it from the top of the checkout.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if !strings.HasPrefix(flag.Arg(0), "v") {
		log.Fatal("usage: go run ./scripts/release [-out dist] v1.2.3 [OS/ARCH...]")
	}
	platforms := flag.Args()[1:]
	if len(platforms) == 0 {
		platforms = slices.Sorted(maps.Keys(wheelTags))
	}
	if err := release(*out, flag.Arg(0), platforms); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(out, version string, platforms []string) error {
	manual, err := gatherManual(version)
	if err != nil {
		return err
	}
	archives := bundle.Files{}
	for _, platform := range platforms {
		if err := addPlatform(archives, version, platform, manual); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if archives["gridstamp-"+version+"-qgis.zip"], err = packPlugin(version); err != nil {
		return fmt.Errorf("the QGIS plugin: %w", err)
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archives[name]), name)
		fmt.Println(path.Join(out, name))
	}
	archives["SHA256SUMS"] = sums
	return archives.Write(out)
}

// gatherManual returns all that goes beside the command: man pages, completions, docs and examples.
func gatherManual(version string) (bundle.Files, error) {
	files, err := bundle.Go(nil, func(folder string) []string {
		return []string{"run", "./cmd/internal/reference", folder, version}
	})
	if err != nil {
		return nil, err
	}
	for _, pattern := range []string{"*.md", "LICENSE", "docs/*.md", "docs/images/*", "examples/*.*"} {
		err = errors.Join(err, files.Add(path.Dir(pattern), pattern))
	}
	return files, err
}

// addPlatform adds a platform's wheel, and its archive, which unpacks into a folder of its own name.
func addPlatform(archives bundle.Files, version, platform string, manual bundle.Files) error {
	system, arch, _ := strings.Cut(platform, "/")
	linking := "-s -w -X github.com/gridstamp/gridstamp/cmd/internal/cli.version=" + version
	env := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + arch}
	command, err := bundle.Go(env, func(folder string) []string {
		return []string{"build", "-trimpath", "-o", folder, "-ldflags", linking, "./cmd/gridstamp"}
	})
	if err != nil {
		return err
	}
	name, files := strings.Join([]string{"gridstamp", version, system, arch}, "-"), bundle.Files{}
	files.Put(name, manual)
	files.Put(name, command)
	if system == "windows" {
		archives[name+".zip"], err = files.Zip()
	} else {
		archives[name+".tar.gz"], err = files.TarGz()
	}
	return errors.Join(err, addWheel(archives, version, wheelTags[platform], command))
}

// packPlugin returns the archive that QGIS installs, whose one folder has the plugin's name.
func packPlugin(version string) ([]byte, error) {
	files := bundle.Files{}
	err := errors.Join(
		files.Add("gridstamp", "clients/qgis/gridstamp/*.*"),
		files.Add("gridstamp", "clients/python/gridstamp/_command.py"), // a checkout on Windows has no links
		files.Add("gridstamp", "cmd/internal/page/icon.svg"),
		files.Add("gridstamp", "LICENSE"),
		files.Replace("gridstamp/metadata.txt", "version=0.0.0", "version="+strings.TrimPrefix(version, "v")),
	)
	if err != nil {
		return nil, err
	}
	return files.Zip()
}
