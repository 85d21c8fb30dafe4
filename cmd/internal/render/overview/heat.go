package overview

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
)

// A Heat is an Overview as colours and as numbers, for a client that draws it.
type Heat struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	Step int `json:"step"`
	Scale
	Ramp []string `json:"ramp"`
	PNG  []byte   `json:"png"`
	// Values are little-endian float32s, with NaN for no data.
	Values []byte `json:"values"`
}

// Heat returns the rows that were added so far.
func (o *Overview) Heat() (*Heat, error) {
	values := o.Values()
	h := &Heat{Rows: o.Rows, Cols: o.Cols, Step: o.Step, Scale: NewScale(values)}
	for _, stop := range ramp {
		h.Ramp = append(h.Ramp, fmt.Sprintf("#%02x%02x%02x", stop.R, stop.G, stop.B))
	}
	width, height := o.Size()
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, value := range values {
		h.Values = binary.LittleEndian.AppendUint32(h.Values, math.Float32bits(float32(value)))
		if !math.IsNaN(value) {
			picture.SetRGBA(i%width, i/width, Color(h.Share(value)))
		}
	}
	var encoded bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, picture)
	h.PNG = encoded.Bytes()
	return h, err
}
