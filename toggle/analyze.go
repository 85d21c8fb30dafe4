package toggle

import (
	"context"
	"encoding/json"
	"math/big"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle/internal/zmod"
)

// An Analysis holds facts about a set of rules on an outline. It marshals to the command's JSON.
type Analysis struct {
	// Cells counts those whose colour matters, so neither holes nor a target's free cells.
	Cells, MoveCount int64
	Colors           int
	// Rank and Nullity are -1 where Colors isn't prime.
	Rank, Nullity int64
	// SolutionCount is the number of ways to bring any solvable board to one goal that it can reach.
	SolutionCount *big.Int
	// ClassCount is the number of sets of mutually reachable boards. One set can reach a given board.
	ClassCount *big.Int
	// QuietCount is the number of quiet patterns that generate all others.
	QuietCount int
	// QuietPatterns lists as many of those as were asked for.
	QuietPatterns [][]Move
	// Hardest, if asked for, is the worst case of the presses to reach colour 0. HardestToGoal is that of the presses
	// to the rules' own goal, and nil where that is GoalOff. Dearest is that of the cost, and nil without Rules.Costs.
	Hardest, HardestToGoal, Dearest *WorstCase
	// ByPresses and ByPressesToGoal go with Hardest and HardestToGoal. They count the boards
	// that need 0, 1, 2… presses, and are nil where that is too much work.
	ByPresses, ByPressesToGoal []*big.Int
	// WinningClasses counts the classes that hold a goal, which is 1 unless any one colour wins.
	WinningClasses int
	// ReachableGoals counts the goals that any solvable board can reach, which is 1 unless any one colour wins.
	ReachableGoals int
}

// Questions ask Analyze for the facts that take more work.
type Questions struct {
	// Worst asks for the worst cases, and the counts of boards by their presses.
	Worst bool
	// QuietPatterns is the most patterns to list.
	QuietPatterns int
}

// Worst returns the most presses that a solvable board needs, or -1 if that wasn't asked for or isn't proved.
func (a *Analysis) Worst() int { return int(a.Hardest.proved()) }

// WorstToGoal is Worst for the rules' own goal.
func (a *Analysis) WorstToGoal() int { return int(a.HardestToGoal.proved()) }

// MarshalJSON writes the counts as decimal strings, since they outgrow JSON's numbers.
func (a Analysis) MarshalJSON() ([]byte, error) {
	known := func(n int64) *int64 {
		if n < 0 {
			return nil
		}
		return &n
	}
	decimal := func(counts []*big.Int) (texts []string) {
		for _, count := range counts {
			texts = append(texts, count.String())
		}
		return texts
	}
	span := func(w *WorstCase) (lowAndHigh []int64, level *Puzzle, sampled []string) {
		if w == nil {
			return nil, nil, nil
		}
		return []int64{w.Low, w.High}, &w.Level, decimal(w.Sampled)
	}
	offRange, offLevel, offSample := span(a.Hardest)
	goalRange, goalLevel, goalSample := span(a.HardestToGoal)
	costRange, costLevel, _ := span(a.Dearest)
	beyondOne := func(n int) int {
		if n == 1 {
			return 0 // it goes without saying
		}
		return n
	}
	return json.Marshal(struct {
		Cells          int64    `json:"cells"`
		MoveCount      int64    `json:"move_count"`
		Colors         int      `json:"colors"`
		Rank           *int64   `json:"rank"`
		Nullity        *int64   `json:"nullity"`
		SolutionCount  string   `json:"solution_count"`
		ClassCount     string   `json:"class_count"`
		WinningClasses int      `json:"winning_classes,omitempty"`
		ReachableGoals int      `json:"reachable_goals,omitempty"`
		QuietPatterns  [][]Move `json:"quiet_patterns,omitzero"`

		Worst            *int64   `json:"worst,omitempty"`
		WorstRange       []int64  `json:"worst_range,omitempty"`
		ByPresses        []string `json:"by_presses,omitempty"`
		SampledByPresses []string `json:"sampled_by_presses,omitempty"`
		Hardest          *Puzzle  `json:"hardest,omitempty"`

		WorstToGoal            *int64   `json:"worst_to_goal,omitempty"`
		WorstRangeToGoal       []int64  `json:"worst_range_to_goal,omitempty"`
		ByPressesToGoal        []string `json:"by_presses_to_goal,omitempty"`
		SampledByPressesToGoal []string `json:"sampled_by_presses_to_goal,omitempty"`
		HardestToGoal          *Puzzle  `json:"hardest_to_goal,omitempty"`

		WorstCost      *int64  `json:"worst_cost,omitempty"`
		WorstCostRange []int64 `json:"worst_cost_range,omitempty"`
		Dearest        *Puzzle `json:"dearest,omitempty"`
	}{
		a.Cells, a.MoveCount, a.Colors, known(a.Rank), known(a.Nullity),
		a.SolutionCount.String(), a.ClassCount.String(), beyondOne(a.WinningClasses), beyondOne(a.ReachableGoals),
		a.QuietPatterns,
		known(a.Hardest.proved()), offRange, decimal(a.ByPresses), offSample, offLevel,
		known(a.HardestToGoal.proved()), goalRange, decimal(a.ByPressesToGoal), goalSample, goalLevel,
		known(a.Dearest.proved()), costRange, costLevel,
	})
}

// Analyze counts the plan's solutions and classes, and answers any further questions.
//
// The time limit is for Questions.Worst, which gives the range that it has proved when that or ctx ends.
// Without a limit it counts all boards wherever the memory allows, and gives each search for a range a minute.
func (p *Plan) Analyze(ctx context.Context, ask Questions, opts Options) (*Analysis, error) {
	if p.chased != nil && ask == (Questions{}) {
		return AnalyzeSize(ctx, p.rules, p.outline.Rows, p.outline.Cols)
	}
	if ask == (Questions{}) && p.isWholeSwitchboard() && opts.check() == nil {
		return p.switchboardAnalysis(), nil
	}
	e, err := p.engine(ctx, opts)
	if err != nil {
		return nil, err
	}
	a := e.analysis()
	a.WinningClasses = e.winningClasses()
	a.ReachableGoals = len(p.goals) / a.WinningClasses
	if ask.QuietPatterns > 0 {
		a.QuietPatterns, err = e.quietPatterns(ctx, min(ask.QuietPatterns, a.QuietCount), opts)
	}
	if err == nil && ask.Worst {
		err = e.findWorst(ctx, a, opts)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// isWholeSwitchboard reports whether the moves are every row and every column, and every cell matters.
func (p *Plan) isWholeSwitchboard() bool {
	rows, cols, each := p.outline.Rows, p.outline.Cols, p.moves.encoding.lines
	return len(each) == 2 && slices.Contains(each, lines{rows, cols}) && slices.Contains(each, lines{cols, 1}) &&
		min(rows, cols) > 1 && p.rules.Locked == nil && p.rules.Target == nil &&
		!slices.Contains(p.outline.Cells, grid.None)
}

// switchboardAnalysis needs no sweep. A quiet pattern presses all rows alike and all columns as often backwards,
// and presses can set the first row and the first column, which leaves the other cells to name the class.
func (p *Plan) switchboardAnalysis() *Analysis {
	rows, cols, colors := p.outline.Rows, p.outline.Cols, p.rules.Colors
	a := newAnalysis(rows*cols, rows+cols, colors, zmod.PrimePowers(colors))
	a.ClassCount = power(colors, int64((rows-1)*(cols-1)))
	a.WinningClasses, a.ReachableGoals = 1, len(p.goals)
	return a
}

// newAnalysis fills in what follows from the radix of each basic quiet pattern.
func newAnalysis(cells, moves, colors int, quietRadix []int) *Analysis {
	a := &Analysis{
		Cells: int64(cells), MoveCount: int64(moves), Colors: colors,
		Rank: -1, Nullity: -1, QuietCount: len(quietRadix), SolutionCount: product(quietRadix),
	}
	if zmod.IsPrime(colors) {
		a.Nullity = int64(a.QuietCount)
		a.Rank = a.MoveCount - a.Nullity
	}
	return a
}

func (e *engine) analysis() *Analysis {
	quietRadix := make([]int, e.sweep.QuietCount())
	for i := range quietRadix {
		quietRadix[i] = e.sweep.QuietRadix(i)
	}
	_, classRadix := e.sweep.ClassCells()
	a := newAnalysis(e.system.Cells, e.system.Moves(), e.system.Colors, quietRadix)
	a.ClassCount = product(classRadix)
	return a
}

// winningClasses counts the classes that hold a goal. The uniform boards are the multiples of the
// board of ones, so their classes repeat from the first that is solvable, which divides the colours.
func (e *engine) winningClasses() int {
	colors := len(e.plan.goals)
	for color := 1; color < colors; color++ {
		if colors%color != 0 {
			continue
		}
		if _, certificate := e.sweep.Solve(slices.Repeat([]uint8{uint8(color)}, e.system.Cells)); certificate == nil {
			return color
		}
	}
	return colors
}

// product raises each factor, from 1 to grid.MaxColors, to the number of times that it comes.
func product(factors []int) *big.Int {
	var exponents [grid.MaxColors + 1]int64
	for _, factor := range factors {
		exponents[factor]++
	}
	result := big.NewInt(1)
	for factor, exponent := range exponents {
		if exponent > 0 {
			result.Mul(result, power(factor, exponent))
		}
	}
	return result
}

// power shifts for the base's factors of 2, which is far quicker than multiplying.
func power(base int, exponent int64) *big.Int {
	twos := bits.TrailingZeros(uint(base))
	odd := new(big.Int).Exp(big.NewInt(int64(base>>twos)), big.NewInt(exponent), nil)
	return odd.Lsh(odd, uint(exponent)*uint(twos))
}

func (e *engine) quietPatterns(ctx context.Context, count int, opts Options) ([][]Move, error) {
	patterns, listed := make([][]Move, count), 0
	for i := range patterns {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		patterns[i] = slices.Collect(e.moves(e.sweep.QuietPattern(i)))
		listed += len(patterns[i])
		// The JSON of a move is about as large as the move.
		bytes := 3 * float64(listed) * float64(unsafe.Sizeof(Move{}))
		if err := opts.checkMemory("listing the quiet patterns", bytes); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}
