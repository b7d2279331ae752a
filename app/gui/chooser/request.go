// Package chooser asks a person for a file or a folder: with the system's dialog where there is one, and
// otherwise with a [Browser].
package chooser

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Mode is what a path is wanted for.
type Mode int

// The modes.
const (
	OpenFile Mode = iota
	OpenFolder
	SaveFile
)

// Request describes the path that is wanted.
type Request struct {
	Mode   Mode
	Title  string
	Folder string // to start in
	Name   string // to propose, for saving
	Types  []Type // to choose among, the first to begin with
}

// Type is a sort of file.
type Type struct {
	Name       string
	Extensions []string // in lower case, each with its dot; none for any file
}

// AnyFile is the type that every file has.
var AnyFile = Type{Name: "All files"}

// Has reports whether a file's name is of the type.
func (t Type) Has(name string) bool {
	return t.Extensions == nil || slices.Contains(t.Extensions, strings.ToLower(filepath.Ext(name)))
}

// Typed returns the path that a person means by some text, which may be quoted, start with ~, be a file:// address
// as file managers copy, or be relative to a folder.
func Typed(folder, text string) string {
	path := strings.TrimSpace(text)
	if last := len(path) - 1; last > 0 && path[0] == path[last] && strings.ContainsAny(path[:1], `"'`) {
		path = path[1:last]
	}
	if address, err := url.Parse(path); err == nil && strings.HasPrefix(path, "file://") {
		path = address.Path
		if filepath.VolumeName(strings.TrimPrefix(path, "/")) != "" {
			path = path[1:]
		}
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + rest
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}
