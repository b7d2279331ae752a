package plots

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"ecotone/ml/mltest"
)

func TestPNGDecodesEqualWithItsResolution(t *testing.T) {
	for _, height := range []int{1, 256, 600} { // strips are compressed apart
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
	f, colors, unit := new(Figure), ClassColors(3), Axis{Range: Range{0, 1}}
	for class := range colors {
		layer := Regions{Classify: classifyBy(func(_, _ float64) int32 { return int32(class) }), Colors: colors}
		f.Panels = append(f.Panels, Panel{X: unit, Y: unit, Layers: []Layer{layer}})
	}
	var file bytes.Buffer
	mltest.OK(t, f.Write(t.Context(), &file, SVG, Options{Width: 600, Height: 400, DPI: 96, Theme: Light}))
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

// The legend is drawn first, so whatever it puts inside an empty frame stays there.
func TestLegendNeverOverlapsAFrame(t *testing.T) {
	for _, size := range []image.Point{{900, 500}, {400, 700}, {300, 220}} {
		for _, c := range [][2]int{{1, 3}, {1, 30}, {2, 9}, {4, 200}} {
			f := &Figure{Panels: slices.Repeat([]Panel{{X: Axis{Range: Range{0, 1}}, Y: Axis{Range: Range{0, 1}}}}, c[0])}
			for i, colour := range ClassColors(c[1]) {
				f.Legend = append(f.Legend, Key{Name: fmt.Sprint("Class ", i), Detail: "Lower Circumpolar Deep Water", Color: colour})
			}
			r := mltest.Must(f.Render(t.Context(), Options{Width: size.X, Height: size.Y, DPI: 96, Theme: Light}))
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
