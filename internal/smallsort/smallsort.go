// Package smallsort sorts lists that are short or seldom sorted. Each element type of slices.SortFunc adds about 4 KB to
// the gzipped WebAssembly, and here all types share one copy of the code.
package smallsort

import "sort"

// Stable is slices.SortStableFunc, at about half its speed.
func Stable[T any](list []T, compare func(a, b T) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}
