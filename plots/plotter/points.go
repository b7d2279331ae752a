package plotter

import (
	"context"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Points paints a dot for each sample. Dots shrink as they crowd, and points that are NaN are skipped.
type Points struct {
	X, Y   []float64
	Class  []int32 // indices into Colors, negative to skip a point; nil for all 0
	Colors []color.NRGBA
	Small  bool
	Pale   bool // so that marks in the full colours show on them
}

// Plot implements plot.Plotter.
func (pts Points) Plot(c draw.Canvas, p *plot.Plot) { Layers{pts}.Plot(c, p) }

func (pts Points) paint(ctx context.Context, p *pixels) error {
	// Only the last point in a pixel shows, so the work is bounded by the pixels and not the points.
	type dot struct{ i, j, class int32 }
	dots := make([]dot, 0, min(len(pts.X), p.width*p.height/4))
	taken := make([]bool, p.width*p.height)
	for k := len(pts.X) - 1; k >= 0; k-- {
		var class int32
		if pts.Class != nil {
			class = pts.Class[k]
		}
		if i, j, ok := p.pixelOf(pts.X[k], pts.Y[k]); ok && class >= 0 && !taken[j*p.width+i] {
			taken[j*p.width+i] = true
			dots = append(dots, dot{int32(i), int32(j), class})
		}
	}
	room := math.Sqrt(float64(p.width*p.height) / float64(len(dots)+1))
	radius := max(min(room*0.26, p.em*0.27), p.em*0.085, 0.8)
	if pts.Small {
		radius = min(radius, p.em*0.13)
	}
	reach := int(radius + 0.5)
	sprites := make([][]premultiplied, len(pts.Colors))
	for class, c := range pts.Colors {
		if c = p.theme.Flat(c); pts.Pale {
			c = palette.Mix(c, p.theme.Background, 0.5)
		}
		rim := palette.Mix(c, p.theme.Ink, 0.55)
		if radius < p.em*0.18 { // a rim would hide the colour
			rim = c
		}
		sprites[class] = disc(reach, radius, p.em*0.06, c, rim)
	}
	return parallel.Blocks(ctx, p.height, max(p.height/4, 1), func(lo, hi int) error {
		for k := len(dots) - 1; k >= 0; k-- {
			i, j := int(dots[k].i), int(dots[k].j)
			if j+reach < lo || j-reach >= hi {
				continue
			}
			left, right := max(i-reach, 0), min(i+reach+1, p.width)
			for y := max(j-reach, lo); y < min(j+reach+1, hi); y++ {
				over(p.from(left, y), sprites[dots[k].class][(y-j+reach)*(2*reach+1)+left-i+reach:][:right-left])
			}
		}
		return nil
	})
}

// disc returns a smooth dot, row by row, on a square that extends reach pixels from its centre.
func disc(reach int, radius, rimWidth float64, body, rim color.NRGBA) []premultiplied {
	var sprite []premultiplied
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			depth := radius + 0.5 - math.Hypot(float64(x), float64(y))
			c, alpha := palette.Mix(rim, body, min(max(depth-rimWidth, 0), 1)), uint32(256*min(max(depth, 0), 1))
			sprite = append(sprite, premultiply(c, alpha))
		}
	}
	return sprite
}

func over(pix []uint8, sprite []premultiplied) {
	for k, s := range sprite {
		s.over(pix[4*k:])
	}
}
