package plots_test

import (
	"slices"
	"strings"
	"testing"

	"ecotone/ml/earth"
	"ecotone/ml/shape"
	"ecotone/plots"
)

func TestPlacesAreFoundAcrossTheDateLineInEitherProjection(t *testing.T) {
	sites := []earth.Place{
		{Latitude: 61, Longitude: 171}, {Latitude: 58, Longitude: -172}, {Latitude: -9, Longitude: 150},
	}
	cells := slices.Clone(sites)
	for i := range 70 * 90 {
		longitude := earth.WrapLongitude(float64(160 + i%70))
		cells = append(cells, earth.Place{Latitude: float64(i/70 - 70), Longitude: longitude})
	}
	for _, places := range [][]earth.Place{sites, cells} {
		for _, equalArea := range []bool{false, true} {
			w := plots.NewWorld(places, earth.Coast{}, equalArea)
			x, y := w.Projection.Point(earth.Place{Latitude: 58, Longitude: 188})
			if got := w.At(x, y, 1); got != 1 || w.IsGrid() != (len(places) > 3) {
				t.Errorf("equal area %v: place %d of %d is under the pointer", equalArea, got, len(places))
			}
			within := w.Within(shape.Polygon{{x - 1, y - 1}, {x + 1, y - 1}, {x, y + 1}})
			if !slices.Equal(within[:3], []bool{false, true, false}) {
				t.Errorf("equal area %v: the outline holds %v", equalArea, within[:3])
			}
			if p := w.Panel(nil, nil); equalArea && !strings.HasPrefix(p.Position(x, y)[0], "172.0") {
				t.Errorf("the pointer is at %v", p.Position(x, y))
			}
		}
	}
}
