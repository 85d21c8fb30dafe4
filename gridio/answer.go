package gridio

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio/internal/parse"
	"github.com/gridstamp/gridstamp/internal/jsonfault"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/internal/textio"
	"github.com/gridstamp/gridstamp/toggle"
)

// ReadAnswer reads the moves of an answer to a puzzle under a plan: the JSON of a toggle.Result, or a press
// map. It refuses an answer for another size, other colours or other stamps, and one that would take more than
// memoryLimit bytes, or 4 GiB if that is 0. Plan.Apply checks the moves themselves.
func ReadAnswer(r io.Reader, plan *toggle.Plan, memoryLimit int64) (iter.Seq[toggle.Move], error) {
	outline, text := plan.Outline(), bufio.NewReader(r)
	if !startsObject(text) {
		return readPressMap(text, plan)
	}
	return readResultMoves(text, answerFrame{outline.Rows, outline.Cols, plan.Rules().Colors},
		plan.Stamps(), memoryLimit)
}

// ReadCountersAnswer is ReadAnswer for counters, which have no press map.
func ReadCountersAnswer(r io.Reader, counters *toggle.Counters, memoryLimit int64) (iter.Seq[toggle.Move], error) {
	text := bufio.NewReader(r)
	if !startsObject(text) {
		return nil, errors.New("an answer for counters is the JSON of a solution")
	}
	return readResultMoves(text, answerFrame{Rows: 1, Cols: len(counters.Start)}, nil, memoryLimit)
}

// An answerFrame is what an answer says of its puzzle.
type answerFrame struct{ Rows, Cols, Colors int }

func (f answerFrame) checkSize(rows, cols int) error {
	if f.Rows != rows || f.Cols != cols {
		return fmt.Errorf("the answer is for a %dx%d board, and this one is %dx%d", f.Rows, f.Cols, rows, cols)
	}
	return nil
}

func startsObject(r *bufio.Reader) bool {
	start, _ := r.Peek(512) // a fault comes back with the next read
	return bytes.HasPrefix(bytes.TrimSpace(headText(start)), []byte("{"))
}

func readResultMoves(
	r io.Reader, want answerFrame, stamps []grid.Stamp, memoryLimit int64,
) (iter.Seq[toggle.Move], error) {
	text, err := textio.ReadAll(r, textio.MaxSpan)
	if err != nil {
		return nil, err
	}
	// Each object may be a move, and each array a cell of a stamp, in a list that grows.
	const bytesPerValue = 200
	values := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("["))
	if err := memory.Check("its moves", float64(len(text))*3+float64(values)*bytesPerValue, memoryLimit); err != nil {
		return nil, err
	}
	answer := writtenAnswer{answerFrame: want} // one that is typed by hand may have moves alone
	if err := answer.decode(text); err != nil {
		return nil, err
	}
	return slices.Values(answer.Moves), answer.check(want, stamps)
}

type writtenAnswer struct {
	answerFrame
	Status toggle.Status
	Moves  []toggle.Move
	Stamps [][][3]int
}

func (a *writtenAnswer) decode(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(a)
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return parse.Span{Text: text, Line: 1, Column: 1}.ErrorAt(text[max(broken.Offset-1, 0):], "%v", broken)
	}
	if err != nil {
		return fmt.Errorf("the answer's JSON: %w", jsonfault.Explain(err))
	}
	if decoder.More() {
		return errors.New("it holds several answers, and apply takes one")
	}
	return nil
}

func (a *writtenAnswer) check(want answerFrame, stamps []grid.Stamp) error {
	sameOffset := func(listed [3]int, o grid.Offset) bool { return listed == [3]int{o.Row, o.Col, o.Amount} }
	sameStamp := func(listed [][3]int, stamp grid.Stamp) bool {
		return slices.EqualFunc(listed, stamp.Offsets(), sameOffset)
	}
	switch sizeErr := a.checkSize(want.Rows, want.Cols); {
	case a.Status == toggle.Impossible:
		return errors.New("the answer says that its board is impossible, so it has no presses")
	case a.Status == toggle.Unknown:
		return errors.New("the answer says that its search ended with no solution, so it has no presses")
	case a.Moves == nil:
		return option.Errorf(`the answer has no "moves"; it must be the JSON of solve, without %v`,
			option.Summary)
	case sizeErr != nil:
		return sizeErr
	case a.Colors != want.Colors || a.Stamps != nil && !slices.EqualFunc(a.Stamps, stamps, sameStamp):
		return errors.New("the answer is for other colours or stamps; give apply the rules that solve had")
	}
	return nil
}

func readPressMap(r io.Reader, plan *toggle.Plan) (iter.Seq[toggle.Move], error) {
	rules := plan.Rules()
	opts := BoardOptions{Colors: rules.Colors}
	if rules.Grid == toggle.GridHex {
		opts.Hex, opts.Outline = true, plan.Outline()
	}
	level, err := ReadLevel(r, opts)
	if broken, ok := errors.AsType[*SyntaxError](err); ok {
		cause, _, _ := strings.Cut(broken.Cause, "; ") // the cure for a board is none here
		const cure = "an answer is the JSON that solve writes, or its press map as .txt or .pbm"
		return nil, parse.Errorf(broken.Line, broken.Column, "%s; %s", cause, cure)
	}
	if err != nil {
		return nil, err
	}
	presses, outline := level.Board, plan.Outline()
	frame := answerFrame{Rows: presses.Rows, Cols: presses.Cols}
	if err := cmp.Or(plan.CheckPressMap(), frame.checkSize(outline.Rows, outline.Cols)); err != nil {
		return nil, err
	}
	return func(yield func(toggle.Move) bool) {
		for cell, count := range presses.Cells {
			times := int(count % grid.None)
			if rules.BothWays && times > rules.Colors/2 {
				times -= rules.Colors // the shorter way round, as it was found
			}
			if times != 0 && !yield(toggle.Move{Row: cell / presses.Cols, Col: cell % presses.Cols, Times: times}) {
				return
			}
		}
	}, nil
}
