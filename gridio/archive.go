package gridio

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/memory"
)

// maxUnpacked is the most bytes of a packed file that are read here, since they are held in memory.
const maxUnpacked = 256 << 20

var errPackedSize = input.Unsupported{What: fmt.Sprintf("larger than %d MiB when it is unpacked", maxUnpacked>>20)}

// unpack makes the input the file that it holds, if it is a ZIP archive or compressed with gzip.
func (in *Input) unpack() error {
	if in.format.signatures != zipSignature && in.format.signatures != gzipSignature {
		return nil
	}
	if err := in.makeRereadable(); err != nil {
		return err
	}
	packed := *in
	if in.format.signatures == gzipSignature {
		in.opts.Name = strings.TrimSuffix(in.opts.Name, path.Ext(in.opts.Name))
		in.locate = packed.locateInside("/vsigzip/", "")
		stream, err := gzip.NewReader(in.Reader())
		if err != nil {
			return err
		}
		return in.useUnpacked(in.hold(stream))
	}
	archive, err := zip.NewReader(packed.whole, packed.whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written under a member's name
		return fmt.Errorf("the ZIP archive is damaged or cut short: %w", err)
	}
	if slices.ContainsFunc(archive.File, func(file *zip.File) bool { return file.Name == "doc.kml" }) {
		in.format = &format{name: "KMZ", extensions: ".kmz", holds: shapes} // whose files link to each other
		return nil
	}
	member, err := in.chooseMember(archive)
	if member == "" {
		return err
	}
	in.locate = packed.locateInside("/vsizip/{", "}/"+member)
	in.opts.Name = member
	in.opts.Open = func(name string) (io.ReadCloser, error) { return in.openMember(archive, name) }
	if path.Ext(member) == ".gdb" {
		in.format = &folderFormat
		return nil
	}
	return in.useUnpacked(in.opts.Open(member))
}

// useUnpacked goes on with an unpacked file, or leaves one that is too large to GDAL.
func (in *Input) useUnpacked(file io.Reader, err error) error {
	if err == errPackedSize {
		in.format = &format{name: "packed, and " + errPackedSize.What, holds: rasters | shapes}
		return nil
	}
	if err != nil {
		return err
	}
	return in.use(file, 0)
}

// chooseMember returns the name of the file to read, or "" if the archive has none of a format's extensions.
func (in *Input) chooseMember(archive *zip.Reader) (string, error) {
	var extensions, members, names []string
	for i := range formats {
		extensions = append(extensions, strings.Fields(formats[i].extensions)...)
	}
	for _, file := range archive.File {
		member := file.Name
		if folder, _, isInside := strings.Cut(member, ".gdb/"); isInside { // a File Geodatabase is a folder
			member = folder + ".gdb"
		}
		isData := slices.Contains(extensions, strings.ToLower(path.Ext(member))) &&
			!strings.HasPrefix(path.Base(member), "._") // macOS's notes on the file of that name
		if isData && (len(members) == 0 || members[len(members)-1] != member) {
			members = append(members, member)
			names = append(names, strings.TrimSuffix(path.Base(member), path.Ext(member)))
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) || slices.Contains(members, in.layer) {
		names = members
	}
	switch {
	case len(members) == 0:
		return "", nil
	case len(members) == 1 && (in.layer != names[0] || hasLayers(members[0])):
		return members[0], nil // a layer is the member's own
	}
	f := in.file()
	index, err := f.ChooseLayer(names)
	if err != nil {
		return "", err
	}
	in.layer = ""
	return members[index], nil
}

func hasLayers(member string) bool { return path.Ext(member) == ".gdb" || path.Ext(member) == ".gpkg" }

func (in *Input) openMember(archive *zip.Reader, name string) (io.ReadCloser, error) {
	i := slices.IndexFunc(archive.File, func(file *zip.File) bool { return strings.EqualFold(file.Name, name) })
	switch {
	case i < 0:
		return nil, fs.ErrNotExist
	case archive.File[i].UncompressedSize64 > maxUnpacked:
		return nil, errPackedSize
	}
	stream, err := archive.File[i].Open()
	if err != nil {
		return nil, fmt.Errorf("unpacking %.60q: %w", name, err)
	}
	defer stream.Close()
	return in.hold(stream)
}

// hold reads a packed file into memory.
func (in *Input) hold(stream io.Reader) (io.ReadCloser, error) {
	limit := int64(maxUnpacked)
	if in.opts.Memory > 0 {
		limit = min(limit, in.opts.Memory)
	}
	content, err := io.ReadAll(io.LimitReader(stream, limit+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("unpacking it: %w", err)
	case len(content) > maxUnpacked:
		return nil, errPackedSize
	}
	return heldFile{bytes.NewReader(content)}, memory.Check("the unpacked file", float64(len(content)), in.opts.Memory)
}

type heldFile struct{ *bytes.Reader }

func (heldFile) Close() error { return nil }
