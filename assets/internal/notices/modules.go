package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)|-license$|^ftl\.txt$`)

// otherFolders hold licences of what a module builds in from outside its Go packages.
var otherFolders = map[string][]string{
	"fyne.io/fyne/v2":                 {"theme/font"},
	"github.com/go-gl/glfw/v3.3/glfw": {"glfw"},
	"github.com/golang/freetype":      {"licenses"},
	"gonum.org/v1/gonum":              {"THIRD_PARTY_LICENSES"},
}

// module is a dependency: where it lies on disk, and those of its folders whose licences apply.
type module struct {
	dir     string
	folders []string
}

// linked returns the modules that the program links on any system, by path.
func linked(root string) (map[string]*module, error) {
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}{{end}}"
	modules := map[string]*module{}
	for _, system := range []string{"linux", "darwin", "windows"} {
		list := exec.Command("go", "list", "-deps", "-f", format, ".")
		list.Dir, list.Stderr = root, os.Stderr
		list.Env = append(os.Environ(), "GOOS="+system, "GOARCH=amd64", "CGO_ENABLED=1")
		out, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list for %s: %w", system, err)
		}
		for line := range strings.Lines(string(out)) {
			fields := strings.Split(strings.TrimSpace(line), "\t")
			name, dir, pkg := fields[0], fields[1], fields[2]
			if modules[name] == nil {
				modules[name] = &module{dir, append([]string{"."}, otherFolders[name]...)}
			}
			m := modules[name]
			for folder := path.Clean("." + strings.TrimPrefix(pkg, name)); !slices.Contains(m.folders, folder); folder = path.Dir(folder) {
				m.folders = append(m.folders, folder)
			}
		}
	}
	return modules, nil
}

// licences returns the text of each licence file at or above a linked package, by its module and path.
func licences(root string) (map[string]string, error) {
	modules, err := linked(root)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for name, m := range modules {
		before, tree := len(texts), os.DirFS(m.dir)
		for _, folder := range m.folders {
			entries, err := fs.ReadDir(tree, folder)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			for _, entry := range entries {
				if entry.IsDir() || !licenceName.MatchString(entry.Name()) || path.Ext(entry.Name()) == ".go" {
					continue
				}
				text, err := fs.ReadFile(tree, path.Join(folder, entry.Name()))
				if err != nil {
					return nil, fmt.Errorf("%s: %w", name, err)
				}
				texts[path.Join(name, folder, entry.Name())] = plain(text)
			}
		}
		if len(texts) == before {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
	}
	return texts, nil
}
