package plots

import (
	"image/color"
	"slices"

	"ecotone/ml/stats"
)

// RangeOf returns the range of the values that are not NaN.
func RangeOf(values []float64) Range {
	lo, hi := stats.Range(values)
	if lo > hi {
		return Range{0, 1}
	}
	return Range{lo, hi}
}

// Bars returns a panel with a labelled horizontal bar for each name. Colours repeat if there are too few.
func Bars(label string, names []string, values []float64, colors []color.NRGBA, format func(float64) string) Panel {
	p := Panel{X: Axis{Label: label, Range: Range{0, slices.Max(values) * 1.18}}, Y: Categories("", names)}
	p.Y.Invert = true
	for i, v := range values {
		p.Marks = append(p.Marks, Bar{X: Range{0, v}, Y: Range{float64(i) - 0.38, float64(i) + 0.38}, Color: colors[i%len(colors)], Label: format(v)})
	}
	return p
}
