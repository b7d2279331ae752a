// Package plots turns numbers into figures, and draws them the same way on
// screen and into files.
//
// A [Figure] is a grid of panels with a legend outside them. gonum/plot draws
// the axes and text. What is in a panel is either a dense [Layer], painted
// pixel by pixel, or a [Mark], which stays a vector in SVG and PDF.
package plots

import (
	"context"
	"image/color"
	"strconv"
)

// Figure describes a picture, independently of its size and theme. Drawing does not change it.
type Figure struct {
	Title   string
	Caption string // a line under the title, such as how scores were validated
	Panels  []Panel
	Columns int // of the grid of panels; 0 chooses what fits best
	Legend  []Key
	Inset   *Panel // a small picture with no axes, such as a map, in the corner beneath the panels
}

// Panel is one pair of axes and what they show.
type Panel struct {
	Title string
	X, Y  Axis
	// Aspect, if not 0, fixes the drawn length of one unit of Y over that of one unit of X.
	Aspect float64
	Layers []Layer // painted in order, beneath the marks
	Marks  []Mark
	Scale  *ColorScale // shown as a bar beside the panel
	// Readout, if set, says what lies at a point, beyond its coordinates.
	Readout func(x, y float64) string
}

// wide reports whether the panel has a fixed shape that needs all the width it can get.
func (p *Panel) wide() bool { return p.Aspect != 0 && p.Aspect*p.Y.Span() < 0.7*p.X.Span() }

// Layer paints dense data, such as a decision map or many points.
type Layer interface {
	Paint(ctx context.Context, p *Pixels) error
}

// Mark draws lines, shapes or text.
type Mark interface {
	Draw(a *Area)
}

// Key is one entry of a legend.
type Key struct {
	Name    string
	Detail  string      // such as a class's long name
	Color   color.NRGBA // or one of the theme's roles
	Line    bool        // a stroke instead of a swatch
	Dashed  bool
	Pattern Pattern // in place of a colour
	Pale    bool    // as a pale region is painted
}

// Range is an interval of an axis, with Min below Max.
type Range struct{ Min, Max float64 }

// Span returns the length of r.
func (r Range) Span() float64 { return r.Max - r.Min }

// Pad widens r by a share of its length at each end. A single value becomes a unit interval.
func (r Range) Pad(share float64) Range {
	margin := share * r.Span()
	if r.Span() == 0 {
		margin = 0.5
	}
	return Range{r.Min - margin, r.Max + margin}
}

// View is the part of a figure that is shown, as a range for each group of
// linked axes. An axis that it lacks shows its own range.
type View map[string]Range

// Axes returns a panel's axes as the view shows them, each with its Link set.
func (f *Figure) Axes(panel int, view View) (x, y Axis) {
	shown := func(a Axis, name string) Axis {
		if a.Link == "" {
			a.Link = name + strconv.Itoa(panel)
		}
		if r, ok := view[a.Link]; ok {
			a.Range = r
		}
		a.Range = a.Pad(0)
		return a
	}
	return shown(f.Panels[panel].X, "x"), shown(f.Panels[panel].Y, "y")
}
