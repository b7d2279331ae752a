package plotter

import (
	"context"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/palette"
)

// Points paints a dot for each sample. Dots shrink as they crowd, and points that are NaN are skipped.
type Points struct {
	X, Y   []float64
	Class  []int32       // indices into Colors, negative to skip a point; nil for all 0
	Colors []color.NRGBA // nil for the theme's ink
	Small  bool
	Cased  bool // each dot has a rim of the opposite shade, so that it shows on any colour
	Pale   bool // so that marks in the full colours show on them
}

// DataRange implements plot.DataRanger.
func (pts Points) DataRange() (xmin, xmax, ymin, ymax float64) { return dataRange(pts.X, pts.Y) }

// Plot implements plot.Plotter.
func (pts Points) Plot(c draw.Canvas, p *plot.Plot) { Layers{pts}.Plot(c, p) }

// dot is a point in its pixel.
type dot struct{ i, j, class int32 }

func (pts Points) paint(ctx context.Context, p *pixels) error {
	dots, err := pts.visible(ctx, p)
	if err != nil {
		return err
	}
	room := math.Sqrt(float64(p.width*p.height) / float64(len(dots)+1))
	radius := max(min(room*0.26, p.em*0.27), p.em*0.085, 0.8)
	if pts.Small {
		radius = min(radius, p.em*0.13)
	}
	reach := int(radius + 0.5)
	rimmed := radius >= p.em*0.18 && !piledUp(p, dots, 2*reach+1) // else the rims would hide the colour
	sprites := pts.sprites(p, reach, radius, rimmed)
	return parallel.Blocks(ctx, p.height, max(p.height/4, 1), func(lo, hi int) error {
		for _, d := range slices.Backward(dots) {
			i, j := int(d.i), int(d.j)
			if j+reach < lo || j-reach >= hi {
				continue
			}
			left, right := max(i-reach, 0), min(i+reach+1, p.width)
			for y := max(j-reach, lo); y < min(j+reach+1, hi); y++ {
				row := p.from(left, y)
				for k, c := range sprites[d.class][(y-j+reach)*(2*reach+1)+left-i+reach:][:right-left] {
					c.over(row[4*k:])
				}
			}
		}
		return nil
	})
}

// visible returns the last point in each pixel, from the top one down. So painting is bounded by the pixels.
func (pts Points) visible(ctx context.Context, p *pixels) ([]dot, error) {
	const leastPart = 1 << 16
	size := max(len(pts.X)/parallel.Cores()+1, leastPart)
	parts := make([][]dot, len(pts.X)/size+1)
	err := parallel.Blocks(ctx, len(pts.X), size, func(lo, hi int) error {
		parts[lo/size] = pts.lastInEachPixel(p, lo, hi)
		return nil
	})
	if len(parts) == 1 {
		return parts[0], err
	}
	var dots []dot
	taken := newPixelSet(p)
	for _, part := range slices.Backward(parts) {
		dots = slices.Grow(dots, len(part))
		for _, d := range part {
			if taken.add(int(d.j)*p.width + int(d.i)) {
				dots = append(dots, d)
			}
		}
	}
	return dots, err
}

// lastInEachPixel is visible for the points from lo to just short of hi.
func (pts Points) lastInEachPixel(p *pixels, lo, hi int) []dot {
	dots := make([]dot, 0, min(hi-lo, p.width*p.height/4))
	taken := newPixelSet(p)
	p.locate(pts.X[lo:hi], pts.Y[lo:hi], func(k, i, j int) {
		var class int32
		if pts.Class != nil {
			class = pts.Class[lo+k]
		}
		if class >= 0 && taken.add(j*p.width+i) {
			dots = append(dots, dot{int32(i), int32(j), class})
		}
	})
	return dots
}

// piledUp reports whether dots of a width lie four or more deep on average, as along the track of a glider.
func piledUp(p *pixels, dots []dot, width int) bool {
	taken, squares := newPixelSet(p), 0
	for _, d := range dots {
		if taken.add(int(d.j)/width*p.width + int(d.i)/width) {
			squares++
		}
	}
	return len(dots) >= 4*squares
}

// pixelSet has a bit for each pixel, so that it stays in the processor's cache.
type pixelSet []uint64

func newPixelSet(p *pixels) pixelSet { return make(pixelSet, p.width*p.height/64+1) }

// add reports whether the pixel is new to the set.
func (s pixelSet) add(pixel int) bool {
	word, bit := &s[uint(pixel)/64], uint64(1)<<(uint(pixel)%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// sprites returns the dot of each class.
func (pts Points) sprites(p *pixels, reach int, radius float64, rimmed bool) [][]premultiplied {
	colors := pts.Colors
	if colors == nil {
		colors = []color.NRGBA{palette.Ink}
	}
	sprites := make([][]premultiplied, len(colors))
	for class, c := range colors {
		body := p.theme.Flat(c)
		if pts.Pale {
			body = palette.Mix(body, p.theme.Background, 0.5)
		}
		rim := body
		if rimmed {
			rim = palette.Mix(body, p.theme.Ink, 0.55)
		}
		if pts.Cased {
			rim = palette.Mix(palette.InkOn(body), body, 0.3)
		}
		sprites[class] = disc(reach, radius, p.em*0.06, body, rim)
	}
	return sprites
}

// disc returns a smooth dot, row by row, on a square that extends reach pixels from its centre.
func disc(reach int, radius, rimWidth float64, body, rim color.NRGBA) []premultiplied {
	var sprite []premultiplied
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			depth := radius + 0.5 - math.Hypot(float64(x), float64(y))
			c := palette.Mix(rim, body, clamp(depth-rimWidth))
			sprite = append(sprite, premultiply(c, uint32(256*clamp(depth))))
		}
	}
	return sprite
}
