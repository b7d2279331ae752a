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
	Coast      earth.Coast
	Color      color.NRGBA
	Projection earth.Projection
}

// Plot implements plot.Plotter.
func (l Land) Plot(c draw.Canvas, p *plot.Plot) { Layers{l}.Plot(c, p) }

func (l Land) paint(_ context.Context, p *pixels) error {
	rings := ringsFor(l.Coast, p.across.Range, float64(p.width)/p.em)
	longitudes, _ := inView(l.Projection, p.across.Range, p.down.Range)
	for _, part := range partsOfWorld(longitudes, l.Projection.Meridian) {
		l.fill(p, rings, part)
	}
	return nil
}

func (l Land) fill(p *pixels, rings [][]earth.Place, part worldPart) {
	crossings := make([][]float64, p.height) // the longitudes at which each row meets a ring
	height := func(at earth.Place) float64 { return p.down.position(l.Projection.Parallel(at.Latitude).Y) }
	for _, ring := range rings {
		x0, y0 := ring[0].Longitude+part.turn, height(ring[0])
		for _, next := range ring[1:] {
			x1, y1 := next.Longitude+part.turn, height(next)
			for y := max(math.Ceil(min(y0, y1)-0.5), 0) + 0.5; y < min(max(y0, y1), float64(p.height)); y++ {
				crossings[int(y)] = append(crossings[int(y)], x0+(x1-x0)*(y-y0)/(y1-y0))
			}
			x0, y0 = x1, y1
		}
	}
	shade := p.theme.Resolve(l.Color)
	for j, xs := range crossings {
		if len(xs) == 0 {
			continue
		}
		parallel := l.Projection.ParallelAt(p.down.valueAt(float64(j) + 0.5))
		column := func(longitude float64) int {
			x := parallel.X(min(max(longitude, part.Min), part.Max))
			return int(max(min(p.across.position(x)+0.5, float64(p.width)), 0))
		}
		slices.Sort(xs)
		for k := 1; k < len(xs); k += 2 {
			for i, end := column(xs[k-1]), column(xs[k]); i < end; i++ {
				p.set(i, j, shade)
			}
		}
	}
}
