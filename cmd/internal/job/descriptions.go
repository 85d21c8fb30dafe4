package job

import "github.com/gridstamp/gridstamp/cmd/internal/puzzle"

// Solve asks for the cheapest presses that take a board to its goal. Its results are *Answer,
// and with Shard a *shard.Line.
type Solve struct {
	puzzle.Source
	puzzle.Rules
	Any       bool      `json:"any" help:"take the first solution, and don't search for the cheapest"`
	Closest   bool      `json:"closest" help:"leave the fewest cells wrong, where not all can be right"`
	Lex       bool      `json:"lex" help:"of the cheapest solutions, take the first in dictionary order"`
	TimeLimit *Duration `json:"time_limit" help:"search each board for at most D, such as 30s"`
	Batch     bool      `json:"batch" help:"solve many boards, from one FILE or several, and check the pars of levels"`
	Distinct  bool      `json:"distinct" help:"with --batch, find repeated boards, also turned or mirrored"`
	Rows      *int      `json:"rows" help:"with --batch, end each board after N rows"`
	All       bool      `json:"all" help:"list every solution, cheapest first"`
	Limit     int       `json:"limit" help:"with --all, list at most N"`
	Summary   bool      `json:"summary" help:"print only the cost, <=COST if unproved, or Impossible"`
	Shard     string    `json:"shard" help:"do part I/N of the search, and print a line for gridstamp merge"`

	// MoreFiles follow File in a batch, whose answers then name their files.
	MoreFiles []string `json:"-" flag:"FILE"`
	// CountsOnly lets a batch answer many small boards at once, in puzzle.Common.Following.
	CountsOnly bool `json:"-"`
	// Check, if set, may refuse a puzzle once its rules are known, before its search.
	Check     func(puzzle.Puzzle) error `json:"-"`
	Streaming *puzzle.Streaming         `json:"-"`
}

// Apply asks for a board after some presses. Its result is a *puzzle.Applied.
type Apply struct {
	puzzle.Source
	puzzle.Rules
	Presses []string `json:"press" help:"make a MOVE, or several with spaces between"`
	// Answer may also be the JSON itself.
	Answer string `json:"answer" help:"make the presses in FILE: solve's JSON, or a press map"`

	Streaming *puzzle.Streaming `json:"-"`
}

// Classify asks which of many boards can be turned into each other. Its result is a *Classes.
type Classify struct {
	Files []string `json:"files" flag:"FILE"`
	Board string   `json:"board" help:"the boards as TEXT, in place of FILE"`
	puzzle.Rules
	Rows      *int `json:"rows" help:"end each board after N rows"`
	Canonical bool `json:"canonical" help:"show each class's standard form, the same whichever members came in"`
	Summary   bool `json:"summary" help:"print only the counts, and keep nothing for each board"`
}

// Analyze asks for facts about the rules on a board's outline. Its results are *Facts: one, or one for each graph.
type Analyze struct {
	puzzle.Source
	puzzle.Rules
	QuietPatterns bool      `json:"quiet_patterns" help:"list quiet patterns that combine into all the others"`
	Limit         int       `json:"limit" help:"with --quiet-patterns, list at most N"`
	Worst         bool      `json:"worst" help:"find the hardest board, and count the boards by their fewest presses"`
	TimeLimit     *Duration `json:"time_limit" help:"with --worst, give the range that is proved after D"`
}

// Generate asks for new boards on a board's outline. Its results are *puzzle.Held, with their proved pars.
type Generate struct {
	puzzle.Source
	puzzle.Rules
	Presses   string    `json:"presses" help:"the par N, or a range of pars such as 3..15; pieces need none"`
	Count     *int      `json:"count" help:"make C boards for each par (default 1)"`
	Seed      uint64    `json:"seed" help:"the same NUMBER gives the same boards (default 0)"`
	Symmetry  string    `json:"symmetry" help:"give boards the symmetry S: mirror, half-turn, quarter-turn or full"`
	Distinct  bool      `json:"distinct" help:"make no board that is a turn or mirror image of another"`
	TimeLimit *Duration `json:"time_limit" help:"give up after D with no new board"`
}
