package export

import (
	"bytes"
	"context"
	"image"
	"image/color"
	imagedraw "image/draw"
	"io"
	"math"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"ecotone/plots/internal/lettering"
)

// pdfCanvas is a vg.Canvas on one PDF page. gonum/plot's own garbles text outside ASCII.
type pdfCanvas struct {
	ctx    context.Context
	doc    *fpdf.Fpdf
	height float64 // fpdf measures y downward from the top
	images int
}

func writePDF(ctx context.Context, w io.Writer, width, height vg.Length, paint func(vg.Canvas) error) error {
	size := fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: size})
	for face, file := range lettering.Files {
		doc.AddUTF8FontFromBytes(face.Name(), "", bytes.Clone(file)) // fpdf writes into the bytes it is given
	}
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	if err := paint(&pdfCanvas{ctx: ctx, doc: doc, height: size.Ht}); err != nil {
		return err
	}
	return doc.Output(w)
}

func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, d := range pattern {
		dashes[i] = d.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(given color.Color) {
	if given == nil {
		given = color.Black
	}
	n, _ := color.NRGBAModel.Convert(given).(color.NRGBA)
	r, g, b := int(n.R), int(n.G), int(n.B)
	c.doc.SetDrawColor(r, g, b)
	c.doc.SetFillColor(r, g, b)
	c.doc.SetTextColor(r, g, b)
	c.doc.SetAlpha(float64(n.A)/255, "Normal")
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) Translate(p vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: p.X.Points(), F: p.Y.Points()})
}

func (c *pdfCanvas) Scale(x, y float64) { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (c *pdfCanvas) Push() { c.doc.TransformBegin() }

func (c *pdfCanvas) Pop() { c.doc.TransformEnd() }

func (c *pdfCanvas) Stroke(p vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.path(p, "D")
	}
}

func (c *pdfCanvas) Fill(p vg.Path) { c.path(p, "F") }

func (c *pdfCanvas) path(p vg.Path, style string) {
	if len(p) == 0 {
		return
	}
	for _, part := range p {
		switch part.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.xy(part.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.xy(part.Pos))
		case vg.ArcComp:
			x, y := c.xy(part.Pos)
			from, to := part.Start*180/math.Pi, (part.Start+part.Angle)*180/math.Pi
			c.doc.ArcTo(x, y, part.Radius.Points(), part.Radius.Points(), 0, from, to)
		case vg.CurveComp:
			c.curve(part)
		case vg.CloseComp:
			c.doc.ClosePath()
		}
	}
	c.doc.DrawPath(style)
}

// curve adds a Bézier curve with one control point or two.
func (c *pdfCanvas) curve(part vg.PathComp) {
	x, y := c.xy(part.Pos)
	x0, y0 := c.xy(part.Control[0])
	if len(part.Control) == 1 {
		c.doc.CurveTo(x0, y0, x, y)
		return
	}
	x1, y1 := c.xy(part.Control[1])
	c.doc.CurveBezierCubicTo(x0, y0, x1, y1, x, y)
}

// FillString writes in the embedded font, whichever a plotter asks for.
func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	embedded := lettering.Regular
	if face.Font.Weight == lettering.Bold.Weight {
		embedded = lettering.Bold
	}
	c.doc.SetFont(embedded.Name(), "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, strings.Map(func(r rune) rune {
		if r > 0xFFFF { // beyond what fpdf can encode
			return '\uFFFD'
		}
		return r
	}, text))
}

func (c *pdfCanvas) DrawImage(r vg.Rectangle, img image.Image) {
	pixels, ok := img.(*image.RGBA)
	if !ok { // fpdf takes no more than 8 bits to a channel
		pixels = image.NewRGBA(img.Bounds())
		imagedraw.Draw(pixels, pixels.Rect, img, pixels.Rect.Min, imagedraw.Src)
	}
	file, err := encodePNG(c.ctx, pixels)
	if err != nil {
		c.doc.SetError(err)
		return
	}
	c.images++
	name, options := strconv.Itoa(c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, bytes.NewReader(file))
	c.doc.SetAlpha(1, "Normal") // the last colour's would fade the picture
	x, y := c.xy(vg.Point{X: r.Min.X, Y: r.Max.Y})
	c.doc.ImageOptions(name, x, y, r.Size().X.Points(), r.Size().Y.Points(), false, options, 0, "")
}
