package indexes

import (
	"slices"
	"testing"
)

func TestInverseUndoesAPick(t *testing.T) {
	order := []int32{2, 0, 3, 1}
	if got := Pick(order, Inverse(order)); !slices.Equal(got, UpTo[int32](4)) || Pick([]int(nil), order) != nil {
		t.Errorf("got %v, or values of nil", got)
	}
}

func TestJoinedSetsKeepTheRootThatTheyJoin(t *testing.T) {
	forest := NewForest(6)
	for _, pair := range [][2]int32{{0, 1}, {2, 3}, {0, 2}, {3, 1}, {5, 4}} {
		forest.Join(pair[0], pair[1])
	}
	for i, want := range []int32{3, 3, 3, 3, 4, 4} {
		if got := forest.Root(int32(i)); got != want {
			t.Errorf("the root of %d is %d, want %d", i, got, want)
		}
	}
}
