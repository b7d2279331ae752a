package grid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"ecotone/ml/grid"
	"ecotone/ml/mltest"
)

func evenAxis(first, step float64, n int) grid.Axis {
	var a grid.Axis
	for i := range n {
		a.Values = append(a.Values, first+step*float64(i))
	}
	a.Edges = grid.EdgesOf(a.Values)
	return a
}

// numberedCells has each cell's own number as its value, but none where that is a multiple of 7.
func numberedCells() *grid.Memory {
	m := &grid.Memory{Head: grid.Header{Variables: []grid.Variable{{Name: "n", Layered: true}}}}
	m.Head.Geometry = grid.Geometry{
		Geographic: true, X: evenAxis(5, 10, 36), Y: evenAxis(85, -10, 18), Depth: evenAxis(0, 100, 3),
	}
	values := make([]float32, m.Head.Cells())
	for i := range values {
		values[i] = float32(i)
		if i%7 == 0 {
			values[i] = float32(math.NaN())
		}
	}
	m.Values = [][]float32{values}
	return m
}

func numberOf(c grid.Cell) float64 { return float64((c.Depth*18+c.Y)*36 + c.X) }

func TestStripsGiveEachCellWithAValueOnce(t *testing.T) {
	m, rows := numberedCells(), 0
	for _, w := range m.Head.Strips(200) {
		part := mltest.Must(grid.Rows(t.Context(), m, w, []int{0}))
		mltest.OK(t, part.Validate())
		rows += part.Rows
		for row, c := range part.Cells {
			got := []float64{part.Columns[0].Values[row], part.Columns[1].Values[row], part.Columns[3].Values[row]}
			want := []float64{85 - 10*float64(c.Y), math.Remainder(5+10*float64(c.X), 360), numberOf(c)}
			if !slices.Equal(got, want) {
				t.Fatalf("cell %v is %v, not %v", c, got, want)
			}
		}
	}
	if want := 1944 - 278; rows != want {
		t.Errorf("%d rows, not %d", rows, want)
	}
}

func TestPickKeepsTheOrderOfItsCells(t *testing.T) {
	random, cells := rand.New(rand.NewPCG(1, 2)), []grid.Cell{grid.Nowhere}
	for range 200 {
		cells = append(cells, grid.Cell{X: random.Int32N(36), Y: random.Int32N(18), Depth: random.Int32N(3)})
	}
	values := mltest.Must(grid.Pick(t.Context(), numberedCells(), cells, []int{0})).Columns[3].Values
	for row, c := range cells {
		isEmpty := c == grid.Nowhere || int(numberOf(c))%7 == 0
		if math.IsNaN(values[row]) != isEmpty || !isEmpty && values[row] != numberOf(c) {
			t.Fatalf("cell %v is %v", c, values[row])
		}
	}
}

func TestAnAxisFindsItsCells(t *testing.T) {
	g := numberedCells().Head.Geometry
	got := []int{g.Y.Find(89), g.Y.Find(-90), g.Y.Find(1), g.Y.Find(91), g.X.FindLongitude(-1), g.X.FindLongitude(361)}
	if want := []int{0, 17, 8, -1, 35, 0}; !slices.Equal(got, want) {
		t.Errorf("%v, not %v", got, want)
	}
}

func TestTheCellsOfTheGlobeHaveItsArea(t *testing.T) {
	const globe = 510_065_622 // km², of the WGS 84 ellipsoid
	regular := grid.Geometry{Geographic: true, X: evenAxis(0, 2, 180), Y: evenAxis(-89, 2, 90)}
	curvilinear := grid.Geometry{X: evenAxis(0, 1, 180), Y: evenAxis(0, 1, 90)}
	for _, latitude := range regular.Y.Values {
		curvilinear.Latitude = append(curvilinear.Latitude, slices.Repeat([]float64{latitude}, 180)...)
		curvilinear.Longitude = append(curvilinear.Longitude, regular.X.Values...)
	}
	for tolerance, g := range map[float64]grid.Geometry{1e-7: regular, 1e-3: curvilinear} {
		area, sum := g.Areas(), 0.0
		for i := range int32(g.Cells()) {
			sum += area(grid.Cell{X: i % 180, Y: i / 180})
		}
		if math.Abs(sum/globe-1) > tolerance {
			t.Errorf("the cells sum to %.0f km²", sum)
		}
	}
}

func TestACellEndsAtTheSurfaceAndTheFloor(t *testing.T) {
	g := numberedCells().Head.Geometry
	got := []float64{g.Thickness(0, math.NaN()), g.Thickness(1, 4000), g.Thickness(2, 210), g.Thickness(2, 100)}
	if want := []float64{50, 100, 60, 0}; !slices.Equal(got, want) {
		t.Errorf("%v, not %v", got, want)
	}
}
