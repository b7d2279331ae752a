package plots

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// Theme is the colours around the data.
type Theme struct {
	Background, Ink, Muted, Faint, Ground, Blank color.NRGBA
}

// The two themes. Files are written in the light one.
var (
	Light = Theme{Background: RGB(0xFFFFFF), Ink: RGB(0x1D2329), Muted: RGB(0x5E6873), Faint: RGB(0xE3E6EA), Ground: RGB(0x4A4540), Blank: RGB(0xF1F2F4)}
	Dark  = Theme{Background: RGB(0x17191D), Ink: RGB(0xE9ECEF), Muted: RGB(0xA2ABB5), Faint: RGB(0x32373E), Ground: RGB(0x5A544D), Blank: RGB(0x23262B)}
)

// Roles stand for a colour of whichever theme a figure is drawn in. They are
// wholly transparent, so no real colour is taken for one. Ink is the zero colour.
var (
	Ink        = color.NRGBA{}
	Muted      = color.NRGBA{R: 1}
	Faint      = color.NRGBA{R: 2}
	Ground     = color.NRGBA{R: 3} // the sea floor
	Blank      = color.NRGBA{R: 4} // where there are no data
	Background = color.NRGBA{R: 5}
)

func (t Theme) resolve(c color.NRGBA) color.NRGBA {
	if c.A != 0 {
		return c
	}
	return [...]color.NRGBA{t.Ink, t.Muted, t.Faint, t.Ground, t.Blank, t.Background}[c.R]
}

// flat is resolve for a layer, in which a colour that is see-through shows the background.
func (t Theme) flat(c color.NRGBA) color.NRGBA {
	c = t.resolve(c)
	return mix(t.Background, c, float64(c.A)/255)
}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// mix returns a moved toward b by the share t.
func mix(a, b color.NRGBA, t float64) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 255}
}

// inkOn returns black or white, whichever reads better on c.
func inkOn(c color.NRGBA) color.NRGBA {
	if 299*int(c.R)+587*int(c.G)+114*int(c.B) > 125_000 {
		return Light.Ink
	}
	return Light.Background
}

// classColors starts with Paul Tol's nine "muted" colours and a tenth that
// stays apart from them under each kind of colour blindness. Each later one is
// the farthest in CIELAB from all before it.
var classColors = [...]uint32{
	0x332288, 0x88CCEE, 0x117733, 0xDDCC77, 0xCC6677, 0x44AA99, 0x882255, 0x999933, 0x7766DD, 0xAA4499,
	0xEE7722, 0x005577, 0x44EE88, 0xFFAAFF, 0x664411, 0xAA0011, 0xFFCCCC, 0x9988BB, 0x0099FF, 0x00EEDD,
	0x55AA22, 0xAA8866, 0xFF55AA, 0xFF5555, 0xBBDD44, 0x005544, 0xFFBB33, 0xBBDDBB, 0xCC0055, 0xFF9977,
}

// ClassColors returns a colour for each of n classes.
func ClassColors(n int) []color.NRGBA {
	colors := make([]color.NRGBA, n)
	for i := range colors {
		if i < len(classColors) {
			colors[i] = RGB(classColors[i])
			continue
		}
		r, g, b := colorful.Hcl(math.Mod(float64(i)*137.508, 360), 0.45, 0.4+0.2*float64(i%3)).Clamped().RGB255()
		colors[i] = color.NRGBA{R: r, G: g, B: b, A: 255}
	}
	return colors
}

// SeriesColors is how many colours SeriesColor has before it repeats.
const SeriesColors = 8

// Tint returns a colour that is see-through, as a Band is.
func Tint(c color.NRGBA) color.NRGBA {
	c.A = 60
	return c
}

// SeriesColor returns the colour of the i'th curve of a figure whose curves are not classes.
func SeriesColor(i int) color.NRGBA {
	series := [SeriesColors]uint32{0x2F7FC1, 0xE6862B, 0x2E9E77, 0xC9528F, 0x8A6FD1, 0xB5A021, 0x56B4E9, 0x9C6B4E}
	return RGB(series[i%len(series)])
}

// Ramp is evenly spaced colours, from low to high.
type Ramp []uint32

// Ramps whose lightness changes steadily: samples of matplotlib's plasma and viridis (CC0), and a blue for counts.
var (
	Thermal = Ramp{0x0D0887, 0x4C02A1, 0x7E03A8, 0xAA2395, 0xCC4778, 0xE66C5C, 0xF89540, 0xFDC527, 0xF0F921}
	Haline  = Ramp{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725}
	Balance = Ramp{0x2166AC, 0x92C5DE, 0xF7F7F7, 0xF4A582, 0xB2182B} // for values on both sides of 0
	Blues   = Ramp{0xE6F0F9, 0x9CC5E4, 0x4A90C8, 0x1B5A9C, 0x0B3168}
)

// At returns the colour at a share of the ramp, clamped to its ends.
func (r Ramp) At(share float64) color.NRGBA {
	whole, part := math.Modf(min(max(share, 0), 1) * float64(len(r)-1))
	i := int(whole)
	return mix(RGB(r[i]), RGB(r[min(i+1, len(r)-1)]), part)
}

// ColorScale maps a range of values onto a ramp.
type ColorScale struct {
	Range
	Ramp Ramp
}

// At returns the colour of a value.
func (s *ColorScale) At(v float64) color.NRGBA { return s.Ramp.At((v - s.Min) / s.Span()) }
