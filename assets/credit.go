package assets

import (
	"io/fs"
	"path"
	"strings"
)

// Credit returns the words that must be shown with a built-in data file, or "".
// They are the first quotation in the CREDITS.md beside it.
func Credit(name string) string {
	for _, e := range Examples {
		folder := path.Join("examples", e.Name)
		if _, err := fs.Stat(examples, path.Join(folder, name)); err != nil {
			continue
		}
		credits, _ := examples.ReadFile(path.Join(folder, "CREDITS.md"))
		_, quoted, _ := strings.Cut(string(credits), "\n> ")
		quoted, _, _ = strings.Cut(quoted, "\n\n")
		return strings.TrimSpace(strings.ReplaceAll(quoted, "\n> ", " "))
	}
	return ""
}
