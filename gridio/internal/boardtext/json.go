package boardtext

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/jsontext"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

var levelKeys = []string{"board", "name", "rules", "presses", "par", "version"}

func (r *Reader) startsJSON() bool { return r.alphabet.isJSON(r.firstLine()) }

func (r *Reader) isInPack() bool { return len(r.pack) > 0 }

// readJSON reads a board, a level line, or the first of an array of them.
func (r *Reader) readJSON() (err error) {
	r.json, err = jsontext.Next(r.in)
	if err != nil {
		return err
	}
	if !isPack(r.json.Text) {
		return r.readJSONLevel(r.json.Text)
	}
	r.pack = jsontext.Inside(r.json.Text)
	return r.readFromPack()
}

// isPack reports whether a value is an array of levels or boards, and not of rows.
func isPack(value []byte) bool {
	items := jsontext.Inside(value)
	if value[0] != '[' || len(items) == 0 {
		return false
	}
	return items[0] == '{' || items[0] == '[' && jsontext.SkipGap(items[1:])[0] == '['
}

func (r *Reader) readFromPack() error {
	var value []byte
	value, r.pack = jsontext.Cut(r.pack)
	// The span moves along, so that no line is counted twice.
	r.json = r.json.From(value)
	r.level.Line = r.json.Line
	return r.readJSONLevel(value)
}

func (r *Reader) readJSONLevel(value []byte) error {
	p, style := r.json, boardStyle{colors: r.alphabet.colors, hex: r.hex}
	if value[0] != '{' {
		return r.readJSONBoard(value, style)
	}
	if err := jsontext.CheckVersion(p, value); err != nil {
		return err
	}
	var values [6][]byte
	var unknown [][]byte
	err := jsontext.Members(p, value, levelKeys, values[:], func(key, member []byte) error {
		if isRuleKey(key) || holdsRules(key, member) {
			return p.ErrorAt(key, `the key %s would go unheeded here; a level's rules stand in its "rules", `+
				`as in {"rules":{"colors":3,"edge":"wrap"},"board":[[0,1]]}`, key)
		}
		unknown = append(unknown[:min(len(unknown), parse.MostNotices)], key)
		return nil
	})
	board, name, rules, presses := values[0], values[1], values[2], values[3]
	if _, isWhole := parse.Natural(values[4]); presses == nil && isWhole {
		presses = values[4]
	}
	if board == nil && (err == nil || bytes.Contains(value, []byte(`"start"`))) { // a puzzle file has rules at its top
		return p.ErrorAt(value, `a level needs a "board"; a file with "start" and "buttons" goes to %v`, option.Puzzle)
	}
	for _, key := range unknown {
		r.notes.Notef("ignored the key %s on line %d; a level has %s",
			textio.Quote([]byte(jsontext.String(key))), p.LineOf(key), strings.Join(levelKeys, ", "))
	}
	if err == nil && name != nil {
		r.level.Name, err = jsontext.Name(p, name)
	}
	if err == nil && presses != nil {
		var par int64
		par, err = jsontext.Whole(p, presses, `"presses"`, 0, math.MaxInt32)
		r.level.Presses = new(int(par))
	}
	if err == nil && rules != nil {
		r.level.Rules = bytes.Clone(rules)
		style, err = r.styleUnder(rules, board)
	}
	if err != nil {
		return err
	}
	return r.readJSONBoard(board, style)
}

// isRuleKey reports whether a key that no level has is a rule, as a level's rules, a flag or people spell it.
func isRuleKey(key []byte) bool { return slices.Contains(ruleKeys(), keyStem(jsontext.String(key))) }

// holdsRules reports whether a key of a level is another word for "rules", and has an object with a rule in it.
func holdsRules(key, value []byte) bool {
	const otherWords = "option setting config configuration param parameter ruleset"
	if value[0] == '{' && slices.Contains(strings.Fields(otherWords), keyStem(jsontext.String(key))) {
		for inner := range jsontext.Pairs(value) {
			if isRuleKey(inner) {
				return true
			}
		}
	}
	return false
}

var ruleKeys = sync.OnceValue(func() (stems []string) {
	for rule := range reflect.TypeFor[toggle.Rules]().Fields() {
		stems = append(stems, keyStem(rule.Name))
	}
	const otherWords = "rules game symbols colours num_colors num_colours n_colors n_colours color_count " +
		"colour_count num_states mod modulo modulus wrap wraparound torus toroidal hex locks neighborhood neighbourhood"
	for key := range strings.FieldsSeq(otherWords) {
		stems = append(stems, keyStem(key))
	}
	return stems
})

// keyStem keeps a key's letters, in lower case and without a plural's s.
func keyStem(key string) string {
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.TrimSuffix(strings.Join(words, ""), "s")
}

// A boardStyle is what a level's rules say about the way to read its board.
type boardStyle struct {
	colors     int
	hex        bool
	hasIndents bool
}

var styleKeys = []string{"colors", "grid", "indents"}

// styleUnder leaves a board of plain numbers to the caller where the rules state no colours, since they may imply some.
func (r *Reader) styleUnder(rules, board []byte) (boardStyle, error) {
	if rules[0] != '{' {
		return boardStyle{}, r.json.ErrorAt(rules,
			`"rules" is an object, such as {"stamps":["plus"],"colors":2}, not %s`,
			jsontext.Show(rules))
	}
	var stated [3][]byte
	others := make([][]byte, 0, 16)
	err := jsontext.Members(r.json, rules, styleKeys, stated[:], func(key, _ []byte) error {
		if slices.ContainsFunc(others, func(other []byte) bool { return bytes.EqualFold(other, key) }) {
			return r.json.ErrorAt(key, "the key %s is there twice", key)
		}
		others = append(others[:min(len(others), cap(others)-1)], key)
		return nil
	})
	style := boardStyle{colors: grid.MaxColors, hex: r.hex, hasIndents: stated[2] != nil}
	if stated[1] != nil {
		style.hex = strings.EqualFold(jsontext.String(stated[1]), "hex")
	}
	switch {
	case err != nil:
	case stated[0] != nil:
		var colors int64
		colors, err = jsontext.Whole(r.json, stated[0], `"colors"`, 2, grid.MaxColors)
		style.colors = int(colors)
	case isJSONText(board):
		style.colors = r.alphabet.colors
	}
	return style, err
}

// isJSONText reports whether a board is a string, or an array of strings.
func isJSONText(value []byte) bool {
	return value[0] == '"' || value[0] == '[' && jsontext.SkipGap(value[1:])[0] == '"'
}

func (r *Reader) readJSONBoard(value []byte, style boardStyle) error {
	syntax := gridSyntax{hex: style.hex, outline: r.outline, hasIndents: style.hasIndents}
	if isJSONText(value) {
		return r.readJSONText(value, syntax, style.colors)
	}
	colors := r.board.Cells[:0]
	shape, err := eachJSONCell(r.json, value, syntax, func(cell []byte) error {
		color, err := JSONColor(r.json, cell, style.colors, errSetColors)
		colors = append(colors, color)
		return err
	})
	if err != nil {
		return err
	}
	colors, err = padRows(colors, shape, grid.None)
	r.board, r.level.Indents = grid.Board{Rows: shape.rows, Cols: shape.cols, Cells: colors}, shape.indents
	return err
}

func errSetColors() error {
	return option.Advisef(`set %v, or "colors" in the level's "rules"`, option.Colors)
}

// readJSONText reads "01/10" or ["01","10"].
func (r *Reader) readJSONText(value []byte, syntax gridSyntax, colors int) error {
	// Each level has its own marks, as it has its own colours.
	shared := r.alphabet
	syntax.alphabet = &alphabet{colors: colors, symbols: shared.symbols, target: shared.target, amounts: shared.amounts}
	text := gridText{jsonRows(value), syntax, &r.notes, errors.New("write one board in each level")}
	shape, err := text.readBoard(&r.board)
	if err != nil {
		return r.json.ErrorAt(value, "in this board's text, %w", err)
	}
	r.level.Legend, r.level.Indents = syntax.alphabet.legend, shape.indents
	return nil
}

// jsonRows returns the text of a string, or of an array of strings with a line for each.
func jsonRows(value []byte) parse.Span {
	if value[0] != '[' {
		return parse.Span{Text: []byte(jsontext.String(value)), Line: 1, Column: 1}
	}
	var rows []byte
	for row := range jsontext.Items(value) {
		rows = append(append(rows, jsontext.String(row)...), '\n')
	}
	return parse.Span{Text: rows, Line: 1, Column: 1}
}

// eachJSONCell hands add the cells of an array of rows.
func eachJSONCell(p parse.Span, value []byte, syntax gridSyntax, add func(cell []byte) error) (gridShape, error) {
	const form = "a grid in JSON is an array of rows, such as [[0,1],[1,null]]"
	var shape gridShape
	if value[0] != '[' || len(jsontext.Inside(value)) == 0 {
		return shape, p.ErrorAt(value, form)
	}
	for row := range jsontext.Items(value) {
		if row[0] != '[' || len(jsontext.Inside(row)) == 0 {
			return shape, p.ErrorAt(row, form)
		}
		cols := 0
		for cell := range jsontext.Items(row) {
			cols++
			if err := add(cell); err != nil {
				return shape, err
			}
		}
		if syntax.hex {
			shape.lengths = append(shape.lengths, cols)
		} else if shape.rows > 0 && cols != shape.cols {
			return shape, p.ErrorAt(row,
				"this row has %s, and the first has %d; fill short rows with null for holes (_ in text)",
				parse.Counted(cols, "cell"), shape.cols)
		}
		shape.rows, shape.cols = shape.rows+1, max(shape.cols, cols)
	}
	if syntax.hex {
		err := placeJSONHexRows(p, value, syntax, &shape)
		return shape, err
	}
	return shape, nil
}

// JSONColor reads a cell. The function cure says what to do about a colour that is too large.
func JSONColor(p parse.Span, cell []byte, colors int, cure func() error) (uint8, error) {
	switch {
	case len(cell) == 1 && int(cell[0]-'0') < min(colors, 10):
		return cell[0] - '0', nil
	case cell[0] == 'n':
		return grid.None, nil
	case cell[0] == 'f':
		return 0, nil
	case cell[0] == 't':
		return 1, nil
	}
	color, err := jsontext.Whole(p, cell, "a colour", 0, grid.MaxColors-1)
	if err == nil && color >= int64(colors) {
		err = p.ErrorAt(cell, "%d is too large for %d colours, 0 to %d; %w", color, colors, colors-1, cure())
	}
	return uint8(color), err
}
