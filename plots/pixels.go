package plots

import (
	"image"
	"image/color"
	"image/draw"
)

// Pixels is the data area of a panel, for a Layer to paint.
type Pixels struct {
	frame         Frame // with its corner at 0, 0
	image         *image.RGBA
	width, height int
	theme         Theme
	em            float64 // the size of text, in pixels
	coarse        int
	across, down  ruler
}

func newPixels(img *image.RGBA, frame Frame, o Options, em float64) *Pixels {
	start := img.PixOffset(frame.Rect.Min.X, frame.Rect.Min.Y)
	frame.Rect = frame.Rect.Sub(frame.Rect.Min)
	left, top := frame.At(0, 0)
	right, bottom := frame.At(float64(frame.Rect.Dx()), float64(frame.Rect.Dy()))
	return &Pixels{
		across: newRuler(left, right, frame.Rect.Dx()), down: newRuler(top, bottom, frame.Rect.Dy()),
		frame: frame, image: &image.RGBA{Pix: img.Pix[start:], Stride: img.Stride, Rect: frame.Rect},
		width: frame.Rect.Dx(), height: frame.Rect.Dy(), theme: o.Theme, em: em, coarse: o.Coarse,
	}
}

// centres returns the data coordinate of the middle of each column and each row.
func (p *Pixels) centres() (xs, ys []float64) {
	xs, ys = make([]float64, p.width), make([]float64, p.height)
	for i := range xs {
		xs[i], _ = p.frame.At(float64(i)+0.5, 0)
	}
	for j := range ys {
		_, ys[j] = p.frame.At(0, float64(j)+0.5)
	}
	return xs, ys
}

// ruler turns one coordinate into pixels.
type ruler struct{ start, scale, length float64 }

func newRuler(start, end float64, pixels int) ruler {
	return ruler{start: start, scale: float64(pixels) / (end - start), length: float64(pixels)}
}

// pixelOf returns the pixel that holds a point, if one does.
func (p *Pixels) pixelOf(x, y float64) (i, j int, ok bool) {
	x, y = (x-p.across.start)*p.across.scale, (y-p.down.start)*p.down.scale
	return int(x), int(y), x >= 0 && y >= 0 && x < p.across.length && y < p.down.length
}

func (p *Pixels) set(i, j int, c color.NRGBA) {
	*(*[4]uint8)(p.image.Pix[j*p.image.Stride+4*i:]) = [4]uint8{c.R, c.G, c.B, 255}
}

func (p *Pixels) at(i, j int) color.NRGBA {
	c := p.image.Pix[j*p.image.Stride+4*i:]
	return color.NRGBA{R: c[0], G: c[1], B: c[2], A: 255}
}

// blend moves a pixel toward a colour, by a strength in 256ths.
func (p *Pixels) blend(i, j int, c color.NRGBA, strength uint16) {
	over(p.image.Pix[j*p.image.Stride+4*i:], []premultiplied{{uint16(c.R) * strength, uint16(c.G) * strength, uint16(c.B) * strength, 256 - strength}})
}

func fill(img *image.RGBA, r image.Rectangle, c color.NRGBA) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}
