package job

// A Source says where the board comes from. A job sets one of its fields, or leaves the board to Rules.Graph.
type Source struct {
	File  string `json:"file,omitempty" flag:"FILE"`
	Board string `json:"board,omitempty"` // what a file would hold, or rows with "/" between them
	Size  string `json:"size,omitempty"`
	// Puzzle is a wiring in JSON: the text itself if it starts with "{", or else its file's name.
	Puzzle string `json:"puzzle,omitempty"`
	Tatham string `json:"tatham,omitempty"`
}

// Rules are the rules as a user gives them. An empty field leaves the choice to the level, or else to Game.
// A picture or a grid is the text itself, or "@" and its file's name.
//
// A word or a switch goes by itself to the field of toggle.Rules that has its name.
type Rules struct {
	Game     string   `json:"game,omitempty"`
	Grid     string   `json:"grid,omitempty"`
	Stamps   []string `json:"stamp,omitempty"`
	Buttons  []string `json:"button,omitempty"`
	Pieces   []string `json:"piece,omitempty"`
	Turn     string   `json:"turn,omitempty"`
	Edge     string   `json:"edge,omitempty"`
	Colors   *int     `json:"colors,omitempty"`
	BothWays bool     `json:"both_ways,omitempty"`
	Goal     string   `json:"goal,omitempty"`
	Target   string   `json:"target,omitempty"`
	Locked   string   `json:"locked,omitempty"`
	Costs    string   `json:"costs,omitempty"`
	Symbols  string   `json:"symbols,omitempty"`
	// Graph is the text itself if it has a line end, or else its file's name.
	Graph string `json:"graph,omitempty" flag:"lines"`
	// Header says whether the graph's first line counts its nodes and edges.
	Header *bool `json:"header,omitempty"`
}

// Solve asks for the cheapest presses that take a board to its goal. Its results are *Answer.
type Solve struct {
	Source
	Rules
	Any       bool      `json:"any,omitempty"`
	Closest   bool      `json:"closest,omitempty"`
	Lex       bool      `json:"lex,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
	Batch     bool      `json:"batch,omitempty"`
	// Rows ends each board of a batch after so many rows.
	Rows    *int `json:"rows,omitempty"`
	All     bool `json:"all,omitempty"`
	Limit   int  `json:"limit,omitempty"`
	Summary bool `json:"summary,omitempty"`
	// Shard is "I/N", and makes the result a *Part.
	Shard string `json:"shard,omitempty"`

	// MoreFiles follow File in a batch, whose answers then name their files.
	MoreFiles []string `json:"-" flag:"FILE"`
	// CountsOnly lets a batch answer many small boards at once, in Answer.Following.
	CountsOnly bool `json:"-"`
	// Check, if set, may refuse a board in memory once its rules are known, before its search.
	Check     func(*Puzzle) error `json:"-"`
	Streaming *Streaming          `json:"-"`
}

// Apply asks for a board after some presses. Its result is an *Applied.
type Apply struct {
	Source
	Rules
	// Presses holds moves as MoveName writes them.
	Presses []string `json:"press,omitempty"`
	// Answer is the JSON of a Solve, or the name of a file with that or with a press map.
	Answer string `json:"answer,omitempty"`

	Streaming *Streaming `json:"-"`
}

// Classify asks which of many boards can be turned into each other. Its result is a *Classes.
type Classify struct {
	Files []string `json:"files,omitempty" flag:"FILE"`
	Board string   `json:"board,omitempty"` // many boards, as a file would hold them
	Rules
	// Rows ends each board after so many rows.
	Rows      *int `json:"rows,omitempty"`
	Canonical bool `json:"canonical,omitempty"`
	Summary   bool `json:"summary,omitempty"`
}

// Analyze asks for facts about the rules on a board's outline. Its result is a *Facts.
type Analyze struct {
	Source
	Rules
	QuietPatterns bool `json:"quiet_patterns,omitempty"`
	// Limit is the most quiet patterns to list, or 0 for all.
	Limit int  `json:"limit,omitempty"`
	Worst bool `json:"worst,omitempty"`
}

// Generate asks for new boards on a board's outline. Its results are *Level.
type Generate struct {
	Source
	Rules
	Presses   string    `json:"presses,omitempty"` // "7", or "3..15"
	Count     *int      `json:"count,omitempty"`
	Seed      uint64    `json:"seed,omitempty"`
	TimeLimit *Duration `json:"time_limit,omitempty"`
}
