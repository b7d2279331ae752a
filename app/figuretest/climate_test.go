package figuretest

import (
	"math"
	"slices"
	"testing"

	"ecotone/ml/mltest"
)

func checkMap(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	expect(t, p.x.rises() && p.y.rises(), "east is to the right, and north up", p.x, p.y)
	across, up := p.x.position(10)-p.x.position(0), p.y.position(10)-p.y.position(0)
	mltest.Near(t, 0.01, []float64{across / up}, 1)
	expect(t, p.colorAt(138.25, -28.75) == d.key("BWh"), "inland Australia is hot desert", p.colorAt(138.25, -28.75))
	expect(t, p.colorAt(-140, 0) == "#FFFFFF", "the Pacific is empty", p.colorAt(-140, 0))
	australia := slices.DeleteFunc(p.inside(func(s path) bool { return !s.filled }), func(s path) bool {
		r := s.bounds()
		return math.Hypot(r.min.x-113.3, r.min.y+39)+math.Hypot(r.max.x-153.6, r.max.y+10.7) > 2
	})
	expect(t, len(australia) == 1, "Australia has a coast", len(australia))
}

func checkPlace(t *testing.T, d *drawing) {
	d.says("28.75°S 138.25°E: BWh", "Temperature (°C)", "Precipitation (mm)")
	panels := d.panels(3)
	temperatures, rain := ys(panels[0].dots("")), panels[1].shapes()
	if len(temperatures) != 12 || len(rain) != 12 {
		t.Fatalf("there are %d dots and %d bars for 12 months", len(temperatures), len(rain))
	}
	// January and July, as in the file.
	mltest.Near(t, 0.3, []float64{temperatures[0], temperatures[6], rain[0].max.y, rain[6].max.y}, 31.5, 12.6, 14, 10)
	panels[2].titled("Held-out probability (%)", "")
	mltest.Near(t, 0.3, []float64{panels[2].shapes()[0].max.x}, number(panels[2].labels()[0].words))
}
