//go:build !amd64 || purego

package blocks

import "github.com/gridstamp/gridstamp/place/internal/scan/tiles"

// These are never called, since cpu.AVX2 is false.

const noAVX2 = "scan: built without AVX2"

func weighPatchesAVX2(*float64, int, *float64, int, int, []tap)                    { panic(noAVX2) }
func maxPatchesAVX2(*float64, int, *float64, int, int, []tap)                      { panic(noAVX2) }
func poolColumnsAVX2(*pooledColumns, *float64, int, int, int, float64)             { panic(noAVX2) }
func poolPairsAVX2(*pooledColumns, int)                                            { panic(noAVX2) }
func copyOrInfinityAVX2(*float64, *float64, int, float64)                          { panic(noAVX2) }
func atMostAVX2(*[patchSites]float64, float64) siteSet                             { panic(noAVX2) }
func rootsOfVariancesAVX2(*float64, *float64, int, float64, float64, float64)      { panic(noAVX2) }
func lowerToRoughSumsAVX2([]uint16, *uint16, int, []int32)                         { panic(noAVX2) }
func weighRunsOfPatch(*[patchSites]float64, *tiles.Shape, tiles.SiteCells)         { panic(noAVX2) }
func squaredDeviationsOfPatch(*[patchSites]float64, *tiles.Shape, tiles.SiteCells) { panic(noAVX2) }
