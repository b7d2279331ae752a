package study

import (
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/table"
)

// Feature is a column that models take.
type Feature struct {
	Name string
	table.Quantity
}

func (s *Sheet) feature(column int) Feature {
	return Feature{Name: s.Columns[column].Name, Quantity: s.Quantities[column]}
}

// physical reports whether the feature's role says what it measures, whatever a file calls it.
func (f Feature) physical() bool {
	return slices.Contains([]table.Role{table.Temperature, table.Salinity, table.Depth, table.BottomDepth, table.Latitude, table.Longitude}, f.Role)
}

// Title returns the feature as an axis shows it: what it measures and its unit, or else its name.
func (f Feature) Title() string {
	if !f.physical() {
		return f.Name
	}
	unit := map[table.Role]string{table.Temperature: " (°C)", table.Depth: " (m)", table.BottomDepth: " (m)", table.Latitude: " (°N)", table.Longitude: " (°E)"}[f.Role]
	switch f.Kind {
	case table.Pressure:
		unit = " (dbar)"
	case table.Absolute:
		unit = " (g kg⁻¹)"
	}
	what := f.String()
	return strings.ToUpper(what[:1]) + what[1:] + unit
}

// FeatureNames returns the columns that the recipe asks for as features, whether or not they can all serve.
func (s *Study) FeatureNames(sheet *Sheet) []string {
	columns, _, err := s.featureColumns(sheet)
	if err != nil {
		columns, _ = names.Select("column", s.recipe.Expand(s.recipe.Data.Features), sheet.Names())
	}
	return take(sheet.Names(), columns)
}

// featureColumns returns the columns that the recipe selects, or those of a new study, with notes on any left out.
func (s *Study) featureColumns(sheet *Sheet) (columns []int, notes []string, err error) {
	patterns := s.recipe.Expand(s.recipe.Data.Features)
	if len(patterns) == 0 {
		columns = sheet.defaultFeatures()
	} else if columns, err = names.Select("column", patterns, sheet.Names()); err != nil {
		return nil, nil, s.recipe.Blame("data.features", err)
	}
	var kept []int
	for _, j := range columns {
		name := sheet.Columns[j].Name
		named := slices.ContainsFunc(patterns, func(p string) bool { return strings.EqualFold(p, name) })
		switch why := s.unusable(sheet, j, named); {
		case why == "":
			kept = append(kept, j)
		case named:
			return nil, nil, s.recipe.Blame("data.features", fmt.Errorf("%s cannot be a feature: %s", name, why))
		default:
			notes = append(notes, fmt.Sprintf("%s is not a feature: %s.", name, why))
		}
	}
	if len(kept) == 0 {
		reasons := slices.Concat([]string{"no column of numbers can serve as a feature."}, notes, sheet.flaws())
		return nil, nil, sheet.faultf("%s", strings.Join(reasons, " "))
	}
	return kept, notes, nil
}

// unusable says why a column cannot be a feature, if it cannot.
func (s *Study) unusable(sheet *Sheet, column int, named bool) string {
	c := sheet.Columns[column]
	switch summary := c.Summary(); {
	case sheet.Quantities[column].Role == table.Label:
		return "it is the label"
	case strings.EqualFold(c.Name, s.recipe.Validation.FoldColumn):
		return "it holds the folds"
	case c.Type != table.Number && !named:
		return "it holds " + map[table.Type]string{table.Text: "text", table.Date: "dates"}[c.Type]
	case c.Flaw != "" || c.Type == table.Text: // reading its numbers gives the line at fault
	case summary.Missing == sheet.Rows:
		return "it is empty"
	case summary.Min == summary.Max && sheet.Rows > 1:
		return fmt.Sprintf("it is constant (always %g), so it cannot tell classes apart", summary.Min)
	}
	return ""
}

// defaultFeatures returns salinity and temperature if the sheet has both, and
// otherwise each column of numbers that is not a place, a time or an identifier.
func (s *Sheet) defaultFeatures() []int {
	if s.salinity() >= 0 && s.temperature() >= 0 {
		return []int{s.salinity(), s.temperature()}
	}
	var columns []int
	for j, c := range s.Columns {
		if role := s.Quantities[j].Role; c.Type == table.Number && (role == table.None || role == table.Salinity || role == table.Temperature) {
			columns = append(columns, j)
		}
	}
	return columns
}

// flaws says why each column that could have been numbers is not.
func (s *Sheet) flaws() []string {
	var flaws []string
	for j, c := range s.Columns {
		if role := s.Quantities[j].Role; c.Flaw != "" && role != table.Label && role != table.LongName && len(flaws) < 3 {
			flaws = append(flaws, "In "+c.Flaw+".")
		}
	}
	return flaws
}

// match returns the sheet's column for each feature, with a note for each that has another name.
// A measured quantity goes by its role and kind, so that one kind of temperature never stands in for another.
func (s *Sheet) match(features []Feature) (columns []int, notes []string, err error) {
	// Names are settled first, so that no column serves two features.
	columns = make([]int, len(features))
	for i, f := range features {
		column, unknown := s.Find(f.Name)
		if f.physical() && (unknown != nil || s.feature(column).physical() && s.Quantities[column] != f.Quantity) {
			column = -1
		} else if unknown != nil {
			return nil, nil, s.faultf("the model needs the feature %s: %w", f.Name, unknown)
		}
		columns[i] = column
	}
	for i, f := range features {
		if columns[i] >= 0 {
			continue
		}
		if slices.ContainsFunc(features, func(other Feature) bool { return other != f && other.Quantity == f.Quantity }) {
			return nil, nil, s.faultf("the model takes more than one %s, so each must keep its name and role, and %s is missing", f.Quantity, f.Name)
		}
		column := slices.Index(s.Quantities, f.Quantity)
		if column < 0 || slices.Contains(columns, column) {
			return nil, nil, s.lacks(f)
		}
		columns[i] = column
		notes = append(notes, fmt.Sprintf("%s is read from %s, which is also %s.", f.Name, s.Columns[column].Name, f.Quantity))
	}
	return columns, notes, nil
}

func (s *Sheet) lacks(f Feature) error {
	for j, q := range s.Quantities {
		if q.Role == f.Role && q.Kind != f.Kind {
			return s.faultf("the model was trained on %s (%s), but %s here is %s, and one cannot stand in for the other. If either role is wrong, correct it",
				f.Quantity, f.Name, s.Columns[j].Name, q)
		}
	}
	return s.faultf("the model needs %s (%s), and no column has that role", f.Quantity, f.Name)
}
