// Package palette has the colours of figures: the two themes, the colours of classes and curves, and ramps.
package palette

import "image/color"

// Theme is the colours around the data.
type Theme struct {
	Background, Ink, Muted, Faint, Ground, Blank color.NRGBA
}

// Resolve returns the colour that a role stands for, and any other colour as it is.
func (t Theme) Resolve(c color.NRGBA) color.NRGBA {
	if c.A != 0 {
		return c
	}
	return [...]color.NRGBA{t.Ink, t.Muted, t.Faint, t.Ground, t.Blank, t.Background}[c.R]
}

// Flat is Resolve for a layer, in which a colour that is see-through shows the background.
func (t Theme) Flat(c color.NRGBA) color.NRGBA {
	c = t.Resolve(c)
	return Mix(t.Background, c, float64(c.A)/255)
}

// Pale returns the colour of a region, on which points in the full colour show. Light washes a colour out
// and keeps its hue, but darkness muddies it, so on a dark background it takes much less.
func (t Theme) Pale(c color.NRGBA) color.NRGBA {
	if t.IsDark() {
		return Mix(t.Flat(c), t.Background, 0.26)
	}
	return Mix(t.Flat(c), t.Background, 0.58)
}

// IsDark reports whether the background is.
func (t Theme) IsDark() bool { return InkOn(t.Background) != Light.Ink }

// The two themes. Files are written in the light one.
var (
	Light = Theme{
		Background: RGB(0xFFFFFF), Ink: RGB(0x1D2329), Muted: RGB(0x5E6873),
		Faint: RGB(0xE3E6EA), Ground: RGB(0x4A4540), Blank: RGB(0xF1F2F4),
	}
	Dark = Theme{
		Background: RGB(0x17191D), Ink: RGB(0xE9ECEF), Muted: RGB(0xB4BCC5),
		Faint: RGB(0x32373E), Ground: RGB(0x5A544D), Blank: RGB(0x23262B),
	}
)

// Roles stand for a colour of whichever theme a figure is drawn in. They are
// wholly transparent, so no real colour is taken for one. Ink is the zero colour.
var (
	Ink        = color.NRGBA{}
	Muted      = color.NRGBA{R: 1}
	Faint      = color.NRGBA{R: 2}
	Ground     = color.NRGBA{R: 3} // the solid earth
	Blank      = color.NRGBA{R: 4} // where there are no data
	Background = color.NRGBA{R: 5}
)
