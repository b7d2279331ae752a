// Package app joins the command line and the window into one program.
package app

import (
	"fmt"
	"os"

	"github.com/pelletier/go-toml/v2"

	"ecotone/app/cli"
	"ecotone/app/tuning"
)

// details is what FyneApp.toml says about the program.
type details struct{ ID, Name, Version string }

// Main runs the program that the text of FyneApp.toml describes, and returns its exit status.
func Main(fyneApp []byte, args []string) int {
	tuning.UseHugePages()
	var metadata struct{ Details details }
	if err := toml.Unmarshal(fyneApp, &metadata); err != nil {
		fmt.Fprintln(os.Stderr, "ecotone: FyneApp.toml:", err)
		return 1
	}
	return cli.Program{Version: metadata.Details.Version, Stdout: os.Stdout, Stderr: os.Stderr, Window: window(metadata.Details)}.Run(args)
}
