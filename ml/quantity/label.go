package quantity

import (
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
)

// Names of labels, with their words run together.
const (
	strongLabels = "label|labels|class|classes|cls|watermass|watermasses|watertype|target|classlabel"
	// fieldLabels are what earth scientists classify, and often write as numbers.
	fieldLabels = "facies|lithofacies|electrofacies|lithology|litho|lith|rocktype|landcover|lulc|covertype|habitat|" +
		"soiltype|vegetationtype|classification"
	weakLabels = "species|type|category|koppen|köppen|koeppen|climate|biome|zone|days"
	// labelHints may be one word of a label's name.
	labelHints = "mass|group|cluster|outcome|phase|rock|taxon|landuse|setting"
	// asideWords are in the names of text that tells how the rows were got.
	asideWords = "comment|comments|note|notes|remarks|unit|units|time|month|ship|operator|instrument|platform|" +
		"direction|mode|confidence|reference|citation|author|analysis|analyst|method|lab|laboratory|study"
	predictionWords = "predicted|prediction|pred"
)

// How likely a column is to be the label.
const (
	notLabel = iota
	prediction
	anyClasses
	hintedLabel
	likelyLabel
	weakTextLabel
	fieldLabel
	strongLabel
)

// guessLabel gives roles to the label, its long name, and any numbers that could as well have been the label.
func guessLabel(columns []*Column, guess []Quantity) {
	label, top := -1, notLabel
	for i, c := range columns {
		if guess[i].Role != None {
			continue
		}
		rank := labelRank(c)
		if rank > top || rank == top && label >= 0 && spellsOut(columns[label], c) {
			label, top = i, rank
		}
		if c.IsNumber && rank > notLabel && holdsCodes(c) && !strings.EqualFold(c.Name, "days") {
			guess[i].Role = Identifier
		}
	}
	if label < 0 {
		return
	}
	guess[label].Role = Label
	for i, c := range columns {
		if guess[i].Role == None && spellsOut(c, columns[label]) {
			guess[i].Role = LongName
			return
		}
	}
}

// labelRank rates a column as the label.
func labelRank(c *Column) int {
	const mostClasses = 100
	words := nameWords(c.Name)
	if len(words) > 1 && phrase.OneOf(words[len(words)-1], "code|id|no|num|number") {
		words = words[:len(words)-1]
	}
	name := strings.Join(words, "")
	const hints = strongLabels + "|" + fieldLabels + "|" + weakLabels + "|" + labelHints
	hinted := hasWord(words, hints) || phrase.OneOf(name, hints)
	classes := c.IsText && len(c.Levels) >= 2 && len(c.Levels) <= mostClasses && 2*len(c.Levels) <= len(c.Codes)
	predicted := hasWord(words, predictionWords)
	switch {
	case c.IsDate, !hinted && !predicted && !c.IsText:
		return notLabel
	case predicted && (classes || holdsCodes(c)):
		return prediction
	case predicted, hasFractions(c) && (!endsAsLabel(words) || !holdsCodes(c)):
		return notLabel
	case phrase.OneOf(name, strongLabels) && len(words) == len(nameWords(c.Name)):
		return strongLabel
	case phrase.OneOf(name, strongLabels+"|"+fieldLabels) && (c.IsText || holdsCodes(c)):
		return fieldLabel
	case phrase.OneOf(name, weakLabels) && c.IsText:
		return weakTextLabel
	case phrase.OneOf(strings.Join(nameWords(c.Name), ""), weakLabels), endsAsLabel(words):
		return likelyLabel
	case hasWord(words, asideWords):
		return notLabel
	case c.IsNumber && phrase.OneOf(words[len(words)-1], "type|category|group|cluster|outcome|species") && holdsCodes(c):
		return hintedLabel
	case !classes || IsDressedNumber(c.Levels[0]):
		return notLabel
	case hinted:
		return hintedLabel
	}
	return anyClasses
}

// endsAsLabel reports whether a name's last word is plainly that of a label.
func endsAsLabel(words []string) bool {
	return len(words) > 0 && phrase.OneOf(words[len(words)-1], "class|label|"+fieldLabels)
}

func hasFractions(c *Column) bool {
	return slices.ContainsFunc(c.Values, func(v float64) bool { return v-math.Floor(v) > 0 })
}

// holdsCodes reports whether c has a few numbers, each of them over and over.
func holdsCodes(c *Column) bool {
	const mostCodes = 50
	seen, cells := map[float64]bool{}, 0
	for _, v := range c.Values {
		if math.IsNaN(v) {
			continue
		}
		seen[v] = true
		cells++
		if len(seen) > mostCodes {
			return false
		}
	}
	return len(seen) >= 2 && 2*len(seen) <= cells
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
