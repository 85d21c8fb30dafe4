package place

// The grammar of conditions and measures. Keywords are read in any letter case.
//
//	CONDITION  MEASURE <= NUMBER  (or <, >=, >)    RASTER in 5,6    RASTER not in 1,2
//	MEASURE    STATISTIC(RASTER)    STATISTIC, which is STATISTIC(grid)    distance(NAME)
//	RASTER     grid    NAME    slope(RASTER)

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/place/internal/sieve"
)

func isNameRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

func isName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && strings.TrimLeftFunc(text, isNameRune) == ""
}

func isKeyword(word string) bool {
	others := []string{gridName, "slope", "distance", "in", "not"}
	return isStatistic(word) || slices.Contains(others, strings.ToLower(word))
}

// A parser reads one text. After its first fault it reads nothing more.
type parser struct {
	text   string
	at     int               // the byte that comes next
	layers map[string]*Layer // nil to take any name
	err    error
}

func parseCondition(text string, layers map[string]*Layer) (condition, error) {
	p := &parser{text: text, layers: layers}
	c := condition{text: strings.TrimSpace(text)}
	if word := p.peekWord(); isStatistic(word) || strings.EqualFold(word, "distance") {
		c.measure = p.measure()
		c.isStrict = p.startsWith("<", ">") && !p.startsWith("<=", ">=")
		c.Interval = p.comparison(c.measure)
	} else {
		c.of = p.raster("a measure such as max(grid), or a raster")
		c.classes = p.classes(c.of)
	}
	if word := strings.ToLower(p.peekWord()); word == "and" || p.startsWith("&") {
		p.failf("give each condition its own %v; all of them must hold", option.Require)
	}
	return c, p.end()
}

func parseMeasure(text string, layers map[string]*Layer) (measure, error) {
	p := &parser{text: text, layers: layers}
	m := p.measure()
	if p.startsWith("<", ">") {
		p.failf("a comparison goes to %v", option.Require)
	}
	return m, p.end()
}

func parseScore(text string, layers map[string]*Layer) (measure, error) {
	m, err := parseMeasure(text, layers)
	if err == nil && m.isDistance() {
		err = option.Errorf("a score is a statistic of a raster; to limit a distance, give %v",
			option.Require.Set(m.text+" <= 500m"))
	}
	return m, err
}

// failf notes a fault at the next token.
func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.skipSpaces()
		p.err = option.Errorf("column %d: %w", utf8.RuneCountInString(p.text[:p.at])+1, option.Errorf(format, args...))
	}
	p.at = len(p.text)
}

func (p *parser) end() error {
	if p.skipSpaces() != "" {
		p.failf("expected nothing more, and found %.20q", p.text[p.at:])
	}
	return p.err
}

// skipSpaces returns the rest of the text.
func (p *parser) skipSpaces() string {
	rest := strings.TrimLeftFunc(p.text[p.at:], unicode.IsSpace)
	p.at = len(p.text) - len(rest)
	return rest
}

func (p *parser) startsWith(tokens ...string) bool {
	return slices.ContainsFunc(tokens, func(token string) bool { return strings.HasPrefix(p.skipSpaces(), token) })
}

// accept passes over the first of some tokens that comes next, and reports whether one does.
func (p *parser) accept(tokens ...string) bool {
	for _, token := range tokens {
		if p.startsWith(token) {
			p.at += len(token)
			return true
		}
	}
	return false
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.failf("expected %q", token)
	}
}

func (p *parser) peekWord() string {
	rest := p.skipSpaces()
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNameRune))]
}

func (p *parser) acceptKeyword(keyword string) bool {
	word := p.peekWord()
	return strings.ToLower(word) == keyword && p.accept(word)
}

func (p *parser) measure() (m measure) {
	word, start := p.peekWord(), p.at
	switch {
	case p.acceptKeyword("distance"):
		p.expect("(")
		m.of.layer = p.layerName("a layer of shapes", true)
	case !isStatistic(word):
		of := p.raster("a measure such as mean(grid)")
		p.at = start
		p.failf("%v is a raster; name a statistic of its cells, as in mean(%[1]v) or max(%[1]v)", of)
	default:
		p.accept(word)
		m.statistic = Score(strings.ToLower(word))
		if !p.accept("(") {
			return measure{string(m.statistic) + "(" + gridName + ")", m.statistic, rasterName{layer: gridName}}
		}
		m.of = p.raster("grid, a layer's name or slope(grid)")
	}
	p.expect(")")
	m.text = strings.Join(strings.Fields(p.text[start:p.at]), "")
	return m
}

func (p *parser) raster(expected string) (name rasterName) {
	for p.acceptKeyword("slope") {
		name.slopes++
		if name.slopes > maxSlopes {
			p.failf("the limit is %d slopes, one within another", maxSlopes)
		}
		if !p.accept("(") {
			p.failf("say what the slope is of, as in slope(grid)")
		}
	}
	name.layer = gridName
	if !p.acceptKeyword(gridName) {
		name.layer = p.layerName(expected, false)
	}
	for range name.slopes {
		p.expect(")")
	}
	return name
}

func (p *parser) layerName(expected string, wantShapes bool) string {
	name := p.peekWord()
	isCall := strings.HasPrefix(strings.TrimSpace(p.text[p.at+len(name):]), "(")
	switch layer := p.layers[name]; {
	case !isName(name) || isKeyword(name):
		p.failf("expected %s", expected)
	case isCall:
		p.failf("%.40s is not one of %s, slope, distance", name, statistics())
	case p.layers == nil:
	case layer == nil:
		known := cmp.Or(strings.Join(slices.Sorted(maps.Keys(p.layers)), ", "), "none")
		p.failf("no layer is named %.40s (there are: %s); add it with %v",
			name, known, option.Layer.Set(fmt.Sprintf("%.40s=FILE", name)))
	case wantShapes && layer.Raster != nil:
		p.failf("%.40s is a raster, and a distance is measured to shapes; to keep off some cells, "+
			"write %.40[1]s not in 1,2", name)
	case !wantShapes && layer.Raster == nil:
		p.failf("%.40s holds shapes, which have no cells; write distance(%.40[1]s)", name)
	}
	p.accept(name)
	return name
}

// comparison returns the values of a measure that are allowed.
func (p *parser) comparison(m measure) sieve.Interval {
	allowed := sieve.Interval{Least: math.Inf(-1), Most: math.Inf(1)}
	switch {
	case p.accept("<=", "≤"):
		allowed.Most = p.limit(m)
	case p.accept(">=", "≥"):
		allowed.Least = p.limit(m)
	case p.accept("<"):
		allowed.Most = math.Nextafter(p.limit(m), allowed.Least)
	case p.accept(">"):
		allowed.Least = math.Nextafter(p.limit(m), allowed.Most)
	case m.isDistance():
		p.failf("expected <=, <, >= or >, as in %s >= 100m", m.text)
	default:
		p.failf("expected <=, <, >= or >, as in %s <= 7; for cells of one value, write %v in 7", m.text, m.of)
	}
	return allowed
}

// peekNumber returns the number that comes next, and its text.
func (p *parser) peekNumber() (float64, string) {
	rest := p.skipSpaces()
	text := rest[:len(rest)-len(strings.TrimLeft(rest, "+-.0123456789eE"))]
	text = strings.TrimRight(text, "+-eE")
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		p.failf("expected a finite number")
	}
	return number, text
}

// limit reads what a measure is compared with: a length in metres for a distance, and else a plain number.
func (p *parser) limit(m measure) float64 {
	number, text := p.peekNumber()
	p.accept(text)
	switch unit := strings.ToLower(p.peekWord()); {
	case p.startsWith(","):
		p.failf("write a number with a point for its decimals, and nothing between its thousands")
	case m.isDistance() && number < 0:
		p.failf("a distance can't be negative")
	case m.isDistance() && metresPer(unit) > 0:
		p.acceptKeyword(unit)
		return number * metresPer(unit)
	case m.isDistance() && number != 0:
		p.failf("a distance needs its unit: m, km or ft, as in %.20sm", text)
	case m.of.slopes > 0 && p.startsWith("%"):
		p.failf("a slope is in degrees; for %.20s%% write %.4g", text, math.Atan(number/100)*180/math.Pi)
	case m.of.slopes > 0 && p.accept("°"):
	case metresPer(unit) > 0:
		p.failf("%s is in the raster's own unit; write the number alone", m.text)
	}
	return number
}

func (p *parser) classes(of rasterName) sieve.Test {
	makeTest := sieve.OneOf
	if p.acceptKeyword("not") {
		makeTest = sieve.NoneOf
	}
	switch {
	case p.acceptKeyword("in"):
	case p.startsWith("<", ">", "≤", "≥"):
		p.failf("%v is a raster; compare a statistic of its cells: max(%[1]v) <= 7 and min(%[1]v) >= 7 hold for "+
			"every cell, and mean(%[1]v) <= 7 on average", of)
	default:
		p.failf(`expected "in" or "not in", as in %v in 5,6`, of)
	}
	var classes []float64
	for more := true; more; more = p.accept(",") {
		class, text := p.peekNumber()
		if class != math.Trunc(class) || math.Abs(class) >= 1<<53 {
			p.failf("a class is a whole number below 2^53; for other values, compare min(%v) or max(%[1]v)", of)
		}
		if len(classes) == maxClasses {
			p.failf("the limit is %d classes", maxClasses)
		}
		p.accept(text)
		classes = append(classes, class)
	}
	return makeTest(classes...)
}
