// Package indexes works on lists of indexes, such as permutations of the cells and choices of moves.
package indexes

// UpTo returns 0, 1... n-1, which is the permutation that moves nothing.
func UpTo[Index int | int32](n int) []Index {
	list := make([]Index, n)
	for i := range list {
		list[i] = Index(i)
	}
	return list
}

// Inverse returns where each number stands in a permutation.
func Inverse(permutation []int32) []int32 {
	inverse := make([]int32, len(permutation))
	for i, number := range permutation {
		inverse[number] = int32(i)
	}
	return inverse
}

// Renumber replaces each number but -1 by its place in a permutation.
func Renumber(numbers, permutation []int32) {
	placeOf := Inverse(permutation)
	for i, number := range numbers {
		if number >= 0 {
			numbers[i] = placeOf[number]
		}
	}
}

// Pick returns the values at some indexes, in the order of the indexes. Nil values give nil.
func Pick[T any](values []T, at []int32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(at))
	for i, index := range at {
		picked[i] = values[index]
	}
	return picked
}

// A Forest keeps indexes in disjoint sets. It holds each index's parent, and a set is named by its root.
type Forest []int32

// NewForest puts each of n indexes in a set of its own.
func NewForest(n int) Forest { return UpTo[int32](n) }

// Root returns the root of an index's set, and halves the path to that root.
func (f Forest) Root(i int32) int32 {
	for ; f[i] != i; i = f[i] {
		f[i] = f[f[i]]
	}
	return i
}

// Join moves the set of one index into the set of another, which keeps its root.
func (f Forest) Join(moved, into int32) { f[f.Root(moved)] = f.Root(into) }
