package plots

import (
	"context"
	"image/color"
	"math"

	"ecotone/ml/parallel"
)

// Points paints a dot for each sample. Dots shrink as they crowd, and points that are NaN are skipped.
type Points struct {
	X, Y   []float64
	Class  []int32 // indices into Colors, negative to skip a point; nil for all 0
	Colors []color.NRGBA
	Small  bool
	Pale   bool // so that marks in the full colours show on them
}

// Paint implements Layer.
func (pts Points) Paint(ctx context.Context, p *Pixels) error {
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
		if c = p.theme.flat(c); pts.Pale {
			c = mix(c, p.theme.Background, 0.5)
		}
		rim := mix(c, p.theme.Ink, 0.55)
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
				over(p.image.Pix[y*p.image.Stride+4*left:], sprites[dots[k].class][(y-j+reach)*(2*reach+1)+left-i+reach:][:right-left])
			}
		}
		return nil
	})
}

// premultiplied is a colour times its opacity, and the rest of the opacity, in 256ths.
type premultiplied struct{ r, g, b, rest uint16 }

// disc returns a smooth dot, row by row, on a square that extends reach pixels from its centre.
func disc(reach int, radius, rimWidth float64, body, rim color.NRGBA) []premultiplied {
	var sprite []premultiplied
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			depth := radius + 0.5 - math.Hypot(float64(x), float64(y))
			c, alpha := mix(rim, body, min(max(depth-rimWidth, 0), 1)), uint16(256*min(max(depth, 0), 1))
			sprite = append(sprite, premultiplied{uint16(c.R) * alpha, uint16(c.G) * alpha, uint16(c.B) * alpha, 256 - alpha})
		}
	}
	return sprite
}

func over(pix []uint8, sprite []premultiplied) {
	for k, s := range sprite {
		p := (*[4]uint8)(pix[4*k:])
		p[0], p[1], p[2] = uint8((uint16(p[0])*s.rest+s.r)>>8), uint8((uint16(p[1])*s.rest+s.g)>>8), uint8((uint16(p[2])*s.rest+s.b)>>8)
	}
}
