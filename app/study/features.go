package study

import (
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
	Patterns   []string // names, globs and runs; none for the usual columns
	FoldColumn string
}

// FeatureChoice returns the recipe's choice of features.
func (s *Study) FeatureChoice() FeatureChoice {
	return FeatureChoice{Patterns: s.recipe.Expand(s.recipe.Data.Features), FoldColumn: s.recipe.Validation.FoldColumn}
}

// Names returns the columns that are asked for, whether or not they can all serve.
func (f FeatureChoice) Names(sheet *Sheet) []string {
	columns, _, err := f.Columns(sheet)
	if err != nil {
		columns, _ = names.Select("column", f.Patterns, sheet.Names())
	}
	return take(sheet.Names(), columns)
}

// Columns returns the features among a sheet's columns, with notes on any that are left out.
func (f FeatureChoice) Columns(sheet *Sheet) (columns []int, notes []string, err error) {
	asked := sheet.UsualFeatures()
	if len(f.Patterns) > 0 {
		if asked, err = names.Select("column", f.Patterns, sheet.Names()); err != nil {
			return nil, nil, recipe.At("data.features", err)
		}
	}
	for _, j := range asked {
		name := sheet.Columns[j].Name
		named := slices.ContainsFunc(f.Patterns, func(p string) bool { return strings.EqualFold(p, name) })
		switch why := f.unusable(sheet, j, named); {
		case why == "":
			columns = append(columns, j)
		case named:
			return nil, nil, recipe.At("data.features", fmt.Errorf("%s cannot be a feature: %s", name, why))
		default:
			notes = append(notes, fmt.Sprintf("%s is not a feature: %s.", name, why))
		}
	}
	if len(columns) == 0 {
		reasons := slices.Concat([]string{"no column of numbers can serve as a feature."}, notes, sheet.flaws())
		return nil, nil, sheet.Faultf("%s", strings.Join(reasons, " "))
	}
	return columns, notes, nil
}

// unusable says why a column cannot be a feature, if it cannot.
func (f FeatureChoice) unusable(sheet *Sheet, column int, named bool) string {
	c := sheet.Columns[column]
	switch summary := c.Summary(); {
	case sheet.Quantities[column].Role == quantity.Label:
		return "it is the label"
	case strings.EqualFold(c.Name, f.FoldColumn):
		return "it holds the folds"
	case c.Type == table.Text && !named:
		return "it holds text"
	case c.Type == table.Date && !named:
		return "it holds dates"
	case c.Flaw != "" || c.Type == table.Text: // reading its values gives any line at fault
	case summary.Missing == sheet.Rows:
		return "it is empty"
	case summary.Min == summary.Max && sheet.Rows > 1:
		return fmt.Sprintf("it is constant (always %g), so it cannot tell classes apart", summary.Min)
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
	plain := []quantity.Role{quantity.None, quantity.Salinity, quantity.Temperature}
	for j, c := range s.Columns {
		if c.Type == table.Number && slices.Contains(plain, s.Quantities[j].Role) {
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
