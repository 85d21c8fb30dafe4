package toggle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/suggest"
)

// Moves as people read and type them.

// MoveName writes a move as ParseMoves reads it: a button's name or number, or else the numbers
// that MoveForm lists. Unless the move is pressed once, "×" and its Times follow.
func (p *Plan) MoveName(m Move) string {
	if p.MoveKind() == ButtonMove {
		return buttonName(m)
	}
	name := fmt.Sprintf("%d,%d", m.Row, m.Col)
	if p.namesStamps() {
		name += fmt.Sprint(",", m.Stamp)
	}
	if p.MoveKind() == PieceMove {
		name = fmt.Sprintf("%d@%s", m.Piece, name)
	}
	return withTimes(name, m.Times)
}

// MoveForm says which numbers MoveName writes, as in "row,column" or "piece@row,column,stamp".
// It is empty for buttons and nodes.
func (p *Plan) MoveForm() string {
	form := "row,column"
	if p.namesStamps() {
		form += ",stamp"
	}
	switch p.MoveKind() {
	case ButtonMove:
		return ""
	case PieceMove:
		return "piece@" + form
	}
	return form
}

// namesStamps reports whether a move's name needs the number of its picture.
func (p *Plan) namesStamps() bool {
	if p.MoveKind() == PieceMove {
		return p.rules.Turn != grid.TurnNone
	}
	return len(p.moves.pictures) > 1
}

// MoveName is Plan.MoveName for a button of counters.
func (c *Counters) MoveName(m Move) string { return buttonName(m) }

func buttonName(m Move) string { return withTimes(cmp.Or(m.Name, strconv.Itoa(m.Button)), m.Times) }

func withTimes(name string, times int) string {
	if times == 1 {
		return name
	}
	return fmt.Sprint(name, " ×", times)
}

// ParseMoves reads moves as MoveName writes them, with "x" or "*" for "×" if need be, and refuses one that
// the rules forbid. A text names one button or node, or any number of other moves with spaces between them.
func (p *Plan) ParseMoves(texts ...string) (moves []Move, err error) {
	for _, text := range texts {
		for _, name := range p.splitMoves(text) {
			move, err := p.parseMove(strings.TrimSpace(name))
			if err == nil {
				_, err = p.Effect(move)
			}
			if err != nil {
				return nil, badMove(name, err)
			}
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// ParseMoves is Plan.ParseMoves for the buttons of counters. Apply checks their numbers.
func (c *Counters) ParseMoves(texts ...string) (moves []Move, err error) {
	var names []string
	for _, button := range c.Buttons {
		names = append(names, button.Name)
	}
	for _, text := range texts {
		move, err := parseButton(strings.TrimSpace(text), names, false)
		if err != nil {
			return nil, badMove(text, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func badMove(name string, cause error) error {
	return option.Press.Errorf("%v %.40s: %w", option.Press, name, cause)
}

// splitMoves parts a text that lists several anchors. "1, 2" is one anchor.
func (p *Plan) splitMoves(text string) []string {
	isPart := func(word string) bool { return !strings.Contains(strings.Trim(word, ","), ",") }
	words := strings.Fields(strings.ReplaceAll(text, " ×", "×"))
	if p.MoveKind() == ButtonMove || len(words) == 0 || slices.ContainsFunc(words, isPart) {
		return []string{text}
	}
	return words
}

func (p *Plan) parseMove(name string) (Move, error) {
	parse := parseAnchor
	switch p.MoveKind() {
	case ButtonMove:
		return parseButton(name, p.moves.names, p.rules.Graph != nil)
	case PieceMove:
		parse = p.parsePiece
	}
	name, times := cutTimes(name)
	move, err := parse(name)
	move.Times = times
	return move, err
}

// cutTimes takes an ending such as "×2", "x2" or "*-1" off a press.
func cutTimes(press string) (move string, times int) {
	number := press[len(strings.TrimRight(press, "-0123456789")):]
	times, err := strconv.Atoi(number)
	before := strings.TrimSpace(strings.TrimSuffix(press, number))
	for _, sign := range []string{"×", "x", "*"} {
		if move, found := strings.CutSuffix(before, sign); found && move != "" && err == nil {
			return strings.TrimSpace(move), times
		}
	}
	return press, 1
}

func parseAnchor(press string) (Move, error) {
	var numbers [3]int
	fields := strings.Split(strings.Trim(press, "() "), ",")
	ok := len(fields) == 2 || len(fields) == 3
	for i := 0; ok && i < len(fields); i++ {
		var err error
		numbers[i], err = strconv.Atoi(strings.TrimSpace(fields[i]))
		ok = err == nil
	}
	if !ok {
		return Move{}, errors.New("a press is ROW,COL or ROW,COL,STAMP, in whole numbers from 0; " +
			"for more, repeat it or put spaces between them")
	}
	return Move{Row: numbers[0], Col: numbers[1], Stamp: numbers[2]}, nil
}

// parsePiece takes a piece as it was given unless the press names another picture.
func (p *Plan) parsePiece(press string) (Move, error) {
	number, anchor, _ := strings.Cut(press, "@")
	piece, err := strconv.Atoi(strings.TrimSpace(number))
	move, anchorErr := parseAnchor(anchor)
	if err != nil || anchorErr != nil {
		return move, errors.New("a piece is set with PIECE@ROW,COL or PIECE@ROW,COL,STAMP, in whole numbers from 0")
	}
	move.Kind, move.Piece = PieceMove, piece
	if strings.Count(anchor, ",") == 1 && piece >= 0 && piece < len(p.rules.Pieces) {
		move.Stamp = p.moves.piecePictures[piece][0]
	}
	return move, nil
}

// parseButton takes a button's name, or else its number. A node is known by its name alone,
// since that is often a number, which must not stand for another node.
func parseButton(press string, names []string, areNodes bool) (Move, error) {
	move := Move{Kind: ButtonMove, Times: 1}
	if !slices.Contains(names, press) {
		press, move.Times = cutTimes(press)
	}
	move.Button = slices.Index(names, press)
	switch isNamed := move.Button >= 0 && press != ""; {
	case isNamed && slices.Contains(names[move.Button+1:], press):
		return move, errors.New("several buttons have that name; give a button's number, from 0")
	case isNamed:
		return move, nil
	case areNodes:
		return move, fmt.Errorf("the graph has no such node%s", suggest.Name(press, names))
	}
	var err error
	move.Button, err = strconv.Atoi(press)
	if err != nil {
		const format = "there is no such button%s; give a button's name, or its number from 0"
		return move, fmt.Errorf(format, suggest.Name(press, names))
	}
	return move, nil
}
