package figuretest

import (
	"testing"

	"ecotone/ml/mltest"
)

// colorsIn returns the colours that a panel's picture has within a rectangle of its data.
func (p panel) colorsIn(r rectangle) map[string]bool {
	const steps = 80
	painted := map[string]bool{}
	for i := range steps {
		for j := range steps {
			x := r.min.x + (r.max.x-r.min.x)*float64(i)/steps
			y := r.min.y + (r.max.y-r.min.y)*float64(j)/steps
			painted[p.colorAt(x, y)] = true
		}
	}
	return painted
}

func checkScatter(t *testing.T, d *drawing) {
	d.says("720 rows", "Colour: WaterMass")
	p := d.panels(1)[0]
	p.titled("Practical salinity", "Potential temperature (°C)")
	checkIsopycnals(t, p)
	warmAndSalty := p.colorsIn(rectangle{point{36.2, 19}, point{37, 25}})
	expect(t, warmAndSalty[d.key("STUW")] && !warmAndSalty[d.key("AABW")], "subtropical water is warm and salty")
}

func checkHistograms(t *testing.T, d *drawing) {
	panels := d.panels(2)
	panels[0].titled("Practical salinity", "")
	panels[1].titled("Potential temperature (°C)", "")
	for _, p := range panels {
		for _, class := range waterMasses {
			steps := p.lines(d.key(class))[0]
			binWidth := steps.points[2].x - steps.points[1].x
			mltest.Near(t, 1, []float64{areaBeneath(steps) / binWidth}, 80)
		}
	}
	bottom := panels[1].lines(d.key("AABW"))[0].bounds()
	expect(t, bottom.max.x < 3, "bottom water is cold", bottom)
}

func checkPairs(t *testing.T, d *drawing) {
	d.says("720 rows", "Colour: Latitude")
	panels := d.panels(3)
	panels[0].titled("", "Potential temperature (°C)")
	panels[1].titled("Practical salinity", "Depth (m)")
	panels[2].titled("Potential temperature (°C)", "")
	expect(t, !panels[1].y.rises(), "depth runs downward", panels[1].y)
	deepAndWarm := panels[2].colorsIn(rectangle{point{10, 3000}, point{20, 4500}})
	deepAndCold := panels[2].colorsIn(rectangle{point{0, 3000}, point{3, 4500}})
	expect(t, len(deepAndWarm) == 1 && len(deepAndCold) > 10, "deep water is cold", len(deepAndWarm), len(deepAndCold))
}

// checkWarmAbove checks a panel of temperature against depth.
func checkWarmAbove(t *testing.T, p panel) {
	t.Helper()
	expect(t, !p.y.rises(), "depth runs downward", p.y)
	shallow := p.colorsIn(rectangle{point{15, 0}, point{22, 400}})
	deep := p.colorsIn(rectangle{point{15, 2500}, point{22, 4000}})
	expect(t, len(shallow) > 1 && len(deep) == 1, "only the upper water is warm", len(shallow), len(deep))
}

// checkTrack checks a map of the stations along 36°N.
func checkTrack(t *testing.T, p panel) {
	t.Helper()
	along := p.colorsIn(rectangle{point{-50, 35.5}, point{-40, 37}})
	beside := p.colorsIn(rectangle{point{-50, 39}, point{-40, 41}})
	expect(t, len(along) > 1 && len(beside) == 1, "the stations lie along 36°N", len(along), len(beside))
}

func checkCruise(t *testing.T, d *drawing) {
	d.says("70 casts", "Colour: Cluster", "Cluster 3")
	panels := d.panels(4)
	panels[0].titled("Practical salinity", "Potential temperature (°C)")
	checkIsopycnals(t, panels[0])
	panels[1].titled("", "Depth (m)")
	checkWarmAbove(t, panels[1])
	panels[2].titled("Practical salinity", "")
	checkTrack(t, panels[3])
}

func checkProfiles(t *testing.T, d *drawing) {
	d.says("70 casts")
	panels := d.panels(3)
	panels[0].titled("Practical salinity", "Depth (m)")
	panels[1].titled("Potential temperature (°C)", "")
	checkWarmAbove(t, panels[1])
	lines := panels[1].lines("#E3E6EA")
	expect(t, len(lines) == 70, "each cast has a line", len(lines))
}

func checkStations(t *testing.T, d *drawing) {
	d.says("70 casts")
	checkTrack(t, d.panels(1)[0])
}
