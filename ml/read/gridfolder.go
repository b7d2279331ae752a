package read

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/netcdf"
)

// MaxGridFiles is how many NetCDF files of a folder can be one grid. They are all held open.
const MaxGridFiles = 1000

// openNetCDFFolder joins the NetCDF files of a folder, if they outnumber its tables and the first is a grid.
func openNetCDFFolder(ctx context.Context, folder string) (grid.Grid, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []string
	tables := 0
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir() || strings.HasPrefix(name, "."):
		case phrase.OneOf(strings.ToLower(filepath.Ext(name)), ".nc|.nc4|.cdf"):
			files = append(files, name)
		case IsDataName(name):
			tables++
		}
	}
	if len(files) <= tables {
		return nil, ErrNotGrid
	}
	slices.SortFunc(files, compareNames)
	parts, err := openParts(ctx, folder, files)
	if err != nil {
		return nil, errors.Join(err, grid.CloseAll(parts))
	}
	g, err := grid.Join(filepath.Base(folder), "Folder of NetCDF grids", parts)
	if err != nil {
		return nil, errors.Join(err, grid.CloseAll(parts))
	}
	return g, nil
}

// openParts opens some files of a folder as grids. After an error, it returns those that are open.
func openParts(ctx context.Context, folder string, files []string) (parts []grid.Grid, err error) {
	for _, name := range files {
		g, err := netcdf.OpenGrid(ctx, filepath.Join(folder, name))
		switch {
		case errors.Is(err, ErrNotGrid) && parts != nil:
			return parts, fmt.Errorf("%s is not a grid, though %s is", name, files[0])
		case err != nil:
			return parts, inMember(name, err)
		}
		parts = append(parts, g)
		if len(files) > MaxGridFiles {
			return parts, fmt.Errorf("the folder has %d grids, which is over the limit of %d", len(files), MaxGridFiles)
		}
		if err := ctx.Err(); err != nil {
			return parts, err
		}
	}
	return parts, nil
}
