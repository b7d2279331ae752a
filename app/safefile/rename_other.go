//go:build !windows

package safefile

import "os"

func rename(from, to string) error { return os.Rename(from, to) }

// isInUse is false, since a file can be replaced here while it is open.
func isInUse(error) bool { return false }
