//go:build headless

package app

func window(details) func(file string) error { return nil }
