package study

import (
	"math"
	"regexp"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/words"
	"ecotone/ml"
)

// canFill reports whether a feature's gaps may be filled. A salinity, a temperature, a position or a value in a row
// that a domain has made, such as a day's weather, is never invented.
func (s *Sheet) canFill(v ml.Variable) bool {
	return s.Origin == nil && !v.IsMeasured() && !s.isGrouped(v.Name) && !temperature.MatchString(v.Name+" "+v.Unit)
}

// temperature matches the name and unit of one that has no role, such as the air's or the soil's.
var temperature = regexp.MustCompile(`(?i)temp|°\s*[CF]|deg(rees?)?[ _]?[CF]\b|celsius|kelvin|\bt(min|max|mean|avg)\b`)

// gaps sorts the rows that have a label by what they lack.
type gaps struct {
	whole    []int // nothing
	fillable []int // at most features that may be filled, and not all of those
	labelled int
}

func findGaps(labels []int32, columns [][]float64, canFill []bool) gaps {
	lacking := make([]int, len(labels)) // features
	for j, column := range columns {
		if ml.Finite(column) { // as most are, which is quick to see
			continue
		}
		weight := len(columns)
		if canFill[j] {
			weight = 1
		}
		for row, v := range column {
			if math.IsNaN(v) {
				lacking[row] += weight
			}
		}
	}
	g := gaps{whole: make([]int, 0, len(labels)), fillable: make([]int, 0, len(labels))}
	for row, label := range labels {
		if label < 0 {
			continue
		}
		g.labelled++
		if lacking[row] == 0 {
			g.whole = append(g.whole, row)
		}
		if lacking[row] < len(columns) {
			g.fillable = append(g.fillable, row)
		}
	}
	return g
}

// usualPolicy drops rows with gaps if that loses no more than one in twenty, and no more than half of any class.
func (g gaps) usualPolicy(labels []int32) recipe.Missing {
	if len(g.whole) == len(g.fillable) {
		return recipe.Drop
	}
	if 20*(len(g.fillable)-len(g.whole)) > len(g.fillable) {
		return recipe.Fill
	}
	balance := make([]int, slices.Max(labels)+1)
	for _, row := range g.fillable {
		balance[labels[row]]--
	}
	for _, row := range g.whole {
		balance[labels[row]] += 2
	}
	if slices.Min(balance) < 0 {
		return recipe.Fill
	}
	return recipe.Drop
}

// keep chooses the rows that have a label and enough of their features, and says what became of the others.
func (r *Rows) keep(labels []int32, columns [][]float64, policy recipe.Missing) {
	canFill := make([]bool, len(columns))
	for j, v := range r.Data.Schema {
		canFill[j] = r.Sheet.canFill(v)
	}
	g := findGaps(labels, columns, canFill)
	r.Missing = policy
	if policy == "" {
		r.Missing = g.usualPolicy(labels)
	}
	r.Source = g.whole
	if r.Missing == recipe.Fill {
		r.Source = g.fillable
		for j, v := range r.Data.Schema {
			if canFill[j] {
				r.Filled = append(r.Filled, v.Name)
			}
		}
	}
	if n := g.labelled - len(r.Source); n > 0 {
		r.note("Left out of training: %s with a missing feature.", words.Count(n, "row"))
	}
	if n := len(labels) - g.labelled; n > 0 {
		r.note("Left out of training: %s with no label.", words.Count(n, "row"))
	}
	if n := len(r.Source) - len(g.whole); n > 0 {
		r.note("Kept for training: %s with gaps, which are filled inside each fold.", words.Count(n, "row"))
	}
}
