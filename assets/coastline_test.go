package assets

import (
	"math"
	"testing"
)

func TestCoastlineIsWholeOnAFlatMap(t *testing.T) {
	area := 0.0 // within ±180°, as a share of the globe
	for n, ring := range Coastline() {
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
	// Land covers 29% of the Earth. Three of the 126 rings come twice.
	if math.Abs(area-0.29) > 0.005 || len(Coastline()) != 129 {
		t.Errorf("%d rings cover %v of the globe", len(Coastline()), area)
	}
}
