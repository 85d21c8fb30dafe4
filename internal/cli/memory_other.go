//go:build !linux

package cli

func addressSpaceLeft() (bytes int64, limited bool) { return 0, false }
