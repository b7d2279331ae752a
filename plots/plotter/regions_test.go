package plotter

import (
	"context"
	"image"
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
			a := &area{x: axis{Range{0, float64(size.X)}, Scale{}}, y: axis{Range{0, float64(size.Y)}, Scale{}}}
			bounds := image.Rectangle{Max: size}
			tr := newTracer(newPixels(image.NewRGBA(bounds), bounds, a), classifyBy(class))
			mltest.OK(t, tr.trace(t.Context(), []float64{43.5}, []float64{21.5}))
			for at, got := range tr.class {
				if x, y := tr.xs[at%size.X], tr.ys[at/size.X]; int32(got)-1 != class(x, y) {
					t.Fatalf("%s in %v: (%g, %g) gets class %d", name, size, x, y, int(got)-1)
				}
			}
		}
	}
}
