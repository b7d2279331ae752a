//go:build !amd64 || purego

package kernel

func supported() []*routines { return nil }
