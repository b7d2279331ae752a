package assets

import (
	"io/fs"
	"path"
	"strings"
)

// Credit returns the words that must be shown with a built-in data file, or "".
// They are the first quotation in the CREDITS.md beside it.
func Credit(name string) string {
	if grids[name] != nil {
		return quotation(gridFiles, path.Join("grids", name))
	}
	for _, e := range Examples {
		folder := path.Join("examples", e.Name)
		if _, err := fs.Stat(examples, path.Join(folder, name)); err == nil {
			return quotation(examples, folder)
		}
	}
	return ""
}

func quotation(files fs.FS, folder string) string {
	credits, _ := fs.ReadFile(files, path.Join(folder, "CREDITS.md"))
	_, quoted, _ := strings.Cut(string(credits), "\n> ")
	quoted, _, _ = strings.Cut(quoted, "\n\n")
	return strings.TrimSpace(strings.ReplaceAll(quoted, "\n> ", " "))
}
