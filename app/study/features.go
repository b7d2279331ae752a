package study

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ecotone/app/recipe"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// FeatureChoice is what a recipe says about which columns are features.
type FeatureChoice struct {
	Patterns    []string // names, globs and runs; none for the usual columns
	FoldColumn  string
	NumbersOnly bool // text is not among the usual columns
}

// FeatureChoice returns the recipe's choice of features.
func (s *Study) FeatureChoice() FeatureChoice {
	return FeatureChoice{Patterns: s.recipe.Expand(s.recipe.Data.Features), FoldColumn: s.recipe.Validation.FoldColumn}
}

// FeaturesInUse returns the names of the features in the study's sheet.
// If there are no rows to learn from, they are those that are asked for, whether or not they can all serve.
func (s *Study) FeaturesInUse(ctx context.Context, sheet *Sheet) []string {
	if rows, err := s.Rows(ctx); err == nil {
		return rows.Data.Schema.Names()
	}
	f := s.FeatureChoice()
	columns, err := f.Columns(sheet)
	if err != nil {
		columns, _ = names.Select("column", f.Patterns, sheet.Names())
	}
	return take(sheet.Names(), columns)
}

// Columns returns the features among a sheet's columns.
func (f FeatureChoice) Columns(sheet *Sheet) ([]int, error) { return f.choose(sheet, omissions{}) }

// choose is Columns, and adds to left the columns that might have been features.
func (f FeatureChoice) choose(sheet *Sheet, left omissions) ([]int, error) {
	asked, guessed, err := f.asked(sheet)
	if err != nil {
		return nil, recipe.At("data.features", err)
	}
	var columns []int
	for _, j := range asked {
		name := sheet.Columns[j].Name
		named := slices.ContainsFunc(f.Patterns, func(p string) bool { return strings.EqualFold(p, name) })
		switch why := f.unusable(sheet, j, named || guessed); {
		case why == "":
			columns = append(columns, j)
		case named && why == asLabel:
			return nil, recipe.At("data.features", fmt.Errorf("%s cannot be a feature: it is the label", name))
		case named && why == asFolds:
			return nil, recipe.At("data.features", fmt.Errorf("%s cannot be a feature: it holds the folds", name))
		default:
			left.add(why, name)
		}
	}
	if guessed {
		columns = sheet.screened(columns, left)
	}
	if len(columns) == 0 {
		reasons := slices.Concat([]string{"no column can serve as a feature."}, left.notes(), sheet.flaws())
		return nil, sheet.Faultf("%s", strings.Join(reasons, " "))
	}
	return columns, nil
}

// asked returns the columns that the recipe or a domain asks for, or else guesses: all that have no other role.
func (f FeatureChoice) asked(sheet *Sheet) (columns []int, guessed bool, err error) {
	if len(f.Patterns) > 0 {
		columns, err = names.Select("column", f.Patterns, sheet.Names())
		return columns, false, err
	}
	if own := sheet.domains.UsualFeatures(sheet.usualSchema()); own != nil {
		return own, false, nil
	}
	columns = sheet.UsualFeatures()
	if len(columns) == 0 {
		if p, ok := sheet.Plane(); ok && p.Role == quantity.Easting {
			columns = []int{p.X, p.Y}
		}
	}
	if sheet.Origin != nil {
		return columns, false, nil
	}
	for j, c := range sheet.Columns {
		if c.Type == table.Text && sheet.Quantities[j].Role == quantity.None && !f.NumbersOnly {
			columns = append(columns, j)
		}
	}
	return columns, true, nil
}

// unusable says why a column cannot be a feature, if it cannot.
func (f FeatureChoice) unusable(sheet *Sheet, column int, anyType bool) omission {
	c := sheet.Columns[column]
	switch {
	case sheet.Quantities[column].Role == quantity.Label:
		return asLabel
	case strings.EqualFold(c.Name, f.FoldColumn):
		return asFolds
	case c.Type == table.Text && !anyType:
		return asText
	case c.Type == table.Date && !anyType:
		return asDates
	case c.Type == table.Text && len(c.Levels) == 1:
		return asConstant
	case c.Flaw != "": // reading its values gives any line at fault
	case c.IsEmpty():
		return asEmpty
	case sheet.Rows > 1 && c.Type != table.Text && c.IsConstant():
		return asConstant
	}
	return ""
}

// UsualFeatures returns the columns that a domain takes for its features,
// or else each column of numbers that is not a place, a time or an identifier.
func (s *Sheet) UsualFeatures() []int {
	columns := s.domains.UsualFeatures(s.usualSchema())
	if columns != nil {
		return columns
	}
	for j, c := range s.Columns {
		if c.Type == table.Number && s.Quantities[j].Role.IsUsualFeature() {
			columns = append(columns, j)
		}
	}
	return columns
}

// flaws says why each column that could have been numbers is not.
func (s *Sheet) flaws() []string {
	const most = 3
	var flaws []string
	for j, c := range s.Columns {
		role := s.Quantities[j].Role
		if c.Flaw != "" && role != quantity.Label && role != quantity.LongName && len(flaws) < most {
			flaws = append(flaws, "In "+c.Flaw+".")
		}
	}
	return flaws
}

// feature returns a column's variable, and its value in every row.
func (s *Sheet) feature(column int) (ml.Variable, []float64, error) {
	v, c := s.oriented(column), s.Columns[column]
	if isCategory(c) {
		v.Type = ml.Category
		v.Levels = ml.DistinctLevels(c.Levels)
	}
	values, err := v.ValuesOf(c)
	if err != nil {
		return v, nil, s.Fault(err)
	}
	if row := slices.IndexFunc(values, ml.TooLarge); row >= 0 {
		return v, nil, s.Faultf("%s holds %g in data row %d, which is too large to be a measurement; is it a fill value?",
			v.Name, values[row], s.FileRow(row)+1)
	}
	return v, values, nil
}

// isCategory reports whether a column is text, and not numbers among which many words have strayed.
func isCategory(c *table.Column) bool {
	if c.Type != table.Text {
		return false
	}
	const mostCodes = 20
	numbers := 0
	for _, level := range c.Levels {
		if _, err := strconv.ParseFloat(strings.Replace(level, ",", ".", 1), 64); err == nil {
			numbers++
		}
	}
	return numbers <= mostCodes || 2*numbers < len(c.Levels)
}
