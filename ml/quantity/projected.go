package quantity

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// projectedName matches the name of a coordinate that could be nothing else.
var projectedName = regexp.MustCompile(`easting|northing|wert|utm`)

// guessProjected keeps the roles of easting and northing only for a pair whose names, unit or values are a map's.
// A latitude and longitude that are far too large to be so are such a pair too.
func guessProjected(columns []*Column, guess []Quantity) {
	east, north := findProjected(columns, guess, Easting, Longitude), findProjected(columns, guess, Northing, Latitude)
	for i, q := range guess {
		if q.Role == Easting || q.Role == Northing {
			guess[i] = Quantity{}
		}
	}
	if east < 0 || north < 0 {
		return
	}
	x, y := typicalSize(columns[east]), typicalSize(columns[north])
	if min(x, y) >= 1e3 && max(x, y) >= 1e4 || saysProjected(columns[east]) && saysProjected(columns[north]) {
		guess[east].Role = Easting
		guess[north].Role = Northing
	}
}

// findProjected returns the likeliest column for one coordinate of a map, or -1. N and Y may also be elements.
func findProjected(columns []*Column, guess []Quantity, role, geographic Role) int {
	best, top := -1, -1.0
	for i, c := range columns {
		if guess[i].Role != role && guess[i].Role != None {
			continue
		}
		size := typicalSize(c)
		if guess[i].Role != role && (size < 1e4 || Named(c.Name, c.Unit).Role != geographic) {
			continue
		}
		if saysProjected(c) {
			return i
		}
		if size > top {
			best, top = i, size
		}
	}
	return best
}

// saysProjected reports whether more than a letter says that c is a coordinate of a map.
func saysProjected(c *Column) bool {
	inMetres := unitFor(c.Unit, unitMetres) != nil || unitFor(splitTitle(c.Name).unit, unitMetres) != nil
	inDegrees := mostlyWithin(c, Range{-360, 360})
	return c.Holds.Role != None || inMetres || projectedName.MatchString(strings.ToLower(c.Name)) ||
		hasWord(nameWords(c.Name), gridWords+"xcoord|ycoord|xloc|yloc") && !inDegrees
}

// typicalSize returns the median magnitude of some of the values of c, or 0 if it has none.
func typicalSize(c *Column) float64 {
	const enough = 50
	sizes := []float64{0}
	for row := 0; row < len(c.Values); row += 1 + len(c.Values)/enough {
		if v := c.Values[row]; !math.IsNaN(v) {
			sizes = append(sizes, math.Abs(v))
		}
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}
