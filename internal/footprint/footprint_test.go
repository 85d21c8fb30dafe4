package footprint

import (
	"context"
	"image"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/place"
)

// fill adds to each cell how often a ring winds round it, anticlockwise, and returns the area so counted.
func fill(winding map[image.Point]int, ring Ring) (area int) {
	const farRight = 20
	for i, from := range ring {
		to, turn := ring[(i+1)%len(ring)], 1
		if to.Y < from.Y {
			turn = -1
		}
		for y := min(from.Y, to.Y); y < max(from.Y, to.Y); y++ {
			for x := from.X; x < farRight; x++ {
				winding[image.Pt(x, y)] += turn
				area += turn
			}
		}
	}
	return area
}

func TestOutlineCoversExactlyTheStamp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		picture, _ := grid.NewBoard(1+rng.IntN(9), 1+rng.IntN(9), 1)
		for range rng.IntN(len(picture.Cells)) {
			picture.Cells[rng.IntN(len(picture.Cells))] = 0
		}
		stamp, _ := grid.NewStamp(picture)
		want, got := map[image.Point]int{}, map[image.Point]int{}
		for _, offset := range stamp.Offsets() {
			want[image.Pt(offset.Col, offset.Row)] = 1
		}
		for _, polygon := range Outline(stamp) {
			for i, ring := range polygon {
				corners := map[image.Point]bool{}
				for _, corner := range ring {
					corners[corner] = true
				}
				if area := fill(got, ring); area > 0 != (i == 0) || len(corners) < len(ring) {
					t.Fatalf("%v: ring %d, %v, touches itself or has the wrong area %d", stamp, i, ring, area)
				}
			}
		}
		maps.DeleteFunc(got, func(_ image.Point, winding int) bool { return winding == 0 })
		if !maps.Equal(got, want) {
			t.Fatalf("%v: the outline covers %v", stamp, got)
		}
	}
}

func TestTablesAndShapes(t *testing.T) {
	stamp, _ := grid.ParseStamp("12")
	costs := &grid.Costs{Rows: 2, Cols: 3, Int32: []int32{9, 9, 9, 9, 4, 1}}
	result, err := place.Find(context.Background(), costs.Source(), place.Options{Stamps: []grid.Stamp{stamp}})
	if err != nil {
		t.Fatal(err)
	}
	sites := NewSites(result, &grid.Georef{Transform: [6]float64{100, 10, 0, 500, 0, -20}}, "EPSG:32613")
	var got strings.Builder
	if err := sites.WriteCSV(&got); err != nil {
		t.Fatal(err)
	}
	if err := sites.WriteGeoJSON(&got); err != nil {
		t.Fatal(err)
	}
	const want = `rank,row,col,stamp,cells,sum,mean,x,y,area
1,1,1,0,2,6,2,115,470,400
{"type":"FeatureCollection","crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::32613"}},"features":[
{"type":"Feature","properties":{"rank":1,"row":1,"col":1,"stamp":0,"cells":2,"sum":6,"mean":2,"x":115,"y":470,"area":400},` +
		`"geometry":{"type":"MultiPolygon","coordinates":[[[[110,480],[110,460],[130,460],[130,480],[110,480]]]]}}
]}
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}
