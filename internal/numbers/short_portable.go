//go:build !amd64 || purego

package numbers

func shortInts(dst []int32, text []byte, at int, gap byte) (count, end int) {
	return shortIntsPortable(dst, text, at, gap)
}
