package plots

import (
	"image"
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/plots/plotter"
)

func TestTicksAreRound(t *testing.T) {
	for want, a := range map[string]Axis{
		"34.0 34.5 35.0 35.5 36.0": {Range: plotter.Range{Min: 33.9, Max: 36.1}},
		"−0.2 −0.1 0.0 0.1 0.2":    {Range: plotter.Range{Min: -0.2, Max: 0.2}},
		"35.001 35.002 35.003":     {Range: plotter.Range{Min: 35.0002, Max: 35.0038}},
		"0 1 2":                    {Range: plotter.Range{Max: 2}, Whole: true},
		"60°S 30°S 0° 30°N 60°N":   {Range: plotter.Range{Min: -70, Max: 70}, Degrees: North},
		"170°E 180° 170°W":         {Range: plotter.Range{Min: 162, Max: 198}, Degrees: East},
		"a b":                      Categories("", []string{"a", "b"}),
	} {
		var labels []string
		for _, tick := range a.ticks(500, 100) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestZoomAndPanKeepThePointUnderThePointer(t *testing.T) {
	f := Frame{
		Rect: image.Rect(50, 20, 450, 320),
		X:    Axis{Range: plotter.Range{Min: 33, Max: 37}, Link: "x"},
		Y:    Axis{Range: plotter.Range{Max: 5000}, Invert: true, Link: "y"},
	}
	x, y := f.At(120, 90)
	after := func(v View) []float64 {
		next := f
		next.X.Range, next.Y.Range = v["x"], v["y"]
		px, py := next.Locate(x, y)
		return []float64{px, py, next.X.Span()}
	}
	mltest.Near(t, 1e-9, after(f.Zoom(nil, 120, 90, 4)), 120, 90, 1)
	mltest.Near(t, 1e-9, after(f.Pan(nil, 30, -10)), 150, 80, 4)
	if v := f.Zoom(nil, 120, 90, 1e15); v != nil {
		t.Errorf("zoomed past what floating point can draw: %v", v)
	}
}
