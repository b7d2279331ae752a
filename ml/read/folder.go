package read

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"ecotone/ml/read/internal/format"
)

// openFolder presents the files that are directly in a folder as one table.
func (f *file) openFolder(ctx context.Context, dir *os.File) error {
	entries, err := dir.ReadDir(format.MaxFiles + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(entries) > format.MaxFiles {
		return errTooManyFiles
	}
	var members []member
	for _, entry := range entries {
		path := filepath.Join(dir.Name(), entry.Name())
		if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
			m := member{name: entry.Name(), open: func() (io.ReadCloser, error) { return os.Open(path) }}
			if err == nil {
				m.size = info.Size()
			}
			members = append(members, m)
		}
	}
	return f.openCollection(ctx, "folder", members)
}
