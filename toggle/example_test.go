package toggle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

func Example() {
	board := &grid.Board{Rows: 4, Cols: 4, Cells: []uint8{
		1, 0, 0, 1,
		1, 1, 0, 1,
		1, 0, 0, 1,
		1, 0, 0, 0,
	}}
	plan, err := toggle.Compile(toggle.Rules{Goal: toggle.GoalUniform}, board)
	if err != nil {
		log.Fatal(err)
	}
	result, err := plan.Solve(context.Background(), board, toggle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	after, err := plan.Apply(board, result.Moves())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Presses, plan.Solved(after))
	// Output: optimal 4 true
}

func ExamplePlan_Analyze() {
	outline, _ := grid.NewBoard(5, 5, 0)
	plan, _ := toggle.Compile(toggle.Rules{}, outline)
	facts, err := plan.Analyze(context.Background(), toggle.Questions{Worst: true}, toggle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("1 board in %v is solvable, in at most %d presses\n", facts.ClassCount, facts.Worst())
	// Output: 1 board in 4 is solvable, in at most 15 presses
}

func ExampleClassifier() {
	block, _ := grid.ParseStamp("O")
	a := &grid.Board{Rows: 2, Cols: 2, Cells: []uint8{1, 0, 0, 1}}
	b := &grid.Board{Rows: 2, Cols: 2, Cells: []uint8{1, 1, 0, 1}}
	c := &grid.Board{Rows: 2, Cols: 2, Cells: []uint8{0, 1, 1, 0}}
	plan, _ := toggle.Compile(toggle.Rules{Stamps: []grid.Stamp{block}, Edge: toggle.EdgeInside}, a)
	classifier, err := plan.NewClassifier(context.Background(), toggle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	classOf, _ := classifier.Add(nil, a, b, c)
	fmt.Println(classOf, classifier.Canonical(0))
	// Output: [0 1 0] 01/10
}
