package plots

import (
	"image"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// rasterCanvas is gonum/plot's image canvas with its kerning put right.
type rasterCanvas struct {
	*vgimg.Canvas
	pen   *gg.Context
	faces map[font.Font]xfont.Face
}

func newRasterCanvas(img *image.RGBA, dpi int) *rasterCanvas {
	pen := gg.NewContextForRGBA(img)
	pen.SetLineCapButt()
	pen.InvertY()
	return &rasterCanvas{Canvas: vgimg.NewWith(vgimg.UseImageWithContext(img, pen), vgimg.UseDPI(dpi)), pen: pen, faces: map[font.Font]xfont.Face{}}
}

func (c *rasterCanvas) FillString(f font.Face, at vg.Point, text string) {
	face, ok := c.faces[f.Font]
	if !ok {
		face = kerned{Face: f.FontFace(c.DPI()), scale: 64 * f.Font.Size.Dots(c.DPI()) / float64(f.Face.UnitsPerEm())}
		c.faces[f.Font] = face
	}
	c.pen.Push()
	defer c.pen.Pop()
	c.pen.SetFontFace(face)
	c.pen.InvertY()
	c.pen.DrawString(text, at.X.Dots(c.DPI()), float64(c.pen.Height())-at.Y.Dots(c.DPI()))
}

// kerned scales kerning to the size of the text. An opentype.Face gives it in
// the font's own units, which runs the letters of small text together.
type kerned struct {
	xfont.Face
	scale float64
}

func (k kerned) Kern(a, b rune) fixed.Int26_6 {
	return fixed.Int26_6(float64(k.Face.Kern(a, b)) * k.scale)
}
