package main

import (
	"encoding/json"
	"math"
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

// A heat is a race that is ready to run: the baseline's outcome, and gridstamp's arguments.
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
		return b.minimum("gray", rulesOf("knight", ""), 34)
	}},
	{"minimum-colors", "39², 3^18 solutions", "vectorised walk", func(b *bench) heat {
		return b.minimum("odometer", toggle.Rules{Colors: 3}, 39)
	}},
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
