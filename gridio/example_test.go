package gridio_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"
)

func ExampleReadLevel() {
	level, err := gridio.ReadLevel(strings.NewReader("Warm-up\n.#.\n##_\n"), gridio.BoardOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %s\n", level.Name, level.Legend)
	if err := gridio.WriteBoard(os.Stdout, level.Board, 2); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Warm-up: "." is off and "#" is on
	// 010
	// 11_
}

func ExampleLevelReader() {
	const pack = `
{"name":"corner","board":[[1,1],[1,0]],"presses":1}
{"name":"typo","board":[[1,2],[1,0]]}`
	levels := gridio.NewLevelReader(strings.NewReader(pack), gridio.BoardOptions{})
	for {
		level, err := levels.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			fmt.Println(err)
			break
		}
		fmt.Println(level.Name, level.Board, *level.Presses)
	}
	// Output:
	// corner 11/10 1
	// line 3, column 28: 2 is too large for 2 colours, 0 to 1; set "colors", or "colors" in the level's "rules"
}

func ExampleReadPuzzle() {
	puzzle, err := gridio.ReadPuzzle(strings.NewReader(`{
		"colors": 3, "start": [0, 1, 2], "goal": [0, 0, null],
		"buttons": [{"name": "left", "cells": [0, 1]}, {"name": "right", "cells": [1, 2], "cost": 5}]
	}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Start, puzzle.Target, puzzle.Buttons, puzzle.Costs)
	// Output: 012 00_ [{left [0 1]} {right [1 2]}] [1 5]
}

func ExampleParseTatham() {
	puzzle, err := gridio.ParseTatham("2x2:edb7,9")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Start, puzzle.Buttons[0].Cells)
	// Output: 10/01 [0 1 2]
}

func ExampleOpenCosts() {
	const csv = "West;Middle;East\n2,5;5;NA\n3;2;5\n"
	costs, err := gridio.OpenCosts(strings.NewReader(csv),
		gridio.CostOptions{Notice: func(text string) { fmt.Println(text) }})
	if err != nil {
		log.Fatal(err)
	}
	defer costs.Close()
	band, err := costs.NextBand()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(band.Rows, band.Cols, band.Float64)
	// Output:
	// skipped line 1, "West;Middle;East", as a title or column names
	// 2 3 [2.5 5 NaN 3 2 5]
}
