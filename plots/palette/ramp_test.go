package palette

import "testing"

// The colours are rows of cmocean 4.0.3's own tables, which have 256.
func TestRampsAreThoseOfCmocean(t *testing.T) {
	for _, c := range []struct {
		name string
		ramp Ramp
		row  int
		want uint32
	}{
		{"thermal", Thermal, 100, 0x88528D},
		{"haline", Haline, 37, 0x193C9F},
		{"dense", Dense, 200, 0x6A2777},
		{"matter", Matter, 150, 0xB7305E},
		{"deep", Deep, 61, 0x7DD0A3},
		{"oxy", Oxy, 51, 0x504F4F},
		{"balance", Balance, 90, 0x85B1C0},
	} {
		got, want := c.ramp.At(float64(c.row)/255), RGB(c.want)
		for _, d := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B)} {
			if d < -3 || d > 3 {
				t.Errorf("%s at row %d is %v, want %v", c.name, c.row, got, want)
			}
		}
	}
}
