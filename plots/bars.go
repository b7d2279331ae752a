package plots

import (
	"image/color"
	"math"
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

// Histogram returns a panel that counts values in equal bins.
func Histogram(label string, values []float64, c color.NRGBA) Panel {
	span := RangeOf(values).Pad(0)
	counts := make([]float64, min(max(int(2*math.Sqrt(float64(len(values)))), 5), 60))
	width := span.Span() / float64(len(counts))
	for _, v := range values {
		if !math.IsNaN(v) {
			counts[min(int((v-span.Min)/width), len(counts)-1)]++
		}
	}
	p := Panel{
		X:     Axis{Label: label, Range: span.Pad(0.03)},
		Y:     Axis{Label: "Rows", Range: Range{0, slices.Max(counts) * 1.06}, Whole: true},
		Marks: []Mark{Grid{}},
	}
	for i, n := range counts {
		left := span.Min + float64(i)*width
		p.Marks = append(p.Marks, Bar{X: Range{left, left + width}, Y: Range{0, n}, Color: c})
	}
	return p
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
