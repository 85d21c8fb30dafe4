package gridio

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/gridstamp/gridstamp/internal/jsonfault"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/toggle"
)

// StatedRules returns the rules that came with the level, without defaults. It refuses rules that would
// take more than memoryLimit bytes, or 4 GiB if that is 0.
func (l *Level) StatedRules(memoryLimit int64) (toggle.Rules, error) {
	var rules toggle.Rules
	if l.Rules != nil {
		const decodedPerByte = 64 // "{}," is a button
		if err := memory.Check("the level's rules", decodedPerByte*float64(len(l.Rules)), memoryLimit); err != nil {
			return rules, err
		}
		if err := json.Unmarshal(l.Rules, &rules); err != nil {
			return rules, fmt.Errorf("the level's rules: %w", jsonfault.Explain(err))
		}
	}
	if l.Indents != nil {
		rules.Grid, rules.Indents = toggle.GridHex, slices.Clone(l.Indents)
	}
	return rules, nil
}

// StatedRules returns the rules that came with a wiring, without defaults.
func (p *Puzzle) StatedRules() (toggle.Rules, error) {
	rules := toggle.Rules{Colors: p.Colors, Target: p.Target, Buttons: p.Buttons, Costs: p.Costs, OnCells: p.OnCells}
	if p.Goal == "" {
		return rules, nil
	}
	err := rules.Goal.UnmarshalText([]byte(p.Goal))
	return rules, err
}

// Puzzles lists the levels that are left, each with its own copy of its board and a plan, until the
// first error. Levels with the same rules and outline share a plan. The function compile makes a
// level's plan; if it is nil, a level has the rules that it states.
func (r *LevelReader) Puzzles(compile func(*Level) (*toggle.Plan, error)) iter.Seq2[toggle.Puzzle, error] {
	if compile == nil {
		compile = r.compileAsStated
	}
	return func(yield func(toggle.Puzzle, error) bool) {
		var plans planCache
		for {
			puzzle, err := r.nextPuzzle(&plans, compile)
			if err == io.EOF || !yield(puzzle, err) || err != nil {
				return
			}
		}
	}
}

func (r *LevelReader) compileAsStated(level *Level) (*toggle.Plan, error) {
	rules, err := level.StatedRules(0)
	if err != nil {
		return nil, err
	}
	rules.Colors = cmp.Or(rules.Colors, r.colors)
	return toggle.Compile(rules, level.Board)
}

func (r *LevelReader) nextPuzzle(plans *planCache, compile func(*Level) (*toggle.Plan, error)) (toggle.Puzzle, error) {
	level, err := r.Next()
	if err != nil {
		return toggle.Puzzle{}, err
	}
	plan := plans.find(level)
	if plan == nil {
		plan, err = compile(level)
		if err != nil {
			return toggle.Puzzle{}, fmt.Errorf("line %d: %w", level.Line, err)
		}
		plans.add(level, plan)
	}
	puzzle := toggle.Puzzle{Plan: plan, Board: level.Board.Clone(), Name: level.Name, Line: level.Line}
	if level.Presses != nil {
		puzzle.Par = new(*level.Presses)
	}
	return puzzle, nil
}

// A pack often goes round a few sizes. Only small plans are worth their memory.
const (
	keptPlans   = 32
	keptCells   = 1 << 14
	keptTouches = 1 << 20
)

// A planCache holds the plans of recent levels, the latest first.
type planCache []cachedPlan

type cachedPlan struct {
	level Level
	plan  *toggle.Plan
}

func (c planCache) find(level *Level) *toggle.Plan {
	for i := range c {
		if sameRulesAndOutline(&c[i].level, level) {
			return c[i].plan
		}
	}
	return nil
}

func (c *planCache) add(level *Level, plan *toggle.Plan) {
	key := Level{Board: level.Board.Clone(), Rules: bytes.Clone(level.Rules), Indents: slices.Clone(level.Indents)}
	kept := slices.DeleteFunc(*c, cachedPlan.isLarge)
	*c = slices.Insert(kept[:min(len(kept), keptPlans-1)], 0, cachedPlan{key, plan})
}

func (c cachedPlan) isLarge() bool {
	cells, stampCells := len(c.level.Board.Cells), 0
	for _, stamp := range c.plan.Stamps() {
		if rows, cols := stamp.Size(); !stamp.SpansBoard() {
			stampCells += rows * cols
		}
	}
	return cells > keptCells || stampCells > keptTouches/cells
}

func sameRulesAndOutline(a, b *Level) bool {
	return bytes.Equal(a.Rules, b.Rules) && slices.Equal(a.Indents, b.Indents) && a.Board.SameOutline(b.Board)
}
