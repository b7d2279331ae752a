package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/ml/stats"
	"ecotone/plots/plotter"
)

// barSlot returns the part of an axis of categories that the i'th bar covers.
func barSlot(i int) plotter.Range {
	return plotter.Range{Min: float64(i) - 0.38, Max: float64(i) + 0.38}
}

// Bars returns a panel with a labelled horizontal bar for each name. Colours repeat if there are too few.
func Bars(label string, names []string, values []float64, colors []color.NRGBA, format func(float64) string) Panel {
	least, most := min(slices.Min(values), 0), max(slices.Max(values), 0)
	across := plotter.Range{Min: 1.05 * least, Max: most + 0.18*(most-least)} // with room for the labels
	p := Panel{X: Axis{Label: label, Range: across}, Y: Categories("", names)}
	p.Y.Invert = true
	for i, v := range values {
		bar := plotter.Bar{X: plotter.Range{Max: v}, Y: barSlot(i), Color: colors[i%len(colors)], Label: format(v)}
		p.Plotters = append(p.Plotters, bar)
	}
	return p
}

// Columns returns a panel with an upright bar for each name.
func Columns(label string, names []string, values []float64, c color.NRGBA) Panel {
	p := Panel{
		X:        Categories("", names),
		Y:        Axis{Label: label, Range: plotter.Range{Max: plotter.RangeOf(values).Max * 1.06}},
		Plotters: []plot.Plotter{plotter.Grid{}},
	}
	for i, v := range values {
		p.Plotters = append(p.Plotters, plotter.Bar{X: barSlot(i), Y: plotter.Range{Max: v}, Color: c})
	}
	return p
}

// Boxes returns a panel with a box plot of each sample, and a dot for each value beyond its whiskers.
func Boxes(label string, names []string, samples []stats.Sample, c color.NRGBA) Panel {
	outliers := plotter.Points{Colors: []color.NRGBA{c}, Small: true}
	var boxes []stats.Box
	var marks []plot.Plotter
	var ends []float64
	for i, sample := range samples {
		b := sample.Box()
		boxes = append(boxes, b)
		ends = append(ends, b.Min, b.Max)
		marks = append(marks, plotter.Box{X: float64(i), Summary: b, Color: c})
		for _, v := range sample {
			if v < b.Low || v > b.High {
				outliers.X, outliers.Y = append(outliers.X, float64(i)), append(outliers.Y, v)
			}
		}
	}
	p := Panel{X: Categories("", names), Plotters: append([]plot.Plotter{outliers, plotter.Grid{}}, marks...)}
	p.Y = Axis{Label: label, Range: plotter.RangeOf(ends).Pad(0.04)}
	p.Readout = func(x, _ float64) string {
		if i := int(math.Round(x)); i >= 0 && i < len(boxes) {
			b := boxes[i]
			return fmt.Sprintf("quartiles %s, %s, %s", p.Y.Format(b.Q1), p.Y.Format(b.Median), p.Y.Format(b.Q3))
		}
		return ""
	}
	return p
}

// Curve is values at 0, 1, 2…, with an optional band around them.
type Curve struct {
	Y, Low, High []float64
	Color        color.NRGBA
}

// Curves returns a panel with curves through named positions.
func Curves(label string, names []string, curves ...Curve) Panel {
	var all []float64
	var bands, lines []plot.Plotter
	for _, c := range curves {
		x := Sequence(0, len(c.Y))
		all = slices.Concat(all, c.Y, c.Low, c.High)
		if c.Low != nil {
			bands = append(bands, plotter.Band{X: x, Low: c.Low, High: c.High, Color: c.Color})
		}
		few := len(curves) <= 8 && len(x) <= 40
		lines = append(lines, plotter.Line{X: x, Y: c.Y, Color: c.Color, Cased: len(curves) > 1, Dots: few})
	}
	return Panel{
		X:        Categories("", names),
		Y:        Axis{Label: label, Range: plotter.RangeOf(all).Pad(0.05)},
		Plotters: slices.Concat([]plot.Plotter{plotter.Grid{}}, bands, lines),
	}
}

// Sequence returns n whole numbers, counting from first.
func Sequence(first, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(first + i)
	}
	return values
}
