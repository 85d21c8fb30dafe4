package main

import (
	"errors"
	"strings"

	"github.com/gridstamp/gridstamp/scripts/internal/bundle"
)

// packPlugin returns the archive that QGIS installs, whose one folder has the plugin's name.
func packPlugin(version string) (name string, archive []byte, err error) {
	files := bundle.Files{}
	err = errors.Join(
		files.Add("gridstamp", "clients/qgis/gridstamp/*.*"),
		files.Add("gridstamp", "clients/python/gridstamp/_command.py"), // a checkout on Windows has no links
		files.Add("gridstamp", "cmd/internal/page/icon.svg"),
		files.Add("gridstamp", "LICENSE"),
		files.Replace("gridstamp/metadata.txt", "version=0.0.0", "version="+strings.TrimPrefix(version, "v")),
	)
	if err != nil {
		return "", nil, err
	}
	archive, err = files.Zip()
	return "gridstamp-" + version + "-qgis.zip", archive, err
}
