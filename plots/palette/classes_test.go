package palette

import (
	"testing"

	"github.com/lucasb-eyer/go-colorful"
)

// The matrices act on linear RGB. They are those of Machado, Oliveira and Fernandes (2009) at full severity.
func TestClassColoursStayApart(t *testing.T) {
	for _, vision := range []struct {
		name    string
		classes int
		least   float64 // CIELAB ΔE*76, of which about 2.3 is just noticeable
		m       [9]float64
	}{
		{"normal", 30, 15, [9]float64{1, 0, 0, 0, 1, 0, 0, 0, 1}},
		{"protan", 10, 10, [9]float64{0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998}},
		{"deutan", 10, 10, [9]float64{0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881}},
		{"tritan", 10, 10, [9]float64{1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}},
	} {
		var seen []colorful.Color
		for i, class := range ClassColors(vision.classes) {
			c, _ := colorful.MakeColor(class)
			r, g, b := c.LinearRgb()
			m := vision.m
			c = colorful.LinearRgb(m[0]*r+m[1]*g+m[2]*b, m[3]*r+m[4]*g+m[5]*b, m[6]*r+m[7]*g+m[8]*b).Clamped()
			for j, other := range seen {
				if d := 100 * c.DistanceLab(other); d < vision.least {
					t.Errorf("%s: colours %d and %d are %.1f apart", vision.name, j, i, d)
				}
			}
			seen = append(seen, c)
		}
	}
}

func TestPaleRegionsStayApartInBothThemes(t *testing.T) {
	for name, c := range map[string]struct {
		theme Theme
		least float64
	}{"light": {Light, 7}, "dark": {Dark, 15}} {
		seen := []colorful.Color{}
		for i, class := range ClassColors(10) {
			pale, _ := colorful.MakeColor(c.theme.Pale(class))
			for j, other := range seen {
				if d := 100 * pale.DistanceLab(other); d < c.least {
					t.Errorf("%s: regions %d and %d are %.1f apart", name, j, i, d)
				}
			}
			seen = append(seen, pale)
		}
	}
}
