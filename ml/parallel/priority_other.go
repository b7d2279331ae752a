//go:build !linux

package parallel

// lowerPriority leaves that to the system.
func lowerPriority() {}
