package plots

import (
	"context"
	"image"
	"image/color"
	"math"
	"testing"

	"ecotone/ml/mltest"
)

func classifyBy(class func(x, y float64) int32) Classify {
	return func(_ context.Context, xs, ys []float64) ([]int32, error) {
		classes := make([]int32, len(xs))
		for i, x := range xs {
			classes[i] = class(x, ys[i])
		}
		return classes, nil
	}
}

func TestTracerEqualsBruteForce(t *testing.T) {
	for name, inside := range map[string]func(x, y float64) bool{
		"island at a seed": func(x, y float64) bool { return int(x) == 43 && int(y) == 21 },
		"sliver":           func(x, y float64) bool { return math.Abs(y-0.37*x-3) < 0.6 },
		"waves":            func(x, y float64) bool { return y > 30+20*math.Sin(x/2) },
	} {
		class := func(x, y float64) int32 {
			switch {
			case inside(x, y):
				return 1
			case x > 90:
				return -1
			}
			return 0
		}
		for _, size := range []image.Point{{101, 67}, {96, 65}, {100, 1}, {1, 1}} {
			frame := Frame{Rect: image.Rectangle{Max: size}, X: Axis{Range: Range{0, float64(size.X)}}, Y: Axis{Range: Range{0, float64(size.Y)}}}
			tr := newTracer(newPixels(image.NewRGBA(frame.Rect), frame, Options{}, 10), classifyBy(class))
			mltest.OK(t, tr.trace(t.Context(), []float64{43.5}, []float64{21.5}))
			for at, got := range tr.class {
				if x, y := tr.xs[at%size.X], tr.ys[at/size.X]; int32(got)-1 != class(x, y) {
					t.Fatalf("%s in %v: (%g, %g) gets class %d", name, size, x, y, int(got)-1)
				}
			}
		}
	}
}

func TestRegionsAndPointsShareTheirColours(t *testing.T) {
	colors := ClassColors(30)
	points := Points{Colors: colors}
	for c := range colors {
		points.X, points.Y, points.Class = append(points.X, float64(c)+0.5), append(points.Y, 0.5), append(points.Class, int32(c))
	}
	regions := Regions{Classify: classifyBy(func(x, _ float64) int32 { return int32(x) }), Colors: colors, Pale: true}
	f := &Figure{Panels: []Panel{{X: Axis{Range: Range{0, 30}}, Y: Axis{Range: Range{0, 1}}, Layers: []Layer{regions, points}}}}
	for _, theme := range []Theme{Light, Dark} {
		r := mltest.Must(f.Render(t.Context(), Options{Width: 900, Height: 400, DPI: 144, Theme: theme}))
		for c, full := range colors {
			at := func(y float64) color.NRGBA {
				px, py := r.Frames[0].Locate(points.X[c], y)
				return color.NRGBA(r.Image.RGBAAt(int(px), int(py)))
			}
			tinted := false
			for percent := range 80 {
				tinted = tinted || at(0.2) == mix(full, theme.Background, float64(percent)/100)
			}
			if at(0.5) != full || !tinted {
				t.Errorf("class %d of colour %v has a point of %v on a region of %v", c, full, at(0.5), at(0.2))
			}
		}
	}
}
