package plots

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot"

	"ecotone/ml/mltest"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// The legend is drawn first, so whatever it puts inside an empty frame stays there.
func TestLegendNeverOverlapsAFrame(t *testing.T) {
	for _, size := range []image.Point{{900, 500}, {400, 700}, {300, 220}} {
		for _, c := range [][2]int{{1, 3}, {1, 30}, {2, 9}, {4, 200}} {
			f := &Figure{Panels: emptyPanels(c[0])}
			for i, colour := range palette.ClassColors(c[1]) {
				key := Key{Name: fmt.Sprint("Class ", i), Detail: "A long name of several words", Color: colour}
				f.Legend = append(f.Legend, key)
			}
			o := Options{Width: size.X, Height: size.Y, DPI: 96, Theme: palette.Light}
			r := mltest.Must(f.Render(t.Context(), o))
			for _, frame := range r.Frames {
				inside := frame.Rect.Inset(2)
				blank := !inside.Empty() && inside.In(r.Image.Rect)
				for y := inside.Min.Y; blank && y < inside.Max.Y; y++ {
					blank = slices.Min(r.Image.Pix[r.Image.PixOffset(inside.Min.X, y):][:4*inside.Dx()]) == 255
				}
				if !blank {
					t.Errorf("%v with %d panels and %d keys: frame %v is not clear", size, c[0], c[1], frame.Rect)
				}
			}
		}
	}
}

func classifyBy(class func(x, y float64) int32) plotter.Classify {
	return func(_ context.Context, xs, ys []float64) ([]int32, error) {
		classes := make([]int32, len(xs))
		for i, x := range xs {
			classes[i] = class(x, ys[i])
		}
		return classes, nil
	}
}

func TestRegionsAndPointsShareTheirColours(t *testing.T) {
	colors := palette.ClassColors(30)
	points := plotter.Points{Colors: colors}
	for c := range colors {
		points.X, points.Y = append(points.X, float64(c)+0.5), append(points.Y, 0.5)
		points.Class = append(points.Class, int32(c))
	}
	columns := classifyBy(func(x, _ float64) int32 { return int32(x) })
	regions := plotter.Regions{Classify: columns, Colors: colors, Pale: true}
	f := &Figure{Panels: emptyPanels(1)}
	f.Panels[0].X.Max = 30
	f.Panels[0].Plotters = []plot.Plotter{regions, points}
	for _, theme := range []palette.Theme{palette.Light, palette.Dark} {
		r := mltest.Must(f.Render(t.Context(), Options{Width: 900, Height: 400, DPI: 144, Theme: theme}))
		for c, full := range colors {
			at := func(y float64) color.NRGBA {
				px, py := r.Frames[0].Locate(points.X[c], y)
				return color.NRGBA(r.Image.RGBAAt(int(px), int(py)))
			}
			tinted := false
			for percent := range 80 {
				tinted = tinted || at(0.2) == palette.Mix(full, theme.Background, float64(percent)/100)
			}
			if at(0.5) != full || !tinted {
				t.Errorf("class %d of colour %v has a point of %v on a region of %v", c, full, at(0.5), at(0.2))
			}
		}
	}
}

// layered returns a panel with a layer beneath a line, and another above it.
func layered(below, above plotter.Classify) *Figure {
	f := &Figure{Panels: emptyPanels(1)}
	colors := palette.ClassColors(1)
	f.Panels[0].Plotters = []plot.Plotter{
		plotter.Regions{Classify: below, Colors: colors},
		plotter.Guide{X: 0.5},
		plotter.Regions{Classify: above, Colors: colors},
	}
	return f
}

func TestALayersErrorEndsTheDrawing(t *testing.T) {
	fault := errors.New("no model")
	fails := func(context.Context, []float64, []float64) ([]int32, error) { return nil, fault }
	works := classifyBy(func(_, _ float64) int32 { return 0 })
	for _, f := range []*Figure{layered(fails, works), layered(works, fails)} {
		if _, err := f.Render(t.Context(), screen); !errors.Is(err, fault) {
			t.Errorf("got the error %v", err)
		}
	}
}

func TestCancellingReachesTheLayers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancels := func(ctx context.Context, _, _ []float64) ([]int32, error) {
		cancel()
		return nil, cmp.Or(ctx.Err(), errors.New("the layer has another context"))
	}
	if _, err := layered(cancels, nil).Render(ctx, screen); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestADraftAsksAboutFewerPoints(t *testing.T) {
	asked := func(coarse int) (n int) {
		waves := classifyBy(func(x, y float64) int32 {
			n++
			return int32(math.Floor(math.Sin(40*x) * math.Sin(40*y)))
		})
		o := screen
		o.Coarse = coarse
		mltest.Must(layered(waves, waves).Render(t.Context(), o))
		return n
	}
	if draft, exact := asked(8), asked(0); draft > exact/4 {
		t.Errorf("a draft asks about %d points, and an exact picture %d", draft, exact)
	}
}
