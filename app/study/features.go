package study

import (
	"fmt"
	"slices"
	"strings"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// Feature is a column that models take.
type Feature struct {
	Name string
	quantity.Quantity
	Unit string // as its file states it, or as it was converted to; may be empty
}

func (s *Sheet) feature(column int) Feature {
	return Feature{Name: s.Columns[column].Name, Quantity: s.Quantities[column], Unit: s.Columns[column].Unit}
}

// physical reports whether the feature's role says what it measures, whatever a file calls it.
func (f Feature) physical() bool {
	return slices.Contains([]quantity.Role{quantity.Temperature, quantity.Salinity, quantity.Depth, quantity.BottomDepth, quantity.Latitude, quantity.Longitude,
		quantity.Density, quantity.Freezing, quantity.Conductivity}, f.Role)
}

// Title returns the feature as an axis shows it: what it measures and its unit, or else its name.
func (f Feature) Title() string {
	if !f.physical() && f.Unit != "" && !strings.Contains(f.Name, f.Unit) {
		return f.Name + " (" + f.Unit + ")"
	}
	if !f.physical() {
		return f.Name
	}
	unit := map[quantity.Role]string{quantity.Temperature: " (°C)", quantity.Depth: " (m)", quantity.BottomDepth: " (m)", quantity.Latitude: " (°N)", quantity.Longitude: " (°E)",
		quantity.Density: " (kg m⁻³)", quantity.Freezing: " (°C)", quantity.Conductivity: " (mS cm⁻¹)"}[f.Role]
	switch f.Kind {
	case quantity.Pressure:
		unit = " (dbar)"
	case quantity.Absolute:
		unit = " (g kg⁻¹)"
	}
	what := f.String()
	if f.Role == quantity.Density {
		return strings.Replace(what, "sigma", "σ", 1) + unit
	}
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
	case sheet.Quantities[column].Role == quantity.Label:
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
		if role := s.Quantities[j].Role; c.Type == table.Number && (role == quantity.None || role == quantity.Salinity || role == quantity.Temperature) {
			columns = append(columns, j)
		}
	}
	return columns
}

// flaws says why each column that could have been numbers is not.
func (s *Sheet) flaws() []string {
	var flaws []string
	for j, c := range s.Columns {
		if role := s.Quantities[j].Role; c.Flaw != "" && role != quantity.Label && role != quantity.LongName && len(flaws) < 3 {
			flaws = append(flaws, "In "+c.Flaw+".")
		}
	}
	return flaws
}
