package shape

import (
	"math"
	"slices"
	"testing"
)

func TestAConcavePolygon(t *testing.T) {
	ell := Polygon{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}
	got := ell.Holds([]float64{0.5, 1.5, 1.5, 3, math.NaN()}, []float64{1.5, 0.5, 1.5, 0.5, 0.5})
	if !slices.Equal(got, []bool{true, true, false, false, false}) || ell.Area() != 3 {
		t.Errorf("holds %v, with area %v", got, ell.Area())
	}
	if simple := ell.Simplified(6); slices.Contains(simple, Point{1, 0}) || simple.Area() != 3 || len(ell) != 7 {
		t.Errorf("simplifying should drop only the corner in the middle of a side: %v", simple)
	}
}
