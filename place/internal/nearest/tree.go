package nearest

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/gridstamp/gridstamp/internal/ground"
)

type box struct{ lo, hi Point }

func boxOf(s segment) box {
	return box{Point{min(s.a[0], s.b[0]), min(s.a[1], s.b[1])}, Point{max(s.a[0], s.b[0]), max(s.a[1], s.b[1])}}
}

func (b box) union(c box) box {
	return box{Point{min(b.lo[0], c.lo[0]), min(b.lo[1], c.lo[1])}, Point{max(b.hi[0], c.hi[0]), max(b.hi[1], c.hi[1])}}
}

func (b box) grown(by float64) box {
	return box{Point{b.lo[0] - by, b.lo[1] - by}, Point{b.hi[0] + by, b.hi[1] + by}}
}

func (b box) meets(c box) bool {
	return b.lo[0] <= c.hi[0] && c.lo[0] <= b.hi[0] && b.lo[1] <= c.hi[1] && c.lo[1] <= b.hi[1]
}

func (b box) middle() Point { return segment{b.lo, b.hi}.at(0.5) }

// A node has some edges, which lie in a box of cells and in a ball in space. The ball bounds their distance
// on any map, also across a pole or an edge of the map.
type node struct {
	box
	centre [3]float64
	radius float64
	// left is the least x of the polygons that the edges belong to.
	left float64
	// A leaf has the edges from first up to but not including second. Another node has those two nodes.
	first, second int32
	isLeaf        bool
}

// plant makes the tree. A leaf has edges that follow one another in a path, and so lie close together.
// The leaves are sorted along a Z-order curve, and each node splits its own at their first differing bit.
func (s *Set) plant(starts []int) {
	const leafEdges = 8
	for i, end := range starts[1:] {
		for first := starts[i]; first < end; first += leafEdges {
			s.nodes = append(s.nodes, s.leaf(first, min(first+leafEdges, end)))
		}
	}
	if len(s.nodes) == 0 {
		return
	}
	all := s.nodes[0].box
	for _, leaf := range s.nodes {
		all = all.union(leaf.box)
	}
	leaves := make([]sortedLeaf, len(s.nodes))
	for i := range leaves {
		leaves[i] = sortedLeaf{zOrder(s.nodes[i].middle(), all), int32(i)}
	}
	slices.SortFunc(leaves, func(a, b sortedLeaf) int { return cmp.Compare(a.key, b.key) })
	s.nodes = slices.Grow(s.nodes, len(leaves))
	s.join(leaves)
}

type sortedLeaf struct {
	key  uint64
	node int32
}

// zOrder interleaves the bits of a point's place in a box.
func zOrder(p Point, all box) (key uint64) {
	side := max(all.hi[0]-all.lo[0], all.hi[1]-all.lo[1], 1)
	for axis := range p {
		place := uint64((p[axis] - all.lo[axis]) / side * (1<<30 - 1))
		for bit := range 30 {
			key |= place >> bit & 1 << (2*bit + axis)
		}
	}
	return key
}

func (s *Set) leaf(first, end int) node {
	edges := s.edges[first:end]
	n := node{box: boxOf(edges[0].segment), left: math.Inf(1), first: int32(first), second: int32(end), isLeaf: true}
	for _, e := range edges {
		n.box = n.union(boxOf(e.segment))
	}
	if polygon := edges[0].polygon; polygon >= 0 {
		n.left = s.lefts[polygon]
	}
	n.centre = s.ground.Position(n.middle())
	n.radius = ground.Chord(n.centre, s.ground.Position(edges[0].a))
	for _, e := range edges {
		n.radius = max(n.radius, ground.Chord(n.centre, s.ground.Position(e.b)))
	}
	n.radius *= 1.001 // for the bend of an edge on the ground
	return n
}

// join adds the nodes above some leaves, and returns the top one.
func (s *Set) join(leaves []sortedLeaf) int32 {
	if len(leaves) == 1 {
		return leaves[0].node
	}
	half, last := len(leaves)/2, leaves[len(leaves)-1].key
	if differing := bits.Len64(leaves[0].key ^ last); differing > 0 {
		half, _ = slices.BinarySearchFunc(leaves, last>>(differing-1)<<(differing-1),
			func(leaf sortedLeaf, key uint64) int { return cmp.Compare(leaf.key, key) })
	}
	n := node{first: s.join(leaves[:half]), second: s.join(leaves[half:])}
	a, b := &s.nodes[n.first], &s.nodes[n.second]
	n.box, n.left = a.union(b.box), min(a.left, b.left)
	n.centre = s.ground.Position(n.middle())
	n.radius = max(ground.Chord(n.centre, a.centre)+a.radius, ground.Chord(n.centre, b.centre)+b.radius)
	s.nodes = append(s.nodes, n)
	return int32(len(s.nodes) - 1)
}

// visit passes on the edges of the leaves that are wanted, as all the nodes above them are.
func (s *Set) visit(wants func(*node) bool, found func(*edge)) {
	waiting := append(make([]int32, 0, 64), int32(len(s.nodes)-1))
	for len(waiting) > 0 && len(s.nodes) > 0 {
		n := &s.nodes[waiting[len(waiting)-1]]
		waiting = waiting[:len(waiting)-1]
		switch {
		case !wants(n):
		case n.isLeaf:
			for i := n.first; i < n.second; i++ {
				found(&s.edges[i])
			}
		default:
			waiting = append(waiting, n.first, n.second)
		}
	}
}
