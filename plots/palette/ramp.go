package palette

import (
	"image/color"
	"math"
)

// Ramp is evenly spaced colours, from low to high.
type Ramp []uint32

// At returns the colour at a share of the ramp, clamped to its ends.
func (r Ramp) At(share float64) color.NRGBA {
	whole, part := math.Modf(min(max(share, 0), 1) * float64(len(r)-1))
	i := int(whole)
	return Mix(RGB(r[i]), RGB(r[min(i+1, len(r)-1)]), part)
}

// Ramps whose lightness changes steadily: samples of matplotlib's plasma and viridis (CC0), and a blue for counts.
var (
	Plasma  = Ramp{0x0D0887, 0x4C02A1, 0x7E03A8, 0xAA2395, 0xCC4778, 0xE66C5C, 0xF89540, 0xFDC527, 0xF0F921}
	Viridis = Ramp{0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725}
	Blues   = Ramp{0xE6F0F9, 0x9CC5E4, 0x4A90C8, 0x1B5A9C, 0x0B3168}
)

// DarkBlues is Blues for a dark background.
var DarkBlues = Ramp{0x22344A, 0x1F4F80, 0x2F72B3, 0x539BD9, 0x93C6F0}

// NamedRamp is a ramp under the name by which a recipe asks for it.
type NamedRamp struct {
	Name string
	Ramp Ramp
}

// Ramps lists the ramps that a person can choose.
var Ramps = []NamedRamp{
	{"thermal", Thermal}, {"haline", Haline}, {"dense", Dense}, {"matter", Matter}, {"deep", Deep}, {"oxy", Oxy},
	{"balance", Balance}, {"viridis", Viridis}, {"plasma", Plasma}, {"blues", Blues},
}
