package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ecotone/ml/stats"
)

// Band shades between two curves, faintly enough to see through.
type Band struct {
	X, Low, High []float64
	Color        color.NRGBA
}

// Draw implements Mark.
func (b Band) Draw(a *Area) {
	outline := make([]vg.Point, 2*len(b.X))
	for i, x := range b.X {
		outline[i], outline[len(outline)-1-i] = a.at(x, b.Low[i]), a.at(x, b.High[i])
	}
	a.FillPolygon(Tint(a.Theme.resolve(b.Color)), a.clip.ClipPolygonXY(outline))
}

// Quantiles are the shares that Distribution marks.
var Quantiles = []float64{0.1, 0.5, 0.9, 0.99}

// QuantileKeys returns the legend of Distribution's lines.
func QuantileKeys() []Key {
	keys := make([]Key, len(Quantiles))
	for i, q := range Quantiles {
		keys[i] = Key{Name: fmt.Sprintf("%gth percentile", 100*q), Color: SeriesColor(i + 2), Line: true, Dashed: true}
	}
	return keys
}

// Distribution returns a panel of a sample's density and one of its cumulative distribution, with their axes linked.
func Distribution(label string, s stats.Sample, c color.NRGBA) (density, cumulative Panel) {
	const points = 400
	at, height := s.Density(points)
	x := Axis{Range: RangeOf(at).Pad(0.03), Link: label}
	var guides []Mark
	for i, key := range QuantileKeys() {
		guides = append(guides, Guide{X: s.Quantile(Quantiles[i]), Color: key.Color})
	}
	density = Panel{
		X: x, Y: Axis{Label: "Density", Range: Range{0, slices.Max(height) * 1.06}},
		Marks: append([]Mark{Grid{}, Band{X: at, Low: make([]float64, points), High: height, Color: c}, Line{X: at, Y: height, Color: c}}, guides...),
	}
	curve := Line{Color: c}
	for i := range 2*points + 1 {
		share := float64(i) / (2 * points)
		curve.X, curve.Y = append(curve.X, s.Quantile(share)), append(curve.Y, share)
	}
	x.Label = label
	cumulative = Panel{X: x, Y: Axis{Label: "Share at or below", Range: Range{0, 1.03}}, Marks: append([]Mark{Grid{}, curve}, guides...)}
	return density, cumulative
}

// Boxes returns a panel with a box plot for each name.
func Boxes(label string, names []string, boxes []stats.Box, c color.NRGBA) Panel {
	p := Panel{X: Categories("", names), Marks: []Mark{Grid{}}}
	var ends []float64
	for i, b := range boxes {
		x, nan := float64(i), math.NaN()
		ends = append(ends, b.Min, b.Max)
		p.Marks = append(p.Marks,
			Line{X: []float64{x, x, nan, x, x}, Y: []float64{b.Min, b.Low, nan, b.High, b.Max}, Color: Muted, Width: 0.8, Dashed: true},
			Line{X: []float64{x - 0.15, x + 0.15, x, x, x - 0.15, x + 0.15}, Y: []float64{b.Low, b.Low, b.Low, b.High, b.High, b.High}, Width: 1},
			Bar{X: Range{x - 0.3, x + 0.3}, Y: Range{b.Q1, b.Q3}, Color: c},
			Line{X: []float64{x - 0.3, x + 0.3}, Y: []float64{b.Median, b.Median}})
	}
	p.Y = Axis{Label: label, Range: RangeOf(ends).Pad(0.04)}
	p.Readout = func(x, _ float64) string {
		if i := int(math.Round(x)); i >= 0 && i < len(boxes) {
			return fmt.Sprintf("quartiles %.4g, %.4g, %.4g", boxes[i].Q1, boxes[i].Median, boxes[i].Q3)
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
	var bands, lines []Mark
	for _, c := range curves {
		x := Sequence(0, len(c.Y))
		if all = slices.Concat(all, c.Y, c.Low, c.High); c.Low != nil {
			bands = append(bands, Band{X: x, Low: c.Low, High: c.High, Color: c.Color})
		}
		lines = append(lines, Line{X: x, Y: c.Y, Color: c.Color, Cased: len(curves) > 1, Dots: len(curves) <= 8 && len(x) <= 40})
	}
	return Panel{X: Categories("", names), Y: Axis{Label: label, Range: RangeOf(all).Pad(0.05)}, Marks: slices.Concat([]Mark{Grid{}}, bands, lines)}
}

// Columns returns a panel with an upright bar for each name.
func Columns(label string, names []string, values []float64, c color.NRGBA) Panel {
	p := Panel{X: Categories("", names), Y: Axis{Label: label, Range: Range{0, RangeOf(values).Max * 1.06}}, Marks: []Mark{Grid{}}}
	for i, v := range values {
		p.Marks = append(p.Marks, Bar{X: Range{float64(i) - 0.38, float64(i) + 0.38}, Y: Range{0, v}, Color: c})
	}
	return p
}

// Sequence returns n whole numbers, counting from first.
func Sequence(first, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(first + i)
	}
	return values
}
