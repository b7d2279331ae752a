//go:build !linux && !headless

package desktop

// favourMainThread leaves that to the system.
func favourMainThread() {}
