package plots

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"

	"ecotone/ml/mltest"
	"ecotone/plots/palette"
)

func TestAZigzagTakesAsMuchInkAsGonumGivesIt(t *testing.T) {
	var zigzag vg.Path
	zigzag.Move(vg.Point{X: 5, Y: 5})
	for i := range 100 {
		zigzag.Line(vg.Point{X: vg.Length(10 + 5*i), Y: vg.Length(5 + 90*((i+1)%2))})
	}
	closed := append(slices.Clone(zigzag), vg.PathComp{Type: vg.CloseComp})
	// ink returns how much there is in the upper half of the image, and in the lower.
	ink := func(paint func(c *rasterCanvas)) (halves [2]float64) {
		img := image.NewRGBA(image.Rect(0, 0, 520, 100))
		c := newRasterCanvas(img, 72, palette.Light.Background)
		if !c.isZigzag(zigzag) || !c.isZigzag(closed) {
			t.Fatal("it is not taken for a zigzag")
		}
		c.SetLineWidth(2)
		c.SetColor(color.NRGBA{B: 90, A: 250})
		paint(c)
		for i, shade := range img.Pix {
			halves[2*i/len(img.Pix)] += float64(255 - shade)
		}
		return halves
	}
	line, wantLine := ink(func(c *rasterCanvas) { c.Stroke(zigzag) }), ink(func(c *rasterCanvas) { c.Canvas.Stroke(zigzag) })
	area, wantArea := ink(func(c *rasterCanvas) { c.Fill(closed) }), ink(func(c *rasterCanvas) { c.Canvas.Fill(closed) })
	for half := range 2 {
		mltest.Near(t, 0.03, []float64{line[half] / wantLine[half], area[half] / wantArea[half]}, 1, 1)
	}
}
