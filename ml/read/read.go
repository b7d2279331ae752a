// Package read opens tables as people save them.
//
// A file gives the same table however it was saved or, where it is ambiguous,
// a message that names the cause. Whatever the reader skips or changes is in
// [table.Table.Notes].
package read

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"ecotone/ml/table"
)

// File reads a table from a file in any known format, which may be compressed
// with gzip, or from a folder or a zip archive of such files. It reads a grid as [GridTable] does.
// Its errors start with the file's base name.
func File(ctx context.Context, path string, o Options) (*table.Table, error) {
	name := filepath.Base(path)
	r, size, err := openPath(path)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer r.Close()
	switch g, err := OpenGrid(ctx, path, o); {
	case err == nil:
		return GridTable(ctx, g, o)
	case !errors.Is(err, ErrNotGrid):
		return nil, err
	}
	return readAll(ctx, name, r, size, o)
}

// From is File for the content of a file with the given name.
func From(ctx context.Context, name string, r io.Reader, o Options) (*table.Table, error) {
	var size int64
	if sized, ok := r.(interface{ Len() int }); ok {
		size = int64(sized.Len())
	}
	return readAll(ctx, name, r, size, o)
}

func readAll(ctx context.Context, name string, r io.Reader, size int64, o Options) (*table.Table, error) {
	f, err := openFile(ctx, newSource(name, r, size), o)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer f.close() //nolint:errcheck // nothing was written
	b := newBuilder(f)
	if err := f.forBlocks(ctx, "Reading "+name, b.newWorker); err != nil {
		return nil, inFile(name, err)
	}
	t, err := b.table(ctx)
	if err != nil {
		return nil, inFile(name, err)
	}
	return t, nil
}
