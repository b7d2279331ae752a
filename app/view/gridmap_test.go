package view

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/grid"
	"ecotone/plots"
	"ecotone/plots/palette"
)

func evenAxis(first, step float64, n int) grid.Axis {
	values := make([]float64, n)
	for i := range values {
		values[i] = first + step*float64(i)
	}
	return grid.Axis{Values: values, Edges: grid.EdgesOf(values)}
}

// bent returns a curvilinear grid whose rows wave, with cells of about the given size in degrees.
func bent(west, size float64, width, height int) *grid.Geometry {
	g := &grid.Geometry{X: evenAxis(0, 1, width), Y: evenAxis(0, 1, height)}
	for y := range height {
		for x := range width {
			longitude := west + size*float64(x)
			g.Longitude = append(g.Longitude, earth.WrapLongitude(longitude))
			g.Latitude = append(g.Latitude, size*float64(y-height/2)+8*math.Sin(longitude*math.Pi/90))
		}
	}
	return g
}

func mappedGrids() map[string]*grid.Geometry {
	projected := &grid.Geometry{X: evenAxis(5e5, 30, 90), Y: evenAxis(52e5, -30, 60)}
	projected.X.Unit, projected.Y.Unit = "m", "m"
	return map[string]*grid.Geometry{
		"from 0 to 360, descending": {Geographic: true, X: evenAxis(0, 2.5, 144), Y: evenAxis(88.75, -2.5, 72)},
		"across the date line":      {Geographic: true, X: evenAxis(150, 1, 70), Y: evenAxis(-60, 1, 50)},
		"curvilinear":               bent(72.5, 2, 180, 70),
		"curvilinear region":        bent(160, 0.5, 90, 60),
		"projected":                 projected,
	}
}

// drawGrid paints each cell of a window in one of some colours, by its index.
func drawGrid(t testing.TB, m *GridMap, w grid.Window) (*image.RGBA, plots.Frame) {
	class := make([]int32, w.Cells())
	for i := range class {
		class[i] = int32(i % 7)
	}
	panel := m.Panel(m.Classes(class, palette.ClassColors(7), nil))
	if _, isTest := t.(*testing.T); isTest {
		panel.Plotters = panel.Plotters[:min(2, len(panel.Plotters))] // without the lines
	}
	figure := plots.Figure{Panels: []plots.Panel{panel}}
	o := plots.Options{Width: 1200, Height: 700, DPI: 96, Theme: palette.Light}
	drawn, err := figure.Render(context.Background(), o)
	if err != nil {
		t.Fatal(err)
	}
	return drawn.Image, drawn.Frames[0]
}

func TestAGridMapHasEachCellInItsPlace(t *testing.T) {
	for name, g := range mappedGrids() {
		for _, equalArea := range []bool{false, true} {
			t.Run(fmt.Sprint(name, equalArea), func(t *testing.T) {
				w := g.Layer(0, 0, 2)
				m := NewGridMap(g, w, equalArea)
				img, frame := drawGrid(t, m, w)
				random, painted := rand.New(rand.NewPCG(1, 2)), 0
				for range 200 {
					cell := grid.Cell{X: int32(2 * random.IntN(w.Width)), Y: int32(2 * random.IntN(w.Height))}
					at := earth.Place{Latitude: g.Y.Values[cell.Y], Longitude: g.X.Values[cell.X]}
					if i := int(cell.Y)*g.X.Len() + int(cell.X); g.Latitude != nil {
						at = earth.Place{Latitude: g.Latitude[i], Longitude: g.Longitude[i]}
					}
					if OnGlobe(g) {
						at.Longitude = m.Projection.Near(at.Longitude + 1e-6)
					}
					x, y := m.Projection.Point(at)
					if got := m.At(x, y); got != w.Index(cell) {
						t.Fatalf("at %v is cell %d, not %d", at, got, w.Index(cell))
					}
					px, py := frame.Locate(x, y)
					r, _, b, _ := img.At(int(px), int(py)).RGBA()
					if want := palette.ClassColors(7)[w.Index(cell)%7]; uint8(r) == want.R && uint8(b) == want.B {
						painted++
					}
				}
				if painted < 194 { // the rest lie on the edge of the map
					t.Errorf("%d of 200 cells have their colour", painted)
				}
				if cell := m.At(frame.X.Min, frame.Y.Max+frame.Y.Span()); cell >= 0 {
					t.Errorf("cell %d lies above the map", cell)
				}
			})
		}
	}
}

func BenchmarkGridMap(b *testing.B) {
	for name, g := range map[string]*grid.Geometry{
		"regular":     {Geographic: true, X: evenAxis(0, 0.25, 1440), Y: evenAxis(-89.875, 0.25, 720)},
		"curvilinear": bent(72.5, 1, 360, 150),
	} {
		b.Run(name, func(b *testing.B) {
			w := g.Layer(0, 0, 1)
			m := NewGridMap(g, w, true)
			for b.Loop() {
				drawGrid(b, m, w)
			}
		})
	}
}
