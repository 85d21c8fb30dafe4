package toggle

// Rules come from a preset, from a user and from a level. These functions go through the fields of
// Rules, so a new rule needs a word here only if it replaces another or has two spellings.

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
)

// Override returns the rules with each one that top sets, and without those that such a rule replaces:
// pieces replace stamps, for instance, and a target replaces a goal. It lays a user's rules over a Game's.
func (r Rules) Override(top Rules) Rules {
	if len(top.Stamps) > 0 || len(top.Buttons) > 0 || len(top.Pieces) > 0 {
		r.Stamps, r.Buttons, r.Pieces, r.OnCells = nil, nil, nil, false
	}
	if len(top.Buttons) > 0 {
		r.Turn = ""
	}
	if len(top.Buttons) > 0 || len(top.Pieces) > 0 {
		r.Edge = ""
	}
	if top.Goal != "" || top.Target != nil {
		r.Goal, r.Target = "", nil
	}
	if top.Grid != "" && top.Grid != r.Grid {
		r.Indents = nil
	}
	merged := reflect.ValueOf(&r).Elem()
	for field, rule := range reflect.ValueOf(top).Fields() {
		if !rule.IsZero() {
			merged.FieldByIndex(field.Index).Set(rule)
		}
	}
	return r
}

// Merge joins the rules with those that a level states. A rule that both set, and set differently,
// is a *grid.OptionError.
func (r Rules) Merge(stated Rules) (Rules, error) {
	if rule := contradiction(r, stated); rule != "" {
		return Rules{}, rule.Errorf("%v contradicts the rules that came with the board; leave it out", rule)
	}
	return r.Override(stated), nil
}

// contradiction names an option whose rule differs from one that a level states, or is empty.
func contradiction(asked, stated Rules) option.Name {
	if reflect.ValueOf(stated).IsZero() {
		return "" // without listing the cells of a stamp, which may be millions
	}
	if len(stated.Buttons) > 0 { // which neither turn nor meet an edge
		stated.Turn, stated.Edge = grid.TurnNone, EdgeClip
	}
	if len(stated.Pieces) > 0 {
		stated.Edge = EdgeInside
	}
	colors := cmp.Or(stated.Colors, asked.Colors, 2)
	for field, rule := range reflect.ValueOf(asked).Fields() {
		if rule.IsZero() {
			continue
		}
		ours, theirs := canonicalRule(asked, field, colors), canonicalRule(stated, field, colors)
		if theirs != nil && !reflect.DeepEqual(ours, theirs) {
			return optionOf(field)
		}
	}
	return ""
}

// CheckComparable says why the boards of another plan can't be sorted into classes together with this plan's.
// Plans that differ only in their costs can.
func (p *Plan) CheckComparable(other *Plan) error {
	const oneOutline = "only boards of one outline can be compared"
	switch a, b := p.outline, other.outline; {
	case a.Rows != b.Rows || a.Cols != b.Cols:
		return fmt.Errorf("this board is %dx%d and the first is %dx%d; %s", b.Rows, b.Cols, a.Rows, a.Cols, oneOutline)
	case !a.SameOutline(b):
		return errors.New("this board has other holes than the first; " + oneOutline)
	case !slices.Equal(p.rules.Indents, other.rules.Indents):
		return errors.New("this board's rows are shifted otherwise than the first's; " + oneOutline)
	}
	for field := range reflect.TypeFor[Rules]().Fields() {
		ours, theirs := canonicalRule(p.rules, field, p.rules.Colors), canonicalRule(other.rules, field,
			other.rules.Colors)
		if optionOf(field) != option.Costs && !reflect.DeepEqual(ours, theirs) {
			return errors.New("this board has other rules than the first; " +
				"only boards under the same rules can be compared")
		}
	}
	return nil
}

// canonicalRule returns a rule in a form that is equal for all its spellings, or else the rule that takes its place.
// It is nil where the rules leave the choice open.
func canonicalRule(rules Rules, field reflect.StructField, colors int) any {
	switch optionOf(field) {
	case option.Stamp, option.Button, option.Piece:
		return canonicalMoves(rules)
	case option.Goal, option.Target:
		return canonicalGoal(rules, colors)
	}
	if rule := reflect.ValueOf(rules).FieldByIndex(field.Index); !rule.IsZero() {
		return rule.Interface()
	}
	return nil
}

func canonicalMoves(rules Rules) any {
	if len(rules.Stamps)+len(rules.Buttons)+len(rules.Pieces) == 0 {
		return nil
	}
	return []any{stampCells(rules.Stamps), rules.Buttons, stampCells(rules.Pieces)}
}

// stampCells makes a stamp's name equal to its picture. A line of three cells stands for a whole row or column.
func stampCells(stamps []grid.Stamp) (cells []any) {
	for _, stamp := range stamps {
		cells = append(cells, stamp.SpansBoard(), grid.Orient([]grid.Stamp{stamp}, grid.TurnNone, 3, 3)[0].Offsets())
	}
	return cells
}

func canonicalGoal(rules Rules, colors int) any {
	if rules.Target != nil {
		return rules.Target
	}
	if i := slices.Index([]Goal{GoalOff, GoalOn}, rules.Goal); i >= 0 {
		return Goal(fmt.Sprintf("all:%d", i*(colors-1)))
	}
	if rules.Goal != "" {
		return rules.Goal
	}
	return nil
}

// optionOf returns the option that sets a field of Rules. An option that is repeated is named in the singular.
func optionOf(rule reflect.StructField) option.Name {
	key, _, _ := strings.Cut(rule.Tag.Get("json"), ",")
	if key == "stamps" || key == "buttons" || key == "pieces" {
		key = strings.TrimSuffix(key, "s")
	}
	return option.Name(key)
}
