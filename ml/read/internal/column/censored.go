package column

import (
	"math"

	"ecotone/ml/internal/notation"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
)

// censored reads a word such as <0.01 or bdl, if the column is of the sort that has limits of detection.
func (p *Plan) censored(word string) (how notation.Censoring, limit float64) {
	if p.isNamedMissing(word) {
		return notation.Uncensored, 0
	}
	how, limit = p.Style.Censored(word)
	c := &p.Conversion
	switch {
	case p.Named.Role == quantity.Label:
	case c.Seems.Role == quantity.None && !c.Weather:
		return how, limit
	case how != notation.NotDetected && (c.Seems.Role == quantity.Salinity || c.Seems.Role == quantity.Conductivity),
		how == notation.BelowLimit && c.Weather && c.Seems.Role == quantity.None:
		return how, limit
	}
	return notation.Uncensored, 0
}

// looksCensored reports whether a word is spelled as a censored number, in whatever column.
func (p *Plan) looksCensored(word string) bool {
	how, _ := p.Style.Censored(word)
	return how != notation.Uncensored && p.Named.Role != quantity.Label
}

// hasUnclearLimit reports whether a word would be a censored number but for its decimal mark.
func (p *Plan) hasUnclearLimit(word string) bool {
	withPoint, _ := notation.PointStyle.Censored(word)
	withComma, _ := notation.CommaStyle.Censored(word)
	inFile, _ := p.Style.Censored(word)
	return inFile == notation.Uncensored && (withPoint != inFile || withComma != inFile)
}

// needsExtent reports whether the stand-in for such a cell depends on the rest of its column.
func needsExtent(how notation.Censoring) bool {
	return how == notation.BelowDetection || how == notation.NotDetected
}

// standIn returns the number that is used for a censored cell, or NaN if the column's other values give none.
func standIn(how notation.Censoring, limit float64, others quantity.Extent) float64 {
	switch {
	case how == notation.BelowLimit:
		return limit / 2
	case how == notation.AboveLimit:
		return limit
	case others.LeastPositive == 0, how == notation.NotDetected && others.Low < 0: // that is no concentration
		return math.NaN()
	}
	return others.LeastPositive / 2
}

// setCensored sets values, which is by word, for each censored word, and notes the rule for each sort.
func (d *Draft) setCensored(words []int, values []float64) {
	others := quantity.ExtentOf(d.values)
	for _, v := range values {
		others.Add(v)
	}
	var rules phrase.Dictionary
	var firsts, cells []int // by rule
	for _, i := range words {
		how, limit := d.censored(d.Words[i])
		values[i] = standIn(how, limit, others)
		rule := int(rules.Code(censoringRule(how, values[i])))
		if rule == len(firsts) {
			firsts = append(firsts, i)
			cells = append(cells, 0)
		}
		cells[rule] += d.uses[i].cells
	}
	for rule, text := range rules.Words {
		d.note("Column %q has %q or the like in %s, %s.",
			d.Name, d.Words[firsts[rule]], phrase.Count(cells[rule], "cell"), text)
	}
}

func censoringRule(how notation.Censoring, v float64) string {
	switch {
	case math.IsNaN(v):
		return "read as missing"
	case how == notation.BelowLimit:
		return "below detection, read as half the limit"
	case how == notation.AboveLimit:
		return "above the range, read as the limit"
	}
	return "below detection, read as " + string(notation.AppendNumber(nil, v)) + ", half its least positive value"
}
