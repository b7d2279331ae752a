package plots

import (
	"image"
	"testing"

	"gonum.org/v1/plot/vg"

	"ecotone/ml/mltest"
	"ecotone/plots/palette"
)

func TestAZigzagLooksTheSameInPieces(t *testing.T) {
	var zigzag vg.Path
	zigzag.Move(vg.Point{X: 5, Y: 5})
	for i := range 100 {
		zigzag.Line(vg.Point{X: vg.Length(10 + 5*i), Y: vg.Length(5 + 90*((i+1)%2))})
	}
	var ink []float64
	for _, whole := range []bool{true, false} {
		img := image.NewRGBA(image.Rect(0, 0, 520, 100))
		c := newRasterCanvas(img, 72, palette.Light.Background)
		c.SetLineWidth(2)
		if whole {
			c.Canvas.Stroke(zigzag)
		} else {
			c.Stroke(zigzag)
		}
		sum := 0.0
		for _, shade := range img.Pix {
			sum += float64(255 - shade)
		}
		ink = append(ink, sum)
		if !c.isZigzag(zigzag) {
			t.Fatal("it is not taken for a zigzag")
		}
	}
	mltest.Near(t, 0.03, []float64{ink[1] / ink[0]}, 1)
}
