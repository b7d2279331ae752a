package table

import (
	"math"
	"slices"
	"strings"
)

// Guess returns the quantity that each column seems to hold, from its name and
// its values. Only properties of the water, depth and Identifier can occur more
// than once. A column in other units than °C, metres or dbar gets no role.
func Guess(t *Table) []Quantity {
	guess := make([]Quantity, len(t.Columns))
	for i, c := range t.Columns {
		q := nameQuantity(c.Name, c.Unit)
		switch {
		case q.Role == None && i == 0 && c.Name == unnamed(0) && numbersRows(c):
			guess[i].Role = Identifier
		case q.Role == Label || !plausible(c, q):
		case q.repeats() || q.Role == Identifier || !slices.Contains(guess, q):
			guess[i] = q
		case q.Role == Station:
			guess[i].Role = Identifier
		}
	}
	dropLoneLetters(t, guess)
	if date := (Quantity{Role: DateRole}); !slices.Contains(guess, date) {
		if i := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.Type == Date }); i >= 0 {
			guess[i] = date
		}
	}
	if label := findLabel(t, guess); label >= 0 {
		guess[label].Role = Label
		for i, c := range t.Columns {
			if guess[i].Role == None && spellsOut(c, t.Columns[label]) {
				guess[i].Role = LongName
				break
			}
		}
	}
	return guess
}

// plausible reports whether the values of c can be what its name says.
func plausible(c *Column, q Quantity) bool {
	switch q.Role {
	case Temperature:
		return mostlyWithin(c, -90, 70)
	case Salinity:
		if len(c.Name) <= 2 { // S could be anything but for values like the sea's
			return mostlyWithin(c, 2, 43)
		}
		return mostlyWithin(c, -10, 300)
	case Density:
		return mostlyWithin(c, -10, 60)
	case Freezing:
		return mostlyWithin(c, -15, 5)
	case Conductivity:
		return mostlyWithin(c, -1, 100)
	case Latitude:
		return mostlyWithin(c, -90, 90)
	case Longitude:
		return mostlyWithin(c, -360, 360)
	case Depth, BottomDepth:
		return mostlyWithin(c, -12000, 12000)
	case Year:
		return mostlyWithin(c, 0, 3000)
	case DateRole:
		return c.Type == Date
	}
	return true
}

// mostlyWithin reports whether c holds numbers, nine in ten of them from lo to hi.
func mostlyWithin(c *Column, lo, hi float64) bool {
	inside, outside := 0, 0
	for row := 0; row < len(c.Values); row += 1 + len(c.Values)/planRows {
		if v := c.Values[row]; v < lo || v > hi {
			outside++
		} else if !math.IsNaN(v) {
			inside++
		}
	}
	return c.Type == Number && 9*outside <= inside
}

// dropLoneLetters takes the role from a column called T or P, which may be time
// or precipitation, unless salinity shows that the table is about seawater.
func dropLoneLetters(t *Table, guess []Quantity) {
	if slices.ContainsFunc(guess, func(q Quantity) bool { return q.Role == Salinity }) {
		return
	}
	for i, c := range t.Columns {
		if oneOf(strings.ToLower(c.Name), "t|p|t90|t68") {
			guess[i] = Quantity{}
		}
	}
}

// numbersRows reports whether c has a different name or whole number in each row.
func numbersRows(c *Column) bool {
	if c.Type == Text {
		return len(c.Levels) == len(c.Codes)
	}
	seen := map[float64]bool{}
	for _, v := range c.Values[:min(len(c.Values), planRows)] {
		if v != math.Trunc(v) || seen[v] {
			return false
		}
		seen[v] = true
	}
	return c.Type == Number
}

// findLabel returns the likeliest label among the columns with no role, or -1.
func findLabel(t *Table, guess []Quantity) int {
	best, bestRank := -1, 0
	for i, c := range t.Columns {
		if guess[i].Role != None {
			continue
		}
		rank := labelRank(c)
		if rank > bestRank || rank == bestRank && best >= 0 && spellsOut(t.Columns[best], c) {
			best, bestRank = i, rank
		}
	}
	return best
}

// labelRank rates a column as the label; 0 means that it cannot be one.
func labelRank(c *Column) int {
	const mostClasses = 100
	words := nameWords(c.Name)
	name := strings.Join(words, "")
	classes := c.Type == Text && len(c.Levels) >= 2 && len(c.Levels) <= mostClasses && 2*len(c.Levels) <= len(c.Codes)
	switch {
	case c.Type == Date || slices.ContainsFunc(c.Values, func(v float64) bool { return v-math.Floor(v) > 0 }):
		return 0
	case oneOf(name, strongLabels):
		return 5
	case oneOf(name, weakLabels) && c.Type == Text:
		return 4
	case oneOf(name, weakLabels) || len(words) > 1 && oneOf(words[len(words)-1], "class|label"):
		return 3
	case !classes || slices.ContainsFunc(words, func(w string) bool {
		return oneOf(w, "comment|comments|note|notes|remarks|unit|units|time|month|ship|operator|instrument|confidence|predicted")
	}) || isDressedNumber(c.Levels[0]):
		return 0
	case slices.ContainsFunc(words, func(w string) bool { return oneOf(w, strongLabels+"|"+weakLabels+"|mass|group") }):
		return 2
	}
	return 1
}

// spellsOut reports whether long maps one to one onto label, with longer text.
func spellsOut(long, label *Column) bool {
	if long.Type != Text || len(long.Levels) == 0 {
		return false
	}
	codes, levels := label.Categories()
	if len(levels) != len(long.Levels) {
		return false
	}
	partner := slices.Repeat([]int32{-1}, len(levels))
	for row, code := range codes {
		switch other := long.Codes[row]; {
		case code < 0 || other < 0:
		case partner[code] < 0:
			partner[code] = other
		case partner[code] != other:
			return false
		}
	}
	slices.Sort(partner)
	return len(slices.Compact(partner)) == len(levels) && len(strings.Join(long.Levels, "")) > len(strings.Join(levels, ""))
}
