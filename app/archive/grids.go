package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/safefile"
	"ecotone/ml/catalog"
)

// MaxCopiedGrid is the size of the largest grid, as a file or a folder, of which a study keeps a copy.
const MaxCopiedGrid = 8 << 20

// storedGrid is a copy of a grid's own files.
type storedGrid struct {
	Files map[string][]byte `cbor:"Files"` // by path, from the folder that the grid is in
}

func gridMember(source string) string { return "grids/" + source + ".cbor" }

// gridMembers returns a member for each of some grids that is small enough to copy.
func gridMembers(paths map[string]string) (members []member) {
	for _, source := range slices.Sorted(maps.Keys(paths)) {
		if stored, err := copyGrid(paths[source]); err == nil {
			members = append(members, member{gridMember(source), func() ([]byte, error) { return catalog.Encode(stored) }})
		}
	}
	return members
}

func copyGrid(path string) (storedGrid, error) {
	stored, size := storedGrid{Files: map[string][]byte{}}, int64(0)
	if strings.HasPrefix(path, recipe.Builtin) {
		return stored, errors.New("the program has it")
	}
	folder := os.DirFS(filepath.Dir(path))
	err := fs.WalkDir(folder, filepath.Base(path), func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := fs.Stat(folder, name)
		if err != nil {
			return err
		}
		size += info.Size()
		if size > MaxCopiedGrid || !info.Mode().IsRegular() {
			return errors.New("it cannot be copied")
		}
		stored.Files[name], err = fs.ReadFile(folder, name)
		return err
	})
	return stored, err
}

// restoreGrids puts the study's copy in place of each grid that has gone. The netCDF library reads only files,
// so a copy is unpacked into the person's cache folder. One that cannot be is as good as none.
func (l *loader) restoreGrids() error {
	for name, source := range l.snap.Recipe.Sources() {
		if _, err := os.Stat(source.File); err == nil || !l.has(gridMember(name)) {
			continue
		}
		content, err := l.read(gridMember(name))
		if err != nil {
			return err
		}
		var stored storedGrid
		if err := catalog.Decode(content, &stored); err != nil {
			return fmt.Errorf("%s: %w", gridMember(name), err)
		}
		if folder, err := stored.unpack(digest(content)); err == nil {
			source.File = filepath.Join(folder, source.FileName())
		}
	}
	return nil
}

// unpack writes the files into a folder of the given name, and returns its path.
func (g storedGrid) unpack(name string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "ecotone", "grids", name)
	for file, content := range g.Files {
		local, err := filepath.Localize(file)
		if err != nil {
			return "", err
		}
		path := filepath.Join(folder, local)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
		err = safefile.Write(path, func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return folder, nil
}
