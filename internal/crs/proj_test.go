package crs_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/internal/crs"
)

var sample = flag.Int("sample", 30, "how many codes to draw from the tables and compare with PROJ, or 0 for all")

// A reference is what testdata/reference.py says of one spelling of a system.
type reference struct {
	Code, Form, Text string
	Keys             crs.Keys
	// Points have a longitude and a latitude on WGS 84, and PROJ's x and y for them.
	Points [][4]float64
	// Steps have x and y, a step in each, and its length on the ground.
	Steps [][5]float64
}

func references(t *testing.T) (all []reference) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import osgeo").Run() != nil && os.Getenv("GRIDSTAMP_REQUIRE_TOOLS") == "" {
		t.Skip("GDAL's Python package is not installed")
	}
	command := exec.Command(python, "testdata/reference.py", strconv.Itoa(*sample))
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(bytes.NewReader(printed)); lines.Scan(); {
		var r reference
		if err := json.Unmarshal(lines.Bytes(), &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func metresBetween(lon, lat, otherLon, otherLat float64) float64 {
	return 111e3 * math.Hypot(math.Remainder(lon-otherLon, 360)*math.Cos(lat*math.Pi/180), lat-otherLat)
}

func TestProjectionsAgreeWithPROJ(t *testing.T) {
	converted, measured, lost := map[string]int{}, 0, 0
	for _, r := range references(t) {
		system := crs.Parse(r.Text)
		if r.Keys != nil {
			system = crs.FromKeys(r.Keys)
		}
		if ground, known := crs.GroundOf(system.Definition, system.Unit); known && ground.IsComputed() {
			measured++
			checkScale(t, r, ground)
		}
		if crs.Converts(crs.LonLat, system.Definition) {
			converted[r.Form]++
			checkPoints(t, r, system.Definition)
		} else if crs.Converts(crs.LonLat, r.Code) {
			lost++
			t.Logf("%s as %s is left to GDAL: %.300s", r.Code, r.Form, system.Definition)
		}
	}
	t.Logf("%d spellings were measured, and these converted: %v", measured, converted)
	if converted["code"] < 25 || lost > converted["code"]/8 {
		t.Errorf("only %v were converted, and %d other spellings of those were not", converted, lost)
	}
}

func checkPoints(t *testing.T, r reference, definition string) {
	forward, back := crs.Transform(crs.LonLat, definition), crs.Transform(definition, crs.LonLat)
	for _, p := range r.Points {
		lon, lat := back(p[2], p[3])
		if off := metresBetween(lon, lat, p[0], p[1]); !(off <= 2) {
			t.Errorf("%s as %s: %v comes back %.2f m off", r.Code, r.Form, p, off)
			return
		}
		if lon, lat = back(forward(p[0], p[1])); !(metresBetween(lon, lat, p[0], p[1]) < 0.2) {
			t.Errorf("%s as %s: %v, %v goes there and back to %v, %v", r.Code, r.Form, p[0], p[1], lon, lat)
			return
		}
	}
}

// checkScale allows for the datums of some islands, whose shift to WGS 84 changes lengths by 0.2%.
func checkScale(t *testing.T, r reference, ground *crs.Ground) {
	if r.Form == "PROJ" && strings.Contains(r.Text, "+R_A") { // which PROJ reads with a shift of up to 21 km
		return
	}
	for _, s := range r.Steps {
		xx, xy, yy := ground.Scale(s[0]+s[2]/2, s[1]+s[3]/2)
		if got := math.Hypot(xx*s[2]+xy*s[3], yy*s[3]); !(math.Abs(got/s[4]-1) < 3e-3) {
			t.Errorf("%s as %s: the step %v measures %v m", r.Code, r.Form, s, got)
			return
		}
	}
}
