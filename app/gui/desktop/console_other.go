//go:build !windows && !headless

package desktop

func closeOwnConsole() {}
