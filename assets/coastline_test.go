package assets

import (
	"math"
	"testing"

	"ecotone/ml/earth"
)

// A ring that crosses the date line comes twice: three of the 126 coarse ones, and of the 1,420 fine ones.
func TestCoastlineIsWholeOnAFlatMap(t *testing.T) {
	checkRings(t, Coastline().Coarse(), 129)
	checkRings(t, Coastline().Fine(), 1423)
}

func checkRings(t *testing.T, rings [][]earth.Place, count int) {
	t.Helper()
	area := 0.0 // within ±180°, as a share of the globe
	for n, ring := range rings {
		if ring[0] != ring[len(ring)-1] {
			t.Errorf("ring %d is open", n)
		}
		for i, b := range ring[1:] {
			a := ring[i]
			if math.Abs(a.Longitude-b.Longitude) > 180 && a.Latitude != -90 {
				t.Errorf("ring %d jumps from %v to %v", n, a, b)
			}
			width := min(max(b.Longitude, -180), 180) - min(max(a.Longitude, -180), 180)
			area += width / 720 * math.Sin((a.Latitude+b.Latitude)*math.Pi/360)
		}
	}
	// Land covers 29% of the Earth.
	if math.Abs(area-0.29) > 0.005 || len(rings) != count {
		t.Errorf("%d rings cover %v of the globe", len(rings), area)
	}
}
