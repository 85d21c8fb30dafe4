package vector

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/gridio/internal/input"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/internal/jsonfault"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/place"
)

// maxNesting is how deep collections of geometries may lie in one another.
const maxNesting = 8

// StartsGeoJSON reports whether a text starts as a JSON object does.
func StartsGeoJSON(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) }

// ReadGeoJSON reads a FeatureCollection, a Feature or a bare geometry, or several of these one after another.
func ReadGeoJSON(f *input.File) (*Layer, error) {
	decoded, err := textio.AsUTF8(f)
	text := &io.LimitedReader{R: decoded, N: MaxBytes + 1}
	reader := &layerReader{decoder: json.NewDecoder(text)}
	for err == nil {
		err = reader.readDocument()
	}
	switch {
	case text.N == 0:
		return nil, PastLimit(MaxBytes>>20, "MiB")
	case err != io.EOF:
		return nil, err
	}
	return &reader.layer, nil
}

// A layerReader decodes one feature at a time, so that the text of a collection is never held whole.
type layerReader struct {
	decoder *json.Decoder
	layer   Layer
}

// A geoObject has the members of every kind of GeoJSON object but a collection's features.
type geoObject struct {
	Type        string          `json:"type"`
	ID          json.RawMessage `json:"id"`
	CRS         *crsMember      `json:"crs"`
	Properties  json.RawMessage `json:"properties"`
	Geometry    *geoObject      `json:"geometry"`
	Geometries  json.RawMessage `json:"geometries"`
	Coordinates json.RawMessage `json:"coordinates"`
}

// A crsMember names a system as the GeoJSON of 2008 does, which GDAL and QGIS still write and obey.
type crsMember struct {
	Type       string `json:"type"`
	Properties struct {
		Name string      `json:"name,omitempty"`
		Code json.Number `json:"code,omitempty"` // in drafts before 2008
	} `json:"properties"`
}

// readDocument reads one top-level object, or returns io.EOF after the last.
func (r *layerReader) readDocument() error {
	token, err := r.decoder.Token()
	switch {
	case err == io.EOF:
		return err
	case err != nil || token != json.Delim('{'):
		return errors.New("the text goes on after the end of the GeoJSON")
	}
	var object geoObject
	hasFeatures := false
	members := map[string]any{
		"type": &object.Type, "id": &object.ID, "crs": &object.CRS, "properties": &object.Properties,
		"geometry": &object.Geometry, "geometries": &object.Geometries, "coordinates": &object.Coordinates,
	}
	for r.decoder.More() {
		token, err := r.decoder.Token()
		if err != nil {
			return explain(err)
		}
		switch key, _ := token.(string); {
		case key == "features":
			hasFeatures = true
			err = r.readFeatures()
		case members[key] != nil:
			err = explain(r.decoder.Decode(members[key]))
		default:
			err = explain(r.decoder.Decode(new(json.RawMessage)))
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); err != nil {
		return explain(err)
	}
	switch {
	case hasFeatures:
		return r.noteCRS(object.CRS)
	case object.Type == "FeatureCollection":
		return errors.New(`the FeatureCollection has no "features"`)
	}
	return r.addFeature(&object)
}

func (r *layerReader) readFeatures() error {
	token, err := r.decoder.Token()
	if err != nil {
		return explain(err)
	}
	if token != json.Delim('[') {
		return errors.New(`"features" must be a list`)
	}
	for r.decoder.More() {
		var feature geoObject
		err := explain(r.decoder.Decode(&feature))
		if err == nil {
			err = r.addFeature(&feature)
		}
		if err != nil {
			return fmt.Errorf("feature %d: %w", len(r.layer.Features), err)
		}
	}
	_, err = r.decoder.Token()
	return explain(err)
}

// explain words the decoder's errors for someone who didn't write this program.
func explain(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the JSON is broken: %w", err)
	}
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errors.New("the GeoJSON is cut short")
	}
	return jsonfault.Explain(err)
}

// addFeature adds a Feature, or a bare geometry as a feature without properties.
func (r *layerReader) addFeature(object *geoObject) error {
	if err := r.noteCRS(object.CRS); err != nil {
		return err
	}
	geometry := object
	if object.Type == "Feature" {
		geometry = object.Geometry
	}
	var area place.Area
	if !isNull(object.ID) && bytes.IndexAny(object.ID, "[{tf") != 0 { // only a string or a number is an id
		area.ID = bytes.ToValidUTF8(object.ID, []byte("\uFFFD"))
	}
	if !isNull(object.Properties) {
		var compact bytes.Buffer
		if err := json.Compact(&compact, object.Properties); err != nil {
			return err
		}
		area.Properties = bytes.ToValidUTF8(compact.Bytes(), []byte("\uFFFD"))
	}
	if geometry != nil {
		if err := r.addGeometry(&area, geometry, 0); err != nil {
			return err
		}
	}
	return r.layer.add(area)
}

func isNull(value json.RawMessage) bool { return len(value) == 0 || string(value) == "null" }

// noteCRS takes a crs member from any object, as long as all name the same system.
func (r *layerReader) noteCRS(member *crsMember) error {
	if member == nil {
		return nil
	}
	name := member.Properties.Name
	if strings.EqualFold(member.Type, "EPSG") {
		name = "EPSG:" + member.Properties.Code.String()
	}
	switch {
	case name == "":
		return errors.New(`the crs member names no system; give it "properties": {"name": "EPSG:CODE"}`)
	case r.layer.CRS != "" && r.layer.CRS != name:
		return fmt.Errorf("the file names two systems, %.40q and %.40q; save it in one", r.layer.CRS, name)
	}
	r.layer.CRS = name
	return nil
}

func (r *layerReader) addGeometry(area *place.Area, geometry *geoObject, nesting int) error {
	if err := r.noteCRS(geometry.CRS); err != nil {
		return err
	}
	if geometry.Type == "GeometryCollection" {
		return r.addCollection(area, geometry.Geometries, nesting+1)
	}
	var read func(coordinates []byte) error
	switch strings.TrimPrefix(geometry.Type, "Multi") {
	case "Point":
		read = func(position []byte) error { return r.addLine(area, fmt.Appendf(nil, "[%s]", position)) }
	case "LineString":
		read = func(positions []byte) error { return r.addLine(area, positions) }
	case "Polygon":
		read = func(rings []byte) error { return r.addPolygon(area, rings) }
	case "":
		return input.Unsupportedf(`an object in it has no "type", so it is other JSON than GeoJSON`)
	case "Topology":
		return input.Unsupportedf("it is TopoJSON")
	default: // GDAL would drop it without a word
		return fmt.Errorf("%.40q is no type of geometry in GeoJSON", geometry.Type)
	}
	var err error
	switch {
	case len(geometry.Coordinates) == 0:
		err = errors.New(`it has no "coordinates"`)
	case isNull(geometry.Coordinates):
	case strings.HasPrefix(geometry.Type, "Multi"):
		err = eachItem(geometry.Coordinates, read)
	default:
		err = read(geometry.Coordinates)
	}
	if err != nil {
		return fmt.Errorf("a %s: %w", geometry.Type, err)
	}
	return nil
}

func (r *layerReader) addCollection(area *place.Area, geometries json.RawMessage, nesting int) error {
	if nesting > maxNesting {
		return fmt.Errorf("collections of geometries lie more than %d deep", maxNesting)
	}
	if !bytes.HasPrefix(geometries, []byte("[")) {
		return errors.New(`a GeometryCollection needs a list of "geometries"`)
	}
	for item := range jsontext.Items(geometries) {
		var member *geoObject
		if err := json.Unmarshal(item, &member); err != nil {
			return explain(err)
		}
		if member == nil {
			continue
		}
		if err := r.addGeometry(area, member, nesting); err != nil {
			return err
		}
	}
	return nil
}

var errNesting = errors.New("its coordinates aren't nested as that type needs")

// eachItem hands read each item of an array.
func eachItem(array []byte, read func(item []byte) error) error {
	if array[0] != '[' {
		return errNesting
	}
	for item := range jsontext.Items(array) {
		if err := read(item); err != nil {
			return err
		}
	}
	return nil
}

// position appends a vertex to a path, unless it is an empty array, which stands for an empty point.
// It refuses what encoding/json would take for a 0: a null or a missing number.
func (r *layerReader) position(path *[][2]float64, array []byte) error {
	var point [2]float64
	count := 0
	err := eachItem(array, func(word []byte) error {
		count++
		switch {
		case word[0] == '[':
			return errNesting
		case count > len(point): // a height, which may be missing
			return nil
		}
		number, err := strconv.ParseFloat(string(word), 64)
		if err != nil {
			return fmt.Errorf("the coordinate %.24q is no finite number", word)
		}
		point[count-1] = number
		return nil
	})
	switch {
	case err != nil || count == 0:
		return err
	case count == 1:
		return errors.New("a position has only one number")
	}
	*path = append(*path, point)
	return r.layer.reserve(1)
}

func (r *layerReader) path(array []byte) (path [][2]float64, err error) {
	err = eachItem(array, func(item []byte) error { return r.position(&path, item) })
	return path, err
}

func (r *layerReader) addLine(area *place.Area, array []byte) error {
	path, err := r.path(array)
	if path != nil {
		area.Lines = append(area.Lines, path)
	}
	return err
}

func (r *layerReader) addPolygon(area *place.Area, array []byte) error {
	var polygon place.Polygon
	err := eachItem(array, func(item []byte) error {
		ring, err := r.path(item)
		switch {
		case err != nil || ring == nil:
			return err
		case len(ring) < 3:
			return errors.New("a ring has fewer than three vertices")
		}
		polygon = append(polygon, ring)
		return nil
	})
	if polygon != nil {
		area.Polygons = append(area.Polygons, polygon)
	}
	return err
}
