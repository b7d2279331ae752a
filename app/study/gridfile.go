package study

import (
	"context"
	"fmt"
	"strings"

	"ecotone/app/recipe"
	"ecotone/assets"
	"ecotone/ml/grid"
	"ecotone/ml/read"
)

// OpenGrid opens a source's file, folder or built-in name as a grid, which the caller must close.
// It fails with [read.ErrNotGrid] if the source is a table, or a slice of a grid.
func OpenGrid(ctx context.Context, source recipe.Source) (grid.Grid, error) {
	name, builtin := strings.CutPrefix(source.File, recipe.Builtin)
	if !builtin {
		return read.OpenGrid(ctx, source.File, source.Options)
	}
	g, err := assets.OpenGrid(name)
	if err != nil {
		return nil, err
	}
	if source.Slice != "" {
		return nil, fmt.Errorf("%s takes no slice; cut a section from it with track, under [transect]", source.File)
	}
	return read.Standardize(ctx, g, source.Options)
}
