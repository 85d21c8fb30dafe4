package job

import "github.com/gridstamp/gridstamp/cmd/internal/puzzle"

// Solve asks for the cheapest presses that take a board to its goal. Its results are *Answer.
type Solve struct {
	puzzle.Source
	puzzle.Rules
	Any       bool      `json:"any,omitempty"`
	Closest   bool      `json:"closest,omitempty"`
	Lex       bool      `json:"lex,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
	Batch     bool      `json:"batch,omitempty"`
	// Distinct has a batch say which earlier board each repeats.
	Distinct bool `json:"distinct,omitempty"`
	// Rows ends each board of a batch after so many rows.
	Rows    *int `json:"rows,omitempty"`
	All     bool `json:"all,omitempty"`
	Limit   int  `json:"limit,omitempty"`
	Summary bool `json:"summary,omitempty"`
	// Shard is "I/N", and makes the result a *Part.
	Shard string `json:"shard,omitempty"`

	// MoreFiles follow File in a batch, whose answers then name their files.
	MoreFiles []string `json:"-" flag:"FILE"`
	// CountsOnly lets a batch answer many small boards at once, in puzzle.Info.Following.
	CountsOnly bool `json:"-"`
	// Check, if set, may refuse a puzzle once its rules are known, before its search.
	Check     func(puzzle.Puzzle) error `json:"-"`
	Streaming *puzzle.Streaming         `json:"-"`
}

// Apply asks for a board after some presses. Its result is a *puzzle.Applied.
type Apply struct {
	puzzle.Source
	puzzle.Rules
	// Presses holds moves as toggle.Plan.MoveName writes them.
	Presses []string `json:"press,omitempty"`
	// Answer is the JSON of a Solve, or the name of a file with that or with a press map.
	Answer string `json:"answer,omitempty"`

	Streaming *puzzle.Streaming `json:"-"`
}

// Classify asks which of many boards can be turned into each other. Its result is a *Classes.
type Classify struct {
	Files []string `json:"files,omitempty" flag:"FILE"`
	Board string   `json:"board,omitempty"` // many boards, as a file would hold them
	puzzle.Rules
	// Rows ends each board after so many rows.
	Rows      *int `json:"rows,omitempty"`
	Canonical bool `json:"canonical,omitempty"`
	Summary   bool `json:"summary,omitempty"`
}

// Analyze asks for facts about the rules on a board's outline. Its results are *Facts: one, or one for each graph.
type Analyze struct {
	puzzle.Source
	puzzle.Rules
	QuietPatterns bool `json:"quiet_patterns,omitempty"`
	// Limit is the most quiet patterns to list, or 0 for all.
	Limit int  `json:"limit,omitempty"`
	Worst bool `json:"worst,omitempty"`
	// TimeLimit is for Worst.
	TimeLimit *Duration `json:"time_limit,omitempty"`
}

// Generate asks for new boards on a board's outline. Its results are *puzzle.Held, with their proved pars.
type Generate struct {
	puzzle.Source
	puzzle.Rules
	Presses   string    `json:"presses,omitempty"` // "7", or "3..15"
	Count     *int      `json:"count,omitempty"`
	Seed      uint64    `json:"seed,omitempty"`
	Symmetry  string    `json:"symmetry,omitempty"`
	Distinct  bool      `json:"distinct,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
}
