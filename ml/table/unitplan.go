package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ecotone/ml/names"
)

// checkUnits reports the first of Options.Units that is no unit.
func checkUnits(units map[string]string) error {
	for _, column := range slices.Sorted(maps.Keys(units)) {
		if findUnit(withoutBlanks(unitWords(units[column])), "") == nil {
			return fmt.Errorf("units, column %q: %w", column, names.Unknown("unit", units[column], Units()))
		}
	}
	return nil
}

// planUnits decides which columns to convert, given Options.Units.
func (f *file) planUnits(given map[string]string) error {
	all := names.Of(f.columns, func(p plan) string { return p.name })
	overrides := make([]string, len(all))
	for _, column := range slices.Sorted(maps.Keys(given)) {
		i, err := names.Find("column", column, all)
		if err != nil {
			return fmt.Errorf("units: %w", err)
		}
		if f.columns[i].expect != Number {
			return fmt.Errorf("units: column %q does not hold numbers", all[i])
		}
		overrides[i] = given[column]
	}
	present := map[string]bool{}
	for _, name := range all {
		present[strings.Join(nameWords(name), "")] = true
	}
	for i := range f.columns {
		if doubt := f.columns[i].planUnit(overrides[i], present); doubt != "" {
			f.notes = append(f.notes, fmt.Sprintf("Column %q %s; if that is wrong, set its unit in units.", all[i], doubt))
		}
	}
	return nil
}

// planUnit sets p.from if the column is to be converted, and returns any doubt
// about its unit. present holds the table's names, with their words run together.
func (p *plan) planUnit(override string, present map[string]bool) (doubt string) {
	t := splitTitle(p.name)
	if p.name == "t068" && present["t067"] { // one of a series
		t = title{}
	}
	words := withoutBlanks(unitWords(cmp.Or(override, p.unit)))
	stated := len(words) > 0 || t.bracketed
	measures := cmp.Or(standardUnit(p.holds), t.measures(stated))
	u, inName := findUnit(words, measures), findUnit(t.unit, measures)
	switch {
	case override != "":
		p.unit = u.name
	case len(words) == 0, u != nil && inName != nil && refines(inName, u, words):
		u, words = inName, t.unit
	case u != nil && inName != nil && u != inName && !refines(u, inName, t.unit) && u.standard == inName.standard:
		doubt = fmt.Sprintf("is read as %s, though its name says %s", u.name, inName.name)
	}
	if u == nil || u.name == u.standard {
		return doubt
	}
	if override == "" {
		spelt, largest := strings.Join(words, ""), p.high/2
		plainlyTemperature := u.standard == unitCelsius && len(spelt) > 1 && spelt != "tenths"
		switch {
		case u.standard != measures && !plainlyTemperature:
			return ""
		case spelt == "f" && !stated && present[strings.Join(t.stem, "")] && largest <= 9: // Temp_F may flag Temp
			return ""
		case u.name == "kelvin" && !t.isDifference() && (p.low < 0 || largest > 0 && largest < 100):
			return "is left as it is, because its values are too low for a temperature in kelvin"
		}
	}
	from := *u
	if t.isDifference() {
		from.zero = 0
	}
	p.from = &from
	return doubt
}

// refines reports whether u only adds IPTS-68 to a unit, spelt as words, that names no scale.
func refines(u, plain *unit, words []string) bool {
	return u.name == plain.name+" (IPTS-68)" && !strings.Contains(strings.Join(words, ""), "90")
}

// standard returns a number from the column in its standard unit.
func (p *plan) standard(v float64) float64 {
	if p.from == nil {
		return v
	}
	return p.from.toStandard(v)
}

// convertUnits brings the columns of t to their standard units, and says so.
func (f *file) convertUnits(t *Table) {
	var changes []string
	columns := map[string][]string{}
	for i, c := range t.Columns {
		from := f.columns[i].from
		if from == nil || c.Type != Number {
			continue
		}
		for row, v := range c.Values {
			c.Values[row] = from.toStandard(v)
		}
		c.Unit, c.StatedUnit = from.standard, from.name
		change := fmt.Sprintf("from %s to %s", from.name, from.standard)
		if strings.Contains(from.name, "IPTS") {
			change += " (ITS-90)"
		}
		if from.standard == unitCelsius && splitTitle(c.Name).isDifference() {
			change += ", as a difference with no offset"
		}
		if columns[change] == nil {
			changes = append(changes, change)
		}
		columns[change] = append(columns[change], fmt.Sprintf("%q", c.Name))
	}
	for _, change := range changes {
		const mostNames = 6
		list := columns[change]
		if len(list) > mostNames {
			list = append(list[:mostNames-1], fmt.Sprintf("and %d more", len(list)-mostNames+1))
		}
		t.Notes = append(t.Notes, fmt.Sprintf("Converted %s %s.", strings.Join(list, ", "), change))
	}
}
