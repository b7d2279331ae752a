package study

import (
	"context"

	"ecotone/app/recipe"
	"ecotone/app/stage"
)

// Part says which rows of another sheet a sheet is made of, so that the two can share a selection.
type Part struct {
	Of   stage.Key // the ID of the whole
	Size int       // the whole's number of rows
	Rows []int     // the place of each row in the whole
}

// partSpec is those rows of the study's own table that pass a further filter.
type partSpec struct {
	Whole, File stage.Stage[*Sheet]
	Name        string
	Filter      recipe.Filter
}

// PartStage returns the stage of the rows of UnlabelledStage that pass the filter of the recipe's table of that name.
func (s *Study) PartStage(name string, f recipe.Filter) stage.Stage[*Sheet] {
	if !f.Filters() {
		return s.UnlabelledStage()
	}
	file := s.domains.correctedStage(recipe.DataSource, s.recipe.Data.Source)
	return stage.Byproduct(partSpec{Whole: s.UnlabelledStage(), File: file, Name: name, Filter: f})
}

func (p partSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	whole, err := p.Whole.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	file, err := p.File.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	if whole.Origin != nil {
		return nil, recipe.At(p.Name, file.Faultf("rows that are made from the file's own cannot be filtered"))
	}
	sheet, rows, err := whole.filtered(ctx, file, p.Name, p.Filter)
	if err != nil {
		return nil, err
	}
	sheet.ID = stage.KeyOf(p)
	sheet.Part = &Part{Of: whole.ID, Size: whole.Rows, Rows: rows}
	return sheet, nil
}

// PartFilter returns the filter with which PartStage gives the picked rows of the study's own table.
func (s *Study) PartFilter(ctx context.Context, picked Picked) (recipe.Filter, error) {
	return s.narrowed(ctx, recipe.DataSource, recipe.Filter{}, picked, true)
}
