package plotter

import (
	"image/color"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Bar is one bar of gonum's BarChart, with its edges in data coordinates and an optional label past its right end,
// or inside it if there is no room there.
type Bar struct {
	X, Y  Range
	Color color.NRGBA
	Label string
}

// DataRange implements plot.DataRanger.
func (b Bar) DataRange() (xmin, xmax, ymin, ymax float64) {
	return dataRange([]float64{b.X.Min, b.X.Max}, []float64{b.Y.Min, b.Y.Max})
}

// Plot implements plot.Plotter.
func (b Bar) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	// BarChart neither clips a bar's sides nor draws one whose middle is out of view, so it is given the part in view.
	x, y := a.x.clip(b.X), a.y.clip(b.Y)
	if x.Span() > 0 && y.Span() > 0 {
		shown := a.between(x.Min, y.Min, x.Max, y.Max)
		bar := &stock.BarChart{Values: stock.Values{y.Span()}, Width: shown.Size().X, Color: a.Theme.Resolve(b.Color)}
		bar.StackOn(&stock.BarChart{
			Values: stock.Values{y.Min},
			XMin:   a.x.value((a.x.share(x.Min) + a.x.share(x.Max)) / 2),
		})
		bar.Plot(c, a.plot)
	}

	whole := a.between(b.X.Min, b.Y.Min, b.X.Max, b.Y.Max)
	letters := a.Letters(0.88, palette.Ink)
	letters.Size = min(letters.Size, whole.Size().Y*1.1)
	if !a.isLegible(letters) {
		return
	}
	gap, middle := a.Em/3, (whole.Min.Y+whole.Max.Y)/2
	if needs := letters.Width(b.Label) + gap; whole.Max.X+needs > a.Max.X && whole.Size().X > needs {
		letters.Color = palette.InkOn(a.Theme.Flat(b.Color))
		a.text(letters, b.Label, vg.Point{X: whole.Max.X - gap, Y: middle}, lettering.Right)
		return
	}
	a.text(letters, b.Label, vg.Point{X: whole.Max.X + gap, Y: middle}, lettering.Left)
}
