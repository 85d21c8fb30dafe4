//go:build !linux

package memory

func addressSpaceLeft() (bytes int64, limited bool) { return 0, false }
