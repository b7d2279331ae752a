package quantity

import (
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

// Column is what Guess needs to know of a column of a table.
type Column struct {
	Name, Unit               string
	Holds                    Quantity // as the file's format defines it, if it does
	IsNumber, IsText, IsDate bool
	Values                   []float64 // of numbers or dates; NaN is missing
	Codes                    []int32   // of text: an index into Levels, or -1
	Levels                   []string

	// Categories returns a column of any type as codes into its distinct values.
	Categories func() (codes []int32, levels []string)
}

// sampleRows is about how many values of a column are looked at.
const sampleRows = 2000

// Guess returns the quantity that each column seems to hold: what its file's
// format says, or else what its name and values suggest. Only properties of the
// water, depth and Identifier can occur more than once, and the first of each is
// the one to use. A column that is not in its role's standard unit gets no role.
func Guess(columns []*Column) []Quantity {
	guess := make([]Quantity, len(columns))
	assign := func(i int, q Quantity) {
		if q.repeats() || q.Role == Identifier || !slices.Contains(guess, q) {
			guess[i] = q
		} else if q.Role == Station {
			guess[i].Role = Identifier
		}
	}
	for i, c := range columns {
		if c.Holds.Role != None && canHold(c) {
			assign(i, c.Holds)
		}
	}
	for i, c := range columns {
		switch q := Named(c.Name, c.Unit); {
		case c.Holds.Role != None:
		case q.Role == None && i == 0 && c.Name == phrase.Unnamed(0) && numbersRows(c), isStationType(columns, i):
			guess[i].Role = Identifier
		case q.Role != Label && plausible(c, q):
			assign(i, q)
		}
	}
	dropLoneLetters(columns, guess)
	dropSpares(columns, guess)
	if date := (Quantity{Role: Date}); !slices.Contains(guess, date) {
		if i := slices.IndexFunc(columns, func(c *Column) bool { return c.IsDate }); i >= 0 {
			guess[i] = date
		}
	}
	if label := findLabel(columns, guess); label >= 0 {
		guess[label].Role = Label
		for i, c := range columns {
			if guess[i].Role == None && spellsOut(c, columns[label]) {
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
	case c.Holds.Role == Date:
		return c.IsDate
	case c.Holds.HasUnit() && !c.IsNumber:
		return false
	case standard == "":
		return true
	case u != nil:
		return u.name == standard
	}
	return !slices.ContainsFunc(words, func(w string) bool { return phrase.OneOf(w, otherUnits) }) &&
		plausible(c, c.Holds)
}

// isStationType reports whether column i is ODV's Type, which tells bottles from CTD casts.
func isStationType(columns []*Column, i int) bool {
	return i == 2 && columns[0].Name == "Cruise" && columns[1].Name == "Station" && columns[2].Name == "Type"
}

// dropSpares takes the role from a column that would hide a better one after it:
// an empty column, or a second sensor ahead of the first.
func dropSpares(columns []*Column, guess []Quantity) {
	best := map[Quantity]int{}
	for i, c := range slices.Backward(columns) {
		if !guess[i].repeats() {
			continue
		}
		rank := 2
		if !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) }) {
			rank = 0
		} else if phrase.OneOf(strings.Join(nameWords(c.Name), ""), spareNames) {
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
	case Date:
		return c.IsDate
	}
	return true
}

// mostlyWithin reports whether c holds numbers, nine in ten of them from lo to hi.
func mostlyWithin(c *Column, lo, hi float64) bool {
	inside, outside := 0, 0
	for row := 0; row < len(c.Values); row += 1 + len(c.Values)/sampleRows {
		if v := c.Values[row]; v < lo || v > hi {
			outside++
		} else if !math.IsNaN(v) {
			inside++
		}
	}
	return c.IsNumber && 9*outside <= inside
}

// dropLoneLetters takes the role from a column called T or P, which may be time
// or precipitation, unless salinity or conductivity shows that the table is about seawater.
func dropLoneLetters(columns []*Column, guess []Quantity) {
	if slices.ContainsFunc(guess, func(q Quantity) bool { return q.Role == Salinity || q.Role == Conductivity }) {
		return
	}
	for i, c := range columns {
		if c.Holds.Role == None && phrase.OneOf(strings.ToLower(c.Name), "t|p|pr|t90|t68|t090|t190") {
			guess[i] = Quantity{}
		}
	}
}

// numbersRows reports whether c has a different name or whole number in each row.
func numbersRows(c *Column) bool {
	if c.IsText {
		return len(c.Levels) == len(c.Codes)
	}
	seen := map[float64]bool{}
	for _, v := range c.Values[:min(len(c.Values), sampleRows)] {
		if v != math.Trunc(v) || seen[v] {
			return false
		}
		seen[v] = true
	}
	return c.IsNumber
}

// findLabel returns the likeliest label among the columns with no role, or -1.
func findLabel(columns []*Column, guess []Quantity) int {
	best, bestRank := -1, 0
	for i, c := range columns {
		if guess[i].Role != None {
			continue
		}
		rank := labelRank(c)
		if rank > bestRank || rank == bestRank && best >= 0 && spellsOut(columns[best], c) {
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
	classes := c.IsText && len(c.Levels) >= 2 && len(c.Levels) <= mostClasses && 2*len(c.Levels) <= len(c.Codes)
	switch {
	case c.IsDate || slices.ContainsFunc(c.Values, func(v float64) bool { return v-math.Floor(v) > 0 }):
		return 0
	case phrase.OneOf(name, strongLabels):
		return 5
	case phrase.OneOf(name, weakLabels) && c.IsText:
		return 4
	case phrase.OneOf(name, weakLabels) || len(words) > 1 && phrase.OneOf(words[len(words)-1], "class|label"):
		return 3
	case !classes || slices.ContainsFunc(words, func(w string) bool {
		return phrase.OneOf(w, "comment|comments|note|notes|remarks|unit|units|time|month|ship|operator|instrument|"+
			"platform|direction|mode|confidence|predicted")
	}) || IsDressedNumber(c.Levels[0]):
		return 0
	case slices.ContainsFunc(words, func(w string) bool {
		return phrase.OneOf(w,
			strongLabels+"|"+weakLabels+"|mass|group")
	}):
		return 2
	}
	return 1
}

// spellsOut reports whether long maps one to one onto label, with longer text.
func spellsOut(long, label *Column) bool {
	if !long.IsText || len(long.Levels) == 0 {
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
	return len(slices.Compact(partner)) == len(levels) &&
		len(strings.Join(long.Levels, "")) > len(strings.Join(levels, ""))
}
