package read

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"ecotone/ml/grid"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/netcdf"
)

// ErrNotGrid is matched by the error of opening a table as a grid.
var ErrNotGrid = grid.ErrNotGrid

// gridReader opens the grids of one format, with their variables as the file has them.
type gridReader struct {
	magic []string // the ways in which its files start
	// open and openFolder may fail with ErrNotGrid. The latter is tried on every folder, unless it is nil.
	open, openFolder func(path string) (grid.Grid, error)
}

// gridReaders are tried in order.
var gridReaders = []gridReader{
	{magic: netcdf.Magic, open: netcdf.OpenGrid},
}

// OpenGrid opens a file or a folder as one grid, whose variables have their quantities and standard units as the
// columns of a table do. It fails with ErrNotGrid for a table, or if a slice is asked for.
// Its errors start with the file's base name.
func OpenGrid(ctx context.Context, path string, o Options) (grid.Grid, error) {
	name := filepath.Base(path)
	if o.Slice != "" {
		return nil, inFile(name, ErrNotGrid)
	}
	stored, err := openStoredGrid(path)
	if err != nil {
		return nil, inFile(name, err)
	}
	g, err := Standardize(ctx, stored, o)
	if err != nil {
		return nil, inFile(name, errors.Join(err, stored.Close()))
	}
	return g, nil
}

// openStoredGrid gives a file or a folder to the first reader that claims it.
func openStoredGrid(path string) (grid.Grid, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	var head []byte
	if info.Mode().IsRegular() { // a pipe can be read only once
		if head, err = readHead(path); err != nil {
			return nil, err
		}
	}
	for _, reader := range gridReaders {
		switch {
		case format.HasPrefix(head, reader.magic...):
			return reader.open(path)
		case info.IsDir() && reader.openFolder != nil:
			if g, err := reader.openFolder(path); !errors.Is(err, ErrNotGrid) {
				return g, err
			}
		}
	}
	return nil, ErrNotGrid
}

// readHead returns the first few bytes of a file.
func readHead(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, 8))
}
