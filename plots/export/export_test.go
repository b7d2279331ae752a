package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/plot"
	stock "gonum.org/v1/plot/plotter"

	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
	"ecotone/plots/plottest"
)

func classifyBy(class func(x, y float64) int32) plotter.Classify {
	return func(_ context.Context, xs, ys []float64) ([]int32, error) {
		classes := make([]int32, len(xs))
		for i, x := range xs {
			classes[i] = class(x, ys[i])
		}
		return classes, nil
	}
}

func TestPNGDecodesEqualWithItsResolution(t *testing.T) {
	for _, height := range []int{1, 256, 600} {
		img, random := image.NewRGBA(image.Rect(0, 0, 71, height)), rand.New(rand.NewPCG(1, 0))
		for i := range img.Pix {
			img.Pix[i] = 255
			if i%4 < 3 && random.IntN(3) == 0 {
				img.Pix[i] = uint8(random.Uint32())
			}
		}
		var file bytes.Buffer
		mltest.OK(t, writePNG(t.Context(), &file, img, 300))
		mltest.Holds(t, file.String(), "pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01") // 11,811 pixels to the metre
		if got, ok := mltest.Must(png.Decode(&file)).(*image.RGBA); !ok || !slices.Equal(got.Pix, img.Pix) {
			t.Errorf("an image %d high decodes differently", height)
		}
	}
}

func TestSVGHoldsEachPanelsPicture(t *testing.T) {
	f, colors, unit := new(plots.Figure), palette.ClassColors(3), plots.Axis{Range: plotter.Range{Max: 1}}
	for class := range colors {
		layer := plotter.Regions{Classify: classifyBy(func(_, _ float64) int32 { return int32(class) }), Colors: colors}
		f.Panels = append(f.Panels, plots.Panel{X: unit, Y: unit, Plotters: []plot.Plotter{layer}})
	}
	var file bytes.Buffer
	mltest.OK(t, Write(t.Context(), &file, f, SVG, small))
	var got []color.NRGBA
	embedded := regexp.MustCompile(`xlink:href="data:image/png;base64,([^"]*)"`)
	for _, match := range embedded.FindAllStringSubmatch(file.String(), -1) {
		picture := mltest.Must(png.Decode(bytes.NewReader(mltest.Must(base64.StdEncoding.DecodeString(match[1])))))
		c, _ := color.NRGBAModel.Convert(picture.At(20, 20)).(color.NRGBA)
		got = append(got, c)
	}
	if !slices.Equal(got, colors) {
		t.Errorf("the pictures are of %v, not %v", got, colors)
	}
}

// mixed has gonum's own plotters and ours, in a nested layout with logarithmic axes.
func mixed() *plots.Figure {
	var xs, ys []float64
	for i := range 300 {
		xs = append(xs, math.Pow(10, float64(i)/75-1))
		ys = append(ys, math.Pow(10, float64(i)/30-4+math.Sin(float64(i*i))))
	}
	scatter := plots.Panel{Title: "Ours", X: plots.LogAxis("x", xs), Y: plots.LogAxis("y", ys)}
	band := plotter.Band{X: []float64{0, 10, 100}, Low: []float64{0, 0, 0}, High: []float64{1, 1, 1e3}}
	band.Color = palette.SeriesColor(0)
	scatter.Plotters = []plot.Plotter{
		plotter.Grid{},
		band,
		plotter.Points{X: xs, Y: ys, Colors: []color.NRGBA{palette.SeriesColor(1)}},
	}
	corners := stock.XYs{{X: 0.2, Y: 0.2}, {X: 0.5, Y: 0.8}, {X: 0.8, Y: 0.3}}
	unit := plots.Axis{Range: plotter.Range{Max: 1}}
	gonums := plots.Panel{Title: "Gonum's", X: unit, Y: unit, Plotters: []plot.Plotter{
		mltest.Must(stock.NewScatter(corners)),
		mltest.Must(stock.NewLabels(stock.XYLabels{XYs: corners, Labels: []string{"a", "b", "c"}})),
	}}
	bars := plots.Columns("Rows", []string{"A", "B"}, []float64{30, 700}, palette.SeriesColor(2))
	bars.Y.Log = true
	return &plots.Figure{
		Panels: []plots.Panel{scatter, gonums, bars},
		Layout: new(plots.Row(plots.Cell(0).Weighted(1.5), plots.Column(plots.Cell(1), plots.Cell(2)))),
	}
}

func TestEveryFormatTakesAnyPlotter(t *testing.T) {
	for _, format := range Formats {
		var file bytes.Buffer
		mltest.OK(t, Write(t.Context(), &file, mixed(), format, small))
		switch format {
		case PNG:
			plottest.Golden(t, mltest.Must(png.Decode(&file)), "testdata/mixed.png")
		case SVG:
			mltest.Holds(t, file.String(), ">10⁶<", ">b<", "data:image/png")
		case PDF:
			mltest.Holds(t, file.String(), "/SMask") // the grid shows through the picture of the points
		}
	}
}

func TestWritingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range Formats {
		if err := Write(ctx, io.Discard, mixed(), format, small); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got the error %v", format, err)
		}
	}
	if _, err := encodePNG(ctx, image.NewGray(image.Rect(0, 0, 9, 9))); !errors.Is(err, context.Canceled) {
		t.Errorf("encoding: got the error %v", err)
	}
}

var small = plots.Options{Width: 600, Height: 400, DPI: 96, Theme: palette.Light}
