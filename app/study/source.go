package study

import (
	"context"
	"errors"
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
	if source.HasLine() {
		return stage.New(trackSpec{Volume: VolumeStage(source), Line: source.Line, Domains: ds})
	}
	file := fileSpec{
		File: source.File, Options: source.Options, UsualMissing: source.MissingWords == nil,
		Edition: source.Edition, Domains: ds,
	}
	if source.FeaturesFrom != "" {
		return pointsStage(file, source)
	}
	return stage.New(file)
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
	switch g, err := OpenGrid(ctx, recipe.Source{File: f.File, Options: f.Options}); {
	case err == nil:
		return read.GridTable(ctx, g, f.Options)
	case !errors.Is(err, read.ErrNotGrid):
		return nil, err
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
	source.Units = nil // they may name columns that are about to be renamed
	if g, err := OpenGrid(ctx, source); err == nil {
		return read.Preview{Names: g.Header().Names(), Format: g.Header().Format, Err: g.Close()}
	} else if !errors.Is(err, read.ErrNotGrid) {
		return read.Preview{Err: err}
	}
	open := func() (io.ReadCloser, error) { return os.Open(source.File) }
	if name, builtin := strings.CutPrefix(source.File, recipe.Builtin); builtin {
		open = func() (io.ReadCloser, error) { return assets.OpenData(name) }
	}
	return read.Look(ctx, open, source.Options)
}

// correctedSpec is a data file with the roles that its source corrects.
type correctedSpec struct {
	File  stage.Stage[*Sheet]
	Name  string
	Roles map[string]quantity.Quantity
}

func (ds *Domains) correctedStage(name string, source recipe.Source) stage.Stage[*Sheet] {
	roles := maps.Clone(source.Roles)
	maps.DeleteFunc(roles, func(column string, _ quantity.Quantity) bool { return source.HasColumn(column) })
	return stage.New(correctedSpec{File: ds.fileStage(source), Name: name, Roles: roles})
}

func (s correctedSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	file, err := s.File.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sheet, err := file.corrected(s.Roles)
	return sheet, recipe.At(s.Name+".roles", err)
}

// computedSpec is a data file with the columns of its source's formulas.
type computedSpec struct {
	File    stage.Stage[*Sheet]
	Name    string
	Columns []recipe.Column
	Roles   map[string]quantity.Quantity
}

func (s computedSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	sheet, err := s.File.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	return sheet.Computed(ctx, s.Name, recipe.Source{Columns: s.Columns, Roles: s.Roles})
}

// Computed returns the sheet with the columns of the formulas of a source, which has a name in the recipe.
func (s *Sheet) Computed(ctx context.Context, name string, source recipe.Source) (_ *Sheet, err error) {
	for i, column := range source.Columns {
		if s, err = s.WithFormula(ctx, column); err != nil {
			return nil, recipe.At(fmt.Sprintf("%s.column.%d.formula", name, i), err)
		}
	}
	s, err = s.corrected(source.Roles)
	return s, recipe.At(name+".roles", err)
}

// sourceSpec is the rows of a source that pass its filter.
type sourceSpec struct {
	Whole  stage.Stage[*Sheet]
	Name   string
	Filter recipe.Filter
	ID     stage.Key
}

func (ds *Domains) sourceStage(name string, source recipe.Source) stage.Stage[*Sheet] {
	whole := ds.correctedStage(name, source)
	if len(source.Columns) > 0 {
		whole = stage.New(computedSpec{File: whole, Name: name, Columns: source.Columns, Roles: source.Roles})
	}
	if !source.Filters() {
		return whole
	}
	return stage.New(sourceSpec{Whole: whole, Name: name, Filter: source.Filter, ID: ds.idOf(source)})
}

func (s sourceSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	whole, err := s.Whole.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sheet, err := whole.Filtered(ctx, s.Name, s.Filter)
	if err != nil {
		return nil, err
	}
	sheet.ID = s.ID
	return sheet, nil
}

// SourceStage returns the stage of one of the recipe's Sources, which must exist.
func (s *Study) SourceStage(name string) stage.Stage[*Sheet] {
	return s.domains.sourceStage(name, *s.recipe.Sources()[name])
}

// Source returns the chosen rows of one of the recipe's Sources, with the columns of its formulas.
func (s *Study) Source(ctx context.Context, name string) (*Sheet, error) {
	return s.get(ctx, name, s.domains.sourceStage)
}

// File returns one of the recipe's Sources as it is read: with its roles, but before its formulas and its filter.
func (s *Study) File(ctx context.Context, name string) (*Sheet, error) {
	return s.get(ctx, name, s.domains.correctedStage)
}

// sourceStager returns a stage of the source that has a name in the recipe.
type sourceStager func(name string, source recipe.Source) stage.Stage[*Sheet]

func (s *Study) get(ctx context.Context, name string, of sourceStager) (*Sheet, error) {
	source := s.recipe.Sources()[name]
	if source == nil {
		return nil, fmt.Errorf("the recipe has no file under [%s]", name)
	}
	return Get(ctx, s, of(name, *source))
}

// Read reads a source that is no part of a study.
func (ds *Domains) Read(ctx context.Context, source recipe.Source) (*Sheet, error) {
	return ds.sourceStage(recipe.DataSource, source).Get(ctx, new(stage.Cache))
}

// IDOf returns the ID of a source's sheet, without reading it.
func (s *Study) IDOf(source recipe.Source) stage.Key { return s.domains.idOf(source) }

// FileID is IDOf for all of a source's rows.
func (s *Study) FileID(source recipe.Source) stage.Key { return s.domains.fileStage(source).Key() }

func (ds *Domains) idOf(source recipe.Source) stage.Key {
	file := ds.fileStage(source).Key()
	if !source.Filters() {
		return file
	}
	return stage.KeyOf([]any{file, source.Filter, source.Columns, source.Roles})
}

// Holds reports whether the study holds a source's table from a study file, and so has no file to read again.
func (s *Study) Holds(source recipe.Source) bool { return s.domains.fileStage(source).Pinned(s.cache) }

// Inputs returns the paths of the files and folders that the study reads.
func (s *Study) Inputs() []string {
	var paths []string
	for _, source := range s.recipe.Sources() {
		for _, path := range source.Paths() {
			paths = append(paths, *path)
		}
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
