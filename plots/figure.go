// Package plots turns numbers into figures, and draws them the same way on
// screen and into files.
//
// A [Figure] is panels in a grid or a [Layout], with a legend outside them. Each panel is a gonum/plot plot, which
// holds gonum's plotters or those of package plotter. Package export writes figures as files.
package plots

import (
	"image/color"
	"slices"
	"strconv"

	"gonum.org/v1/plot"

	"ecotone/plots/plotter"
)

// Figure describes a picture, independently of its size and theme. Drawing does not change it.
type Figure struct {
	Title   string
	Caption string // a line under the title, such as how scores were validated
	Panels  []Panel
	Columns int     // of the grid of panels; 0 chooses what fits best
	Layout  *Layout // if not nil, places the panels instead of a grid
	Legend  []Key
	Inset   *Panel // a small picture with no axes, such as a map, in the corner beneath the panels
}

// Panel is one pair of axes and what they show.
type Panel struct {
	Title string
	X, Y  Axis
	// Aspect, if not 0, fixes the drawn length of one unit of Y over that of one unit of X.
	Aspect float64
	// Plotters are drawn in order. They can be those of package plotter, or any that gonum/plot takes.
	// Dense layers are quickest at the start.
	Plotters []plot.Plotter
	Scale    *plotter.ColorScale // shown as a bar beside the panel
	// Headroom is the space, in ems, between the data and the title, for a plotter that writes there.
	Headroom float64
	// Readout, if set, says what lies at a point, beyond its coordinates. It may be slow.
	Readout func(x, y float64) string
	// Position, if set, writes the coordinates of a point, where the axes do not give them.
	Position func(x, y float64) []string
}

// wide reports whether the panel has a fixed shape that needs all the width it can get.
func (p *Panel) wide() bool { return p.Aspect != 0 && p.Aspect*p.Y.Span() < 0.7*p.X.Span() }

// AddLayers puts plotters above the dense layers that the panel begins with, and beneath its lines and text.
func (p *Panel) AddLayers(layers ...plot.Plotter) {
	at := 0
	for at < len(p.Plotters) {
		if _, dense := p.Plotters[at].(plotter.Layer); !dense {
			break
		}
		at++
	}
	p.Plotters = slices.Concat(p.Plotters[:at], layers, p.Plotters[at:])
}

// Key is one entry of a legend.
type Key struct {
	Name    string
	Detail  string      // such as a class's long name
	Color   color.NRGBA // or one of the theme's roles
	Line    bool        // a stroke instead of a swatch
	Dashed  bool
	Pattern plotter.Pattern // in place of a colour
	Pale    bool            // as a pale region is painted
}

// View is the part of a figure that is shown, as a range for each group of
// linked axes. An axis that it lacks shows its own range.
type View map[string]plotter.Range

// Axes returns a panel's axes as the view shows them, each with its Link set.
func (f *Figure) Axes(panel int, view View) (x, y Axis) {
	shown := func(a Axis, name string) Axis {
		if a.Link == "" {
			a.Link = name + strconv.Itoa(panel)
		}
		if r, ok := view[a.Link]; ok {
			a.Range = r
		}
		if a.Log {
			a.Range = positive(a.Range)
		}
		a.Range = a.Pad(0)
		if a.Log && a.Min <= 0 { // a range that was too narrow to draw has been widened past 0
			a.Range = positive(a.Range)
		}
		return a
	}
	return shown(f.Panels[panel].X, "x"), shown(f.Panels[panel].Y, "y")
}
