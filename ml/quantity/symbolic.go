package quantity

import (
	"cmp"
	"strings"
	"unicode"

	"ecotone/ml/internal/phrase"
)

// chemistry lists the elements and oxides that tables of rocks and soils have, less those that name seawater too.
const chemistry = "li|be|na|mg|al|ca|sc|ti|cr|mn|fe|co|ni|cu|zn|ga|ge|as|se|rb|zr|nb|mo|ru|rh|pd|ag|cd|sn|sb|te|cs|" +
	"ba|la|ce|nd|sm|eu|gd|tb|dy|ho|er|yb|lu|hf|re|os|ir|au|hg|tl|pb|bi|th|" +
	"tio2|al2o3|fe2o3|feo|mno|mgo|cao|na2o|k2o|p2o5|toc"

// isSymbol reports whether only a symbol, which could mean many things, says what c holds.
func isSymbol(c *Column) bool {
	t := splitTitle(c.Name)
	stem := strings.TrimRight(strings.Join(t.stem, ""), "0123456789")
	if c.Holds.Role == None && strings.HasPrefix(c.Name, "PTemp") { // in Campbell's loggers, that of the panel
		return true
	}
	if c.Holds.Role != None || !phrase.OneOf(stem, "s|sp|sa|sr|t|pt|ct|p|pr") {
		return false
	}
	unit := cmp.Or(c.Unit, t.unit)
	if isGramsPerKilogram(unit) { // as sulphur and strontium may be
		return stem == "s" || strings.HasPrefix(c.Name, "Sr")
	}
	return !strings.ContainsFunc(unit, unicode.IsLetter)
}

// dropSymbols takes the role from a column such as S, Pt, T or P, which may be sulphur, platinum, time or rain,
// unless the rest of the table shows that it is about seawater.
func dropSymbols(columns []*Column, guess []Quantity) {
	var symbols []int
	chemical, hasTemperature := false, false
	for i, c := range columns {
		symbol := guess[i].HasUnit() && isSymbol(c)
		if symbol {
			symbols = append(symbols, i)
		}
		words := nameWords(c.Name)
		chemical = chemical || len(words) > 0 && phrase.OneOf(words[0], chemistry) ||
			phrase.OneOf(strings.Join(words, ""), chemistry)
		hasTemperature = hasTemperature || guess[i].Role == Temperature && c.Name != "Pt" &&
			(!symbol || mostlyWithin(c, seaTemperature.usual))
	}
	for _, i := range symbols {
		if guess[i].Role != Salinity {
			continue
		}
		oceanic, brackish := mostlyWithin(columns[i], Range{30, 42}), mostlyWithin(columns[i], Range{2, 43})
		isSalinity := oceanic || brackish && hasTemperature
		if chemical {
			isSalinity = oceanic && hasTemperature
		}
		if !isSalinity {
			guess[i] = Quantity{}
		}
	}
	isSeawater := hasRole(guess, Salinity, Conductivity)
	for _, i := range symbols {
		c := columns[i]
		const mostPhosphate = 5
		isPhosphate := c.Name == "P" && ExtentOf(c.Values).High < mostPhosphate
		if !isSeawater || isPhosphate || chemical && phrase.OneOf(c.Name, "Pt|Pr") {
			guess[i] = Quantity{}
		}
	}
}
