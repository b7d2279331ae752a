package palette

import "image/color"

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Mix returns a moved toward b by the share t.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + t*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: 255}
}

// InkOn returns black or white, whichever reads better on c.
func InkOn(c color.NRGBA) color.NRGBA {
	if 299*int(c.R)+587*int(c.G)+114*int(c.B) > 125_000 {
		return Light.Ink
	}
	return Light.Background
}

// Tint returns a colour that is see-through, as a shaded band is.
func Tint(c color.NRGBA) color.NRGBA {
	c.A = 60
	return c
}
