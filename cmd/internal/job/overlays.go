package job

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/memory"
	"github.com/gridstamp/gridstamp/internal/option"
	"github.com/gridstamp/gridstamp/toggle"
)

// The rules that are given as pictures and grids.

// A few characters can name a large amount, so a job has a limit on their total.
const maxButtonAmounts = 1 << 24

// readStamps reads the values of an option that takes stamps.
func (e Env) readStamps(name option.Name, specs []string) (stamps []grid.Stamp, err error) {
	for _, spec := range specs {
		stamp, err := e.readStamp(name, spec)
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
func (e Env) readStamp(name option.Name, spec string) (grid.Stamp, error) {
	if !strings.HasPrefix(spec, "@") && !strings.Contains(spec, "\n") {
		stamp, err := grid.ParseStamp(spec)
		if err != nil {
			err = name.Errorf("%w", hintAtFile(fmt.Errorf("%w%s", err, suggestStamp(spec)), spec))
		}
		return stamp, err
	}
	picture, err := e.readAmounts(name, spec, gridio.BoardOptions{Notice: e.noticeText})
	if err != nil {
		return grid.Stamp{}, err
	}
	stamp, err := picture.Stamp()
	return stamp, blameFile(name, err)
}

func (e Env) readAmounts(name option.Name, value string, opts gridio.BoardOptions) (picture *grid.Picture, err error) {
	err = e.readValue(name, value, func(text io.Reader) (err error) {
		picture, err = gridio.ReadAmounts(text, opts)
		if err != nil {
			return err
		}
		return e.checkBoardMemory(picture.Rows, picture.Cols)
	})
	return picture, err
}

// overlays are the options that lay a grid over the board.
type overlays struct {
	target, locked *grid.Board
	buttons        []*grid.Picture
	costs          *grid.Costs
}

// readOverlays reads the grids for a board that has some other rules.
func (r Rules) readOverlays(env Env, board *grid.Board, others toggle.Rules) (o *overlays, err error) {
	opts := gridio.BoardOptions{Notice: env.noticeText}
	if others.Grid == toggle.GridHex {
		opts.Hex, opts.Outline = true, board
	}
	inColors := opts
	inColors.Colors, inColors.Symbols = others.Colors, r.Symbols
	o = new(overlays)
	o.target, err = env.readTarget(r.Target, inColors)
	if err != nil {
		return nil, err
	}
	o.locked, err = env.readLocked(r.Locked, opts)
	if err != nil {
		return nil, err
	}
	o.buttons, err = env.readButtons(r.Buttons)
	if err != nil || r.Costs == "" {
		return o, err
	}
	return o, env.readValue(option.Costs, r.Costs, func(text io.Reader) (err error) {
		o.costs, err = gridio.ReadCostsOfPresses(text, opts)
		return err
	})
}

func (e Env) readTarget(value string, opts gridio.BoardOptions) (target *grid.Board, err error) {
	if value == "" {
		return nil, nil
	}
	err = e.readValue(option.Target, value, func(text io.Reader) (err error) {
		target, err = gridio.ReadTarget(text, opts)
		if err != nil {
			return err
		}
		return e.checkBoardMemory(target.Rows, target.Cols)
	})
	return target, err
}

func (e Env) readLocked(value string, opts gridio.BoardOptions) (*grid.Board, error) {
	if value == "" {
		return nil, nil
	}
	picture, err := e.readAmounts(option.Locked, value, opts)
	if err != nil {
		return nil, err
	}
	locked := &grid.Board{Rows: picture.Rows, Cols: picture.Cols, Cells: make([]uint8, len(picture.Amounts))}
	for cell, amount := range picture.Amounts {
		if amount != 0 && amount != 1 {
			const format = "%v has %d at row %d, column %d; write 1 where a cell is locked, and 0 elsewhere"
			return nil, option.Locked.Errorf(format, option.Locked, amount, cell/locked.Cols, cell%locked.Cols)
		}
		locked.Cells[cell] = uint8(amount)
	}
	return locked, nil
}

func (e Env) readButtons(values []string) (pictures []*grid.Picture, err error) {
	const bytesPerAmount = 2
	bytes := 0.0
	for _, value := range values {
		picture, err := e.readAmounts(option.Button, value, gridio.BoardOptions{Notice: e.noticeText})
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
		bytes += bytesPerAmount * float64(len(picture.Amounts))
		if err := memory.Check("the pictures of the buttons", bytes, e.Memory); err != nil {
			return nil, err
		}
	}
	return pictures, nil
}

// rules fits the grids to a board that has some other rules. Buttons that sit on no cell have one cost each.
func (o *overlays) rules(board *grid.Board, others toggle.Rules) (rules toggle.Rules, err error) {
	rules.Target, rules.Locked = o.target, o.locked
	rules.Buttons, err = buttonsOn(board, o.buttons, others.Colors)
	switch hasLooseButtons := len(others.Buttons) > 0 && !others.OnCells; {
	case err != nil || o.costs == nil:
	case hasLooseButtons || rules.Buttons != nil:
		rules.Costs = o.costs.Int64
	default:
		rules.Costs, err = anchorCosts(o.costs, board)
	}
	return rules, err
}

func buttonsOn(board *grid.Board, pictures []*grid.Picture, colors int) (buttons []grid.Button, err error) {
	total := 0
	for i, picture := range pictures {
		if picture.Rows != board.Rows || picture.Cols != board.Cols {
			const format = "the picture of %v %d is %dx%d, and the board is %dx%d"
			return nil, option.Button.Errorf(format, option.Button, i, picture.Rows, picture.Cols, board.Rows, board.Cols)
		}
		for _, amount := range picture.Amounts {
			total += int(amount)
			if amount < 0 {
				total += colors - int(amount)/colors*colors
			}
		}
		if total > maxButtonAmounts {
			const format = "the amounts of all %v pictures together pass the limit of %d"
			return nil, option.Button.Errorf(format, option.Button, maxButtonAmounts)
		}
		buttons = append(buttons, picture.Button(colors))
	}
	return buttons, nil
}

func anchorCosts(costs *grid.Costs, board *grid.Board) ([]int64, error) {
	if costs.Rows != board.Rows || costs.Cols != board.Cols {
		const format = "the grid of %v is %dx%d, and the board is %dx%d"
		return nil, option.Costs.Errorf(format, option.Costs, costs.Rows, costs.Cols, board.Rows, board.Cols)
	}
	prices := slices.Clone(costs.Int64)
	for cell, price := range prices {
		if price != grid.NoData64 {
			continue
		}
		if board.Cells[cell] != grid.None {
			const format = "%v has no cost at row %d, column %d, which is no hole; to forbid a press, use %v"
			return nil, option.Costs.Errorf(format, option.Costs, cell/board.Cols, cell%board.Cols, option.Locked)
		}
		prices[cell] = 1
	}
	return prices, nil
}
