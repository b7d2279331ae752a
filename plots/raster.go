package plots

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"

	"git.sr.ht/~sbinet/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"ecotone/plots/palette"
)

// rasterCanvas is gonum/plot's image canvas, with quicker text, its kerning put right, and sharp rectangles.
type rasterCanvas struct {
	*vgimg.Canvas
	image *image.RGBA
	pen   *gg.Context
	ink   color.Color
	faces map[font.Font]xfont.Face
}

func newRasterCanvas(img *image.RGBA, dpi int, background color.NRGBA) *rasterCanvas {
	pen := gg.NewContextForRGBA(img)
	pen.SetLineCapButt()
	pen.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(img, pen), vgimg.UseDPI(dpi))
	if background != palette.Light.Background { // vgimg starts white, and takes no other colour with a pen of ours
		draw.Draw(img, img.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	}
	return &rasterCanvas{Canvas: canvas, image: img, pen: pen, ink: color.Black, faces: map[font.Font]xfont.Face{}}
}

func (c *rasterCanvas) SetColor(ink color.Color) {
	if ink == nil {
		ink = color.Black
	}
	c.ink = ink
	c.Canvas.SetColor(ink)
}

// Fill gives an upright rectangle sharp edges, as a bar should have, which is also far quicker.
func (c *rasterCanvas) Fill(path vg.Path) {
	if r, ok := c.rectangle(path); ok {
		draw.Draw(c.image, r, image.NewUniform(c.ink), image.Point{}, draw.Over)
		return
	}
	if c.isZigzag(path) {
		c.fillZigzag(path)
		return
	}
	c.Canvas.Fill(path)
}

// fillZigzag fills a polygon with a rasteriser whose time goes by the image's area, and not by the crossings of a row.
func (c *rasterCanvas) fillZigzag(path vg.Path) {
	shape := vector.NewRasterizer(c.image.Rect.Dx(), c.image.Rect.Dy())
	join := shape.MoveTo
	for _, part := range path {
		if part.Type != vg.CloseComp {
			x, y := c.pen.TransformPoint(part.Pos.X.Dots(c.DPI()), part.Pos.Y.Dots(c.DPI()))
			join(float32(x), float32(y))
			join = shape.LineTo
		}
	}
	shape.ClosePath()
	shape.Draw(c.image, c.image.Rect, image.NewUniform(c.ink), image.Point{})
}

// Stroke draws a dense zigzag in pieces. The rasteriser's time grows as the square of a path's crossings of one row.
func (c *rasterCanvas) Stroke(path vg.Path) {
	const piece = 16 // points
	if !c.isZigzag(path) || path[len(path)-1].Type == vg.CloseComp {
		c.Canvas.Stroke(path)
		return
	}
	for first := 0; first+1 < len(path); first += piece - 2 { // pieces share a segment, so every corner has its join
		part := slices.Clone(path[first:min(first+piece, len(path))])
		part[0].Type = vg.MoveComp
		c.Canvas.Stroke(part)
	}
}

// isZigzag reports whether a path is one line, open or closed, that goes up and down by many times the height of the image.
func (c *rasterCanvas) isZigzag(path vg.Path) bool {
	travel := 0.0
	for i := 1; i < len(path); i++ {
		if path[i].Type == vg.CloseComp && i == len(path)-1 {
			break
		}
		if path[i].Type != vg.LineComp {
			return false
		}
		travel += math.Abs((path[i].Pos.Y - path[i-1].Pos.Y).Dots(c.DPI()))
	}
	return travel > 20*float64(c.image.Rect.Dy())
}

// rectangle returns the pixels that a path covers, at least one, if it is an upright rectangle.
func (c *rasterCanvas) rectangle(path vg.Path) (image.Rectangle, bool) {
	if len(path) < 4 || len(path) > 6 {
		return image.Rectangle{}, false
	}
	var corners []image.Point
	for i, part := range path {
		if part.Type == vg.CloseComp {
			continue
		}
		if i > 0 && part.Type != vg.LineComp {
			return image.Rectangle{}, false
		}
		x, y := c.pen.TransformPoint(part.Pos.X.Dots(c.DPI()), part.Pos.Y.Dots(c.DPI()))
		corners = append(corners, image.Pt(int(math.Round(x)), int(math.Round(y))))
	}
	if len(corners) == 5 && corners[4] == corners[0] {
		corners = corners[:4]
	}
	if len(corners) != 4 {
		return image.Rectangle{}, false
	}
	p, q := corners[0], corners[2]
	across, up := image.Pt(q.X, p.Y), image.Pt(p.X, q.Y)
	r := image.Rect(p.X, p.Y, q.X, q.Y)
	r.Min.Y = min(r.Min.Y, r.Max.Y-1)
	r.Max.X = max(r.Max.X, r.Min.X+1)
	return r, corners[1] == across && corners[3] == up || corners[1] == up && corners[3] == across
}

// FillString writes in the colour that was last set.
func (c *rasterCanvas) FillString(f font.Face, at vg.Point, text string) {
	face, ok := c.faces[f.Font]
	if !ok {
		kerning := 64 * f.Font.Size.Dots(c.DPI()) / float64(f.Face.UnitsPerEm())
		face = &rasterFace{Face: f.FontFace(c.DPI()), font: f.Font, dpi: c.DPI(), kerning: kerning}
		c.faces[f.Font] = face
	}
	x, y := at.X.Dots(c.DPI()), at.Y.Dots(c.DPI())
	left, base := c.pen.TransformPoint(x, y)
	if right, _ := c.pen.TransformPoint(x+1, y); right-left > 1-1e-9 { // level text needs none of gg's resampling
		dot := fixed.Point26_6{X: fixed.Int26_6(math.Round(64 * left)), Y: fixed.Int26_6(math.Round(64 * base))}
		(&xfont.Drawer{Dst: c.image, Src: image.NewUniform(c.ink), Face: face, Dot: dot}).DrawString(text)
		return
	}
	c.pen.Push()
	defer c.pen.Pop()
	c.pen.SetFontFace(face)
	c.pen.InvertY()
	c.pen.DrawString(text, x, float64(c.pen.Height())-y)
}

// rasterFace is a face whose glyphs are kept from one drawing to the next.
type rasterFace struct {
	xfont.Face
	font    font.Font
	dpi     float64
	kerning float64
}

// Kern scales kerning to the size of the text. An opentype.Face gives it in
// the font's own units, which runs the letters of small text together.
func (f *rasterFace) Kern(a, b rune) fixed.Int26_6 {
	return fixed.Int26_6(float64(f.Face.Kern(a, b)) * f.kerning)
}

type glyphKey struct {
	font   font.Font
	dpi    float64
	letter rune
	within fixed.Point26_6 // where the dot lies in its pixel
}

type glyph struct {
	bounds  image.Rectangle // about the dot's pixel
	mask    *image.Alpha
	advance fixed.Int26_6
	ok      bool
}

// mostGlyphBytes bounds the kept glyphs, since a zoom can show text in any number of sizes.
const mostGlyphBytes = 8 << 20

var glyphs struct {
	sync.Mutex
	kept  map[glyphKey]glyph
	bytes int
}

// Glyph places a letter to the nearest quarter of a pixel.
func (f *rasterFace) Glyph(dot fixed.Point26_6, letter rune) (bounds image.Rectangle, mask image.Image, corner image.Point, advance fixed.Int26_6, ok bool) {
	dot = dot.Add(fixed.Point26_6{X: 8, Y: 8})
	key := glyphKey{font: f.font, dpi: f.dpi, letter: letter, within: fixed.Point26_6{X: dot.X & 48, Y: dot.Y & 48}}
	glyphs.Lock()
	defer glyphs.Unlock()
	g, found := glyphs.kept[key]
	if !found {
		if glyphs.kept == nil || glyphs.bytes > mostGlyphBytes {
			glyphs.kept, glyphs.bytes = map[glyphKey]glyph{}, 0
		}
		g.bounds, mask, corner, g.advance, g.ok = f.Face.Glyph(key.within, letter)
		if g.mask = image.NewAlpha(image.Rectangle{Max: g.bounds.Size()}); g.ok {
			draw.Draw(g.mask, g.mask.Rect, mask, corner, draw.Src) // the face reuses its own
		}
		glyphs.kept[key], glyphs.bytes = g, glyphs.bytes+len(g.mask.Pix)+256
	}
	return g.bounds.Add(image.Pt(dot.X.Floor(), dot.Y.Floor())), g.mask, image.Point{}, g.advance, g.ok
}
