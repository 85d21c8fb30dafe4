//go:build !amd64 || purego

package blocks

import "github.com/gridstamp/gridstamp/place/internal/scan/tiles"

// These are never called, since cpu.AVX2 is false.

const noAVX2 = "scan: built without AVX2"

func weighRunsOfPatch(*[patchSites]float64, *tiles.Shape, siteCells)         { panic(noAVX2) }
func squaredDeviationsOfPatch(*[patchSites]float64, *tiles.Shape, siteCells) { panic(noAVX2) }
