package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

// packPlugin returns the archive that QGIS installs, whose one folder has the plugin's name.
func packPlugin(version string) (name string, archive []byte, err error) {
	files := bundle.Files{}
	err = errors.Join(
		files.Add("gridstamp", "clients/qgis/gridstamp/*.*"),
		files.Add("gridstamp", "cmd/internal/page/icon.svg"),
		files.Add("gridstamp", "LICENSE"),
		files.Replace("gridstamp/metadata.txt", "version=0.0.0", "version="+strings.TrimPrefix(version, "v")),
	)
	if err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	zipped := zip.NewWriter(&packed)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		w, err := zipped.Create(path)
		if err == nil {
			_, err = w.Write(files[path])
		}
		if err != nil {
			return "", nil, err
		}
	}
	err = zipped.Close()
	return "gridstamp-" + version + "-qgis.zip", packed.Bytes(), err
}
