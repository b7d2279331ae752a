package plots

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/ml/stats"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Quantiles are the shares that Distribution marks.
var Quantiles = []float64{0.1, 0.5, 0.9, 0.99}

// QuantileKeys returns the legend of Distribution's lines.
func QuantileKeys() []Key {
	keys := make([]Key, len(Quantiles))
	for i, q := range Quantiles {
		name := fmt.Sprintf("%gth percentile", 100*q)
		keys[i] = Key{Name: name, Color: palette.SeriesColor(i + 2), Line: true, Dashed: true}
	}
	return keys
}

// Distribution returns a panel of a sample's density and one of its cumulative distribution, with their axes linked.
func Distribution(label string, s stats.Sample, c color.NRGBA) (density, cumulative Panel) {
	const points = 400
	at, height := s.Density(points)
	x := Axis{Range: plotter.RangeOf(at).Pad(0.03), Link: label}
	var guides []plot.Plotter
	for i, key := range QuantileKeys() {
		guides = append(guides, plotter.Guide{X: s.Quantile(Quantiles[i]), Color: key.Color})
	}
	shade := plotter.Band{X: at, Low: make([]float64, points), High: height, Color: c}
	density = Panel{
		X: x, Y: Axis{Label: "Density", Range: plotter.Range{Max: slices.Max(height) * 1.06}},
		Plotters: append([]plot.Plotter{plotter.Grid{}, shade, plotter.Line{X: at, Y: height, Color: c}}, guides...),
	}
	curve := plotter.Line{Color: c}
	for i := range 2*points + 1 {
		share := float64(i) / (2 * points)
		curve.X, curve.Y = append(curve.X, s.Quantile(share)), append(curve.Y, share)
	}
	x.Label = label
	cumulative = Panel{
		X: x, Y: Axis{Label: "Share at or below", Range: plotter.Range{Max: 1.03}},
		Plotters: append([]plot.Plotter{plotter.Grid{}, curve}, guides...),
	}
	return density, cumulative
}
