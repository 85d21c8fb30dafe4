//go:build !unix

package spool

import "errors"

// View is not supported on this system.
func (f *File) View(int64, int, func([]byte) error) error { return errors.ErrUnsupported }
