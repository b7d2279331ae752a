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
	guess := guessContents(columns)
	dropRepeats(columns, guess)
	dropSpares(columns, guess)
	if date := (Quantity{Role: Date}); !slices.Contains(guess, date) {
		if i := slices.IndexFunc(columns, func(c *Column) bool { return c.IsDate }); i >= 0 {
			guess[i] = date
		}
	}
	predicted := markOutputs(columns, guess)
	guessStation(columns, guess)
	guessLabel(columns, guess)
	if predicted >= 0 && !hasRole(guess, Label) {
		guess[predicted].Role = Label
	}
	return guess
}

// guessContents returns what each column holds, whether or not another holds it too. It finds no label by name.
func guessContents(columns []*Column) []Quantity {
	guess := make([]Quantity, len(columns))
	for i, c := range columns {
		if c.Holds.Role != None {
			if canHold(c) {
				guess[i] = c.Holds
			}
			continue
		}
		switch q := Named(c.Name, c.Unit); {
		case q.Role == None && i == 0 && c.Name == phrase.Unnamed(0) && numbersRows(c), isStationType(columns, i):
			guess[i].Role = Identifier
		case q.Role != Label && plausible(c, q):
			guess[i] = q
		}
	}
	dropSymbols(columns, guess)
	guessProjected(columns, guess)
	return guess
}

func hasRole(guess []Quantity, roles ...Role) bool {
	return slices.ContainsFunc(guess, func(q Quantity) bool { return slices.Contains(roles, q.Role) })
}

// dropRepeats leaves a role that only one column can have to the first that states it, or else to the first of all.
func dropRepeats(columns []*Column, guess []Quantity) {
	taken := map[Quantity]bool{}
	for _, stated := range []bool{true, false} {
		for i, q := range guess {
			switch {
			case (columns[i].Holds.Role != None) != stated, q.repeats(), q.Role == Identifier:
			case !taken[q]:
				taken[q] = true
			case q.Role == Station:
				guess[i].Role = Identifier
			default:
				guess[i] = Quantity{}
			}
		}
	}
}

// canHold reports whether the type, unit and values of c suit what its format says that it holds.
func canHold(c *Column) bool {
	q := c.Holds
	switch {
	case q.Role == Other:
		return false
	case q.Role == Date:
		return c.IsDate
	case q.Role == Latitude || q.Role == Longitude:
		return plausible(c, q)
	case q.HasUnit() && !c.IsNumber:
		return false
	case q.Role == Salinity:
		return suitsSalinity(c.Unit)
	}
	standard, words := standardUnit(q), withoutBlanks(unitWords(c.Unit))
	if standard == "" {
		return true
	}
	if u := unitFor(c.Unit, standard); u != nil {
		return u.name == standard
	}
	// The unit may have a remark beside it, as in "m below sea level".
	mentioned := slices.ContainsFunc(words, func(w string) bool {
		u := findUnit([]string{w}, standard)
		return u != nil && u.name == standard
	})
	unstated := len(words) == 0 || phrase.OneOf(strings.Join(words, ""), UnstatedUnit+"|deg|degree|degrees")
	return (unstated || mentioned && !hasWord(words, otherUnits)) && plausible(c, q)
}

// isStationType reports whether column i is ODV's Type, which tells bottles from CTD casts.
func isStationType(columns []*Column, i int) bool {
	return i == 2 && columns[0].Name == "Cruise" && columns[1].Name == "Station" && columns[2].Name == "Type"
}

// dropSpares takes the role from a column that would hide a better one after it:
// an empty column, a second sensor ahead of the first, or the pressure of sea and air beside that of the sea.
func dropSpares(columns []*Column, guess []Quantity) {
	hasSeaPressure := slices.ContainsFunc(columns, func(c *Column) bool {
		return isSeaPressure(c) && Named(c.Name, c.Unit).Kind == Pressure
	})
	best := map[Quantity]int{}
	for i, c := range slices.Backward(columns) {
		if !guess[i].repeats() {
			continue
		}
		rank := 2
		switch {
		case !slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) }):
			rank = 0
		case phrase.OneOf(strings.Join(nameWords(c.Name), ""), spareNames),
			hasSeaPressure && guess[i].Kind == Pressure && !isSeaPressure(c):
			rank = 1
		}
		if rank < best[guess[i]] {
			guess[i] = Quantity{}
		} else {
			best[guess[i]] = rank
		}
	}
}

func isSeaPressure(c *Column) bool {
	return strings.HasPrefix(strings.Join(nameWords(c.Name), ""), "seapres")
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
