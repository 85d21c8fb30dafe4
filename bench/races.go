package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/toggle"
)

// A race makes an input, runs its baseline, and says how to run and check gridstamp.
type race struct {
	name, input, baseline string
	prepare               func(*bench) heat
}

type heat struct {
	theirs outcome
	args   []string
	// right says whether gridstamp's answer, and any file that it wrote, is correct.
	right func(answer string) bool
}

const (
	special     = "special-purpose C++"
	dense200    = "M4RI, dense, 200²"
	gray64      = "Gray-code walk, 64²"
	onlyReading = "GDAL, only reading"
	opencv      = "OpenCV filter2D"
)

var races = []race{
	{"flip", "a million 4×4 boards", special, func(b *bench) heat {
		return b.contest("flip", b.letters("", "bw", 4e6, 4))
	}},
	{"canada", "500,000 10×10 boards", special, func(b *bench) heat {
		return b.contest("canada", b.letters("10 500000\n", "RW", 5e6, 10))
	}},
	{"house", "3000² whole numbers", special, func(b *bench) heat {
		return b.contest("house", b.numbers("3000\n", 3000, func(int, int) int { return b.random.IntN(1000) }))
	}},
	{"batch", "`flip` through `solve --batch`", special, (*bench).batch},
	{"holes", "150², 10% holes", "M4RI, dense", func(b *bench) heat { return b.sweep(toggle.Rules{}, 150, 0.1, 150) }},
	{"holes-1000", "1000², 10% holes", dense200, func(b *bench) heat {
		return b.sweep(toggle.Rules{}, 1000, 0.1, 200)
	}},
	{"knight", "1000², `knight`", dense200, func(b *bench) heat {
		return b.sweep(rulesOf("knight", ""), 1000, 0, 200)
	}},
	{"torus", "1000², `wrap`", dense200, func(b *bench) heat {
		return b.sweep(toggle.Rules{Edge: toggle.EdgeWrap}, 1000, 0, 200)
	}},
	{"colors", "500², 3 colours", dense200, func(b *bench) heat {
		return b.sweep(toggle.Rules{Colors: 3}, 500, 0, 200)
	}},
	{"turns", "300², `T` rotated", dense200, func(b *bench) heat {
		return b.sweep(rulesOf("T", grid.TurnRotate), 300, 0, 200)
	}},
	{"minimum-plus", "64², 2^28 solutions", "Gray-code walk", (*bench).minimumPlus},
	{"minimum-any", "34², `knight`", "Gray-code walk", func(b *bench) heat {
		return b.minimum(rulesOf("knight", ""), 34)
	}},
	{"minimum-colors", "39², 3^18 solutions", "vectorised walk", (*bench).minimumColors},
	{"counters", "500 machines", "HiGHS", (*bench).counters},
	{"pieces", "12 pieces on 6², 3 colours", "HiGHS", func(b *bench) heat { return b.pieces(6, 3, 12) }},
	{"pieces-large", "28 pieces on 14², 5 colours", "HiGHS, 6²", func(b *bench) heat { return b.pieces(14, 5, 28) }},
	{"lit-79", "79² fully lit, 2^64 solutions", gray64, func(b *bench) heat { return b.fullyLit(79) }},
	{"lit-95", "95² fully lit, 2^62 solutions", gray64, func(b *bench) heat { return b.fullyLit(95) }},
	{"giant", "20,000² PBM", "chasing with M4RI", func(b *bench) heat { return b.giant(20000, false) }},
	{"giant-copy", "60,000² PBM", "copying the file", func(b *bench) heat { return b.giant(60000, true) }},
	{"place-small", "4096² floats, `T`", opencv, func(b *bench) heat { return b.place("T", b.random.Float32) }},
	{"place-large", "4096² floats, a 31×31 L", opencv, func(b *bench) heat {
		return b.place(largeL(), b.random.Float32)
	}},
	{"place-disc", "4096² floats, `disc:101`", opencv, func(b *bench) heat {
		return b.place("disc:101", b.random.Float32)
	}},
	{"place-flat", "as `place-large`, all equal", opencv, func(b *bench) heat {
		return b.place(largeL(), func() float32 { return 0.1 })
	}},
	{"walls-large", "as `place-large`, every 20th column 1e9", opencv, func(b *bench) heat {
		return b.walled(largeL())
	}},
	{"walls-disc", "as `place-disc`, with those walls", opencv, func(b *bench) heat { return b.walled("disc:101") }},
	{"place-angles", "2048² hills, `rect:21x61` at 36 angles", opencv, func(b *bench) heat {
		return b.angles("sum", b.terrain)
	}},
	{"noise-angles", "the same on noise", opencv, func(b *bench) heat { return b.angles("sum", b.noise) }},
	{"std-angles", "the same on hills, by `std`", opencv, func(b *bench) heat { return b.angles("std", b.terrain) }},
	{"place-range", "4096² hills, `disc:31`", "OpenCV dilate", func(b *bench) heat {
		return b.scored("range", b.terrain)
	}},
	{"noise-range", "the same on noise", "OpenCV dilate", func(b *bench) heat { return b.scored("range", b.noise) }},
	{"place-std", "4096² hills, `disc:31`", opencv, func(b *bench) heat { return b.scored("std", b.terrain) }},
	{"noise-std", "the same on noise", opencv, func(b *bench) heat { return b.scored("std", b.noise) }},
	{"conditions", "4096² hills and a layer, 3 conditions, `disc:31`", "OpenCV and NumPy", func(b *bench) heat {
		return b.conditions(0.1)
	}},
	{"conditions-rare", "the same, met at 1 site in 10,000", "OpenCV and NumPy", func(b *bench) heat {
		return b.conditions(1e-4)
	}},
	{"place-lzw", "4096² hills, LZW", onlyReading, func(b *bench) heat { return b.compressed("LZW") }},
	{"place-deflate", "the same, Deflate", onlyReading, func(b *bench) heat { return b.compressed("DEFLATE") }},
	{"place-zstd", "the same, ZSTD", onlyReading, func(b *bench) heat { return b.compressed("ZSTD") }},
	{"sites", "10 `T`s apart on 60² hills", "HiGHS", (*bench).sites},
}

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
		full := execute(append([]string{b.path("gridstamp")}, solve...)...).answer
		execute(append([]string{
			b.path("gridstamp"), "apply", input, "--check", "--answer", b.file("answer.json", []byte(full)),
		}, flagsOf(plan)...)...)
		return parseAnswer(answer) == parseAnswer(full)
	}}
}

type answerFields struct {
	Status string
	Cost   float64
}

func parseAnswer(answer string) (fields answerFields) {
	check(json.Unmarshal([]byte(answer), &fields))
	return fields
}

// provedAt accepts a proved answer within a share of the baseline's.
func provedAt(theirs outcome, tolerance float64) func(string) bool {
	want := must(strconv.ParseFloat(strings.TrimSpace(theirs.answer), 64))
	return func(answer string) bool {
		got := parseAnswer(answer)
		return got.Status == "optimal" && math.Abs(got.Cost-want) <= tolerance*math.Abs(want)
	}
}

// minimum hands the baseline one solution and the quiet patterns, so that it only has to walk.
func (b *bench) minimum(rules toggle.Rules, n int) heat {
	board, plan, input := b.scrambled(rules, n, 0)
	first := must(plan.Solve(context.Background(), board, toggle.Options{Any: true}))
	quiet := must(plan.Analyze(context.Background(),
		toggle.Questions{QuietPatterns: 63}, toggle.Options{})).QuietPatterns
	words := (n*n + 63) / 64
	var vectors []byte
	for _, moves := range append([][]toggle.Move{slices.Collect(first.Moves())}, quiet...) {
		vector := make([]uint64, words)
		for _, move := range moves {
			cell := move.Row*n + move.Col
			vector[cell/64] |= 1 << (cell % 64)
		}
		vectors = must(binary.Append(vectors, binary.LittleEndian, vector))
	}
	theirs := timed(b.path("gray"), b.file("vectors", vectors), strconv.Itoa(words))
	return heat{theirs, append([]string{"solve", input, "--summary", "--json"}, flagsOf(plan)...), provedAt(theirs, 0)}
}

func (b *bench) minimumPlus() heat {
	h := b.minimum(toggle.Rules{}, 64)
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
