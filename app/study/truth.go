package study

import (
	"slices"
	"strings"

	"ecotone/ml"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// findLabel returns the column of new data that holds its true classes, or -1. That is the one with the name of
// the training label, or else the file's own label if most of its values are known classes.
func (s *Study) findLabel(rows *Rows, sheet *Sheet) int {
	knownShare := func(column int) float64 {
		known, labelled := 0, 0
		for _, class := range s.Truth(rows, sheet.Columns[column]) {
			if class != ml.NoClass {
				labelled++
			}
			if class != ml.NoClass && int(class) < len(rows.Classes) {
				known++
			}
		}
		return float64(known) / float64(max(labelled, 1))
	}
	if j, err := sheet.Find(rows.Label); err == nil && knownShare(j) > 0 {
		return j
	}
	for j, c := range sheet.Columns {
		isLabel := sheet.Quantities[j].Role == quantity.Label && c.Type == table.Text
		if isLabel && !isAnswer(c.Name) && knownShare(j) > 0.5 {
			return j
		}
	}
	return -1
}

// Truth returns the class of each label of new data: ml.NoClass where there is none, and the number of classes
// where it is none of them.
func (s *Study) Truth(rows *Rows, labels *table.Column) []int32 {
	codes, levels := labels.Categories()
	same := strings.EqualFold
	if s.recipe.Data.KeepCase {
		same = func(a, b string) bool { return a == b }
	}
	classOf := make([]int32, len(levels))
	for level, label := range levels {
		label = s.recipe.Data.ClassOf(label)
		class := slices.IndexFunc(rows.Classes, func(c Class) bool { return same(c.Label, label) })
		if class < 0 {
			class = slices.IndexFunc(rows.Classes, func(c Class) bool { return same(c.Name, label) })
		}
		if class < 0 {
			class = len(rows.Classes)
		}
		classOf[level] = int32(class)
	}
	truth := make([]int32, len(codes))
	for row, code := range codes {
		truth[row] = ml.NoClass
		if code >= 0 {
			truth[row] = classOf[code]
		}
	}
	return truth
}
