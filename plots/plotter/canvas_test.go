package plotter_test

import (
	"bytes"
	"image/color"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgimg"
	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/stats"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// squareRoot is a scale that this package does not know.
type squareRoot struct{}

func (squareRoot) Normalize(lo, hi, v float64) float64 {
	return (math.Sqrt(v) - math.Sqrt(lo)) / (math.Sqrt(hi) - math.Sqrt(lo))
}

var scales = []plot.Normalizer{
	plot.LinearScale{},
	plot.LogScale{},
	squareRoot{},
	plot.InvertedScale{Normalizer: plot.LinearScale{}},
	plot.InvertedScale{Normalizer: plot.LogScale{}},
	plot.InvertedScale{Normalizer: squareRoot{}},
	plotter.Scale{Log: true, Invert: true},
}

const side = 144 // of a test's canvas, in points and in pixels

// drawAlone fills a canvas with one plotter, and returns the colours at data points, where gonum/plot places those.
func drawAlone(p *plot.Plot, it plot.Plotter) func(x, y float64) color.Color {
	canvas := vgimg.NewWith(vgimg.UseWH(side, side), vgimg.UseDPI(72))
	it.Plot(draw.New(canvas), p)
	return func(x, y float64) color.Color {
		return color.NRGBAModel.Convert(canvas.Image().At(int(side*p.X.Norm(x)), int(side*(1-p.Y.Norm(y)))))
	}
}

func TestPlottersAgreeWithGonumOnEveryScale(t *testing.T) {
	red, white := palette.RGB(0xFF0000), palette.Light.Background
	mltest.Property(t, func(t *rapid.T) {
		p := plot.New()
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 1, 100, 1, 100
		p.X.Scale, p.Y.Scale = rapid.SampledFrom(scales).Draw(t, "across"), rapid.SampledFrom(scales).Draw(t, "up")
		x, y := rapid.Float64Range(15, 40).Draw(t, "x"), rapid.Float64Range(15, 40).Draw(t, "y")
		across, up := plotter.Range{Min: x / 1.3, Max: x * 1.3}, plotter.Range{Min: y / 1.3, Max: y * 1.3}
		near := func(u, v float64) bool { return u > across.Min && u < across.Max && v > up.Min && v < up.Max }
		level := func(u, v float64) float64 {
			if near(u, v) {
				return 1
			}
			return 0
		}
		for _, it := range []plot.Plotter{
			plotter.Points{X: []float64{x, math.NaN(), -1}, Y: []float64{y, 1, -1}, Colors: []color.NRGBA{red}},
			plotter.Line{X: []float64{x, math.NaN()}, Y: []float64{y, 1}, Color: red, Dots: true},
			plotter.Bar{X: across, Y: up, Color: red},
			plotter.Regions{
				Classify: each(func(u, v float64) int32 { return int32(level(u, v)) }),
				Colors:   []color.NRGBA{white, red},
			},
			plotter.Field{
				Column: func(u float64) func(float64) float64 { return func(v float64) float64 { return level(u, v) } },
				Scale:  &plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Ramp{0xFFFFFF, 0xFF0000}},
			},
		} {
			at := drawAlone(p, it)
			if at(x, y) != red || at(2*x, y) != white || at(x, y/2) != white {
				t.Fatalf("%T is %v at its place, and %v and %v off it", it, at(x, y), at(2*x, y), at(x, y/2))
			}
		}
	})
}

// However the view cuts them, and whatever their values, vectors stay finite and inside the data area.
func TestVectorsStayInTheDataArea(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		p := plot.New()
		p.X.Min, p.Y.Min = rapid.Float64Range(0.1, 6).Draw(t, "left"), rapid.Float64Range(0.1, 6).Draw(t, "bottom")
		p.X.Max, p.Y.Max = p.X.Min+rapid.Float64Range(0.01, 5).Draw(t, "width"), p.Y.Min+2
		p.X.Scale = rapid.SampledFrom([]plot.Normalizer{scales[0], scales[3]}).Draw(t, "across")
		p.Y.Scale = rapid.SampledFrom([]plot.Normalizer{scales[0], scales[1], scales[4]}).Draw(t, "up")
		xs, ys := []float64{0, 1, 2, 3, 4, 5, 6, 7}, []float64{-1, 0, 3, math.NaN(), 9, 2, math.Inf(1), 4}
		area := draw.Canvas{Rectangle: vg.Rectangle{Max: vg.Point{X: side, Y: side}}}
		for _, it := range []plot.Plotter{
			plotter.Line{X: xs, Y: ys, Cased: true},
			plotter.Band{X: xs, Low: make([]float64, len(xs)), High: ys},
			plotter.Bar{X: plotter.Range{Min: 2, Max: 5}, Y: plotter.Range{Max: 4}},
			plotter.Box{X: 3, Summary: stats.NewSample([]float64{-9, 0, 2, 3, 4, 5, 6, 20}).Box()},
			plotter.Function{Of: func(x float64) float64 { return math.Log(x - 2) }},
			plotter.Guide{X: 3},
		} {
			var record recorder.Canvas
			area.Canvas = &record
			it.Plot(area, p)
			for _, point := range drawnPoints(record.Actions) {
				const slack = 1e-6
				if bounds := draw.Crop(area, -slack, slack, -slack, slack); !bounds.Contains(point) {
					t.Fatalf("%T draws at %v", it, point)
				}
			}
		}
	})
}

func drawnPoints(actions []recorder.Action) []vg.Point {
	var path vg.Path
	for _, action := range actions {
		switch action := action.(type) {
		case *recorder.Fill:
			path = append(path, action.Path...)
		case *recorder.Stroke:
			path = append(path, action.Path...)
		}
	}
	var points []vg.Point
	for _, part := range path {
		points = append(points, part.Pos)
	}
	return points
}

func TestBarsAndBoxesShowWhenTheirMiddleIsOutOfView(t *testing.T) {
	red := palette.RGB(0xFF0000)
	p := newPlot("")
	p.X.Min, p.X.Max = 3.1, 3.5
	for _, it := range []plot.Plotter{
		plotter.Bar{X: plotter.Range{Min: 2.7, Max: 3.3}, Y: plotter.Range{Max: 8}, Color: red},
		plotter.Box{X: 3, Summary: stats.NewSample([]float64{0, 1, 2, 8, 9}).Box(), Color: red},
	} {
		if at := drawAlone(p, it); at(3.29, 5) != red || at(3.31, 5) == red {
			t.Errorf("%T is %v inside its edge, and %v outside", it, at(3.29, 5), at(3.31, 5))
		}
	}
}

func TestLayersDrawOnGonumsVectorCanvases(t *testing.T) {
	p := newPlot("")
	p.Add(threeClasses, plotter.Points{X: []float64{5}, Y: []float64{5}})
	for format, picture := range map[string]string{"svg": "<image ", "pdf": "/Subtype /Image"} {
		var file bytes.Buffer
		mltest.Must(mltest.Must(p.WriterTo(side, side, format)).WriteTo(&file))
		if n := strings.Count(file.String(), picture); n < 2 {
			t.Errorf("the %s has %d pictures for two layers", format, n)
		}
	}
}
