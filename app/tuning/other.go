//go:build !linux

package tuning

// UseHugePages leaves that to the system.
func UseHugePages() {}

// AvoidHugePages leaves that to the system.
func AvoidHugePages() {}

// lowerPriority leaves that to the system.
func lowerPriority() {}
