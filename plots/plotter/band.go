package plotter

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/palette"
)

// Band shades between two curves with gonum's Polygon, faintly enough to see through.
// It breaks where a value is not finite.
type Band struct {
	X, Low, High []float64
	Color        color.NRGBA
}

// DataRange implements plot.DataRanger.
func (b Band) DataRange() (xmin, xmax, ymin, ymax float64) {
	return dataRange(b.X, slices.Concat(b.Low, b.High))
}

// Plot implements plot.Plotter.
func (b Band) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	polygon := stock.Polygon{Color: palette.Tint(a.Theme.Resolve(b.Color))}
	start := 0
	for end := range len(b.X) + 1 {
		if end < len(b.X) && finite(b.X[end]+b.Low[end]+b.High[end]) {
			continue
		}
		if end-start > 1 {
			polygon.XYs = append(polygon.XYs, b.ring(start, end))
		}
		start = end + 1
	}
	polygon.Plot(c, a.plot)
}

// ring returns the outline of a part of the band: out along its low curve, and back along the high one.
func (b Band) ring(start, end int) stock.XYs {
	ring := make(stock.XYs, 0, 2*(end-start))
	for i := start; i < end; i++ {
		ring = append(ring, stock.XY{X: b.X[i], Y: b.Low[i]})
	}
	for i := end - 1; i >= start; i-- {
		ring = append(ring, stock.XY{X: b.X[i], Y: b.High[i]})
	}
	return ring
}
