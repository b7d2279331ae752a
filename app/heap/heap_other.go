//go:build !linux

package heap

func prepare(weigh func()) { weigh() }

// AvoidPauses has nothing to do here.
func AvoidPauses() {}
