package quantity

import (
	"cmp"
	"fmt"
	"strings"

	"ecotone/ml/names"
)

// Heading is what is known of a column of numbers before all of it is read.
type Heading struct {
	Name, Unit string   // as the file has them
	Holds      Quantity // as the file's format defines it, if it does
	Given      string   // a unit that the person named, which overrules the file's
	Low, High  float64  // the range of the first values, stretched to take in 0
}

// Conversion brings a column to the standard unit of what it measures. The zero value leaves it as it is.
type Conversion struct {
	From, To   string // names among Units; empty if there is nothing to convert
	Difference bool   // the values are differences of temperature, so no offset applies
	Given      string // the name among Units of Heading.Given
	Doubt      string // what is unclear about the unit, as the rest of a sentence on the column

	from *unit
}

// Apply converts a value.
func (c *Conversion) Apply(v float64) float64 {
	if c.from == nil {
		return v
	}
	return c.from.toStandard(v)
}

// CheckUnit reports a unit that cannot be the Given of a Heading.
func CheckUnit(text string) error {
	if findUnit(withoutBlanks(unitWords(text)), "") == nil {
		return names.Unknown("unit", text, Units())
	}
	return nil
}

// Standardize returns the conversion of each of a table's columns.
func Standardize(headings []Heading) []Conversion {
	present := map[string]bool{}
	for _, h := range headings {
		present[strings.Join(nameWords(h.Name), "")] = true
	}
	conversions := make([]Conversion, len(headings))
	for i, h := range headings {
		conversions[i] = h.conversion(present)
	}
	return conversions
}

// conversion decides the column's unit. present holds the table's names, with their words run together.
func (h Heading) conversion(present map[string]bool) (c Conversion) {
	t := splitTitle(h.Name)
	if h.Name == "t068" && present["t067"] { // one of a series
		t = title{}
	}
	words := withoutBlanks(unitWords(cmp.Or(h.Given, h.Unit)))
	stated := len(words) > 0 || t.bracketed
	measures := cmp.Or(standardUnit(h.Holds), t.measures(stated))
	u := findUnit(words, measures)
	inName := findUnit(t.unit, measures)
	both := u != nil && inName != nil
	switch {
	case h.Given != "" && u != nil:
		c.Given = u.name
	case len(words) == 0, both && refines(inName, u, words):
		u, words = inName, t.unit
	case both && u != inName && !refines(u, inName, t.unit) && u.standard == inName.standard:
		c.Doubt = fmt.Sprintf("is read as %s, though its name says %s", u.name, inName.name)
	}
	if u == nil || u.name == u.standard {
		return c
	}
	if h.Given == "" {
		spelt := strings.Join(words, "")
		plainlyTemperature := u.standard == Celsius && len(spelt) > 1 && spelt != "tenths"
		switch {
		case u.standard != measures && !plainlyTemperature:
			return Conversion{}
		case spelt == "f" && !stated && present[strings.Join(t.stem, "")] && h.High <= 9: // Temp_F may flag Temp
			return Conversion{}
		case u.name == "kelvin" && !t.isDifference() && (h.Low < 0 || h.High > 0 && h.High < 100):
			return Conversion{Doubt: "is left as it is, because its values are too low for a temperature in kelvin"}
		}
	}
	from := *u
	if u.standard == Celsius && t.isDifference() {
		from.zero = 0
		c.Difference = true
	}
	c.From, c.To = u.name, u.standard
	c.from = &from
	return c
}

// refines reports whether u only adds IPTS-68 to a unit, spelt as words, that names no scale.
func refines(u, plain *unit, words []string) bool {
	return u.name == plain.name+" (IPTS-68)" && !strings.Contains(strings.Join(words, ""), "90")
}
