package plotter

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ecotone/plots/internal/lettering"
	"ecotone/plots/palette"
)

// Style is what all the plotters of one drawing share.
type Style struct {
	Theme palette.Theme
	Em    vg.Length // the size of ordinary text, and the unit of all spacing
	DPI   int       // pixels to the inch
	// Coarse, if not 0, lets slow layers paint in squares of that many pixels, to keep up with the pointer.
	Coarse int
	// Handles shows what serves only the pointer, such as the corners of an Outline.
	Handles bool
}

// Letters returns text of a colour, whose size is in ems.
func (s Style) Letters(size float64, c color.NRGBA) lettering.Style {
	return lettering.Style{Size: s.Em * vg.Length(size), Color: s.Theme.Resolve(c)}
}

// isLegible reports whether text that has been made smaller to fit is still worth writing.
func (s Style) isLegible(l lettering.Style) bool { return l.Size > min(max(s.Em/2, 4.5), 0.75*s.Em) }

// LineStyle returns a stroke whose width is in thirteenths of an em.
func (s Style) LineStyle(c color.NRGBA, width float64, dashed bool) draw.LineStyle {
	style := draw.LineStyle{Color: s.Theme.Resolve(c), Width: s.Em * vg.Length(width) / 13}
	if dashed {
		style.Dashes = []vg.Length{s.Em / 2.5, s.Em / 4}
	}
	return style
}

// Length returns the length of a number of pixels.
func (s Style) Length(pixels int) vg.Length { return vg.Length(pixels) * vg.Inch / vg.Length(s.DPI) }

// Snap moves r's edges onto pixel boundaries, at least a pixel apart.
func (s Style) Snap(r vg.Rectangle) vg.Rectangle {
	p := s.Pixels(r, 0)
	return rect(s.Length(p.Min.X), s.Length(-p.Max.Y), s.Length(p.Max.X), s.Length(-p.Min.Y))
}

// Pixels returns the pixels that r covers, at least one, counted from the top left of an image of the given height.
func (s Style) Pixels(r vg.Rectangle, height int) image.Rectangle {
	round := func(l vg.Length) int { return int(math.Round(l.Dots(float64(s.DPI)))) }
	left, bottom := round(r.Min.X), round(r.Min.Y)
	right, top := max(round(r.Max.X), left+1), max(round(r.Max.Y), bottom+1)
	return image.Rect(left, height-top, right, height-bottom)
}

// about returns the rectangle that reaches half of its size to either side of a point.
func about(centre, half vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
}

func rect(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}
