// Ecotone is a workbench for training classifiers on earth-science data, and for seeing what they decide.
package main

import (
	_ "embed"
	"os"

	"ecotone/app"
)

//go:embed FyneApp.toml
var metadata []byte

func main() { os.Exit(app.Main(metadata, os.Args[1:])) }
