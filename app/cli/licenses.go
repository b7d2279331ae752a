package cli

import (
	"fmt"

	"github.com/alecthomas/kong"

	"ecotone/assets"
)

type licensesFlag bool

// BeforeReset prints the notices and ends the program, as kong's own flags do.
func (licensesFlag) BeforeReset(k *kong.Kong) error {
	fmt.Fprint(k.Stdout, assets.Notices)
	k.Exit(0)
	return nil
}
