package study

import (
	"context"
	"errors"
	"os"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml/read"
)

// asGrid reports what stops one of the recipe's Sources from being used as a grid, a part at a time.
// That is read.ErrNotGrid for a table, as the data to learn from and a line on a grid always are.
func (s *Study) asGrid(ctx context.Context, name string) error {
	source := *s.recipe.Sources()[name]
	if name == recipe.DataSource || source.HasLine() || s.Holds(source) {
		return read.ErrNotGrid
	}
	g, err := OpenGrid(ctx, source)
	if err != nil {
		return err
	}
	return g.Close()
}

// CheckSource reports why one of the recipe's Sources cannot be read. It reads a table whole, but only opens a grid.
func (s *Study) CheckSource(ctx context.Context, name string) error {
	err := s.asGrid(ctx, name)
	switch {
	case !errors.Is(err, read.ErrNotGrid):
	case recipe.IsApplied(name): // whose formulas may need the roles that it inherits
		_, err = s.NewData(ctx, *s.recipe.Sources()[name])
	default:
		_, err = s.Source(ctx, name)
	}
	return err
}

var errIsGrid = errors.New("a grid is no table")

// stored returns the table that a saved study holds for one of the recipe's Sources, and the source as it was read.
// It fails with errIsGrid for a grid.
func (s *Study) stored(ctx context.Context, name string) (recipe.Source, *Sheet, error) {
	source := *s.recipe.Sources()[name]
	if s.asGrid(ctx, name) == nil {
		return source, nil, errIsGrid
	}
	if recipe.IsApplied(name) {
		source, file, _, err := s.newFile(ctx, source)
		return source, file, err
	}
	file, err := s.domains.fileStage(source).Get(ctx, s.cache)
	return source, file, err
}

// IsGone reports whether a source is a file that the study refers to, and that is no longer there.
func (s *Study) IsGone(source recipe.Source) bool {
	_, err := os.Stat(source.File)
	return err != nil && !s.Holds(source) && !strings.HasPrefix(source.File, recipe.Builtin)
}
