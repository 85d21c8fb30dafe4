package place

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/gridstamp/gridstamp/grid"
)

// resultJSON is a Result as it is written.
type resultJSON struct {
	Feature    *int            `json:"feature,omitempty"`
	ID         json.RawMessage `json:"id,omitempty"`
	Properties json.RawMessage `json:"properties,omitempty"`
	Status     Status          `json:"status"`
	Stopped    grid.Stop       `json:"stopped,omitempty"`
	Rows       int             `json:"rows"`
	Cols       int             `json:"cols"`
	Cost       *Cost           `json:"cost,omitempty"`
	Bound      *Cost           `json:"bound,omitempty"`
	Count      int             `json:"count,omitempty"`
	CountBound int             `json:"count_bound,omitempty"`
	Unmet      []string        `json:"unmet,omitempty"`
	Placements []Placement     `json:"placements,omitempty"`
	// Triples are far quicker to write than offsets, which marshal themselves.
	Stamps     [][][3]int `json:"stamps,omitempty"`
	Period     int        `json:"period,omitempty"`
	Footprints []Coverage `json:"footprints,omitempty"`
	Unit       string     `json:"unit,omitempty"`
	CRS        string     `json:"crs,omitempty"`
}

// MarshalJSON writes each stamp as a list of [row, col, amount], and leaves out what the status makes void.
func (r Result) MarshalJSON() ([]byte, error) {
	out := resultJSON{
		Feature: r.Feature, ID: r.ID, Properties: r.Properties,
		Status: r.Status, Stopped: r.Stopped,
		Rows: r.Rows, Cols: r.Cols,
		Count: r.Count, CountBound: r.CountBound,
		Unmet: r.Unmet, Placements: r.Placements,
		Period: r.Period, Footprints: r.Footprints, Unit: r.Unit, CRS: r.CRS,
	}
	if r.Feature != nil && len(r.Properties) == 0 {
		out.Properties = json.RawMessage("null")
	}
	if len(r.Placements) > 0 {
		out.Cost = &r.Cost
	}
	if r.Status != Impossible && !r.unbounded {
		out.Bound = &r.Bound
	}
	for _, stamp := range r.Stamps {
		var cells [][3]int
		for _, cell := range stamp.Offsets() {
			cells = append(cells, [3]int{cell.Row, cell.Col, cell.Amount})
		}
		out.Stamps = append(out.Stamps, cells)
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads what MarshalJSON writes. The stamps lose their names and blank margins.
func (r *Result) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var read Result
	in := resultJSON{Cost: &read.Cost}
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	read.Bound, read.unbounded = *cmp.Or(in.Bound, new(Cost)), in.Bound == nil && in.Status != Impossible
	read.Feature, read.ID, read.Properties = in.Feature, in.ID, in.Properties
	read.Status, read.Stopped = in.Status, in.Stopped
	read.Rows, read.Cols = in.Rows, in.Cols
	read.Count, read.CountBound = in.Count, in.CountBound
	read.Unmet, read.Placements, read.Period = in.Unmet, in.Placements, in.Period
	read.Footprints, read.Unit, read.CRS = in.Footprints, in.Unit, in.CRS
	for i, cells := range in.Stamps {
		offsets := make([]grid.Offset, len(cells))
		for j, cell := range cells {
			offsets[j] = grid.Offset{Row: cell[0], Col: cell[1], Amount: cell[2]}
		}
		stamp, err := grid.StampOf(offsets)
		if err != nil {
			return fmt.Errorf("stamp %d: %w", i, err)
		}
		read.Stamps = append(read.Stamps, stamp)
	}
	shapes := map[int]*Shape{}
	for i, p := range read.Placements {
		if shapes[p.Stamp] == nil && 0 <= p.Stamp && p.Stamp < len(read.Stamps) {
			shapes[p.Stamp] = stampShape(read.Stamps[p.Stamp])
		}
		read.Placements[i].shape = shapes[p.Stamp]
	}
	*r = read
	return nil
}
