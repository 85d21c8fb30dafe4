package isomorph

import "testing"

// Refinement can't tell the vertices of a hexagon from those of two triangles, so only the search parts them.
func TestVerticesThatLookAlikeAreToldApart(t *testing.T) {
	g := New(24)
	for first, length := range map[int]int{0: 6, 6: 3, 9: 3, 12: 12} {
		for i := range length {
			g.AddEdge(first+i, first+(i+1)%length, 1)
			g.AddEdge(first+(i+1)%length, first+i, 1)
		}
	}
	lit := func(vertices ...int) Coloring {
		colors := make([]uint64, len(g.Colors))
		for _, vertex := range vertices {
			colors[vertex] = 1
		}
		return g.Refine(t.Context(), colors)
	}
	hexagon, triangles := lit(0, 1, 2, 3, 4, 5), lit(6, 7, 8, 9, 10, 11)
	if hexagon.Hash != triangles.Hash || g.Isomorphic(t.Context(), hexagon, triangles) {
		t.Error("a lit hexagon and two lit triangles should have one hash, and be no images of each other")
	}
	a, b := lit(0, 1, 6, 12, 15, 16), lit(3, 4, 11, 20, 17, 16)
	if a.Hash != b.Hash || !g.Isomorphic(t.Context(), a, b) {
		t.Error("a turned and mirrored colouring is an image")
	}
}

func TestEqualHashesAloneMakeNoMatch(t *testing.T) {
	g := New(2)
	g.AddEdge(0, 1, 1)
	a := g.Refine(t.Context(), []uint64{0, 1})
	collision := a
	collision.given = []uint64{1, 0}
	if g.Isomorphic(t.Context(), a, collision) {
		t.Error("other colours with the same hashes were taken for an image")
	}
}
