package plots

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Options says how to draw a figure.
type Options struct {
	Width, Height int     // in pixels
	DPI           int     // pixels to the inch, which sets the size of text and lines
	FontSize      float64 // in points; 0 suits it to the size of the figure
	Theme         Theme
	View          View
	// Coarse, if not 0, lets slow layers paint in squares of that many pixels, to keep up with the pointer.
	Coarse int

	forFile bool // leaves out what serves only the pointer
}

func (o Options) length(pixels int) vg.Length { return vg.Length(pixels) * vg.Inch / vg.Length(o.DPI) }

func (o Options) pixels(l vg.Length) int { return int(math.Round(l.Dots(float64(o.DPI)))) }

// sheet is a canvas that one figure is being drawn on.
type sheet struct {
	draw.Canvas
	Options
	em    vg.Length         // the size of ordinary text, and the unit of all spacing
	image *image.RGBA       // nil for a vector canvas
	keys  []image.Rectangle // where the legend's entries were drawn
}

func newSheet(c vg.Canvas, o Options, img *image.RGBA) *sheet {
	w, h := o.length(o.Width), o.length(o.Height)
	return &sheet{Canvas: draw.NewCanvas(c, w, h), Options: o, em: cmp.Or(vg.Length(o.FontSize), min(max(min(w/68, h/34), 6), 9.75)), image: img}
}

// Rendering is a figure drawn as pixels.
type Rendering struct {
	Image  *image.RGBA
	Frames []Frame           // one for each panel
	Keys   []image.Rectangle // of the legend's entries
}

// Render draws the figure as pixels.
func (f *Figure) Render(ctx context.Context, o Options) (*Rendering, error) {
	img := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))
	canvas := newRasterCanvas(img, o.DPI)
	if o.Theme.Background != Light.Background { // vgimg starts white
		fill(img, img.Rect, o.Theme.Background)
	}
	s := newSheet(canvas, o, img)
	frames, err := s.figure(ctx, f)
	if err != nil {
		return nil, err
	}
	return &Rendering{Image: img, Frames: frames, Keys: s.keys}, nil
}

func (s *sheet) letters(scale float64, c color.NRGBA) lettering {
	return lettering{size: s.em * vg.Length(scale), color: s.Theme.resolve(c)}
}

func (s *sheet) bold(scale float64) lettering {
	return lettering{size: s.em * vg.Length(scale), color: s.Theme.Ink, bold: true}
}

func (s *sheet) stroke(c color.NRGBA, width float64, dashed bool) draw.LineStyle {
	style := draw.LineStyle{Color: s.Theme.resolve(c), Width: s.em * vg.Length(width) / 13}
	if dashed {
		style.Dashes = []vg.Length{s.em / 2.5, s.em / 4}
	}
	return style
}

func (s *sheet) fillRect(r vg.Rectangle, c color.NRGBA) {
	s.SetColor(s.Theme.resolve(c))
	s.Fill(r.Path())
}

// snap moves r's edges onto pixel boundaries, and returns it in pixels too, counted from the top left.
func (s *sheet) snap(r vg.Rectangle) (vg.Rectangle, image.Rectangle) {
	x0, y0 := s.pixels(r.Min.X), s.pixels(r.Min.Y)
	x1, y1 := max(s.pixels(r.Max.X), x0+1), max(s.pixels(r.Max.Y), y0+1)
	return rect(s.length(x0), s.length(y0), s.length(x1), s.length(y1)), image.Rect(x0, s.Height-y1, x1, s.Height-y0)
}

// paint runs layers over a frame: in place on an image, or on a picture that it
// returns for a vector canvas to embed. Frames that lie apart can be painted at once.
func (s *sheet) paint(ctx context.Context, frame Frame, layers []Layer) (*image.RGBA, error) {
	if len(layers) == 0 {
		return nil, nil
	}
	img := s.image
	if img == nil || !frame.Rect.In(img.Rect) {
		img = image.NewRGBA(frame.Rect)
		fill(img, img.Rect, s.Theme.Background)
	}
	p := newPixels(img, frame, s.Options, s.em.Dots(float64(s.DPI)))
	for _, layer := range layers {
		if err := layer.Paint(ctx, p); err != nil {
			return nil, err
		}
	}
	return p.image, nil
}

// embed puts what paint returned on a vector canvas.
func (s *sheet) embed(area vg.Rectangle, picture *image.RGBA) {
	if s.image == nil && picture != nil {
		s.DrawImage(area, picture)
	}
}

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
}
