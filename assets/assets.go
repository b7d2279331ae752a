// Package assets holds the files that are built into the program.
package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"path"

	"ecotone/ml/names"
)

// Icon is the program's icon, as a PNG rendered from icon.svg.
//
//go:embed icon.png
var Icon []byte

//go:embed examples
var examples embed.FS

// Example is a built-in study: a folder with recipe.toml, its data and CREDITS.md.
type Example struct{ Name, Title, Summary string }

// Examples lists the built-in studies.
var Examples = []Example{
	{"water-masses", "Water masses", "Nine Atlantic water masses, with four atlas sections and the WOCE A03 cruise."},
	{"climates", "Köppen climates", "The world's land in 1991–2020: ERA5 months, and the classes of Beck et al. (2023)."},
	{"blossom", "Cherry blossom", "Washington's bloom dates (National Park Service, EPA) and weather (NOAA) since 1946."},
	{"a03", "Unlabelled cruise", "The WOCE A03 bottles, to label by polygons, published ranges or clusters."},
}

// borrowed names, by example, a data file that lies in another example's folder.
var borrowed = map[string]string{"a03": "examples/water-masses/woce-a03-bottles.csv"}

// FindExample returns the named example.
func FindExample(name string) (Example, error) {
	return names.Pick("example", name, Examples, func(e Example) string { return e.Name })
}

// RecipeFile is the name of each example's recipe.
const RecipeFile = "recipe.toml"

// Recipe returns the example's recipe.
func (e Example) Recipe() ([]byte, error) {
	return examples.ReadFile(path.Join("examples", e.Name, RecipeFile))
}

// Contents returns all the example's files, by name.
func (e Example) Contents() (map[string][]byte, error) {
	entries, err := examples.ReadDir(path.Join("examples", e.Name))
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	for _, entry := range entries {
		if contents[entry.Name()], err = examples.ReadFile(path.Join("examples", e.Name, entry.Name())); err != nil {
			return nil, err
		}
	}
	if file, ok := borrowed[e.Name]; ok {
		contents[path.Base(file)], err = examples.ReadFile(file)
	}
	return contents, err
}

// OpenData opens a data file of any example by its name.
func OpenData(name string) (fs.File, error) {
	for _, e := range Examples {
		if f, err := examples.Open(path.Join("examples", e.Name, name)); err == nil {
			return f, nil
		}
	}
	return nil, fmt.Errorf("there is no built-in file %q", name)
}
