package earth

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"ecotone/ml/mltest"
	"ecotone/ml/stats"
)

func TestCastsFollowStationsThatDriftAndNotThoseThatShareANumber(t *testing.T) {
	places := []Place{{30, -40}, {30.01, -40}, {35, -40}, {35, -40}, {30.02, -40}, {math.NaN(), 0}}
	depths := []float64{500, 10, 10, 900, 100, 10}
	c := FindCasts(places, make([]int32, len(places)), depths, 0.1)
	if want := [][]int{{1, 4, 0}, {2, 3}}; !reflect.DeepEqual(c.Samples, want) {
		t.Errorf("got the casts %v", c.Samples)
	}
	if c := FindCasts(places, nil, depths, 0.1); c != nil {
		t.Errorf("samples that mostly lie apart gave the casts %v", c.Samples)
	}
}

func TestACastIsCutOnlyWhereItHasASample(t *testing.T) {
	c := FindCasts(make([]Place, 5), nil, []float64{5, 100, 200, 1000, 2000}, 0)
	for depth, want := range map[float64]int{0: 0, 140: 1, 600: -1, 900: 3, 2300: 4, 3000: -1} {
		if got := c.AtDepth(c.Samples[0], depth); got != want {
			t.Errorf("at %v m got sample %d, want %d", depth, got, want)
		}
	}
	densities := []float64{25, math.NaN(), 26, 27, 27.8}
	for density, want := range map[float64]int{24: -1, 25: 0, 25.9: 2, 26.5: -1, 27.05: 3, 28: -1} {
		if got := c.AtValue(c.Samples[0], densities, density); got != want {
			t.Errorf("at %v got sample %d, want %d", density, got, want)
		}
	}
}

func TestGatheredLongitudesSpanNoMoreThanTheirRegion(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		west := rapid.Float64Range(-360, 360).Draw(t, "west")
		longitudes := rapid.SliceOfN(rapid.Float64Range(west, west+160), 1, 20).Draw(t, "longitudes")
		gathered := Gather(longitudes)
		for i, v := range gathered {
			if math.Abs(math.Remainder(v-longitudes[i], 360)) > 1e-9 {
				t.Fatalf("%v became %v", longitudes[i], v)
			}
		}
		if lo, hi := stats.Range(gathered); hi-lo > 160.001 {
			t.Fatalf("%v became %v", longitudes, gathered)
		}
	})
}

func TestTheWholeWorldKeepsItsUsualEdges(t *testing.T) {
	var longitudes []float64
	for east := 25.0; east < 360; east += 5 {
		longitudes = append(longitudes, east)
	}
	lo, hi := stats.Range(Gather(longitudes))
	mltest.Near(t, 0, []float64{lo, hi}, -180, 175)
}
