package read

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/column"
	"ecotone/ml/table"
)

// checkUnits reports the first of Options.Units that is no unit.
func checkUnits(units map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(units)) {
		if err := quantity.CheckUnit(units[name]); err != nil {
			return fmt.Errorf("units, column %q: %w", name, err)
		}
	}
	return nil
}

// planUnits decides which columns to convert, given Options.Units.
func (f *file) planUnits(given map[string]string) error {
	all := names.Of(f.columns, func(p column.Plan) string { return p.Name })
	headings := make([]quantity.Heading, len(all))
	for i, p := range f.columns {
		headings[i] = p.Heading()
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i, err := names.Find("column", name, all)
		if err != nil {
			return fmt.Errorf("units: %w", err)
		}
		if f.columns[i].Expect != table.Number {
			return fmt.Errorf("units: column %q does not hold numbers", all[i])
		}
		headings[i].Given = given[name]
	}
	for i, conversion := range quantity.Standardize(headings) {
		f.columns[i].Adopt(conversion)
		if conversion.Doubt != "" {
			note := fmt.Sprintf("Column %q %s; if that is wrong, set its unit in units.", all[i], conversion.Doubt)
			f.notes = append(f.notes, note)
		}
	}
	return nil
}

// reportUnits says which columns of t were brought to their standard units.
func (f *file) reportUnits(t *table.Table) {
	conversions := make([]quantity.Conversion, len(t.Columns))
	for i, c := range t.Columns {
		if c.Type == table.Number {
			conversions[i] = f.columns[i].Conversion
		}
	}
	t.Notes = append(t.Notes, conversionNotes(t.Names(), conversions)...)
}

// conversionNotes returns a sentence on each change of unit, with the names of what it applies to.
func conversionNotes(all []string, conversions []quantity.Conversion) (notes []string) {
	var changes []string
	changed := map[string][]string{}
	for i, conversion := range conversions {
		if conversion.From == "" {
			continue
		}
		change := fmt.Sprintf("from %s to %s", conversion.From, conversion.To)
		if strings.Contains(conversion.From, "IPTS") {
			change += " (ITS-90)"
		}
		if conversion.Difference {
			change += ", as a difference with no offset"
		}
		if changed[change] == nil {
			changes = append(changes, change)
		}
		changed[change] = append(changed[change], fmt.Sprintf("%q", all[i]))
	}
	for _, change := range changes {
		notes = append(notes, fmt.Sprintf("Converted %s %s.", phrase.Few(changed[change]), change))
	}
	return notes
}
