package plots

import (
	"cmp"
	"context"
	"image"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Options says how to draw a figure.
type Options struct {
	Width, Height int     // in pixels
	DPI           int     // pixels to the inch, which sets the size of text and lines
	FontSize      float64 // in points; 0 suits it to the size of the figure
	Theme         palette.Theme
	View          View
	// Coarse, if not 0, lets slow layers paint in squares of that many pixels, to keep up with the pointer.
	Coarse int
	// ForFile leaves out what serves only the pointer.
	ForFile bool
}

// Size returns the figure's width and height on paper.
func (o Options) Size() (width, height vg.Length) {
	style := plotter.Style{DPI: o.DPI}
	return style.Length(o.Width), style.Length(o.Height)
}

// Rendering is a figure drawn as pixels.
type Rendering struct {
	Image  *image.RGBA
	Frames []Frame           // one for each panel, in order
	Keys   []image.Rectangle // of the legend's entries
}

// Render draws the figure as pixels.
func (f *Figure) Render(ctx context.Context, o Options) (*Rendering, error) {
	img := image.NewRGBA(image.Rect(0, 0, o.Width, o.Height))
	s := newSheet(ctx, newRasterCanvas(img, o.DPI, o.Theme.Background), o)
	s.canvas.Image = img
	frames, err := s.figure(f)
	if err != nil {
		return nil, err
	}
	return &Rendering{Image: img, Frames: frames, Keys: s.keys}, nil
}

// Draw draws the figure on a canvas of the options' Size.
func (f *Figure) Draw(ctx context.Context, c vg.Canvas, o Options) error {
	s := newSheet(ctx, c, o)
	s.fillRect(s.Rectangle, palette.Background)
	_, err := s.figure(f)
	return err
}

// sheet is a canvas that one figure is being drawn on.
type sheet struct {
	draw.Canvas
	plotter.Style
	canvas *plotter.Canvas
	view   View
	height int               // in pixels
	keys   []image.Rectangle // where the legend's entries were drawn
}

func newSheet(ctx context.Context, c vg.Canvas, o Options) *sheet {
	width, height := o.Size()
	em := cmp.Or(vg.Length(o.FontSize), min(max(min(width/68, height/34), 6), 9.75))
	style := plotter.Style{Theme: o.Theme, Em: em, DPI: o.DPI, Coarse: o.Coarse, Handles: !o.ForFile}
	canvas := &plotter.Canvas{Canvas: c, Style: style, Context: ctx}
	return &sheet{
		Canvas: draw.NewCanvas(canvas, width, height),
		Style:  style,
		canvas: canvas,
		view:   o.View,
		height: o.Height,
	}
}

// err returns why the drawing should stop, if it should.
func (s *sheet) err() error { return cmp.Or(s.canvas.Err, s.canvas.Context.Err()) }

// part returns the canvas with the bounds of a rectangle.
func (s *sheet) part(r vg.Rectangle) draw.Canvas { return draw.Canvas{Canvas: s.canvas, Rectangle: r} }

func (s *sheet) bold(size float64) lettering.Style {
	letters := s.Letters(size, palette.Ink)
	letters.Bold = true
	return letters
}

func (s *sheet) fillRect(r vg.Rectangle, c color.NRGBA) {
	s.SetColor(s.Theme.Resolve(c))
	s.Fill(r.Path())
}

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
}
