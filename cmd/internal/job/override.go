package job

// Rules come from a preset, from the job and from a level. These functions go through the fields of
// toggle.Rules, so a new rule needs a word here only if it replaces another or has two spellings.

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// override returns base with each rule that top sets, and without those that such a rule replaces.
func override(base, top toggle.Rules) toggle.Rules {
	if len(top.Stamps) > 0 || len(top.Buttons) > 0 || len(top.Pieces) > 0 {
		base.Stamps, base.Buttons, base.Pieces, base.OnCells = nil, nil, nil, false
	}
	if len(top.Buttons) > 0 {
		base.Turn = ""
	}
	if len(top.Buttons) > 0 || len(top.Pieces) > 0 {
		base.Edge = ""
	}
	if top.Goal != "" || top.Target != nil {
		base.Goal, base.Target = "", nil
	}
	if top.Grid != "" && top.Grid != base.Grid {
		base.Indents = nil
	}
	merged := reflect.ValueOf(&base).Elem()
	for field, rule := range reflect.ValueOf(top).Fields() {
		if !rule.IsZero() {
			merged.FieldByIndex(field.Index).Set(rule)
		}
	}
	return base
}

// contradiction names an option whose rule differs from one that a level states, or is empty.
func contradiction(asked, stated toggle.Rules) option.Name {
	if reflect.ValueOf(stated).IsZero() {
		return "" // without listing the cells of a stamp, which may be millions
	}
	if len(stated.Buttons) > 0 { // which neither turn nor meet an edge
		stated.Turn, stated.Edge = grid.TurnNone, toggle.EdgeClip
	}
	colors := cmp.Or(stated.Colors, asked.Colors, 2)
	for field, rule := range reflect.ValueOf(asked).Fields() {
		if rule.IsZero() {
			continue
		}
		ours, theirs := canonical(asked, field, colors), canonical(stated, field, colors)
		if theirs != nil && !reflect.DeepEqual(ours, theirs) {
			return optionOf(field)
		}
	}
	return ""
}

// sameRules reports whether two plans' rules agree in all but their prices, which change no class.
func sameRules(a, b toggle.Rules) bool {
	for field := range reflect.TypeFor[toggle.Rules]().Fields() {
		ours, theirs := canonical(a, field, a.Colors), canonical(b, field, b.Colors)
		if optionOf(field) != option.Costs && !reflect.DeepEqual(ours, theirs) {
			return false
		}
	}
	return true
}

// canonical returns a rule in a form that is equal for all its spellings, or else the rule that takes its place.
// It is nil where the rules leave the choice open.
func canonical(rules toggle.Rules, field reflect.StructField, colors int) any {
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

func canonicalMoves(rules toggle.Rules) any {
	if len(rules.Stamps)+len(rules.Buttons)+len(rules.Pieces) == 0 {
		return nil
	}
	return []any{stampCells(rules.Stamps), rules.Buttons, stampCells(rules.Pieces)}
}

// stampCells makes a stamp's name equal to its picture.
func stampCells(stamps []grid.Stamp) (cells []any) {
	for _, stamp := range stamps {
		cells = append(cells, stamp.SpansBoard(), shapeOf(stamp))
	}
	return cells
}

// shapeOf lists a stamp's cells. A short piece stands for a whole row or column.
func shapeOf(stamp grid.Stamp) []grid.Offset {
	return grid.Orient([]grid.Stamp{stamp}, grid.TurnNone, 3, 3)[0].Offsets()
}

func canonicalGoal(rules toggle.Rules, colors int) any {
	if rules.Target != nil {
		return rules.Target
	}
	if i := slices.Index([]toggle.Goal{toggle.GoalOff, toggle.GoalOn}, rules.Goal); i >= 0 {
		return toggle.Goal(fmt.Sprintf("all:%d", i*(colors-1)))
	}
	if rules.Goal != "" {
		return rules.Goal
	}
	return nil
}

// optionOf returns the option that sets a field of toggle.Rules.
func optionOf(rule reflect.StructField) option.Name {
	if given, exists := reflect.TypeFor[Rules]().FieldByName(rule.Name); exists {
		return keyOf(given)
	}
	return option.Game // only a preset has such a rule
}

// keyOf returns a field's key in JSON.
func keyOf(field reflect.StructField) option.Name {
	key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return option.Name(key)
}

// givenOptions lists the options that are set in a description, or in a part of one.
func givenOptions(description any) (given []option.Name) {
	for field, value := range reflect.ValueOf(description).Fields() {
		if !value.IsZero() {
			given = append(given, keyOf(field))
		}
	}
	return given
}
