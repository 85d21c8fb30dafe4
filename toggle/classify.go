package toggle

import (
	"context"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/parallel"
	"github.com/gridstamp/gridstamp/toggle/internal/gf2"
	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// A Classifier sorts boards into classes whose members can be turned into each other,
// and numbers the classes from 0 in order of first appearance. Its memory grows with the classes
// and not with the boards. It is not safe for concurrent use.
type Classifier struct {
	engine *engine
	opts   Options
	// A class is known by its key: what is left on keyCells, which the sweep can't
	// clear, once it has cleared the rest. Each of them takes digitBits.
	keyCells  []int32
	digitBits int
	classes   *classSet
	// keyMaps holds a map for each word of the key, once there are boards enough to pay for them.
	keyMaps []gf2.WordMap
	keys    []uint64
	boards  int64
}

// Beyond this size the maps leave the cache, and the sweep is as quick.
const keyMapBytes = 1 << 20

// NewClassifier returns a Classifier that has seen no boards.
func (p *Plan) NewClassifier(ctx context.Context, opts Options) (*Classifier, error) {
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	c := &Classifier{engine: e, opts: opts}
	c.keyCells, _ = e.sweep.ClassCells()
	// A power of two, so that no digit straddles two words.
	c.digitBits = 1 << bits.Len(uint(bits.Len(uint(p.rules.Colors-1))-1))
	c.classes = newClassSet(len(c.keyCells) * c.digitBits)
	return c, nil
}

// Add appends the class of each board to classOf. It spreads the boards over the threads.
func (c *Classifier) Add(classOf []int32, boards ...*grid.Board) ([]int32, error) {
	for _, board := range boards {
		if err := c.engine.plan.checkBoard(board); err != nil {
			return nil, err
		}
	}
	keys, err := c.take(len(boards), func(keys []uint64, first, end int) {
		var packed []uint64
		for n, board := range boards[first:end] {
			if c.engine.system.Colors == 2 {
				packed = appendPacked(packed, board)
			} else {
				c.sweepKey(keys[n*c.classes.width:], board)
			}
		}
		c.packedKeys(keys, packed)
	})
	if err != nil {
		return nil, err
	}
	return c.classes.add(classOf, keys), nil
}

// AddPacked is Add for packed boards, and much faster where they are small.
func (c *Classifier) AddPacked(classOf []int32, boards *grid.Packed) ([]int32, error) {
	keys, err := c.takePacked(boards)
	if err != nil {
		return nil, err
	}
	return c.classes.add(classOf, keys), nil
}

// CountPacked is AddPacked for a caller who doesn't need the class of each board, and is faster still.
func (c *Classifier) CountPacked(boards *grid.Packed) error {
	keys, err := c.takePacked(boards)
	if err != nil {
		return err
	}
	c.classes.count(keys)
	return nil
}

func (c *Classifier) takePacked(boards *grid.Packed) ([]uint64, error) {
	if err := c.engine.plan.checkPacked(boards); err != nil {
		return nil, err
	}
	stride := boards.Stride()
	return c.take(boards.Len(), func(keys []uint64, first, end int) {
		c.packedKeys(keys, boards.Words[first*stride:end*stride])
	})
}

// take counts so many boards, and returns their keys. FindKeys writes the keys of a range of them over zeros.
func (c *Classifier) take(count int, findKeys func(keys []uint64, first, end int)) ([]uint64, error) {
	if err := c.opts.checkMemory("the table of classes", c.classes.bytesWith(count)); err != nil {
		return nil, err
	}
	c.boards += int64(count)
	width, cells := c.classes.width, len(c.engine.numberOf)
	if c.keyMaps == nil && c.engine.system.Colors == 2 && c.boards > int64(cells) && cells <= keyMapBytes/256/width {
		c.tabulateKeys()
	}
	c.keys = slices.Grow(c.keys[:0], count*width)[:count*width]
	// A share of about 64K cells outweighs handing it to a thread.
	share := 1 + 1<<16/cells
	if c.engine.system.Colors == 2 {
		share += -share & (lanes - 1)
	}
	parallel.Each(parallel.Threads(c.opts.Threads), (count+share-1)/share, func(_, task int) bool {
		first, end := task*share, min(task*share+share, count)
		keys := c.keys[first*width : end*width]
		clear(keys)
		findKeys(keys, first, end)
		return true
	})
	return c.keys, nil
}

func (c *Classifier) sweepKey(key []uint64, board *grid.Board) {
	for i, digit := range c.engine.sweep.Class(indexes.Pick(board.Cells, c.engine.cellOf)) {
		bit := i * c.digitBits
		key[bit/64] |= uint64(digit) << (bit % 64)
	}
}

// Canonical returns the standard member of a class, the same whichever members came in.
// It is nil if there is no such class.
func (c *Classifier) Canonical(class int) *grid.Board {
	if c.Size(class) == 0 {
		return nil
	}
	e, key := c.engine, c.classes.key(class)
	colors := make([]uint8, e.system.Cells)
	for i, keyCell := range c.keyCells {
		bit, cells := i*c.digitBits, []int32{keyCell}
		if group := int(keyCell) - e.system.Cells; group >= 0 {
			cells = e.system.Groups[group]
		}
		digit := int(key[bit/64] >> (bit % 64) & (1<<c.digitBits - 1))
		for _, cell := range cells {
			colors[cell] = uint8((int(colors[cell]) + digit) % e.system.Colors)
		}
	}
	board := e.plan.Outline()
	for i, color := range e.basis.Decode(colors) {
		board.Cells[e.cellOf[i]] = color
	}
	return board
}

// Size returns the number of boards in a class, which is 0 if there is no such class.
func (c *Classifier) Size(class int) int64 {
	if class < 0 || class >= c.classes.len() {
		return 0
	}
	return c.classes.size(class)
}

// Summary counts what the Classifier has seen so far, in one pass over the classes.
func (c *Classifier) Summary() Classification {
	return Classification{Boards: c.boards, Classes: c.classes.len(), Pairs: c.classes.pairs()}
}

// A Classification is what a Classifier found. It marshals to the JSON of classify --summary.
type Classification struct {
	Boards  int64 `json:"boards"`
	Classes int   `json:"classes"`
	// Pairs counts the pairs of boards that can be turned into each other.
	Pairs uint64 `json:"pairs"`
}
