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
	// Title and Caption are working notes, such as how scores were validated. A bare drawing leaves them out.
	Title, Caption string
	KeepsTitle     bool   // the title was chosen for print, and shows on a bare drawing too
	Note           string // what a reader must know not to be misled. It always shows, so it should be short.
	Credit         string // for the data. It is never drawn, and ends the [Figure.FullCaption].

	Panels []Panel
	// Columns, or else Layout, is the arrangement that suits the panels. Another is used if it would leave slivers.
	// With neither, they are put in the grid that fits best.
	Columns      int
	Layout       *Layout
	KeepsColumns bool // a person chose them, so no others are tried
	Letters      Letters
	Legend       []Key
	Inset        *Panel // a small picture with no axes, such as a map, beside the legend
	InsetForFile bool   // the screen has no need of it

	parts []part // if it is a sheet
}

// Letters says when the panels of a figure that has several are marked (a), (b)…
type Letters int

// The choices of lettering.
const (
	InFiles Letters = iota
	Always
	Never
)

// Panel is one pair of axes and what they show. One with hidden axes and no plotters is a gap in a grid.
type Panel struct {
	Title      string
	KeepsTitle bool // a person chose the title, so a sheet leaves it even if it is empty
	X, Y       Axis
	// Aspect, if not 0, fixes the drawn length of one unit of Y over that of one unit of X.
	Aspect float64
	// Shape, if not 0, is the height over the width that suits a panel with no Aspect.
	Shape float64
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

// Gap returns a panel that leaves its cell of a grid empty.
func Gap() Panel { return Panel{X: Axis{Hidden: true}, Y: Axis{Hidden: true}} }

// IsGap reports whether the panel shows nothing.
func (p *Panel) IsGap() bool { return p.X.Hidden && p.Y.Hidden && len(p.Plotters) == 0 }

// order returns the indices of the panels, in the order that they are read.
func (f *Figure) order() []int {
	if f.Layout != nil {
		return f.Layout.panels()
	}
	order := make([]int, len(f.Panels))
	for i := range order {
		order[i] = i
	}
	return order
}

// Shown returns the indices of the panels that are not gaps, in the order that they are read. The n'th has Letter(n).
func (f *Figure) Shown() []int {
	return slices.DeleteFunc(f.order(), func(i int) bool { return i < 0 || i >= len(f.Panels) || f.Panels[i].IsGap() })
}

// Letter returns a, b, … z, aa, ab… for 0, 1, 2…
func Letter(i int) string {
	last := string(rune('a' + i%26))
	if i < 26 {
		return last
	}
	return Letter(i/26-1) + last
}

// labelled returns the panels, in which an axis that leaves its label to a linked one has that label too.
// Which of them shows it depends on how they are arranged.
func (f *Figure) labelled() []Panel {
	panels := slices.Clone(f.Panels)
	borrow := func(a *Axis, from Axis) {
		if a.Label == "" && a.Link != "" && a.Link == from.Link {
			a.Label = from.Label
		}
	}
	for i := range panels {
		for _, other := range f.Panels {
			borrow(&panels[i].X, other.X)
			borrow(&panels[i].Y, other.Y)
		}
	}
	return panels
}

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
