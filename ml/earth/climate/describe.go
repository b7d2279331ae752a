package climate

import "image/color"

// classes holds each code's name, and its colour on the map of Kottek et al. (2006).
var classes = map[string]struct {
	name string
	rgb  uint32
}{
	"Af":  {"Equatorial rain forest", 0x960000},
	"Am":  {"Equatorial monsoon", 0xff0000},
	"As":  {"Equatorial savanna, dry summer", 0xff9999},
	"Aw":  {"Equatorial savanna, dry winter", 0xffcccc},
	"BWh": {"Hot desert", 0xffcc00},
	"BWk": {"Cold desert", 0xffff64},
	"BSh": {"Hot steppe", 0xcc8d14},
	"BSk": {"Cold steppe", 0xccaa54},
	"Cfa": {"Warm temperate, fully humid, hot summer", 0x003200},
	"Cfb": {"Warm temperate, fully humid, warm summer", 0x005000},
	"Cfc": {"Warm temperate, fully humid, cool summer", 0x007800},
	"Csa": {"Warm temperate, hot dry summer", 0x00ff00},
	"Csb": {"Warm temperate, warm dry summer", 0x96ff00},
	"Csc": {"Warm temperate, cool dry summer", 0xc8ff00},
	"Cwa": {"Warm temperate, dry winter, hot summer", 0xb46400},
	"Cwb": {"Warm temperate, dry winter, warm summer", 0x966400},
	"Cwc": {"Warm temperate, dry winter, cool summer", 0x5a3c00},
	"Dfa": {"Snow, fully humid, hot summer", 0x320032},
	"Dfb": {"Snow, fully humid, warm summer", 0x640064},
	"Dfc": {"Snow, fully humid, cool summer", 0xc800c8},
	"Dfd": {"Snow, fully humid, very cold winter", 0xc71585},
	"Dsa": {"Snow, hot dry summer", 0xff6eff},
	"Dsb": {"Snow, warm dry summer", 0xffb4ff},
	"Dsc": {"Snow, cool dry summer", 0xe6c8ff},
	"Dsd": {"Snow, dry summer, very cold winter", 0xc8c8c8},
	"Dwa": {"Snow, dry winter, hot summer", 0xc8b4ff},
	"Dwb": {"Snow, dry winter, warm summer", 0x9a7fb3},
	"Dwc": {"Snow, dry winter, cool summer", 0x8859b3},
	"Dwd": {"Snow, dry winter, very cold winter", 0x6d24b3},
	"EF":  {"Polar frost", 0x6496ff},
	"ET":  {"Polar tundra", 0x64ffff},
}

// Describe returns the name and the customary map colour of a Köppen code, if it is one.
func Describe(code string) (longName string, c color.NRGBA, ok bool) {
	class, ok := classes[code]
	if !ok {
		return "", color.NRGBA{}, false
	}
	return class.name, color.NRGBA{R: uint8(class.rgb >> 16), G: uint8(class.rgb >> 8), B: uint8(class.rgb), A: 0xff}, true
}
