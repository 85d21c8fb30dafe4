package job

import "github.com/gridstamp/gridstamp/internal/option"

// The options that messages mention.
const (
	optAll           option.Name = "all"
	optAngle         option.Name = "angle"
	optAnswer        option.Name = "answer"
	optAny           option.Name = "any"
	optBand          option.Name = "band"
	optBatch         option.Name = "batch"
	optBoard         option.Name = "board"
	optButton        option.Name = "button"
	optClosest       option.Name = "closest"
	optColors        option.Name = "colors"
	optCosts         option.Name = "costs"
	optCount         option.Name = "count"
	optCRS           option.Name = "crs"
	optEach          option.Name = "each"
	optEdge          option.Name = "edge"
	optExclude       option.Name = "exclude"
	optFile          option.Name = "file"
	optFill          option.Name = "fill"
	optGame          option.Name = "game"
	optGap           option.Name = "gap"
	optGoal          option.Name = "goal"
	optGraph         option.Name = "graph"
	optGrid          option.Name = "grid"
	optHeader        option.Name = "header"
	optLex           option.Name = "lex"
	optLimit         option.Name = "limit"
	optLines         option.Name = "lines"
	optLocked        option.Name = "locked"
	optPiece         option.Name = "piece"
	optPress         option.Name = "press"
	optPresses       option.Name = "presses"
	optPuzzle        option.Name = "puzzle"
	optQuietPatterns option.Name = "quiet_patterns"
	optRows          option.Name = "rows"
	optScore         option.Name = "score"
	optShard         option.Name = "shard"
	optSize          option.Name = "size"
	optStamp         option.Name = "stamp"
	optSummary       option.Name = "summary"
	optTarget        option.Name = "target"
	optTatham        option.Name = "tatham"
	optTimeLimit     option.Name = "time_limit"
	optTop           option.Name = "top"
	optTurn          option.Name = "turn"
	optWithin        option.Name = "within"
)

// oneOf refuses two options that exclude each other.
func oneOf(first, second option.Name, why string) error {
	return second.Errorf("%v and %v can't be combined: %s; give one of them", first, second, why)
}
