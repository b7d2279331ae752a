package plotter

import (
	"encoding/binary"
	"image"
	"image/color"
	imagedraw "image/draw"

	"ecotone/plots/palette"
)

// pixels is the data area of a plot, as a layer paints it. Pixel 0, 0 is at the top left.
type pixels struct {
	image         *image.RGBA // may be see-through
	width, height int
	across, down  ruler
	theme         palette.Theme
	em            float64 // the size of text, in pixels
	coarse        int
	named         *regionNames // what a layer of regions leaves to be written over everything else
}

// newPixels returns the part of an image that lies within bounds and shows an area.
func newPixels(img *image.RGBA, bounds image.Rectangle, a *area) *pixels {
	start := img.PixOffset(bounds.Min.X, bounds.Min.Y)
	width, height := bounds.Dx(), bounds.Dy()
	return &pixels{
		image: &image.RGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: image.Rect(0, 0, width, height)},
		width: width, height: height,
		across: newRuler(a.x, 0, float64(width)),
		down:   newRuler(a.y, float64(height), 0),
		theme:  a.Theme,
		em:     a.Em.Dots(float64(a.DPI)),
		coarse: a.Coarse,
	}
}

// ruler turns values on an axis into positions in pixels, and back.
type ruler struct {
	axis
	from, to float64 // the positions of the axis's left or bottom, and of its other end
	// On a linear axis, a position is (value − start) × slope. On any other, slope is 0.
	start, slope float64
	// On a logarithmic axis, it is (ln value − start) × logSlope. On any other, logSlope is 0.
	logSlope float64
}

func newRuler(a axis, from, to float64) ruler {
	r := ruler{axis: a, from: from, to: to}
	length := max(from, to)
	if s, ok := a.scale.(Scale); ok && s.Log {
		r.start = logarithm(r.valueAt(0))
		r.logSlope = length / (logarithm(r.valueAt(length)) - r.start)
	} else if a.linear() {
		r.start = r.valueAt(0)
		r.slope = length / (r.valueAt(length) - r.start)
	}
	return r
}

func (r *ruler) valueAt(position float64) float64 {
	return r.value((position - r.from) / (r.to - r.from))
}

func (r *ruler) position(v float64) float64 {
	if r.slope == 0 {
		return r.curved(v)
	}
	return (v - r.start) * r.slope
}

func (r *ruler) curved(v float64) float64 {
	if r.logSlope != 0 {
		return (quickLog(v) - r.start) * r.logSlope
	}
	return r.from + r.share(v)*(r.to-r.from)
}

// centres returns the data coordinate of the middle of each column and each row.
func (p *pixels) centres() (xs, ys []float64) {
	xs, ys = make([]float64, p.width), make([]float64, p.height)
	for i := range xs {
		xs[i] = p.across.valueAt(float64(i) + 0.5)
	}
	for j := range ys {
		ys[j] = p.down.valueAt(float64(j) + 0.5)
	}
	return xs, ys
}

// locate calls visit with the index and the pixel of each point that is in view, from the last to the first.
func (p *pixels) locate(xs, ys []float64, visit func(k, i, j int)) {
	across, down := p.across, p.down
	for k := len(xs) - 1; k >= 0; k-- {
		x, y := across.position(xs[k]), down.position(ys[k])
		if x >= 0 && y >= 0 && x < across.to && y < down.from {
			visit(k, int(x), int(y))
		}
	}
}

// from returns the bytes of a pixel and of those after it.
func (p *pixels) from(i, j int) []uint8 { return p.image.Pix[j*p.image.Stride+4*i:] }

func (p *pixels) set(i, j int, c color.NRGBA) {
	*(*[4]uint8)(p.from(i, j)) = [4]uint8{c.R, c.G, c.B, 255}
}

// at returns a pixel's colour as it shows on the background.
func (p *pixels) at(i, j int) color.NRGBA {
	c, ground := p.from(i, j), p.theme.Background
	through := func(part uint8) uint8 { return uint8(int(part) * int(255-c[3]) / 255) }
	return color.NRGBA{R: c[0] + through(ground.R), G: c[1] + through(ground.G), B: c[2] + through(ground.B), A: 255}
}

// blend moves a pixel toward a colour, by an opacity in 256ths.
func (p *pixels) blend(i, j int, c color.NRGBA, opacity uint32) {
	premultiply(c, opacity).over(p.from(i, j))
}

// premultiplied is a colour times its opacity, and the rest of the opacity, in 256ths.
// Two channels share each word, so that one multiplication serves both.
type premultiplied struct{ redBlue, greenAlpha, rest uint32 }

func premultiply(c color.NRGBA, opacity uint32) premultiplied {
	return premultiplied{
		redBlue:    (uint32(c.R) | uint32(c.B)<<16) * opacity,
		greenAlpha: (uint32(c.G) | 255<<16) * opacity,
		rest:       256 - opacity,
	}
}

// over lays the colour over a pixel.
func (c premultiplied) over(pixel []uint8) {
	const low = 0x00FF00FF
	old := binary.LittleEndian.Uint32(pixel)
	binary.LittleEndian.PutUint32(pixel, (old&low*c.rest+c.redBlue)>>8&low|(old>>8&low*c.rest+c.greenAlpha)&^low)
}

func fill(img *image.RGBA, r image.Rectangle, c color.NRGBA) {
	imagedraw.Draw(img, r, image.NewUniform(c), image.Point{}, imagedraw.Src)
}
