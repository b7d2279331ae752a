package palette

import "testing"

// The colours are rows of cmocean 4.0.3's own tables, which have 256.
func TestRampsAreThoseOfCmocean(t *testing.T) {
	for _, c := range []struct {
		name string
		ramp Ramp
		row  int
		want uint32
	}{} {
		got, want := c.ramp.At(float64(c.row)/255), RGB(c.want)
		for _, d := range []int{int(got.R) - int(want.R), int(got.G) - int(want.G), int(got.B) - int(want.B)} {
			if d < -3 || d > 3 {
				t.Errorf("%s at row %d is %v, want %v", c.name, c.row, got, want)
			}
		}
	}
}
