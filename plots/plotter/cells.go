package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Cells colours a grid of unit squares, with Values[row][column] at x = column and y = row. NaN stays empty.
type Cells struct {
	Values [][]float64
	Scale  *ColorScale
	Label  func(row, column int) string // written where it fits
}

// Plot implements plot.Plotter.
func (c Cells) Plot(canvas draw.Canvas, plt *plot.Plot) {
	a := newArea(canvas, plt)
	for row, values := range c.Values {
		for column, v := range values {
			if math.IsNaN(v) {
				continue
			}
			x, y := float64(column), float64(row)
			square, shade := a.between(x-0.5, y-0.5, x+0.5, y+0.5), c.Scale.At(v)
			a.block(square, shade)
			label, letters := c.Label(row, column), a.Letters(0.92, palette.InkOn(shade))
			letters.Size = min(letters.Size, square.Size().Y*0.75, square.Size().X*1.35/vg.Length(max(len(label), 2)))
			if letters.Size > a.Em*0.5 {
				a.text(letters, label, a.at(x, y), lettering.Centre)
			}
		}
	}
}
