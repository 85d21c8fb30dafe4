package job

// Moves as people read and type them.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// MoveName writes a move as Apply takes it: "1,2", "1,2,STAMP", "PIECE@1,2" or a button, and then "×TIMES".
func (p *Puzzle) MoveName(move toggle.Move) string {
	name := fmt.Sprintf("%d,%d", move.Row, move.Col)
	switch kind := p.MoveKind(); {
	case kind == toggle.ButtonMove:
		name = cmp.Or(move.Name, strconv.Itoa(move.Button))
	case p.NamesStamps():
		name += fmt.Sprint(",", move.Stamp)
	}
	if p.MoveKind() == toggle.PieceMove {
		name = fmt.Sprintf("%d@%s", move.Piece, name)
	}
	if move.Times != 1 {
		name += fmt.Sprint(" ×", move.Times)
	}
	return name
}

// NamesStamps reports whether a move needs the number of its picture.
func (p *Puzzle) NamesStamps() bool {
	switch p.MoveKind() {
	case toggle.StampMove:
		return p.Plan != nil && len(p.Plan.Stamps()) > 1
	case toggle.PieceMove:
		return cmp.Or(p.Rules.Turn, grid.TurnNone) != grid.TurnNone
	}
	return false
}

// splitPresses parts the values that list several cells, as solve prints them.
func (p *Puzzle) splitPresses(values []string) (presses []string) {
	isPart := func(word string) bool { return !strings.Contains(strings.Trim(word, ","), ",") }
	for _, value := range values {
		words := strings.Fields(strings.ReplaceAll(value, " ×", "×"))
		if p.MoveKind() == toggle.ButtonMove || len(words) == 0 || slices.ContainsFunc(words, isPart) {
			presses = append(presses, value)
		} else {
			presses = append(presses, words...)
		}
	}
	return presses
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

func (p *Puzzle) parsePress(press string) (move toggle.Move, err error) {
	press, times := strings.TrimSpace(press), 1
	if !slices.Contains(p.ButtonNames(), press) {
		press, times = cutTimes(press)
	}
	switch p.MoveKind() {
	case toggle.ButtonMove:
		move, err = p.parseButton(press)
	case toggle.PieceMove:
		move, err = p.parsePiece(press)
	default:
		move, err = parseAnchor(press)
	}
	move.Times = times
	return move, err
}

func parseAnchor(press string) (toggle.Move, error) {
	var numbers [3]int
	fields := strings.Split(strings.Trim(press, "() "), ",")
	ok := len(fields) == 2 || len(fields) == 3
	for i := 0; ok && i < len(fields); i++ {
		var err error
		numbers[i], err = strconv.Atoi(strings.TrimSpace(fields[i]))
		ok = err == nil
	}
	if !ok {
		return toggle.Move{}, errors.New("a press is ROW,COL or ROW,COL,STAMP, in whole numbers from 0; " +
			"for more, repeat it or put spaces between them")
	}
	return toggle.Move{Row: numbers[0], Col: numbers[1], Stamp: numbers[2]}, nil
}

// parsePiece takes a piece as it was given unless the press names another picture.
func (p *Puzzle) parsePiece(press string) (toggle.Move, error) {
	number, anchor, _ := strings.Cut(press, "@")
	piece, err := strconv.Atoi(strings.TrimSpace(number))
	move, anchorErr := parseAnchor(anchor)
	if err != nil || anchorErr != nil {
		return move, errors.New("a piece is set with PIECE@ROW,COL or PIECE@ROW,COL,STAMP, in whole numbers from 0")
	}
	move.Kind, move.Piece = toggle.PieceMove, piece
	if strings.Count(anchor, ",") == 1 && piece >= 0 && piece < len(p.Rules.Pieces) {
		move.Stamp = pictureIndex(p.Plan.Stamps(), p.Rules.Pieces[piece])
	}
	return move, nil
}

func pictureIndex(pictures []grid.Stamp, picture grid.Stamp) int {
	return slices.IndexFunc(pictures, func(other grid.Stamp) bool {
		return slices.Equal(other.Offsets(), picture.Offsets())
	})
}

// ButtonNames lists the name of each button or node, which may be empty.
func (p *Puzzle) ButtonNames() (names []string) {
	if p.Rules.Graph != nil {
		return p.Rules.Graph.Nodes
	}
	for _, button := range p.Rules.Buttons {
		names = append(names, button.Name)
	}
	return names
}

// parseButton takes a button's name, or else its number.
func (p *Puzzle) parseButton(press string) (toggle.Move, error) {
	names := p.ButtonNames()
	button := slices.Index(names, press)
	if button >= 0 && press != "" {
		if slices.Contains(names[button+1:], press) {
			return toggle.Move{}, errors.New("several buttons have that name; give a button's number, from 0")
		}
		return toggle.Move{Kind: toggle.ButtonMove, Button: button}, nil
	}
	if p.Rules.Graph != nil { // whose names are often numbers, which must not stand for other nodes
		return toggle.Move{}, fmt.Errorf("the graph has no such node%s", Suggest(press, names))
	}
	button, err := strconv.Atoi(press)
	if err != nil {
		err = fmt.Errorf("there is no such button%s; give a button's name, or its number from 0", Suggest(press, names))
	}
	return toggle.Move{Kind: toggle.ButtonMove, Button: button}, err
}
