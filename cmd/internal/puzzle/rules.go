package puzzle

import (
	"cmp"
	"encoding"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// Rules are the rules as a user gives them. An empty field leaves the choice to the level, or else to Game.
// A picture or a grid is the text itself, or "@" and its file's name.
//
// This is the one table of rules, with the tags that package job describes. The tag "words" lists a rule's values,
// the default first.
// A word, a number or a switch goes by itself to the field of toggle.Rules that has its name.
type Rules struct {
	Game string `json:"game" help:"a preset of the flags below, by NAME (see gridstamp games); a flag beside it wins"`
	Grid string `json:"grid" help:"the SHAPE of the cells:" words:"square hex"`
	// Graph is the text itself if it has a line end, or else its file's name.
	Graph  string `json:"graph" flag:"lines" help:"a FILE of edges; a press changes a node and its neighbours"`
	Header *bool  `json:"header" help:"the graph's first line is no edge, but counts or names"`

	Stamps []string `json:"stamp" help:"what a press changes: a PICTURE such as .#./###/.#. or a name:"`
	Turn   string   `json:"turn" help:"HOW a stamp may turn, where all adds mirror images:" words:"none rotate all"`
	Edge   string   `json:"edge" help:"HOW a stamp meets the edge:" words:"clip inside wrap cylinder"`

	Colors   *int   `json:"colors" help:"the number of colours K, from 2 to 255 (default 2)"`
	BothWays bool   `json:"both_ways" help:"a press may also be made backwards, at the same cost"`
	Goal     string `json:"goal" help:"the COLOUR to reach: all:N for colour N, or a word:" words:"off on uniform"`
	Target   string `json:"target" help:"a BOARD to reach in place of the goal, with ? where any colour will do"`
	Locked   string `json:"locked" help:"a BOARD whose lit cells can't be pressed"`
	Costs    string `json:"costs" help:"a GRID with the cost of a press on each cell (default all 1)"`

	Buttons []string `json:"button" help:"in place of stamps, a PICTURE of the cells that one button changes"`
	Pieces  []string `json:"piece" help:"in place of stamps, a PICTURE that is set on the board exactly once"`
	Symbols string   `json:"symbols" help:"the CHARACTERS that stand for the colours, 0 first; they set their number"`
}

// RuleWords lists the words that a rule takes, the default first, or nil if it takes none.
func RuleWords(name option.Name) (words []string) {
	switch name {
	case option.Stamp:
		return grid.StampNames()
	case option.Game:
		for _, game := range toggle.Games() {
			words = append(words, game.Name)
		}
		return words
	}
	for field := range reflect.TypeFor[Rules]().Fields() {
		if list, found := field.Tag.Lookup("words"); found && keyOf(field) == name {
			return strings.Fields(list)
		}
	}
	return nil
}

// parse lays the rules over the preset, but for the graph and the overlays, which need the colours or a board.
// What neither sets stays zero.
func (r Rules) parse(gate intake.Gate) (rules toggle.Rules, err error) {
	if err := r.check(); err != nil {
		return rules, err
	}
	rules.Stamps, err = readStamps(gate, option.Stamp, r.Stamps)
	if err != nil {
		return rules, err
	}
	rules.Pieces, err = readStamps(gate, option.Piece, r.Pieces)
	if err != nil {
		return rules, err
	}
	if err := r.copySimple(&rules); err != nil || r.Game == "" {
		return rules, err
	}
	game, err := toggle.FindGame(r.Game)
	return game.Rules.Override(rules), err
}

// check refuses the options that exclude each other. Package toggle judges the rest.
func (r Rules) check() error {
	switch {
	case r.Goal != "" && r.Target != "":
		return option.Target.Errorf("%v takes the place of %v; give one of them", option.Target, option.Goal)
	case len(r.Buttons) > 0 && (len(r.Stamps) > 0 || r.Turn != "" || r.Edge != ""):
		return option.Button.Errorf("%v takes the place of stamps, so it goes with no %v, %v or %v",
			option.Button, option.Stamp, option.Turn, option.Edge)
	case len(r.Pieces) > 0 && len(r.Buttons) > 0:
		return option.OneOf(option.Button, option.Piece,
			"a button is pressed as often as it takes, and a piece is set once")
	case r.Header != nil && r.Graph == "":
		return option.Header.Errorf("%v says how to read a graph, so it needs %v", option.Header, option.Graph)
	case r.Colors != nil && (*r.Colors < 2 || *r.Colors > grid.MaxColors):
		return option.Colors.Errorf("%v takes 2 to %d, not %d", option.Colors, grid.MaxColors, *r.Colors)
	}
	return nil
}

// copySimple sets each field of rules that is a word, a number or a switch from r's field of that name.
func (r Rules) copySimple(rules *toggle.Rules) error {
	for field, given := range reflect.ValueOf(r).Fields() {
		rule, value := reflect.ValueOf(rules).Elem().FieldByName(field.Name), reflect.Indirect(given)
		if given.IsZero() || rule.Kind() != value.Kind() || rule.Kind() == reflect.Slice {
			continue
		}
		word, isWord := rule.Addr().Interface().(encoding.TextUnmarshaler)
		if !isWord {
			rule.Set(value.Convert(rule.Type()))
		} else if err := intake.ParseWord(keyOf(field), word, value.String(), RuleWords(keyOf(field))); err != nil {
			return err
		}
	}
	return nil
}

// readStamps reads the values of an option that takes stamps.
func readStamps(gate intake.Gate, name option.Name, specs []string) (stamps []grid.Stamp, err error) {
	for _, spec := range specs {
		stamp, err := readStamp(gate, name, spec)
		if err != nil {
			return nil, err
		}
		stamps = append(stamps, stamp)
		if err := grid.CheckStamps(stamps); err != nil {
			return nil, name.Errorf("%w", err)
		}
	}
	return stamps, nil
}

// readStamp reads a stamp's name, its picture, or "@" and a file with its picture.
func readStamp(gate intake.Gate, name option.Name, spec string) (grid.Stamp, error) {
	if !strings.HasPrefix(spec, "@") && !strings.Contains(spec, "\n") {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			err = name.Errorf("%w", intake.HintAtFile(fmt.Errorf("%w%s", err, intake.SuggestStamp(spec)), spec))
		}
		return stamp, err
	}
	picture, err := readPicture(gate, name, spec, gridio.BoardOptions{})
	if err != nil {
		return grid.Stamp{}, err
	}
	stamp, err := picture.Stamp()
	return stamp, intake.BlameFile(name, err)
}

func (r Rules) hasOverlays() bool {
	return len(r.Buttons) > 0 || cmp.Or(r.Target, r.Locked, r.Costs) != ""
}

// readOverlays reads the rules that are given as grids. They lie on squares, or else on an outline of hexagons.
func (r Rules) readOverlays(gate intake.Gate, hexagons *grid.Board, colors int) (*gridio.Overlays, error) {
	opts := gridio.BoardOptions{Hex: hexagons != nil, Outline: hexagons}
	var overlays gridio.Overlays
	var targetErr, lockedErr, costsErr error
	overlays.Locked, lockedErr = readPicture(gate, option.Locked, r.Locked, opts)
	overlays.Costs, costsErr = readGrid(gate, option.Costs, r.Costs, gridio.ReadCostsOfPresses, opts)
	opts.Colors, opts.Symbols = colors, r.Symbols
	overlays.Target, targetErr = readGrid(gate, option.Target, r.Target, gridio.ReadTarget, opts)
	if overlays.Target != nil {
		targetErr = option.Target.Wrap(gate.CheckMemory(overlays.Target.Rows, overlays.Target.Cols))
	}
	if err := cmp.Or(targetErr, lockedErr, costsErr); err != nil {
		return nil, err
	}
	const bytesPerAmount = 2
	bytes := 0.0
	for _, value := range r.Buttons {
		picture, err := readPicture(gate, option.Button, cmp.Or(value, " "), gridio.BoardOptions{})
		if err != nil {
			return nil, err
		}
		overlays.Buttons = append(overlays.Buttons, picture)
		bytes += bytesPerAmount * float64(len(picture.Amounts))
		if err := memory.Check("the pictures of the buttons", bytes, gate.Memory); err != nil {
			return nil, err
		}
	}
	return &overlays, nil
}

// readGrid reads the value of an option that takes a grid, or returns nil if the value is empty.
func readGrid[Grid any](
	gate intake.Gate, name option.Name, value string,
	read func(io.Reader, gridio.BoardOptions) (*Grid, error), opts gridio.BoardOptions,
) (result *Grid, err error) {
	if value == "" {
		return nil, nil
	}
	opts.Notice = gate.NoticeText
	err = gate.ReadValue(name, value, func(text io.Reader) (err error) {
		result, err = read(text, opts)
		return err
	})
	return result, err
}

func readPicture(gate intake.Gate, name option.Name, value string, opts gridio.BoardOptions) (*grid.Picture, error) {
	picture, err := readGrid(gate, name, value, gridio.ReadAmounts, opts)
	if picture != nil {
		err = name.Wrap(gate.CheckMemory(picture.Rows, picture.Cols))
	}
	return picture, err
}

// keyOf returns a field's key in JSON.
func keyOf(field reflect.StructField) option.Name { return option.Name(field.Tag.Get("json")) }

// givenOptions lists the options that are set in Rules or in a Source.
func givenOptions(description any) (given []option.Name) {
	for field, value := range reflect.ValueOf(description).Fields() {
		if !value.IsZero() {
			given = append(given, keyOf(field))
		}
	}
	return given
}
