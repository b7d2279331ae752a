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
// Unlike gonum's HeatMap, it has no seams, and shows on an inverted axis.
type Cells struct {
	Values [][]float64
	Scale  *ColorScale
	Label  func(row, column int) string // written where it fits; may be nil
}

// DataRange implements plot.DataRanger.
func (cells Cells) DataRange() (xmin, xmax, ymin, ymax float64) {
	columns := 0
	for _, row := range cells.Values {
		columns = max(columns, len(row))
	}
	return -0.5, float64(columns) - 0.5, -0.5, float64(len(cells.Values)) - 0.5
}

// Plot implements plot.Plotter.
func (cells Cells) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	for row, values := range cells.Values {
		for column, v := range values {
			if !math.IsNaN(v) {
				cells.draw(a, row, column)
			}
		}
	}
}

func (cells Cells) draw(a *area, row, column int) {
	x, y := float64(column), float64(row)
	square := a.between(x-0.5, y-0.5, x+0.5, y+0.5)
	shade := cells.Scale.In(a.Theme).At(cells.Values[row][column])
	a.block(square, shade)
	if cells.Label == nil {
		return
	}
	label := cells.Label(row, column)
	letters := a.Letters(0.92, palette.InkOn(shade))
	letters.Size = min(letters.Size, square.Size().Y*0.75, square.Size().X*1.35/vg.Length(max(len(label), 2)))
	if a.isLegible(letters) {
		a.text(letters, label, a.at(x, y), lettering.Centre)
	}
}
