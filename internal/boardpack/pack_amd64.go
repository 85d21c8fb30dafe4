//go:build amd64 && !purego

package boardpack

//go:noescape
func packAVX2(c *chunk, words *uint64, stride int, text *byte, step, count int) int
