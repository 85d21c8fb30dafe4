package vector

// A Shapefile is several files with one stem. The .shp holds a header and then a record for each shape, the .shx
// where each record starts, the .dbf its attributes, and the .prj the CRS. Lengths and offsets count 16-bit words
// and are big-endian, and all that a record holds is little-endian. Heights (Z) and measures (M) follow a record's
// x and y, and are ignored.

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

const (
	fileHeaderBytes   = 100
	recordHeaderBytes = 8 // as has an entry of the .shx
	boxBytes          = 32
	pointBytes        = 16
)

// The types of shapes. With heights a type's number is 10 more, and with measures 20.
const (
	nullShape       = 0
	pointShape      = 1
	lineShape       = 3
	polygonShape    = 5
	multiPointShape = 8
	multiPatchShape = 31
)

var errShortRecord = errors.New("its record is damaged: it is too short for the points that it promises")

type shapeReader struct {
	Layer
	nester
}

// ReadShapefile reads a .shp file, with those of its .shx, .dbf, .cpg and .prj that lie beside it.
func ReadShapefile(f *input.File) (*Layer, error) {
	if strings.EqualFold(filepath.Ext(f.Name), ".shx") {
		return nil, errors.New("this file is only the index of a Shapefile; name the .shp file beside it")
	}
	records, err := readRecords(f)
	if err != nil {
		return nil, err
	}
	attributes, err := openAttributes(f, len(records))
	if err != nil {
		return nil, input.InSidecar(".dbf", err)
	}
	r := &shapeReader{}
	for i, record := range records {
		properties, isDeleted, err := attributes.next()
		if err != nil {
			return nil, input.InSidecar(".dbf", err)
		}
		if isDeleted {
			continue
		}
		feature := place.Area{Properties: properties}
		if err := r.readShape(&feature, record); err != nil {
			return nil, fmt.Errorf("feature %d: %w", i, err)
		}
		r.Features = append(r.Features, feature)
	}
	err = f.ReadSidecar(f.Stem(), ".prj", func(text string) error {
		system := crs.Parse(text)
		r.CRS = system.Definition
		if r.CRS == "" && strings.TrimSpace(text) != "" {
			return input.Unsupportedf("it describes a coordinate system in a form that isn't known here")
		}
		return nil
	})
	r.IsUnlabelled = r.CRS == ""
	return &r.Layer, err
}

// readBody returns what follows the header of a .shp or a .shx.
func readBody(r io.Reader) ([]byte, error) {
	errShort := errors.New("the file is cut short")
	var header [fileHeaderBytes]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, errShort
	}
	length := 2*int64(binary.BigEndian.Uint32(header[24:])) - fileHeaderBytes
	if length > MaxBytes {
		return nil, PastLimit(MaxBytes>>20, "MiB")
	}
	body, err := io.ReadAll(io.LimitReader(r, length))
	if err == nil && int64(len(body)) != length {
		err = errShort
	}
	return body, err
}

// readRecords returns the content of each record. Editing leaves them out of order, which only the .shx shows.
func readRecords(f *input.File) (records [][]byte, err error) {
	body, err := readBody(f)
	if err != nil {
		return nil, err
	}
	indexFile, err := f.OpenSidecar(f.Stem(), ".shx")
	var index []byte
	if indexFile != nil {
		index, err = readBody(indexFile)
	}
	if err != nil {
		return nil, input.InSidecar(".shx", err)
	}
	size := int64(len(body))
	for at := int64(0); indexFile == nil && at < size || len(index) >= recordHeaderBytes; {
		if indexFile != nil {
			at, index = 2*int64(binary.BigEndian.Uint32(index))-fileHeaderBytes, index[recordHeaderBytes:]
		}
		start, end := at+recordHeaderBytes, size+1
		if at >= 0 && start <= size {
			end = start + 2*int64(binary.BigEndian.Uint32(body[at+4:]))
		}
		if end > size {
			return nil, fmt.Errorf("the file is damaged, or its .shx is another's: feature %d lies past its end",
				len(records))
		}
		if len(records) == MaxFeatures {
			return nil, PastLimit(MaxFeatures, "features")
		}
		records, at = append(records, body[start:end]), end
	}
	return records, nil
}

func (r *shapeReader) readShape(feature *place.Area, record []byte) error {
	if len(record) < 4 {
		return errShortRecord
	}
	number, content := binary.LittleEndian.Uint32(record), record[4:]
	kind := number % 10
	switch {
	case number == nullShape:
		return nil
	case number == multiPatchShape:
		return input.Unsupportedf("it is a MultiPatch, a surface in three dimensions")
	case number > multiPatchShape:
	case kind == pointShape:
		point, err := r.readPoints(content, 1)
		feature.Lines = append(feature.Lines, point)
		return err
	case kind == multiPointShape && len(content) >= boxBytes+4:
		points, err := r.readPoints(content[boxBytes+4:], binary.LittleEndian.Uint32(content[boxBytes:]))
		for i := range points {
			feature.Lines = append(feature.Lines, points[i:i+1:i+1])
		}
		return err
	case kind == lineShape:
		parts, err := r.readParts(content)
		feature.Lines = parts
		return err
	case kind == polygonShape:
		rings, err := r.readParts(content)
		if err == nil {
			feature.Polygons, err = r.nest(rings)
		}
		return err
	}
	return fmt.Errorf("its record is damaged: it claims a shape of type %d in %d bytes", number, len(record))
}

// readParts reads a bounding box, the counts of parts and of points, each part's first point, and the points.
func (r *shapeReader) readParts(content []byte) (parts [][][2]float64, err error) {
	if len(content) < boxBytes+8 {
		return nil, errShortRecord
	}
	count, starts := int64(binary.LittleEndian.Uint32(content[boxBytes:])), content[boxBytes+8:]
	if 4*count > int64(len(starts)) {
		return nil, errShortRecord
	}
	points, err := r.readPoints(starts[4*count:], binary.LittleEndian.Uint32(content[boxBytes+4:]))
	// Empty parts count as vertices, since records that share their bytes could have any number of them.
	if err := cmp.Or(err, r.reserve(max(0, int(count)-len(points)))); err != nil {
		return nil, err
	}
	for i := range count {
		from, to := int64(binary.LittleEndian.Uint32(starts[4*i:])), int64(len(points))
		if i+1 < count {
			to = int64(binary.LittleEndian.Uint32(starts[4*i+4:]))
		}
		if from > to || to > int64(len(points)) {
			return nil, errors.New("its record is damaged: its parts are out of order")
		}
		if from < to {
			parts = append(parts, points[from:to:to])
		}
	}
	return parts, nil
}

func (r *shapeReader) readPoints(content []byte, count uint32) ([][2]float64, error) {
	if int64(count) > int64(len(content)/pointBytes) {
		return nil, errShortRecord
	}
	if err := r.reserve(int(count)); err != nil {
		return nil, err
	}
	points := make([][2]float64, count)
	for i := range points {
		for axis := range 2 {
			value := math.Float64frombits(binary.LittleEndian.Uint64(content[i*pointBytes+8*axis:]))
			if value-value != 0 {
				return nil, fmt.Errorf("the coordinate %v is no finite number", value)
			}
			points[i][axis] = value
		}
	}
	return points, nil
}
