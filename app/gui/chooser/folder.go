package chooser

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// entry is a file or a folder within another.
type entry struct {
	name     string
	isFolder bool
}

// list returns what is in a folder, by name, with the folders first.
func list(folder string) ([]entry, error) {
	found, err := os.ReadDir(folder)
	entries := make([]entry, len(found))
	for i, f := range found {
		entries[i] = entry{name: f.Name(), isFolder: f.IsDir()}
		if f.Type()&fs.ModeSymlink != 0 {
			target, err := os.Stat(filepath.Join(folder, f.Name()))
			entries[i].isFolder = err == nil && target.IsDir()
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.isFolder != b.isFolder {
			if a.isFolder {
				return -1
			}
			return 1
		}
		return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	})
	return entries, err
}

// matching returns the folders and the files of a type whose names hold some text, those that start with it first.
// Hidden ones match only text that starts with a dot.
func matching(entries []entry, t Type, text string) []entry {
	var starting, holding []entry
	text = strings.ToLower(text)
	for _, e := range entries {
		name := strings.ToLower(e.name)
		switch {
		case strings.HasPrefix(name, ".") && !strings.HasPrefix(text, "."):
		case name == text:
			starting = slices.Insert(starting, 0, e)
		case !e.isFolder && !t.Has(name):
		case strings.HasPrefix(name, text):
			starting = append(starting, e)
		case strings.Contains(name, text):
			holding = append(holding, e)
		}
	}
	return append(starting, holding...)
}
