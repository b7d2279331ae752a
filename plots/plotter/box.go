package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/stats"
	"ecotone/plots/palette"
)

// Box is gonum's BoxPlot of a sample that has been summarised. It draws no outliers.
// It suits a linear horizontal axis with one unit for each box.
type Box struct {
	X       float64
	Summary stats.Box
	Color   color.NRGBA
}

// DataRange implements plot.DataRanger.
func (b Box) DataRange() (xmin, xmax, ymin, ymax float64) {
	return dataRange([]float64{b.X - 0.5, b.X + 0.5}, []float64{b.Summary.Min, b.Summary.Max})
}

// Plot implements plot.Plotter.
func (b Box) Plot(c draw.Canvas, p *plot.Plot) {
	a, s := newArea(c, p), b.Summary
	if !finite(s.Min + s.Max) {
		return
	}
	slot := a.between(b.X-0.5, a.y.Min, b.X+0.5, a.y.Max)
	box := stock.BoxPlot{
		Width:        slot.Size().X * 0.6,
		CapWidth:     slot.Size().X * 0.3,
		FillColor:    a.Theme.Resolve(b.Color),
		MedianStyle:  a.LineStyle(palette.Ink, 1.8, false),
		WhiskerStyle: a.LineStyle(palette.Ink, 1, false),
	}
	box.Location = b.X
	box.AdjLow, box.Quartile1, box.Median, box.Quartile3, box.AdjHigh = s.Low, s.Q1, s.Median, s.Q3, s.High

	// BoxPlot neither clips its sides nor draws a box whose middle is out of view, so it gets a plot of its own slot.
	alone := *a.plot
	alone.X.Min, alone.X.Max = b.X-0.5, b.X+0.5
	box.Plot(draw.Canvas{Canvas: clipped{c}, Rectangle: slot}, &alone)
}

// clipped is a canvas that keeps polygons and lines, each a path of one piece, within its bounds.
type clipped struct{ draw.Canvas }

func (c clipped) Fill(path vg.Path) {
	if corners := c.ClipPolygonXY(pointsOf(path)); len(corners) > 0 {
		c.Canvas.Fill(pathOf(corners))
	}
}

func (c clipped) Stroke(path vg.Path) {
	for _, line := range c.ClipLinesXY(pointsOf(path)) {
		c.Canvas.Stroke(pathOf(line))
	}
}

func pointsOf(path vg.Path) []vg.Point {
	var points []vg.Point
	for _, part := range path {
		if part.Type != vg.CloseComp {
			points = append(points, part.Pos)
		}
	}
	return points
}

func pathOf(points []vg.Point) vg.Path {
	var path vg.Path
	path.Move(points[0])
	for _, p := range points[1:] {
		path.Line(p)
	}
	return path
}
