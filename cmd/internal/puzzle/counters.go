package puzzle

import (
	"context"
	"encoding/json"
	"io"
	"iter"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// counters is a puzzle whose cells count up and never cycle. It has no board.
type counters struct {
	Common
	wiring *toggle.Counters
	gate   intake.Gate
}

// newCounters refuses every rule but costs, since all the others are about colours and boards.
func (l *Loader) newCounters(file *gridio.Puzzle) (Puzzle, error) {
	wiring := file.Counters
	rules := toggle.Rules{Buttons: wiring.Buttons, Costs: wiring.Costs}
	for _, name := range l.givenNames {
		if name != option.Costs {
			const format = "%v is a rule for colours that cycle, and this puzzle's counters only count up; leave it out"
			return nil, name.Errorf(format, name)
		}
		priced, err := l.merge(nil, rules)
		if err != nil {
			return nil, err
		}
		rules.Costs, wiring.Costs = priced.Costs, priced.Costs
	}
	puzzle := &counters{Common{Puzzle: toggle.Puzzle{Name: file.Name}, Rules: &rules}, wiring, l.gate}
	return puzzle, l.gate.CheckButtons(rules.Buttons)
}

func (c *counters) Held(work string) (*Held, error) {
	return nil, option.Puzzle.Errorf("counters only count up, so they have no %s; they can be solved and replayed",
		work)
}

func (c *counters) Size() (rows, cols int) { return 1, len(c.wiring.Start) }

// goals returns the goal of each counter, or nil where any count will do.
func (c *counters) goals() []*int64 {
	goals := make([]*int64, len(c.wiring.Goal))
	for i, count := range c.wiring.Goal {
		if count != toggle.AnyCount {
			goals[i] = &count
		}
	}
	return goals
}

// MarshalJSON writes counters, which no level line holds, under a key of their own.
func (c *counters) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"counters": map[string]any{
		"start": c.wiring.Start, "goal": c.goals(), "buttons": c.wiring.Buttons, "costs": c.wiring.Costs,
	}})
}

// writeFile writes a puzzle file of the same counters with another start.
func (c *counters) writeFile(w io.Writer, start []int64) error {
	buttons := make([]struct {
		grid.Button
		Cost *int64 `json:"cost,omitempty"`
	}, len(c.wiring.Buttons))
	for i, button := range c.wiring.Buttons {
		buttons[i].Button = button
		if c.wiring.Costs != nil {
			buttons[i].Cost = &c.wiring.Costs[i]
		}
	}
	file := map[string]any{"counters": true, "name": c.Name, "start": start, "goal": c.goals(), "buttons": buttons}
	return json.NewEncoder(w).Encode(file)
}

func (c *counters) Solve(ctx context.Context, opts toggle.Options) (*toggle.Result, error) {
	result, err := c.wiring.Solve(ctx, opts)
	return result, AtLine(c.Line, err)
}

func (c *counters) Analyze(context.Context, toggle.Questions, toggle.Options) (*toggle.Analysis, error) {
	_, err := c.Held("rank or quiet patterns")
	return nil, err
}

func (c *counters) Apply(_ context.Context, answer string, presses []string) (*Applied, error) {
	moves, err := readMoves(c.gate, answer, presses, c.wiring.ParseMoves, func(text io.Reader) (moveList, error) {
		return gridio.ReadCountersAnswer(text, c.wiring, c.gate.Memory)
	})
	if err != nil {
		return nil, err
	}
	counts, err := c.wiring.Apply(moves)
	if err != nil {
		return nil, blameMoves(answer, err)
	}
	return &Applied{
		Puzzle: c, counts: counts, Presses: countPresses(moves), Solved: c.wiring.Solved(counts),
		writeWhole: func(w io.Writer) error { return c.writeFile(w, counts) },
	}, nil
}

func (c *counters) Words() Words {
	words := c.words(c.Size())
	words.Moves, words.Impossible = buttonsHeading(c.wiring.Buttons), "no presses take these counters to their goals"
	return words
}

func (c *counters) MoveNames(moves iter.Seq[toggle.Move]) ([]string, bool) {
	return nameMoves(moves, c.wiring.MoveName)
}

func (c *counters) Draw(render.Screen, *toggle.Result) Drawing { return Drawing{} }

func (c *counters) CheckFile(string, bool) error {
	return option.Out.Errorf("%v writes a board, and counters have none; use %v", option.Out, option.JSON)
}
