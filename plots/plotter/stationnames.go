package plotter

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// StationNames writes names above the top edge of a plot, over the ticks of [Stations], for as many as have room.
type StationNames struct {
	X     []float64 // in ascending order
	Names []string
}

// StationNamesHeight is the room, in ems, that the names take above a plot.
const StationNamesHeight = 0.9

// Plot implements plot.Plotter.
func (s StationNames) Plot(c draw.Canvas, p *plot.Plot) {
	a := newArea(c, p)
	letters, taken := a.Letters(0.72, palette.Ink), vg.Length(math.Inf(-1))
	for i, x := range s.X {
		at, name := a.X(a.x.share(x)), letters.Fit(s.Names[i], 6*a.Em)
		half := letters.Width(name) / 2
		if a.ContainsX(at) && at-half > taken {
			letters.Write(a, name, vg.Point{X: at, Y: a.Max.Y + 0.72*a.Em}, lettering.Centre)
			taken = at + half + a.Em/2
		}
	}
}
