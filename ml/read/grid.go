package read

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/geotiff"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/read/netcdf"
)

// ErrNotGrid is matched by the error of opening a table as a grid.
var ErrNotGrid = grid.ErrNotGrid

// ErrNoLibrary is matched by the error of opening a NetCDF file on a computer without the netCDF library.
var ErrNoLibrary = cdf.ErrNoLibrary

// gridReader opens the grids of one format, with their variables as the file has them.
type gridReader struct {
	magic []string // the ways in which its files start
	// open and openFolder may fail with ErrNotGrid. The latter is tried on every folder, unless it is nil.
	open, openFolder func(ctx context.Context, path string) (grid.Grid, error)
}

// gridReaders are tried in order.
var gridReaders = []gridReader{
	{magic: netcdf.Magic, open: netcdf.OpenGrid, openFolder: openNetCDFFolder},
	{magic: geotiff.Magic, open: geotiff.Open, openFolder: openLayers},
}

// OpenGrid opens a file or a folder as one grid, whose variables have their quantities and standard units as the
// columns of a table do. It fails with ErrNotGrid for a table, or if a slice is asked for.
// Its errors start with the file's base name.
func OpenGrid(ctx context.Context, path string, o Options) (grid.Grid, error) {
	name := filepath.Base(path)
	if o.Slice != "" {
		return nil, inFile(name, ErrNotGrid)
	}
	stored, err := openStoredGrid(ctx, path)
	if err != nil {
		return nil, inFile(name, err)
	}
	g, err := Standardize(ctx, stored, o)
	if err != nil {
		return nil, inFile(name, errors.Join(err, stored.Close()))
	}
	return g, nil
}

// IsTableName reports whether a file's name alone shows that it is a table, and so no grid.
func IsTableName(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
	return phrase.OneOf(extension, ".csv|.tsv|.tab|.txt|.xlsx")
}

// openStoredGrid gives a file or a folder to the first reader that claims it.
func openStoredGrid(ctx context.Context, path string) (grid.Grid, error) {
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
			return reader.open(ctx, path)
		case info.IsDir() && reader.openFolder != nil:
			if g, err := reader.openFolder(ctx, path); !errors.Is(err, ErrNotGrid) {
				return g, err
			}
		}
	}
	return nil, ErrNotGrid
}

// openLayers opens a folder of rasters. One with as many tables in it as rasters is a folder of tables.
func openLayers(ctx context.Context, folder string) (grid.Grid, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	tables, rasters := 0, 0
	for _, entry := range entries {
		switch {
		case geotiff.IsName(entry.Name()):
			rasters++
		case IsDataName(entry.Name()):
			tables++
		}
	}
	if tables >= max(rasters, 1) || geotiff.Layers(folder) == nil {
		return nil, ErrNotGrid
	}
	return geotiff.Open(ctx, folder)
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
