//go:build amd64 && !purego

package zmod

import "github.com/gridstamp/gridstamp/internal/cpu"

func xorRows(data []byte, stride int, rows []int32, src Vector) {
	if cpu.AVX2 {
		xorRowsAVX2(data, stride, rows, src)
	} else {
		xorRowsPortable(data, stride, rows, src)
	}
}

func listRows(rows []int32, data []byte, stride int, mask uint8) int {
	if cpu.AVX2 {
		return listRowsAVX2(rows, data, stride, mask)
	}
	return listRowsPortable(rows, data, stride, mask)
}

func firstNear(data []byte, stride int, v Vector, limit int) int {
	if cpu.AVX2 {
		return firstNearAVX2(data, stride, v, limit)
	}
	return firstNearPortable(data, stride, v, limit)
}

func subtract(dst, src Vector, by *multiples, n uint8) {
	if cpu.AVX2 {
		subtractAVX2(dst, src, by, n)
	} else {
		subtractPortable(dst, src, by, n)
	}
}

//go:noescape
func xorRowsAVX2(data []byte, stride int, rows []int32, src Vector)

//go:noescape
func listRowsAVX2(rows []int32, data []byte, stride int, mask uint8) int

//go:noescape
func firstNearAVX2(data []byte, stride int, v Vector, limit int) int

//go:noescape
func subtractAVX2(dst, src Vector, by *multiples, n uint8)
