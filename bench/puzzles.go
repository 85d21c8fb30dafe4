package main

// The races of solve and judge.

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/toggle"
)

func rulesOf(stamp string, turn grid.Turn) toggle.Rules {
	return toggle.Rules{Stamps: []grid.Stamp{must(grid.ParseStamp(stamp))}, Turn: turn}
}

func flagsOf(plan *toggle.Plan) []string {
	r := plan.Rules()
	return []string{"--stamp", r.Stamps[0].String(), "--turn", string(r.Turn),
		"--edge", string(r.Edge), "--colors", strconv.Itoa(r.Colors)}
}

func (b *bench) contest(problem, input string) heat {
	theirs := timed(b.path("contest"), problem, input)
	return heat{theirs, []string{"judge", problem, input}, func(answer string) bool { return answer == theirs.answer }}
}

// sweep races for any one solution. Dense elimination gets a smaller board where it couldn't finish.
func (b *bench) sweep(rules toggle.Rules, n int, holes float64, baselineSide int) heat {
	_, plan, input := b.scrambled(rules, n, holes)
	theirs := b.shared(fmt.Sprint("dense", baselineSide), func() outcome {
		smaller := input
		if baselineSide != n {
			_, _, smaller = b.scrambled(toggle.Rules{}, baselineSide, 0.1)
		}
		return timed(b.path("m4ri"), "dense", smaller)
	})
	solve := append([]string{"solve", input, "--any", "--json"}, flagsOf(plan)...)
	return heat{theirs, append(slices.Clip(solve), "--summary"), func(answer string) bool {
		full := b.gridstamp(solve...)
		b.replay(input, full, flagsOf(plan)...)
		return parseAnswer(answer) == parseAnswer(full)
	}}
}

// replay stops the run unless an answer solves its board.
func (b *bench) replay(input, answer string, flags ...string) {
	file := b.file("answer.json", []byte(answer))
	b.gridstamp(append([]string{"apply", input, "--check", "--answer", file}, flags...)...)
}

// minimum hands the baseline one solution and the quiet patterns, as a byte for each move, so that it only has to walk.
func (b *bench) minimum(baseline string, rules toggle.Rules, n int) heat {
	board, plan, input := b.scrambled(rules, n, 0)
	first := must(plan.Solve(context.Background(), board, toggle.Options{Any: true}))
	facts := must(plan.Analyze(context.Background(), toggle.Questions{QuietPatterns: 63}, toggle.Options{}))
	var vectors []byte
	for _, moves := range append([][]toggle.Move{slices.Collect(first.Moves())}, facts.QuietPatterns...) {
		vector := make([]byte, n*n)
		for _, move := range moves {
			vector[move.Row*n+move.Col] = byte(move.Times)
		}
		vectors = append(vectors, vector...)
	}
	theirs := timed(b.path(baseline), b.file("vectors", vectors), strconv.Itoa(plan.Rules().Colors), strconv.Itoa(n*n))
	return heat{theirs, append([]string{"solve", input, "--summary", "--json"}, flagsOf(plan)...), provedAt(theirs, 0)}
}

func (b *bench) minimumPlus() heat {
	h := b.minimum("gray", toggle.Rules{}, 64)
	b.baselines[gray64] = h.theirs
	return h
}

// fullyLit has no baseline that finishes, so the builds and thread counts only check each other.
func (b *bench) fullyLit(n int) heat {
	theirs := b.shared(gray64, func() outcome { return b.minimumPlus().theirs })
	args := []string{"solve", "--size", strconv.Itoa(n), "--time-limit", "0", "--summary", "--json"}
	return heat{theirs, args, func(answer string) bool { return parseAnswer(answer).Status == "optimal" }}
}

func (b *bench) giant(n int, onlyCopy bool) heat {
	input, output := b.giantBoard(n), b.path("presses.pbm")
	baseline := []string{b.path("m4ri"), "chase", input, output}
	if onlyCopy {
		baseline = []string{"dd", "if=" + input, "of=" + output, "bs=1M"}
	}
	theirs := timed(baseline...)
	check(os.Remove(output))
	return heat{theirs, []string{"solve", input, "--any", "--summary", "--out", output}, func(string) bool {
		presses := must(os.ReadFile(output))
		return bytes.Equal(appendPressed(pbmHeader(n), presses[len(presses)-n*n/8:], n/8), must(os.ReadFile(input)))
	}}
}

func (b *bench) batch() heat {
	const boardBytes = 4 * 5
	plain := b.letters("", "bw", 4e6, 4)
	theirs := timed(b.path("contest"), "flip", plain)
	boards := slices.Collect(slices.Chunk(must(os.ReadFile(plain)), boardBytes))
	input := b.file("spaced.txt", bytes.Join(boards, []byte("\n")))
	args := []string{"solve", "--batch", "--game", "flip", "--summary", input}
	return heat{theirs, args, func(answer string) bool { return answer == theirs.answer }}
}

// counters makes machines of 4 to 10 counters, whose goals come of up to 40 presses of each button.
func (b *bench) counters() heat {
	var lines []byte
	for range 500 {
		goal := make([]int, 4+b.random.IntN(7))
		buttons := make([]grid.Button, len(goal)-1+b.random.IntN(5))
		for i := range buttons {
			buttons[i].Cells = b.random.Perm(len(goal))[:1+b.random.IntN(len(goal)-1)]
			presses := b.random.IntN(41)
			for _, counter := range buttons[i].Cells {
				goal[counter] += presses
			}
		}
		machine := map[string]any{"counters": true, "start": make([]int, len(goal)), "goal": goal, "buttons": buttons}
		lines = fmt.Appendf(lines, "%s\n", must(json.Marshal(machine)))
	}
	input := b.file("machines.jsonl", lines)
	theirs := b.scientific("counters", input)
	return heat{theirs, []string{"solve", "--batch", "--puzzle", input, "--summary"}, func(answer string) bool {
		total := 0
		for presses := range strings.FieldsSeq(answer) {
			total += must(strconv.Atoi(presses))
		}
		return strconv.Itoa(total) == theirs.answer
	}}
}

// pieces gives HiGHS a small level, since it finishes no large one.
func (b *bench) pieces(side, colors, count int) heat {
	small := b.piecesLevel(6, 3, 12)
	theirs := b.shared("pieces", func() outcome { return b.scientific("pieces", small) })
	input := small
	if side != 6 {
		input = b.piecesLevel(side, colors, count)
	}
	return heat{theirs, []string{"solve", input, "--time-limit", "0", "--json"}, func(answer string) bool {
		b.replay(input, answer)
		return parseAnswer(answer).Status == "optimal"
	}}
}

// piecesLevel takes random pieces of up to 4×4 cells off a blank board.
func (b *bench) piecesLevel(side, colors, count int) string {
	board, rules := must(grid.NewBoard(side, side, 0)), toggle.Rules{Colors: colors}
	for range count {
		rows, cols := 2+b.random.IntN(3), 2+b.random.IntN(3)
		top, left := b.random.IntN(side-rows+1), b.random.IntN(side-cols+1)
		picture := ""
		for row := range rows {
			for col := range cols {
				// Two opposite corners keep the picture free of blank margins.
				if row+col > 0 && row+col < rows+cols-2 && b.random.IntN(3) == 0 {
					picture += "."
					continue
				}
				cell := &board.Cells[(top+row)*side+left+col]
				*cell = uint8((int(*cell) + colors - 1) % colors)
				picture += "#"
			}
			picture += "/"
		}
		rules.Pieces = append(rules.Pieces, must(grid.ParseStamp(strings.TrimSuffix(picture, "/"))))
	}
	var level bytes.Buffer
	check(gridio.WriteLevel(&level, toggle.Puzzle{Board: board, Plan: must(toggle.Compile(rules, board))}))
	return b.file(fmt.Sprintf("pieces%d.jsonl", side), level.Bytes())
}
