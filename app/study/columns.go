package study

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Sheet returns the table to learn from, with the columns that the recipe adds to it.
func (s *Study) Sheet(ctx context.Context) (*Sheet, error) { return Get(ctx, s, s.sheet) }

// SheetID returns the ID of the table to learn from, without reading it.
func (s *Study) SheetID() stage.Key {
	if made := s.madeStage(); made.IsSet() {
		return made.Key()
	}
	return s.IDOf(s.recipe.Data.Source)
}

func (s *Study) sheetStage() stage.Stage[*Sheet] {
	if labeller := s.domains.Labeller(s.recipe.Labels.By); labeller != nil {
		return s.mergedStage(labeller.stage(s))
	}
	return s.mergedStage(s.UnlabelledStage())
}

// madeStage returns the stage in which a domain makes the rows, if one does.
func (s *Study) madeStage() stage.Stage[*Sheet] {
	for _, d := range s.domains.list {
		if d.MakeSheet == nil {
			continue
		}
		if made := d.MakeSheet(s); made.IsSet() {
			return made
		}
	}
	return stage.Stage[*Sheet]{}
}

// UnlabelledStage returns the stage of the sheet before any labels that the recipe makes.
func (s *Study) UnlabelledStage() stage.Stage[*Sheet] {
	data := s.recipe.Data
	if made := s.madeStage(); made.IsSet() {
		return stage.New(groupsSpec{Sheet: stage.New(madeSpec{Sheet: made, Domains: s.domains}), Groups: data.Groups})
	}
	columns := stage.New(columnsSpec{
		File: s.SourceStage(recipe.DataSource), Roles: data.Roles, Label: data.Label, Derive: data.Derive,
		Automatic: automaticUse(s.recipe),
	})
	return stage.New(groupsSpec{Sheet: columns, Groups: data.Groups})
}

// madeSpec is the sheet that a domain has made, with an identity.
type madeSpec struct {
	Sheet   stage.Stage[*Sheet]
	Domains *Domains
}

func (m madeSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	made, err := m.Sheet.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	sheet := *made
	sheet.ID = m.Sheet.Key()
	sheet.domains = m.Domains
	return &sheet, nil
}

// columnsSpec is the data file with its roles, its label and the columns that are computed from its own.
type columnsSpec struct {
	File      stage.Stage[*Sheet]
	Roles     map[string]quantity.Quantity
	Label     string
	Derive    []quantity.Quantity
	Automatic automatic
}

func (s columnsSpec) Compute(ctx context.Context, c *stage.Cache) (*Sheet, error) {
	file, err := s.File.Get(ctx, c)
	if err != nil {
		return nil, err
	}
	source := recipe.Source{Roles: maps.Clone(s.Roles)}
	if s.Label != "" {
		if _, err := file.Find(s.Label); err != nil {
			return nil, recipe.At("data.label", err)
		}
		source.SetRole(s.Label, quantity.Quantity{Role: quantity.Label})
	}
	sheet, err := file.corrected(source.Roles)
	if err != nil {
		return nil, recipe.At("data.roles", err)
	}
	sheet, err = sheet.withDerived(ctx, s.Derive)
	if err != nil {
		return nil, recipe.At("data.derive", err)
	}
	return sheet.withAutomatic(ctx, s.Automatic)
}

// withDerived returns the sheet with a column for each quantity, computed from those that it has now.
func (s *Sheet) withDerived(ctx context.Context, quantities []quantity.Quantity) (*Sheet, error) {
	next := s
	for _, q := range quantities {
		values, how, err := s.Quantity(ctx, q)
		if err != nil {
			return nil, err
		}
		given := s.Given(q)
		column := &table.Column{Name: s.domains.DerivedName(given), Type: table.Number, Values: values}
		next = next.With(column, given)
		next.Notes = append(next.Notes, fmt.Sprintf("%s is %s.", column.Name, how))
	}
	return next, nil
}

// DerivedName returns the name of the column that holds a computed quantity.
func (ds *Domains) DerivedName(q quantity.Quantity) string {
	derived := ds.Derived()
	if i := slices.IndexFunc(derived, func(v ml.Variable) bool { return v.Quantity == q }); i >= 0 {
		return derived[i].Name
	}
	return q.String()
}

// ToggleDerived adds a computed column to a recipe, or removes it, from the features too.
func (ds *Domains) ToggleDerived(r *recipe.Recipe, q quantity.Quantity) {
	i := slices.Index(r.Data.Derive, q)
	if i < 0 {
		r.Data.Derive = append(r.Data.Derive, q)
		return
	}
	r.Data.Derive = slices.Delete(r.Data.Derive, i, i+1)
	r.Data.Features = slices.DeleteFunc(r.Data.Features, func(name string) bool { return name == ds.DerivedName(q) })
}
