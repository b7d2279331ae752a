package palette

import (
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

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

// SeriesColor returns the colour of the i'th curve of a figure whose curves are not classes.
func SeriesColor(i int) color.NRGBA {
	series := [SeriesColors]uint32{0x2F7FC1, 0xE6862B, 0x2E9E77, 0xC9528F, 0x8A6FD1, 0xB5A021, 0x56B4E9, 0x9C6B4E}
	return RGB(series[i%len(series)])
}
