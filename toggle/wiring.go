package toggle

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A wiring is the topology in which each move lists its cells: buttons, or the nodes of a graph.
type wiring struct {
	outline *grid.Board
	colors  int
	// cells lists each move's cells in ascending order, as often as it advances them.
	cells [][]int32
	// circular draws the cells on a circle, where a row would hide a graph's edges behind each other.
	circular bool
}

func (set *moveSet) fitButtons() error {
	rules := set.rules
	if err := rules.checkButtons(len(set.outline.Cells)); err != nil {
		return err
	}
	set.kind, set.topology = CellMove, newButtonWiring(rules, set.outline)
	if !rules.OnCells {
		set.kind, set.anchors = ButtonMove, len(rules.Buttons)
		for _, button := range rules.Buttons {
			set.names = append(set.names, button.Name)
		}
	}
	return nil
}

func (r *Rules) checkButtons(cells int) error {
	switch {
	case len(r.Stamps) > 0 || cmp.Or(r.Turn, grid.TurnNone) != grid.TurnNone || cmp.Or(r.Edge, EdgeClip) != EdgeClip:
		return errors.New("buttons take the place of stamps, so they go with no stamp, turn or edge")
	case r.OnCells && len(r.Buttons) != cells:
		return fmt.Errorf("the rules wire a button to each of %d cells, and the board has %d", len(r.Buttons), cells)
	case !r.OnCells && r.Locked != nil:
		return option.Locked.Errorf("buttons that sit on no cell can't be locked; leave them out instead")
	}
	for b, button := range r.Buttons {
		for _, cell := range button.Cells {
			if cell < 0 || cell >= cells {
				return fmt.Errorf("button %d names cell %d, and the cells go from 0 to %d", b, cell, cells-1)
			}
		}
	}
	return nil
}

func newButtonWiring(rules *Rules, outline *grid.Board) *wiring {
	w := &wiring{outline: outline, colors: rules.Colors, cells: make([][]int32, len(rules.Buttons))}
	for b, button := range rules.Buttons {
		w.cells[b] = make([]int32, len(button.Cells))
		for i, cell := range button.Cells {
			w.cells[b][i] = int32(cell)
		}
		slices.Sort(w.cells[b])
	}
	return w
}

func (set *moveSet) fitGraph() error {
	if err := set.rules.checkGraph(set.outline); err != nil {
		return err
	}
	set.kind, set.names, set.topology = ButtonMove, set.rules.Graph.Nodes, newGraphWiring(set.rules, set.outline)
	return nil
}

func (r *Rules) checkGraph(outline *grid.Board) error {
	if err := r.Graph.Validate(); err != nil {
		return option.Graph.Wrap(err)
	}
	switch nodes := len(r.Graph.Nodes); {
	case len(r.Buttons) > 0:
		return option.Graph.Errorf("a graph's nodes are its buttons, so it goes with no others")
	case outline.Rows != 1 || outline.Cols != nodes:
		return option.Graph.Errorf("the board of a graph is one row with its %d nodes, not %dx%d",
			nodes, outline.Rows, outline.Cols)
	}
	return r.checkNeighborhood("a graph")
}

func newGraphWiring(rules *Rules, outline *grid.Board) *wiring {
	w := &wiring{outline: outline, colors: rules.Colors, cells: make([][]int32, len(outline.Cells)), circular: true}
	for _, edge := range rules.Graph.Edges {
		if a, b := edge[0], edge[1]; a != b {
			w.cells[a] = append(w.cells[a], int32(b))
			w.cells[b] = append(w.cells[b], int32(a))
		}
	}
	advancesItself := isStamp(rules.Stamps[0], "plus")
	for node, cells := range w.cells {
		if advancesItself {
			cells = append(cells, int32(node))
		}
		slices.Sort(cells)
		w.cells[node] = slices.Compact(cells)
	}
	return w
}

func (w *wiring) touches(list []touch, anchor, _ int) ([]touch, bool) {
	start := len(list)
	for _, cell := range w.cells[anchor] {
		if last := len(list) - 1; last >= start && list[last].cell == cell {
			list[last].amount = uint8((int(list[last].amount) + 1) % w.colors)
		} else if w.outline.Cells[cell] != grid.None {
			list = append(list, touch{cell, 1})
		}
	}
	return list, true
}

func (w *wiring) encoding() encoding {
	e := encoding{terms: w.touches}
	for _, cells := range w.cells {
		e.entries += float64(len(cells))
	}
	return e
}

func (w *wiring) center(row, col int) (x, y float64) {
	if !w.circular || len(w.cells) == 1 {
		return squareCenter(row, col)
	}
	step := 2 * math.Pi / float64(len(w.cells))
	radius := 1 / math.Sin(step/2) // which leaves one cell's width between neighbours
	sin, cos := math.Sincos(step * float64(col))
	return radius*(1+sin) + 0.5, radius*(1-cos) + 0.5
}

func (w *wiring) joints() joints { return joints{wired: true} }
