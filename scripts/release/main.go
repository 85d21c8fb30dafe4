// Release builds an archive with shell completions and man pages and a Python wheel for each platform,
// and the QGIS plugin.
//
//	go run ./scripts/release [-out dist] VERSION [OS/ARCH...]
//
// Run it from the top of the checkout.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder for the archives")
	flag.Parse()
	if !strings.HasPrefix(flag.Arg(0), "v") {
		log.Fatal("usage: go run ./scripts/release [-out dist] v1.2.3 [OS/ARCH...]")
	}
	if flag.NArg() > 1 {
		platforms = flag.Args()[1:]
	}
	if err := release(*out, flag.Arg(0)); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(out, version string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	save := func(name string, archive []byte, err error) error {
		if err != nil || name == "" {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
		return os.WriteFile(filepath.Join(out, name), archive, 0o644)
	}
	for _, platform := range platforms {
		command, err := build(version, platform)
		if err == nil {
			err = errors.Join(save(pack(version, platform, command)), save(packWheel(version, platform, command)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if err := save(packPlugin(version)); err != nil {
		return fmt.Errorf("the QGIS plugin: %w", err)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// build returns the command for one platform, as the one file of a folder named bin.
func build(version, platform string) (bundle.Files, error) {
	stage, err := os.MkdirTemp("", "gridstamp-build-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	system, arch, _ := strings.Cut(platform, "/")
	compile := exec.Command("go", "build", "-trimpath", "-o", stage,
		"-ldflags", "-s -w -X github.com/gridstamp/gridstamp/cmd/internal/cli.version="+version, "./cmd/gridstamp")
	compile.Env, compile.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := compile.Run(); err != nil {
		return nil, err
	}
	command := bundle.Files{}
	return command, command.Add("bin", filepath.Join(stage, "*"))
}

// pack returns the archive for one platform, which unpacks into a folder of its own name.
func pack(version, platform string, command bundle.Files) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "gridstamp-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	system, arch, _ := strings.Cut(platform, "/")
	name = strings.Join([]string{"gridstamp", version, system, arch}, "-")
	folder := filepath.Join(stage, name)
	if err := addManual(folder, version); err != nil {
		return "", nil, err
	}
	for file, content := range command {
		if err := os.WriteFile(filepath.Join(folder, filepath.Base(file)), content, 0o755); err != nil {
			return "", nil, err
		}
	}
	var packed bytes.Buffer
	if system == "windows" {
		files := zip.NewWriter(&packed)
		err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close())
		return name + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	files := tar.NewWriter(compressed)
	err = errors.Join(files.AddFS(os.DirFS(stage)), files.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes(), err
}

// addManual fills a folder with all that goes beside the binary.
func addManual(folder, version string) error {
	reference := exec.Command("go", "run", "./cmd/internal/reference", folder, version)
	reference.Stderr = os.Stderr
	err := reference.Run()
	for _, pattern := range []string{
		"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "LICENSE", "docs/*.md", "docs/images/*", "examples/*.*",
	} {
		paths, _ := fs.Glob(os.DirFS("."), pattern) // fails only on a malformed pattern
		for _, path := range paths {
			content, readErr := os.ReadFile(path)
			copied := filepath.Join(folder, path)
			err = errors.Join(err, readErr, os.MkdirAll(filepath.Dir(copied), 0o755),
				os.WriteFile(copied, content, 0o644))
		}
	}
	return err
}
