package plots

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

func emptyPanels(n int) []Panel {
	unit := Axis{Range: plotter.Range{Max: 1}}
	return slices.Repeat([]Panel{{X: unit, Y: unit}}, n)
}

var screen = Options{Width: 900, Height: 600, DPI: 96, Theme: palette.Light}

func TestLayoutsNest(t *testing.T) {
	f := &Figure{Panels: emptyPanels(3), Layout: new(Row(Cell(2), Column(Cell(0).Weighted(3), Cell(1)).Weighted(2)))}
	f.Panels[1].Y = Axis{Label: "Wide labels", Range: plotter.Range{Max: 1e6}}
	frames := mltest.Must(f.Render(t.Context(), screen)).Frames
	upper, lower, side := frames[0].Rect, frames[1].Rect, frames[2].Rect
	if side.Max.X > 300 || upper.Min.X < 300 || math.Abs(float64(upper.Dy()-3*lower.Dy())) > 3 {
		t.Errorf("the frames %v, %v and %v are not in their cells", upper, lower, side)
	}
	sides := upper.Min.X == lower.Min.X && upper.Max.X == lower.Max.X
	if !sides || side.Min.Y != upper.Min.Y || side.Max.Y != lower.Max.Y {
		t.Errorf("the frames %v, %v and %v do not line up", upper, lower, side)
	}
}

func TestLayoutOfRowsEqualsTheGrid(t *testing.T) {
	grid := &Figure{Panels: emptyPanels(4), Columns: 2}
	nested := &Figure{Panels: grid.Panels, Layout: new(Column(Row(Cell(0), Cell(1)), Row(Cell(2), Cell(3))))}
	want, got := mltest.Must(grid.Render(t.Context(), screen)), mltest.Must(nested.Render(t.Context(), screen))
	if !slices.Equal(got.Image.Pix, want.Image.Pix) {
		t.Errorf("got the frames %v, want %v", got.Frames, want.Frames)
	}
}

func TestFaultyLayoutsAreRefused(t *testing.T) {
	for want, layout := range map[string]Layout{
		"no place for panel 1": Cell(0),
		"cannot place panel 0": Row(Cell(0), Cell(0)),
		"cannot place panel 2": Row(Cell(0), Cell(2)),
		"positive number":      Row(Cell(0), Cell(1).Weighted(-1)),
	} {
		_, err := (&Figure{Panels: emptyPanels(2), Layout: &layout}).Render(t.Context(), screen)
		mltest.Holds(t, fmt.Sprint(err), want)
	}
}
