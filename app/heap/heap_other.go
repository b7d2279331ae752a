//go:build !linux

package heap

func prepare(weigh func()) { weigh() }
