package plotter

import (
	"context"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/earth"
)

// Land fills a coast by the even–odd rule, so that a lake is a hole. Its axes may run on past the date line.
type Land struct {
	Coast    earth.Coast
	Color    color.NRGBA
	Meridian float64 // the world is drawn once, within 180° of this longitude
}

// Plot implements plot.Plotter.
func (l Land) Plot(c draw.Canvas, p *plot.Plot) { Layers{l}.Plot(c, p) }

func (l Land) paint(_ context.Context, p *pixels) error {
	rings := ringsFor(l.Coast, p.across.Range, float64(p.width)/p.em)
	for _, part := range partsOfWorld(p.across.axis, l.Meridian) {
		l.fill(p, rings, part)
	}
	return nil
}

func (l Land) fill(p *pixels, rings [][]earth.Place, part worldPart) {
	crossings := make([][]float64, p.height)
	for _, ring := range rings {
		x0, y0 := p.across.position(ring[0].Longitude+part.turn), p.down.position(ring[0].Latitude)
		for _, next := range ring[1:] {
			x1, y1 := p.across.position(next.Longitude+part.turn), p.down.position(next.Latitude)
			for y := max(math.Ceil(min(y0, y1)-0.5), 0) + 0.5; y < min(max(y0, y1), float64(p.height)); y++ {
				crossings[int(y)] = append(crossings[int(y)], x0+(x1-x0)*(y-y0)/(y1-y0))
			}
			x0, y0 = x1, y1
		}
	}
	west := p.across.position(part.Min)
	east := p.across.position(part.Max)
	shade := p.theme.Resolve(l.Color)
	column := func(x float64) int { return int(max(min(max(x, west)+0.5, east+0.5, float64(p.width)), 0)) }
	for j, xs := range crossings {
		slices.Sort(xs)
		for k := 1; k < len(xs); k += 2 {
			for i := column(xs[k-1]); i < column(xs[k]); i++ {
				p.set(i, j, shade)
			}
		}
	}
}
