package plots

import (
	"image"
	"math"
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/plots/plotter"
)

func TestLogTicks(t *testing.T) {
	for want, r := range map[string]plotter.Range{
		"0.01 0.1 1 10 100":        {Min: 0.01, Max: 100},
		"1 2 5 10 20":              {Min: 1, Max: 30},
		"10⁻⁸ 10⁻⁴ 10⁰ 10⁴ 10⁸":    {Min: 1e-9, Max: 1e9},
		"2×10⁶ 5×10⁶ 10⁷":          {Min: 1.5e6, Max: 1.5e7},
		"34.0 34.5 35.0 35.5 36.0": {Min: 33.9, Max: 36.1},
	} {
		var labels []string
		for _, tick := range (Axis{Range: r, Log: true}).ticks(500, 100) {
			if !tick.IsMinor() {
				labels = append(labels, tick.Label)
			}
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLogFrameWorksInDecades(t *testing.T) {
	f := Frame{
		Rect: image.Rect(0, 0, 400, 200),
		X:    Axis{Range: plotter.Range{Min: 1, Max: 1e4}, Log: true, Link: "x"},
		Y:    Axis{Range: plotter.Range{Min: 1, Max: 100}, Log: true, Invert: true, Link: "y"},
	}
	ends := func(v View) []float64 { return []float64{v["x"].Min, v["x"].Max, v["y"].Min, v["y"].Max} }
	x, y := f.At(100, 200)
	px, py := f.Locate(1000, 10)
	mltest.Near(t, 1e-9, []float64{x, y, px, py}, 10, 100, 300, 100)
	mltest.Near(t, 1e-9, ends(f.Zoom(nil, 200, 0, 2)), 10, 1000, 1, 10)
	mltest.Near(t, 1e-9, ends(f.Pan(nil, 100, 100)), 0.1, 1000, 0.1, 10)
	if v := f.Show(nil, plotter.Range{Max: 10}, f.Y.Range); v != nil {
		t.Errorf("a logarithmic axis was set to start at 0: %v", v)
	}
}

func TestLogAxisLeavesOutWhatItCannotShow(t *testing.T) {
	a := LogAxis("", []float64{-3, 0, math.NaN(), 1e-10, 1e10})
	mltest.Near(t, 1e-9, []float64{math.Log10(a.Min), math.Log10(a.Max)}, -11, 11)

	f := &Figure{Panels: []Panel{{X: Axis{Log: true, Range: plotter.Range{Max: 50}}, Y: Axis{Log: true}}}}
	x, y := f.Axes(0, nil)
	mltest.Near(t, 1e-9, []float64{x.Min, x.Max, y.Min, y.Max}, 0.05, 50, 1, 10)
}

func TestALogAxisTooNarrowToDrawStaysPositive(t *testing.T) {
	f := Figure{Panels: []Panel{{X: Axis{Log: true, Range: plotter.Range{Min: 1e-300, Max: 2e-300}}}}}
	if x, _ := f.Axes(0, nil); x.Min <= 0 {
		t.Errorf("the axis runs over %v", x.Range)
	}
}
