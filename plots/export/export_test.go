package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/plot"

	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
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
			if img.Pix[i] = 255; i%4 < 3 && random.IntN(3) == 0 {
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
	mltest.OK(t, Write(t.Context(), &file, f, SVG, plots.Options{Width: 600, Height: 400, DPI: 96, Theme: palette.Light}))
	var got []color.NRGBA
	for _, match := range regexp.MustCompile(`xlink:href="data:image/png;base64,([^"]*)"`).FindAllStringSubmatch(file.String(), -1) {
		picture := mltest.Must(png.Decode(bytes.NewReader(mltest.Must(base64.StdEncoding.DecodeString(match[1])))))
		c, _ := color.NRGBAModel.Convert(picture.At(20, 20)).(color.NRGBA)
		got = append(got, c)
	}
	if !slices.Equal(got, colors) {
		t.Errorf("the pictures are of %v, not %v", got, colors)
	}
}
