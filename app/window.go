//go:build !headless

package app

import "ecotone/app/gui/desktop"

func window(d details) func(file string) error {
	return func(file string) error { return desktop.Run(d.ID, d.Name, d.Version, file) }
}
