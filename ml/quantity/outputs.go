package quantity

import "slices"

// markOutputs makes identifiers of the columns that a prediction added, and returns that of its classes, or -1.
// They are known by being together, even where a spreadsheet or a second prediction has added to their names.
func markOutputs(columns []*Column, guess []Quantity) (predicted int) {
	predicted = -1
	var outputs []int
	for i, c := range columns {
		words := nameWords(c.Name)
		isShare := func() bool { return c.IsNumber && !slices.ContainsFunc(c.Values, Range{0, 1}.Excludes) }
		switch {
		case hasWord(words, predictionWords) && !hasFractions(c):
			predicted = i
		case hasWord(words, "unfamiliar"):
		case hasWord(words, "confidence") && isShare():
		case predicted >= 0 && len(words) > 1 && hasWord(words, "p") && isShare():
		case predicted >= 0 && hasWord(words, "filled") && !hasFractions(c):
		default:
			continue
		}
		outputs = append(outputs, i)
	}
	if len(outputs) < 2 {
		return -1
	}
	for _, i := range outputs {
		guess[i] = Quantity{Role: Identifier}
	}
	return predicted
}
