package job

import (
	"cmp"
	"encoding"
	"reflect"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place"
	"github.com/gridstamp/gridstamp/toggle"
)

// Words lists the words that an option takes, where there are only a few. A goal may also be "all:N".
func Words(name option.Name) []string {
	switch name {
	case option.Grid:
		return words(toggle.GridSquare, toggle.GridHex)
	case option.Turn:
		return words(grid.TurnNone, grid.TurnRotate, grid.TurnAll)
	case option.Edge:
		return words(toggle.EdgeClip, toggle.EdgeInside, toggle.EdgeWrap, toggle.EdgeCylinder)
	case option.Goal:
		return words(toggle.GoalOff, toggle.GoalOn, toggle.GoalUniform)
	case option.Score:
		return words(place.ScoreSum, place.ScoreMean, place.ScoreMin, place.ScoreMax, place.ScoreRange, place.ScoreStd)
	case option.Game:
		var names []string
		for _, game := range toggle.Games() {
			names = append(names, game.Name)
		}
		return names
	}
	return nil
}

func words[Word ~string](values ...Word) (list []string) {
	for _, value := range values {
		list = append(list, string(value))
	}
	return list
}

// FindGame returns the preset of a name, in any letter case.
func FindGame(name string) (toggle.Game, error) {
	for _, game := range toggle.Games() {
		if strings.EqualFold(game.Name, name) {
			return game, nil
		}
	}
	names := Words(option.Game)
	return toggle.Game{}, option.Game.Errorf("there is no game %.40q%s; the games are %s",
		name, Suggest(name, names), strings.Join(names, ", "))
}

// basic returns the rules that can be known without a board, or false if there are others or they are
// faulty. It reads no file, so that a job may choose its method first.
func (r Rules) basic() (toggle.Rules, bool) {
	rules, err := r.parse(Env{})
	return rules, err == nil && len(r.Buttons) == 0 && cmp.Or(r.Target, r.Locked, r.Costs, r.Graph) == ""
}

// parse lays the rules over the preset, but for those that need a board or the colours. What neither sets stays zero.
func (r Rules) parse(env Env) (rules toggle.Rules, err error) {
	if err := r.check(); err != nil {
		return rules, err
	}
	if r.Colors != nil {
		rules.Colors = *r.Colors
	}
	rules.Stamps, err = env.readStamps(option.Stamp, r.Stamps)
	if err != nil {
		return rules, err
	}
	rules.Pieces, err = env.readStamps(option.Piece, r.Pieces)
	if err != nil {
		return rules, err
	}
	if err := r.copyWordsAndSwitches(&rules); err != nil || r.Game == "" {
		return rules, err
	}
	game, err := FindGame(r.Game)
	return override(game.Rules, rules), err
}

// check refuses the options that exclude each other. Package toggle judges the rest.
func (r Rules) check() error {
	switch {
	case r.Goal != "" && r.Target != "":
		return option.Target.Errorf("%v takes the place of %v; give one of them", option.Target, option.Goal)
	case len(r.Buttons) > 0 && (len(r.Stamps) > 0 || r.Turn != "" || r.Edge != ""):
		return option.Button.Errorf("%v takes the place of stamps, so it goes with no %v, %v or %v",
			option.Button, option.Stamp, option.Turn, option.Edge)
	case len(r.Pieces) > 0 && len(r.Stamps) > 0:
		return oneOf(option.Stamp, option.Piece, "a stamp is pressed as often as it takes, and a piece is set once")
	case len(r.Pieces) > 0 && len(r.Buttons) > 0:
		return oneOf(option.Button, option.Piece, "a button is pressed as often as it takes, and a piece is set once")
	case r.Graph != "" && len(r.Buttons) > 0:
		return oneOf(option.Button, option.Graph, "each says what a press changes")
	case r.Header != nil && r.Graph == "":
		return option.Header.Errorf("%v says how to read a graph, so it needs %v", option.Header, option.Graph)
	case r.Colors != nil && (*r.Colors < 2 || *r.Colors > grid.MaxColors):
		return option.Colors.Errorf("%v takes 2 to %d, not %d", option.Colors, grid.MaxColors, *r.Colors)
	}
	return nil
}

// copyWordsAndSwitches sets each field of rules that is a word or a switch from r's field of that name.
func (r Rules) copyWordsAndSwitches(rules *toggle.Rules) error {
	for field, given := range reflect.ValueOf(r).Fields() {
		rule := reflect.ValueOf(rules).Elem().FieldByName(field.Name)
		if given.IsZero() || rule.Kind() != given.Kind() {
			continue
		}
		switch target := rule.Addr().Interface().(type) {
		case *bool:
			*target = true
		case encoding.TextUnmarshaler:
			if err := parseWord(keyOf(field), target, given.String()); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseWord leaves the value as it is for an empty word.
func parseWord(name option.Name, value encoding.TextUnmarshaler, word string) error {
	if word == "" {
		return nil
	}
	err := value.UnmarshalText([]byte(word))
	if err == nil {
		return nil
	}
	return hintAtWord(name, word, blame(name, err))
}

// blame turns an error that starts with an option's name, as a value's own parser words it, into that option's.
func blame(name option.Name, err error) error {
	if rest, found := strings.CutPrefix(err.Error(), string(name)+" "); found {
		return name.Errorf("%v %s", name, rest)
	}
	return name.Wrap(err)
}
