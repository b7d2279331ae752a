package plots

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/ml/parallel"
	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// Options says how to draw a figure.
type Options struct {
	Width, Height int     // in pixels; a Height of 0 is whatever suits the figure
	DPI           int     // pixels to the inch, which sets the size of text and lines
	FontSize      float64 // in points; 0 suits it to the size of the figure
	Theme         palette.Theme
	View          View
	// Coarse, if not 0, lets slow layers paint in squares of that many pixels, to keep up with the pointer.
	Coarse int
	// ForFile leaves out what serves only the pointer, and letters the panels.
	ForFile bool
	// Bare leaves out the working notes, as a journal wants. [Figure.FullCaption] has them.
	Bare bool
}

// Size returns the width and height on paper.
func (o Options) Size() (width, height vg.Length) {
	style := plotter.Style{DPI: o.DPI}
	return style.Length(o.Width), style.Length(o.Height)
}

// Sized returns the options with the height that the figure takes when it is drawn with them.
func (f *Figure) Sized(o Options) (Options, error) {
	if o.Height != 0 {
		return o, nil
	}
	p, err := newPlan(f, o)
	if err == nil {
		o.Height = p.height
	}
	return o, err
}

// Rendering is a figure drawn as pixels.
type Rendering struct {
	Image  *image.RGBA
	Frames []Frame           // one for each panel, in order
	Keys   []image.Rectangle // of the legend's entries
}

// Render draws the figure as pixels.
func (f *Figure) Render(ctx context.Context, o Options) (*Rendering, error) {
	p, err := newPlan(f, o)
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rect(0, 0, o.Width, p.height))
	s := newPage(ctx, newRasterCanvas(img, o.DPI, o.Theme.Background), p)
	s.canvas.Image = img
	frames, err := s.figure(p)
	if err != nil {
		return nil, err
	}
	return &Rendering{Image: img, Frames: frames, Keys: s.keys}, nil
}

// Draw draws the figure on a canvas of the size that [Figure.Sized] gives.
func (f *Figure) Draw(ctx context.Context, c vg.Canvas, o Options) error {
	p, err := newPlan(f, o)
	if err != nil {
		return err
	}
	s := newPage(ctx, c, p)
	s.fillRect(s.Rectangle, palette.Background)
	_, err = s.figure(p)
	return err
}

// page is a canvas that one figure is being drawn on.
type page struct {
	draw.Canvas
	plotter.Style
	canvas *plotter.Canvas
	height int               // in pixels
	keys   []image.Rectangle // where the legend's entries were drawn
}

func newPage(ctx context.Context, c vg.Canvas, p *plan) *page {
	canvas := &plotter.Canvas{Canvas: c, Style: p.Style, Context: ctx}
	return &page{
		Canvas: draw.NewCanvas(canvas, p.Length(p.options.Width), p.Length(p.height)),
		Style:  p.Style,
		canvas: canvas,
		height: p.height,
	}
}

// figure draws what a plan has placed.
func (s *page) figure(p *plan) ([]Frame, error) {
	top := s.Max.Y - p.edge()
	for _, text := range p.heading {
		text.Write(s, vg.Point{X: p.edge(), Y: top}, lettering.Left)
		top -= text.Height()
	}
	s.legend(p.chosen.legend, p.legendAt)
	boxes := p.chosen.boxes[:len(p.figure.Panels)]
	if p.inset != nil {
		boxes = append(slices.Clone(boxes), p.inset)
	}
	if err := parallel.For(s.canvas.Context, len(boxes), func(i int) error { return boxes[i].prepare(s) }); err != nil {
		return nil, err
	}
	frames := make([]Frame, len(boxes))
	for i, b := range boxes {
		if err := b.draw(s); err != nil {
			return nil, err
		}
		frames[i] = Frame{Rect: s.Pixels(b.data, s.height), X: b.x.Axis, Y: b.y.Axis}
	}
	if p.inset != nil {
		s.StrokeLines(s.LineStyle(palette.Muted, 0.7, false), corners(p.inset.data))
	}
	return frames[:len(p.figure.Panels)], s.err()
}

// err returns why the drawing should stop, if it should.
func (s *page) err() error { return cmp.Or(s.canvas.Err, s.canvas.Context.Err()) }

// part returns the canvas with the bounds of a rectangle.
func (s *page) part(r vg.Rectangle) draw.Canvas { return draw.Canvas{Canvas: s.canvas, Rectangle: r} }

func bold(letters lettering.Style) lettering.Style {
	letters.Bold = true
	return letters
}

func (s *page) fillRect(r vg.Rectangle, c color.NRGBA) {
	s.SetColor(s.Theme.Resolve(c))
	s.Fill(r.Path())
}

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

func corners(r vg.Rectangle) []vg.Point {
	return []vg.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}, r.Min}
}
