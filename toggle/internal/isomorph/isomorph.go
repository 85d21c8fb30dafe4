// Package isomorph tells whether two colourings of one graph are images of each other under an automorphism.
//
// It uses colour refinement: every vertex takes in the colours of its neighbours, until that parts no more of
// them. Where some vertices are then still alike, it singles one out and tries each of its possible images.
// Refined colours are hashes, so each match is confirmed on the edges and the colours that the caller gave.
package isomorph

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridstamp/gridstamp/toggle/internal/indexes"
)

// Mix returns a hash of two numbers in their order.
func Mix(a, b uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	for _, n := range [...]uint64{1, b, 1} {
		a = (a + n) * golden
		a ^= a >> 31
	}
	return a
}

// A Graph has directed edges with labels.
type Graph struct {
	// Colors has one for each vertex, for the caller to start its colourings from.
	Colors []uint64
	edges  []edge
}

type edge struct {
	from, to int32
	label    uint64
}

// New returns a graph without edges.
func New(vertices int) *Graph { return &Graph{Colors: make([]uint64, vertices)} }

// AddEdge adds an edge.
func (g *Graph) AddEdge(from, to int, label uint8) {
	g.edges = append(g.edges, edge{int32(from), int32(to), uint64(label)})
}

// Equal reports whether two graphs have the same colours and edges, with no vertex renamed.
func (g *Graph) Equal(other *Graph) bool {
	return slices.Equal(g.Colors, other.Colors) && slices.Equal(sorted(g.edges), sorted(other.edges))
}

func sorted(edges []edge) []edge {
	return slices.SortedFunc(slices.Values(edges), func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(a.label, b.label))
	})
}

// A Coloring gives each vertex a colour.
type Coloring struct {
	// Hash is the same for all the images of a colouring.
	Hash           uint64
	given, refined []uint64
}

// hashAs sums up the vertices and the edges under some names for the vertices.
func (g *Graph) hashAs(names []uint64) (hash uint64) {
	for _, name := range names {
		hash += Mix(name, 0)
	}
	for _, e := range g.edges {
		hash += Mix(Mix(names[e.from], e.label), names[e.to])
	}
	return hash
}

// Refine returns the colouring with a colour for each vertex, refined unless ctx ends. It keeps the slice.
func (g *Graph) Refine(ctx context.Context, colors []uint64) Coloring {
	return g.refine(ctx, colors, slices.Clone(colors))
}

// refine changes colors in place.
func (g *Graph) refine(ctx context.Context, given, colors []uint64) Coloring {
	around := make([]uint64, len(colors))
	for before := 0; ctx.Err() == nil; {
		clear(around)
		for _, e := range g.edges {
			around[e.from] += Mix(colors[e.to], 2*e.label)
			around[e.to] += Mix(colors[e.from], 2*e.label+1)
		}
		for vertex := range colors {
			colors[vertex] = Mix(colors[vertex], around[vertex])
		}
		copy(around, colors)
		slices.Sort(around)
		distinct := len(slices.Compact(around))
		if distinct == before || distinct == len(colors) {
			break
		}
		before = distinct
	}
	return Coloring{g.hashAs(colors), given, colors}
}

// Isomorphic reports whether two colourings are images of each other. It is false if ctx ends.
func (g *Graph) Isomorphic(ctx context.Context, a, b Coloring) bool {
	if a.Hash != b.Hash {
		return false
	}
	// Vertices that are still alike can mostly be matched in any order.
	namesA, alike := named(a.refined)
	namesB, _ := named(b.refined)
	if g.hashAs(namesA) == g.hashAs(namesB) && g.renamed(a, namesA).Equal(g.renamed(b, namesB)) {
		return true
	}
	if alike < 0 {
		return false
	}
	singled := func(c Coloring, vertex int) Coloring {
		colors := slices.Clone(c.refined)
		colors[vertex]++
		return g.refine(ctx, c.given, colors)
	}
	nextA := singled(a, alike)
	for vertex, color := range b.refined {
		if color == a.refined[alike] && ctx.Err() == nil && g.Isomorphic(ctx, nextA, singled(b, vertex)) {
			return true
		}
	}
	return false
}

// renamed returns the graph with a colouring's given colours, and its vertices in the order of their names.
func (g *Graph) renamed(c Coloring, names []uint64) *Graph {
	order := indexes.UpTo[int](len(names))
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(names[a], names[b]) })
	renamed, placeOf := New(len(names)), make([]int32, len(names))
	for place, vertex := range order {
		renamed.Colors[place], placeOf[vertex] = c.given[vertex], int32(place)
	}
	for _, e := range g.edges {
		renamed.edges = append(renamed.edges, edge{placeOf[e.from], placeOf[e.to], e.label})
	}
	return renamed
}

// named names each vertex by its colour and its place among the vertices of that colour.
// It also returns a vertex that shares its colour, or -1.
func named(colors []uint64) (names []uint64, alike int) {
	names, alike = make([]uint64, len(colors)), -1
	counts := make(map[uint64]uint64, len(colors))
	for vertex, color := range colors {
		if counts[color] > 0 {
			alike = vertex
		}
		names[vertex] = Mix(color, counts[color])
		counts[color]++
	}
	return names, alike
}
