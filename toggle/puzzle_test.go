package toggle

import "testing"

func TestCheckPar(t *testing.T) {
	proved := &Result{Status: Optimal, Presses: 9, Cost: 9, Bound: 9}
	open := &Result{Status: Feasible, Presses: 9, Cost: 9, Bound: 5}
	for _, c := range []struct {
		result *Result
		costs  []int64
		par    int
		want   ParCheck
	}{
		{proved, nil, 8, ParWrong}, {proved, nil, 9, ParRight}, {proved, nil, 10, ParWrong},
		{open, nil, 4, ParWrong}, {open, nil, 5, ParUnconfirmed}, {open, nil, 9, ParUnconfirmed},
		{open, nil, 10, ParWrong},
		{proved, []int64{1}, 8, ParUnconfirmed}, {proved, []int64{1}, 10, ParWrong},
		{&Result{Status: Impossible}, nil, 0, ParWrong}, {&Result{Status: Unknown}, nil, 3, ParUnconfirmed},
		{&Result{Status: Optimal, Wrong: 1, WrongBound: 1}, nil, 0, ParWrong},
		{&Result{Status: Feasible, Wrong: 1}, nil, 5, ParUnconfirmed},
	} {
		puzzle := Puzzle{Plan: &Plan{rules: Rules{Costs: c.costs}}, Par: &c.par}
		if got := puzzle.CheckPar(c.result); got != c.want {
			t.Errorf("par %d against %+v is %s, want %s", c.par, c.result, got, c.want)
		}
	}
}
