// Package isomorph tells whether two colourings of one graph are images of each other under an automorphism.
//
// It uses colour refinement: every vertex takes in the colours of its neighbours, until that parts no more of
// them. Where some vertices are then still alike, it singles one out and tries each of its possible images.
// Colours are 64-bit hashes, so the chance of a false match is about 2^-64.
package isomorph

import (
	"context"
	"slices"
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

// Hash is equal for graphs with the same colours and edges.
func (g *Graph) Hash() uint64 {
	names := make([]uint64, len(g.Colors))
	for vertex, color := range g.Colors {
		names[vertex] = Mix(color, uint64(vertex))
	}
	return g.hashAs(names)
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

// Refine refines a colouring in place, unless ctx ends. It returns a hash that all its images share.
func (g *Graph) Refine(ctx context.Context, colors []uint64) uint64 {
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
	return g.hashAs(colors)
}

// Isomorphic takes two refined colourings with the same hash. It is false if ctx ends.
func (g *Graph) Isomorphic(ctx context.Context, a, b []uint64) bool {
	// Vertices that are still alike can mostly be matched in any order.
	namesA, alike := named(a)
	namesB, _ := named(b)
	if g.hashAs(namesA) == g.hashAs(namesB) {
		return true
	}
	if alike < 0 {
		return false
	}
	singled := func(colors []uint64, vertex int) ([]uint64, uint64) {
		colors = slices.Clone(colors)
		colors[vertex]++
		return colors, g.Refine(ctx, colors)
	}
	nextA, hash := singled(a, alike)
	for vertex, color := range b {
		if color != a[alike] || ctx.Err() != nil {
			continue
		}
		if nextB, other := singled(b, vertex); other == hash && g.Isomorphic(ctx, nextA, nextB) {
			return true
		}
	}
	return false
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
