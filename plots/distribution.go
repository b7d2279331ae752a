package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/ml/stats"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// quantileMarks are the shares that Distribution marks, with the name and colour of each sort of line.
var quantileMarks = []struct {
	name   string
	color  color.NRGBA
	shares []float64
}{
	{"Deciles", palette.Muted, []float64{0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9}},
	{"Median", palette.SeriesColor(3), []float64{0.5}},
	{"99th percentile", palette.SeriesColor(2), []float64{0.99}},
}

// QuantileKeys returns the legend of Distribution's lines.
func QuantileKeys() (keys []Key) {
	for _, mark := range quantileMarks {
		keys = append(keys, Key{Name: mark.name, Color: mark.color, Line: true, Dashed: true})
	}
	return keys
}

// Distribution returns a panel of a sample's density and one of its cumulative distribution, with their axes linked.
func Distribution(label string, s stats.Sample, c color.NRGBA) (density, cumulative Panel) {
	const points = 400
	at, height := s.Density(points)
	x := Axis{Range: plotter.RangeOf(at).Pad(0.03), Link: label}
	var guides []plot.Plotter
	for _, mark := range quantileMarks {
		for _, share := range mark.shares {
			guides = append(guides, plotter.Guide{X: s.Quantile(share), Color: mark.color})
		}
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
