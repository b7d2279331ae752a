package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// Sheet is a table with the meaning of each column.
type Sheet struct {
	*table.Table
	Quantities []quantity.Quantity
	Events     *phenology.Study `cbor:"-"` // if the rows are the windows of an event study
	Groups     []Group          `cbor:"-"`
}

func newSheet(t *table.Table) *Sheet { return &Sheet{Table: t, Quantities: table.Guess(t)} }

// ReadSheet reads a data file, and guesses the roles that the source does not give.
func ReadSheet(ctx context.Context, source recipe.Source) (*Sheet, error) {
	sheet, err := readGuessed(ctx, source)
	if err != nil {
		return nil, err
	}
	return sheet.corrected(source.Roles)
}

func readGuessed(ctx context.Context, source recipe.Source) (*Sheet, error) {
	t, err := readTable(ctx, source)
	if err != nil {
		return nil, err
	}
	return newSheet(t), nil
}

func readTable(ctx context.Context, source recipe.Source) (*table.Table, error) {
	name, builtin := strings.CutPrefix(source.File, recipe.Builtin)
	if !builtin {
		return read.File(ctx, source.File, source.Options)
	}
	f, err := assets.OpenData(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return read.From(ctx, name, f, source.Options)
}

// guessed returns a source's sheet before the recipe's corrections.
func (s *Study) guessed(ctx context.Context, source recipe.Source) (*Sheet, error) {
	return remember(ctx, s.memo, tableKey(source), func() (*Sheet, error) { return readGuessed(ctx, source) })
}

// sheet returns the source that the recipe has under key.
func (s *Study) sheet(ctx context.Context, key string, source recipe.Source) (*Sheet, error) {
	sheet, err := s.guessed(ctx, source)
	if err != nil {
		return nil, err
	}
	sheet, err = sheet.corrected(source.Roles)
	return sheet, s.recipe.Blame(key+".roles", err)
}

// SourceSheet returns one of the recipe's files as it is read, by its key in Recipe.Sources.
func (s *Study) SourceSheet(ctx context.Context, key string) (*Sheet, error) {
	source, ok := s.recipe.Sources()[key]
	if !ok {
		return nil, fmt.Errorf("the recipe has no file under [%s]", key)
	}
	return s.sheet(ctx, key, *source)
}

// Sheet returns the table to learn from, with the columns that the recipe adds to it.
func (s *Study) Sheet(ctx context.Context) (*Sheet, error) {
	data := s.recipe.Data
	guessed, err := s.guessed(ctx, data.Source)
	if err != nil {
		return nil, err
	}
	if data.Label != "" && !s.recipe.IsEventStudy() {
		if _, err := guessed.Find(data.Label); err != nil {
			return nil, s.recipe.Blame("data.label", err)
		}
		data = s.recipe.Edited(func(r *recipe.Recipe) { SetRole(&r.Data.Source, data.Label, quantity.Quantity{Role: quantity.Label}) }).Data
	}
	return remember(ctx, s.memo, s.sheetKey(), func() (*Sheet, error) {
		sheet, err := s.sheet(ctx, "data", data.Source)
		if err == nil && s.recipe.IsEventStudy() {
			sheet, err = s.windows(ctx, sheet)
		} else if err == nil {
			sheet, err = s.derived(sheet)
		}
		if err != nil {
			return nil, err
		}
		if sheet.Groups, err = s.groups(sheet); err != nil {
			return nil, err
		}
		return s.labelled(ctx, sheet)
	})
}

// Find returns the index of the named column.
func (s *Sheet) Find(name string) (int, error) { return names.Find("column", name, s.Names()) }

// First returns the first column with the role, or nil.
func (s *Sheet) First(role quantity.Role) *table.Column {
	if i := slices.IndexFunc(s.Quantities, func(q quantity.Quantity) bool { return q.Role == role }); i >= 0 {
		return s.Columns[i]
	}
	return nil
}

// preferred returns the index of the column with the role whose kind comes first in kinds, or -1.
func (s *Sheet) preferred(role quantity.Role, kinds ...quantity.Kind) int {
	for _, kind := range kinds {
		if i := slices.Index(s.Quantities, quantity.Quantity{Role: role, Kind: kind}); i >= 0 {
			return i
		}
	}
	return -1
}

// temperature returns the index of the best temperature for telling water masses apart, or -1.
func (s *Sheet) temperature() int {
	return s.preferred(quantity.Temperature, quantity.Potential, quantity.Conservative, quantity.InSitu)
}

// salinity returns the index of the salinity, or -1.
func (s *Sheet) salinity() int {
	return s.preferred(quantity.Salinity, quantity.Practical, quantity.Absolute)
}

// numbers returns a column's values, nil for no column, and names the file in an error.
func (s *Sheet) numbers(c *table.Column) ([]float64, error) {
	if c == nil {
		return nil, nil
	}
	values, err := c.Numbers()
	return values, s.fault(err)
}
