package study

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/assets"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// fileSpec is a data file as it is read, with its roles as they are guessed.
type fileSpec struct {
	File         string
	Options      read.Options
	UsualMissing bool // a key cannot tell no list of missing words from an empty one
	Edition      int64
	Domains      *Domains
}

func (ds *Domains) fileStage(source recipe.Source) stage.Stage[*Sheet] {
	return stage.New(fileSpec{
		File: source.File, Options: source.Options, UsualMissing: source.MissingWords == nil,
		Edition: source.Edition, Domains: ds,
	})
}

func (f fileSpec) Compute(ctx context.Context, _ *stage.Cache) (*Sheet, error) {
	t, err := f.read(ctx)
	if err != nil {
		return nil, err
	}
	sheet := f.Domains.guessed(t)
	sheet.ID = stage.KeyOf(f)
	return sheet, nil
}

func (f fileSpec) read(ctx context.Context) (*table.Table, error) {
	name, builtin := strings.CutPrefix(f.File, recipe.Builtin)
	if !builtin {
		return read.File(ctx, f.File, f.Options)
	}
	content, err := assets.OpenData(name)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return read.From(ctx, name, content, f.Options)
}

// Look returns the first lines of a source's file, and what its options make of them.
func Look(ctx context.Context, source recipe.Source) read.Preview {
	open := func() (io.ReadCloser, error) { return os.Open(source.File) }
	if name, builtin := strings.CutPrefix(source.File, recipe.Builtin); builtin {
		open = func() (io.ReadCloser, error) { return assets.OpenData(name) }
	}
	return read.Look(ctx, open, source.Options)
}

// sourceSpec is a data file with the roles that its source corrects.
type sourceSpec struct {
	File  stage.Stage[*Sheet]
	Name  string
	Roles map[string]quantity.Quantity
}

func (s sourceSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	file, err := s.File.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sheet, err := file.corrected(s.Roles)
	return sheet, recipe.At(s.Name+".roles", err)
}

// SourceStage returns the stage of one of the recipe's Sources, which must exist.
func (s *Study) SourceStage(name string) stage.Stage[*Sheet] {
	source := *s.recipe.Sources()[name]
	return stage.New(sourceSpec{File: s.domains.fileStage(source), Name: name, Roles: source.Roles})
}

// Source returns one of the recipe's Sources as it is read.
func (s *Study) Source(ctx context.Context, name string) (*Sheet, error) {
	if s.recipe.Sources()[name] == nil {
		return nil, fmt.Errorf("the recipe has no file under [%s]", name)
	}
	return Get(ctx, s, s.SourceStage(name))
}

// Read reads a source that is no part of a study.
func (ds *Domains) Read(ctx context.Context, source recipe.Source) (*Sheet, error) {
	file, err := ds.fileStage(source).Get(ctx, new(stage.Cache))
	if err != nil {
		return nil, err
	}
	return file.corrected(source.Roles)
}

// IDOf returns the ID of a source's sheet, without reading it.
func (s *Study) IDOf(source recipe.Source) stage.Key { return s.domains.fileStage(source).Key() }

// Holds reports whether the study holds a source's table from a study file, and so has no file to read again.
func (s *Study) Holds(source recipe.Source) bool { return s.domains.fileStage(source).Pinned(s.cache) }

// Inputs returns the paths of the files and folders that the study reads.
func (s *Study) Inputs() []string {
	var paths []string
	for _, source := range s.recipe.Sources() {
		paths = append(paths, source.File)
	}
	return paths
}

// corrected returns the sheet with the given roles, each taken from any column that had it alone.
func (s *Sheet) corrected(roles map[string]quantity.Quantity) (*Sheet, error) {
	next := *s
	next.Quantities = slices.Clone(s.Quantities)
	given := make([]bool, len(s.Quantities))
	for _, name := range slices.Sorted(maps.Keys(roles)) {
		column, err := s.Find(name)
		if err != nil {
			return nil, err
		}
		q := roles[name]
		newLabel := q.Role == quantity.Label && s.Quantities[column] != q
		for j, other := range next.Quantities {
			switch {
			case other.Role == quantity.Label && q.Role == quantity.Label:
				// As a feature, the old label might give the new one away.
				next.Quantities[j] = quantity.Quantity{Role: quantity.Identifier}
			case other.Role == q.Role && !q.Role.Repeatable():
				next.Quantities[j] = quantity.Quantity{}
			case other.Role == quantity.LongName && newLabel && !given[j]:
				// A long name spells out the label that it was guessed for, and no other.
				next.Quantities[j] = quantity.Quantity{}
			}
		}
		next.Quantities[column] = q
		given[column] = true
	}
	return &next, nil
}
