package study

import (
	"context"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/quantity"
)

// automatic says what becomes of the columns that domains derive without being asked, such as potential temperature.
type automatic int

const (
	preferAutomatic automatic = iota // they are added, and may be the usual features
	spareAutomatic                   // they are added, but the file's own columns stay the usual features
	omitAutomatic
)

// automaticUse keeps an automatic column from changing the meaning of what a recipe says about the file's own.
func automaticUse(r recipe.Recipe) automatic {
	isGlob := func(pattern string) bool { return strings.ContainsAny(pattern, "*?") }
	if slices.ContainsFunc(r.Expand(r.Data.Features), isGlob) {
		return omitAutomatic
	}
	if r.Labels.By == recipe.ByClusters && len(r.Labels.Names) > 0 && len(r.Data.Features) == 0 {
		return spareAutomatic // other features would give other clusters those names
	}
	named := featuresNamed(r)
	if l := r.Labels; l.By == recipe.ByPolygons && len(l.Polygons) > 0 {
		if l.Y == "" { // they were drawn on the file's own columns
			return spareAutomatic
		}
		named = append(named, l.X, l.Y)
	}
	for _, name := range named {
		if r.Data.Roles[name].Kind == quantity.InSitu || quantity.Named(name, "").Kind == quantity.InSitu {
			return spareAutomatic
		}
	}
	return preferAutomatic
}

// featuresNamed returns the columns that a recipe takes to be among the usual features, if it leaves those unstated.
func featuresNamed(r recipe.Recipe) (named []string) {
	if len(r.Data.Features) > 0 {
		return nil
	}
	steps := slices.Clone(r.Steps)
	for _, model := range r.Models {
		steps = append(steps, model.Steps...)
	}
	for _, step := range steps {
		named = append(named, step.Columns...)
	}
	for _, axis := range []string{"x", "y"} {
		if name, ok := r.Figures["regions"][axis].(string); ok {
			named = append(named, name)
		}
	}
	return named
}

// withAutomatic returns the sheet with those automatic columns that it can compute.
func (s *Sheet) withAutomatic(ctx context.Context, use automatic) (*Sheet, error) {
	var wanted []quantity.Quantity
	for _, d := range s.domains.list {
		if d.Automatic != nil {
			wanted = append(wanted, d.Automatic(s.Schema())...)
		}
	}
	wanted = slices.DeleteFunc(wanted, func(q quantity.Quantity) bool { return !s.canDerive(q) })
	if use == omitAutomatic || len(wanted) == 0 {
		return s, nil
	}
	next, err := s.withDerived(ctx, wanted)
	if err != nil { // a column that nobody asked for must not keep a flawed table from opening
		return s, ctx.Err()
	}
	if use == spareAutomatic {
		next.spare = next.Names()[len(s.Columns):]
	}
	return next, nil
}

// usualSchema is Schema with no role for the spare columns.
func (s *Sheet) usualSchema() ml.Schema {
	schema := s.Schema()
	for j, v := range schema {
		if slices.Contains(s.spare, v.Name) {
			schema[j].Quantity = quantity.Quantity{}
		}
	}
	return schema
}
