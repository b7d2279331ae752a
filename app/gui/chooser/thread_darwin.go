//go:build cgo

package chooser

// holdThread has nothing to do, since the dialog moves itself to the main thread.
func holdThread() (release func()) { return func() {} }
