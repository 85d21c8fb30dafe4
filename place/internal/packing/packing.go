// Package packing picks the cheapest set of sites that keep apart, or the largest.
//
// This is weighted set packing, which is NP-hard, so the search always holds its best set and a proved bound.
//
//	Problem.Start           takes a greedy or a regular set (starts.go), and a bound from the room (capacity.go)
//	Solver.Step             is a round of the search for the largest set (most.go) or the cheapest (cheapest.go)
//	  program.raise         works on the linear program (program.go, separation.go), whose multipliers give
//	                        a bound (relaxation.go)
//	  program.dive          rounds the linear program to a set (dive.go)
//	  surveyPatches         splits the most promising sites into patches (patches.go), and solves each with a
//	    sweep.run           dynamic program (sweep.go), which is exact if it is wide enough
//	    shareOut            shares the count out among the patches (knapsack.go)
//	  search.sweepWindows   does the same in windows of the best set (windows.go)
//	  search.shrinkPool     drops the sites that the bound rules out (search.go)
//
// Effort is counted in steps and never in time, so only the context can change the result.
package packing

import (
	"image"

	"github.com/gridstamp/gridstamp/place/internal/clash"
	"github.com/gridstamp/gridstamp/place/internal/exact"
	"github.com/gridstamp/gridstamp/place/internal/scan"
)

// MaxCost is the greatest size of a site's cost, so that no total overflows.
const MaxCost = 1e300

// A Problem asks for Count sites that don't clash.
type Problem struct {
	Shapes []*scan.Shape
	Keeper *clash.Keeper
	Count  int
	// Distinct asks for the best site, then the best that keeps clear of it, and so on, in place of the best total.
	// The answer's Cost is then that of the first site.
	Distinct bool
	// Most asks for as many sites as fit, and then the cheapest. Count is then more than are expected.
	Most    bool
	Threads int
	Memory  int64

	effort int // of the first round; tests make it small
}

// An Answer is the best set found.
type Answer struct {
	Sites  []scan.Site // in order; none if no set was found
	Cost   exact.Sum   // their total
	Bound  exact.Sum   // no set is cheaper
	Proved bool        // Sites is a cheapest set of its size, or there is none
	// With Most, no more sites than CountBound fit.
	CountBound int
}

const (
	mostSites = 1 << 20
	siteBytes = 256 // for a site in all the lists of a search
	// scannedSiteBytes is for a site in the lists of a scan.
	scannedSiteBytes = 96
)

// Quota says which of the best sites can matter. If the others of a set clash with
// at most n sites, or with sites in at most n blocks, then one of the best n+1 is free.
// A site that comes after those can be swapped for it.
func (p *Problem) Quota() scan.Quota {
	var reach image.Rectangle
	sites := 0
	for _, a := range p.Shapes {
		sum := 0
		for _, b := range p.Shapes {
			size := p.Keeper.Offsets(a.Box, b.Box).Size()
			sum = min(sum+size.X*size.Y, 1<<36)
		}
		reach, sites = reach.Union(a.Box), max(sites, sum)
	}
	quota := scan.Quota{Sites: (p.Count-1)*sites + 1, Room: p.room(), Lattices: p.lattices()}
	size, cells := p.Keeper.Offsets(reach, reach).Size(), p.Keeper.Size.X*p.Keeper.Size.Y
	mayCrowd := 4*float64(p.Count)*float64(size.X)*float64(size.Y) > float64(cells)
	if mayCrowd && quota.Sites > quota.Room && (cells == 0 || cells > quota.Room/max(len(p.Shapes), 1)) {
		p.tighten(quota.Lattices, size)
	}
	if side := (max(size.X, size.Y) + 7) / 8; side > 0 && (side > 1 || quota.Sites > quota.Room) {
		blocks := ((size.X+side-2)/side + 1 + min(p.Keeper.Period, 1)) * ((size.Y+side-2)/side + 1)
		quota.Blocks, quota.BlockSide = (p.Count-1)*blocks+1, side
	}
	return quota
}

// lattices has, for each shape, the one that starts in the corner of the grid and is as tight as its box allows.
func (p *Problem) lattices() (lattices []scan.Lattice) {
	for _, shape := range p.Shapes {
		step := p.Keeper.Offsets(shape.Box, shape.Box).Max
		lattices = append(lattices, scan.Lattice{Origin: shape.Box.Min.Mul(-1), Step: step})
	}
	return lattices
}

// tighten makes the lattices as dense as their shapes allow, which clash at offsets within a size.
// A scan that runs out of room keeps few other sites.
func (p *Problem) tighten(lattices []scan.Lattice, size image.Point) {
	if side := max(size.X, size.Y); !p.Keeper.Varies && !p.Distinct && side <= 2*mostLatticeReach {
		t := p.Keeper.Table(p.Shapes, []scan.Site{{}, {Row: int32(side), Col: int32(side)}})
		for i := range lattices {
			lattices[i] = densest(t, lattices[i], scan.Site{Shape: int32(i)}, latticeTries/len(lattices))
		}
	}
}

func (p *Problem) room() int {
	if p.Distinct { // nothing can make up for a missing site
		return max(p.Count, int(p.Memory/2/scannedSiteBytes))
	}
	return max(p.Count, int(min(p.Memory/2/siteBytes, mostSites)))
}

// total adds the costs of sites.
func total(sites []scan.Site, whole bool) exact.Sum {
	var total exact.Adder
	for _, site := range sites {
		total.Add(site.Cost.Near, 1)
		total.Add(site.Cost.Rest, 1)
	}
	return total.Take(whole)
}
