package toggle_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestAllRulesTogether")
	seedCount = flag.Uint64("seeds", 200, "how many puzzles TestAllRulesTogether draws")
)

// A trial is one random puzzle with its options, small enough for the model to search exhaustively.
type trial struct {
	*testing.T
	random  *rand.Rand
	rules   toggle.Rules
	opts    toggle.Options
	outline *grid.Board

	plan   *toggle.Plan
	model  *model
	boards []*grid.Board // every board of the outline
	// repeats lists the permutations of the cells that make one board a repeat of another.
	repeats [][]int
}

// A drawer gives one field a random value. A rare field excludes many others, and is drawn less often.
type drawer struct {
	field string
	rare  bool
	draw  func(*trial) any
}

// drawers has an entry for every field of Rules and Options. An entry may read the fields before it.
var drawers = []drawer{
	{"Colors", false, func(t *trial) any { return pick(t.random, 2, 3, 3, 4, 4, 5, 6, 9) }},
	{"Stamps", false, func(t *trial) any {
		return t.someStamps(2, "plus", "neighbors", "O", "T", "knight", "12/30", "1 -1 0", "..#", "rect:3x3",
			"rect:1x5", "rowcol", "row", "col")
	}},
	{"Turn", false, func(t *trial) any { return pick(t.random, grid.TurnNone, grid.TurnRotate, grid.TurnAll) }},
	{"Edge", false, func(t *trial) any {
		return pick(t.random, toggle.EdgeClip, toggle.EdgeInside, toggle.EdgeWrap, toggle.EdgeCylinder)
	}},
	{"Goal", false, func(t *trial) any { return pick(t.random, toggle.GoalOn, toggle.GoalUniform, "all:1") }},
	{"Target", true, func(t *trial) any { return t.overlay(max(t.rules.Colors, 2), 5) }},
	{"Locked", false, func(t *trial) any { return t.overlay(2, 2) }},
	{"OnCells", true, func(*trial) any { return true }},
	{"Buttons", true, (*trial).someButtons},
	{"Costs", false, func(t *trial) any {
		costs := make([]int64, len(t.outline.Cells))
		if t.rules.Buttons != nil {
			costs = make([]int64, len(t.rules.Buttons))
		}
		for i := range costs {
			costs[i] = pick[int64](t.random, 0, 1, 1, 2, 7, grid.MaxPressCost)
		}
		return costs
	}},
	{"Grid", true, func(t *trial) any { return pick(t.random, toggle.GridHex, toggle.GridHex, toggle.GridSquare) }},
	{"Indents", false, func(t *trial) any {
		var indents []int
		for row := 0; row < t.outline.Rows && t.rules.Grid == toggle.GridHex; row++ {
			indents = append(indents, row%2+2*t.random.IntN(2))
		}
		return indents
	}},
	{"Graph", true, func(t *trial) any {
		graph, nodes := new(grid.Graph), len(t.outline.Cells)
		t.outline.Rows, t.outline.Cols = 1, nodes
		for node := range nodes {
			graph.Nodes = append(graph.Nodes, fmt.Sprint("n", node))
			graph.Edges = append(graph.Edges, [2]int{t.random.IntN(nodes), t.random.IntN(nodes)})
		}
		return graph
	}},
	{"BothWays", false, func(*trial) any { return true }},
	{"Pieces", true, func(t *trial) any { return t.someStamps(3, "#", "##", "#/#", "#./##", "12", "#.#") }},

	{"Any", true, func(*trial) any { return true }},
	{"Closest", false, func(*trial) any { return true }},
	{"Lex", false, func(*trial) any { return true }},
	{"Symmetry", false, func(t *trial) any {
		if t.rules.Graph != nil { // the model doesn't draw graphs
			return toggle.Symmetry("")
		}
		return pick(t.random,
			toggle.SymmetryMirror, toggle.SymmetryHalfTurn, toggle.SymmetryQuarterTurn, toggle.SymmetryFull)
	}},
	{"Distinct", false, func(t *trial) any { // the model tries every permutation of wired cells
		return t.rules.Graph == nil && t.rules.Buttons == nil || len(t.outline.Cells) <= 6
	}},
	{"TimeLimit", false, func(*trial) any { return time.Hour }},
	{"Threads", false, func(t *trial) any { return 1 + t.random.IntN(3) }},
	{"Memory", false, func(t *trial) any { return pick[int64](t.random, 1<<22, 1<<30) }},
	{"Progress", false, func(t *trial) any {
		return func(p toggle.Progress) {
			if p.Bound > p.Cost {
				t.Errorf("the progress %+v has its bound above its cost", p)
			}
		}
	}},
}

func (t *trial) someStamps(most int, specs ...string) (some []grid.Stamp) {
	for range 1 + t.random.IntN(most) {
		some = append(some, stamps(pick(t.random, specs...))...)
	}
	return some
}

func (t *trial) overlay(colors, noneIn int) *grid.Board {
	return sprinkled(t.random, t.outline.Rows, t.outline.Cols, colors, noneIn)
}

func (t *trial) someButtons() any {
	buttons := make([]grid.Button, 1+t.random.IntN(8))
	if t.random.IntN(2) == 0 || t.rules.OnCells {
		buttons, t.rules.OnCells = make([]grid.Button, len(t.outline.Cells)), true
	}
	for b := range buttons {
		for range t.random.IntN(5) {
			buttons[b].Cells = append(buttons[b].Cells, t.random.IntN(len(t.outline.Cells)))
		}
	}
	return buttons
}

// field returns a field of the rules or the options.
func (t *trial) field(name string) reflect.Value {
	if field := reflect.ValueOf(&t.rules).Elem().FieldByName(name); field.IsValid() {
		return field
	}
	return reflect.ValueOf(&t.opts).Elem().FieldByName(name)
}

// draw sets some fields, or all, and leaves it to Compile to say which of them go together.
func (t *trial) draw(share float64) (err error) {
	t.rules, t.opts = toggle.Rules{}, toggle.Options{}
	for _, d := range drawers {
		if t.random.Float64() < share && (!d.rare || t.random.IntN(2) == 0) {
			t.field(d.field).Set(reflect.ValueOf(d.draw(t)))
		}
		if d.field == "Colors" {
			most := map[int]int{0: 9, 2: 10, 3: 6, 4: 4, 5: 4, 6: 4, 9: 3}[t.rules.Colors]
			rows := pick(t.random, 1, 2, 2, 3, 1+t.random.IntN(most))
			t.outline = sprinkled(t.random, rows, most/rows, 1, pick(t.random, 6, 1000, 1000))
			t.outline.Cells[t.random.IntN(len(t.outline.Cells))] = 0
		}
	}
	t.plan, err = toggle.Compile(t.rules, t.outline)
	return err
}

func TestEveryFieldHasADrawer(t *testing.T) {
	for _, settings := range []reflect.Type{reflect.TypeFor[toggle.Rules](), reflect.TypeFor[toggle.Options]()} {
		for _, field := range reflect.VisibleFields(settings) {
			if !slices.ContainsFunc(drawers, func(d drawer) bool { return d.field == field.Name }) {
				t.Errorf("%v.%s is new: add it to drawers, and teach the model what it means", settings, field.Name)
			}
		}
	}
}

// TestAllRulesTogether asks every question of random mixes of all rules and options, and compares with the model.
// To run it at length: go test ./toggle -run AllRules -seed 1000 -seeds 50000
func TestAllRulesTogether(test *testing.T) {
	drawn := map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t := &trial{T: test, random: rand.New(rand.NewPCG(seed, 1))}
		for share := pick(t.random, 0.15, 0.4, 0.6); t.draw(share) != nil; {
		}
		for _, d := range drawers {
			drawn[d.field] = drawn[d.field] || !t.field(d.field).IsZero()
		}
		t.askEverything(seed)
	}
	for field, ever := range drawn {
		if !ever && *seedCount >= 200 {
			test.Errorf("no puzzle had the field %s", field)
		}
	}
}

func (t *trial) askEverything(seed uint64) {
	answered := false
	defer func() { // also in a panic
		if !answered {
			t.Logf("-seed %d: %s on %v with %+v", seed, must(json.Marshal(t.rules)), t.outline, t.opts)
		}
	}()
	t.model = newModel(t.plan.Rules(), t.outline)
	t.boards = t.model.boards()
	if t.opts.Distinct {
		t.repeats = t.model.symmetries()
	}
	t.askRules()
	t.askMoves()
	t.askSolve()
	t.askBatch()
	t.askGenerate()
	if t.rules.Pieces == nil {
		t.askSolutions()
		t.askShards()
		t.askRepairs()
		t.askFewest()
		t.askClassify()
		t.askAnalyze()
		t.askStreamed()
	}
	if t.Failed() {
		t.FailNow()
	}
	answered = true
}
