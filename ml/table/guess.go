package table

import (
	"math"
	"slices"
	"strings"
)

// Guess returns the quantity that each column seems to hold: what its file's
// format says, or else what its name and values suggest. Only properties of the
// water, depth and Identifier can occur more than once, and the first of each is
// the one to use. A column that is not in its role's standard unit gets no role.
func Guess(t *Table) []Quantity {
	guess := make([]Quantity, len(t.Columns))
	assign := func(i int, q Quantity) {
		if q.repeats() || q.Role == Identifier || !slices.Contains(guess, q) {
			guess[i] = q
		} else if q.Role == Station {
			guess[i].Role = Identifier
		}
	}
	for i, c := range t.Columns {
		if c.Holds.Role != None && canHold(c) {
			assign(i, c.Holds)
		}
	}
	for i, c := range t.Columns {
		switch q := nameQuantity(c.Name, c.Unit); {
		case c.Holds.Role != None:
		case q.Role == None && i == 0 && c.Name == unnamed(0) && numbersRows(c), isStationType(t, i):
			guess[i].Role = Identifier
		case q.Role != Label && plausible(c, q):
			assign(i, q)
		}
	}
	dropLoneLetters(t, guess)
	dropSpares(t, guess)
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

// canHold reports whether the type and unit of c suit what its format says that it holds.
func canHold(c *Column) bool {
	standard, words := standardUnit(c.Holds), unitWords(c.Unit)
	switch u := findUnit(words, standard); {
	case c.Holds.Role == DateRole:
		return c.Type == Date
	case c.Holds.hasUnit() && c.Type != Number:
		return false
	case standard == "":
		return true
	case u != nil:
		return u.name == standard
	}
	return !slices.ContainsFunc(words, func(w string) bool { return oneOf(w, otherUnits) }) && plausible(c, c.Holds)
}

// isStationType reports whether column i is ODV's Type, which tells bottles from CTD casts.
func isStationType(t *Table, i int) bool {
	return i == 2 && t.Columns[0].Name == "Cruise" && t.Columns[1].Name == "Station" && t.Columns[2].Name == "Type"
}

// dropSpares takes the role from a column that would hide a better one after it:
// an empty column, or a second sensor ahead of the first.
func dropSpares(t *Table, guess []Quantity) {
	best := map[Quantity]int{}
	for i, c := range slices.Backward(t.Columns) {
		if !guess[i].repeats() {
			continue
		}
		rank := 2
		if !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) }) {
			rank = 0
		} else if oneOf(strings.Join(nameWords(c.Name), ""), spareNames) {
			rank = 1
		}
		if rank < best[guess[i]] {
			guess[i] = Quantity{}
		} else {
			best[guess[i]] = rank
		}
	}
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
// or precipitation, unless salinity or conductivity shows that the table is about seawater.
func dropLoneLetters(t *Table, guess []Quantity) {
	if slices.ContainsFunc(guess, func(q Quantity) bool { return q.Role == Salinity || q.Role == Conductivity }) {
		return
	}
	for i, c := range t.Columns {
		if c.Holds.Role == None && oneOf(strings.ToLower(c.Name), "t|p|pr|t90|t68|t090|t190") {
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
		return oneOf(w, "comment|comments|note|notes|remarks|unit|units|time|month|ship|operator|instrument|platform|direction|mode|confidence|predicted")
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
