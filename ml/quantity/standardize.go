package quantity

import (
	"cmp"
	"fmt"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/names"
)

// Heading is what is known of a column before all of it is read.
type Heading struct {
	Name, Unit string    // as the file has them
	Stated     Stated    // likewise
	Holds      Quantity  // as the file's format defines it, if it does
	Given      string    // a unit that the person named, which overrules the file's
	IsNumber   bool      // as most of its first cells are
	Values     []float64 // the first numbers, less any fill values
}

// Conversion brings a column to the standard unit of what it measures.
type Conversion struct {
	From, To   string // units; empty if there is nothing to convert
	Difference bool   // the values are differences of temperature, so no offset applies
	Given      string // Heading.Given, as Units spells it
	Doubt      string // what is unclear about the unit, as the rest of a sentence on the column

	Holds    Quantity // as the file states or defines it
	Seems    Quantity // as all that is known of the table suggests; a label is not looked for
	Weather  bool     // its name is that of a temperature or of rain
	Possible Range    // the values that it can have, once converted

	from *unit
}

// Converts reports whether Apply changes values.
func (c *Conversion) Converts() bool { return c.from != nil }

// Apply converts a value.
func (c *Conversion) Apply(v float64) float64 {
	if c.from == nil {
		return v
	}
	return c.from.toStandard(v)
}

// CheckUnit reports a unit that cannot be the Given of a Heading.
func CheckUnit(text string) error {
	if _, ok := ParseUnit(text); !ok {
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
	columns := make([]*Column, len(headings))
	for i, h := range headings {
		h.Holds = h.holds()
		conversions[i] = h.conversion(present)
		conversions[i].Holds = h.Holds
		conversions[i].Weather = phrase.OneOf(splitTitle(h.Name).measures(false), Celsius+"|"+Millimetres)
		columns[i] = h.converted(&conversions[i])
	}
	guess := guessContents(columns)
	isSeawater := hasRole(guess, Salinity, Conductivity)
	for i, q := range guess {
		c := &conversions[i]
		unconfirmed := c.To == unitMetres && q.Role == None || c.To == unitDecibars && (!isSeawater || isAir(columns[i]))
		if unconfirmed && c.Given == "" && c.Holds.Role == None {
			*c = Conversion{}
			q = Quantity{}
		}
		c.Seems = q
		c.Possible = possibleValues(columns[i], q, isSeawater)
	}
	return conversions
}

// isAir reports whether pressures, in decibars, are those of a barometer.
func isAir(c *Column) bool { return mostlyWithin(c, Range{8.5, 11}) }

// converted returns the column's first numbers as they will be read.
func (h Heading) converted(c *Conversion) *Column {
	values := make([]float64, len(h.Values))
	for i, v := range h.Values {
		values[i] = c.Apply(v)
	}
	unit := cmp.Or(c.To, c.Given, h.Unit)
	return &Column{Name: h.Name, Unit: unit, Holds: h.Holds, IsNumber: h.IsNumber, Values: values}
}

// conversion decides the column's unit. present holds the table's names, with their words run together.
func (h Heading) conversion(present map[string]bool) (c Conversion) {
	t := splitTitle(h.Name)
	if h.Name == "t068" && present["t067"] { // one of a series
		t = title{}
	}
	text := cmp.Or(h.Given, h.Unit)
	words := withoutBlanks(unitWords(text))
	stated := len(words) > 0 || t.bracketed
	measures := cmp.Or(standardUnit(h.Holds), t.measures(stated))
	if h.Holds.Role == Other && measures != Celsius && measures != Millimetres {
		measures = ""
	}
	u := unitFor(text, measures)
	inName := unitFor(t.unit, measures)
	both := u != nil && inName != nil
	switch {
	case h.Given != "" && u != nil:
		c.Given = u.name
	case h.Given != "":
		c.Given = h.Given
	case len(words) == 0, both && refines(inName, u, words):
		u, words = inName, unitWords(t.unit)
	case both && u.name != inName.name && !refines(u, inName, unitWords(t.unit)) && u.standard == inName.standard:
		c.Doubt = fmt.Sprintf("is read as %s, though its name says %s", u.name, inName.name)
	}
	if u == nil || u.name == u.standard {
		return c
	}
	isDifference := t.isDifference() || h.Stated.isDifference()
	if h.Given == "" {
		spelt, first := strings.Join(words, ""), ExtentOf(h.Values)
		plainlyTemperature := u.standard == Celsius && len(spelt) > 1 && spelt != "tenths"
		switch {
		case u.standard != measures && !plainlyTemperature:
			return Conversion{}
		case spelt == "f" && !stated && present[strings.Join(t.stem, "")] && first.High <= 9: // Temp_F may flag Temp
			return Conversion{}
		case u.name == "kelvin" && !isDifference && (first.Low < 0 || first.High > 0 && first.High < 100):
			return Conversion{Doubt: "is left as it is, because its values are too low for a temperature in kelvin"}
		}
	}
	from := *u
	if u.standard == Celsius && isDifference {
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
