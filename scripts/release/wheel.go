package main

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

// wheelTags name each platform of a release as pip does. The command is static, so any Linux runs it.
var wheelTags = map[string][]string{
	"linux/amd64":   {"manylinux2014_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux2014_aarch64", "musllinux_1_1_aarch64"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
	"windows/arm64": {"win_arm64"},
}

// addWheel adds the Python package with the command inside, unless pip has no tag for the platform.
func addWheel(archives bundle.Files, version string, tags []string, command bundle.Files) (err error) {
	if tags == nil {
		return nil
	}
	// Python writes 1.2.3-beta as 1.2.3+beta.
	number := strings.ReplaceAll(strings.Replace(strings.TrimPrefix(version, "v"), "-", "+", 1), "-", ".")
	info := "gridstamp-" + number + ".dist-info/"
	files := bundle.Files{}
	files.Put("gridstamp/bin", command)
	files[info+"METADATA"], err = metadata(number)
	err = errors.Join(err, files.Add("gridstamp", "clients/python/gridstamp/*.*"), files.Add(info, "LICENSE"))
	if err != nil {
		return err
	}
	files[info+"WHEEL"] = []byte("Wheel-Version: 1.0\nGenerator: gridstamp\nRoot-Is-Purelib: false\n" +
		"Tag: py3-none-" + strings.Join(tags, "\nTag: py3-none-") + "\n")
	var record []byte
	for _, file := range slices.Sorted(maps.Keys(files)) {
		sum := sha256.Sum256(files[file])
		digest := base64.RawURLEncoding.EncodeToString(sum[:])
		record = fmt.Appendf(record, "%s,sha256=%s,%d\n", file, digest, len(files[file]))
	}
	files[info+"RECORD"] = fmt.Appendf(record, "%sRECORD,,\n", info)
	archives[fmt.Sprintf("gridstamp-%s-py3-none-%s.whl", number, strings.Join(tags, "."))], err = files.Zip()
	return err
}

// metadata restates the package's pyproject.toml as a wheel's METADATA.
func metadata(number string) ([]byte, error) {
	project, err := os.ReadFile("clients/python/pyproject.toml")
	text := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: gridstamp\nVersion: %s\n", number)
	for _, field := range [][2]string{
		{"Summary", "description"}, {"License", "license"},
		{"Requires-Python", "requires-python"}, {"Requires-Dist", "dependencies"},
	} {
		found := regexp.MustCompile(`(?m)^` + field[1] + ` = [^"]*"([^"]*)"[^"\n]*$`).FindSubmatch(project)
		if found == nil {
			return nil, errors.Join(err, fmt.Errorf("pyproject.toml has no line with one value for %s", field[1]))
		}
		text = fmt.Appendf(text, "%s: %s\n", field[0], found[1])
	}
	return text, nil
}
