package figuretest

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/mltest"
)

var waterMasses = []string{"AABW", "AAIW", "AASW", "CDW", "MOW", "NACW", "NADW", "SACW", "STUW"}

func checkClasses(t *testing.T, d *drawing) {
	d.says("720 rows", "9 classes")
	p := d.panels(1)[0]
	p.titled("Rows", "")
	expect(t, slices.Equal(p.y.labels, waterMasses) && !p.y.rises(), "the classes run down the side", p.y)
	expect(t, len(p.shapes()) == 9, "each class has a bar", p.shapes())
	for class, bar := range p.shapes() {
		mltest.Near(t, 0.2, []float64{bar.min.x, bar.max.x, bar.centre().y}, 0, 80, float64(class))
	}
}

func checkLabels(t *testing.T, d *drawing) {
	d.says("labelled by clusters", "Cluster 1", "Cluster 2", "Cluster 3")
	p := d.panels(1)[0]
	p.titled("Practical salinity", "Potential temperature (°C)")
	checkIsopycnals(t, p)
	painted := map[string]bool{}
	for salinity := 35.0; salinity < 36.5; salinity += 0.01 {
		for temperature := 3.0; temperature < 20; temperature += 0.1 {
			painted[p.colorAt(salinity, temperature)] = true
		}
	}
	for _, name := range []string{"Cluster 1", "Cluster 2", "Cluster 3"} {
		expect(t, painted[d.key(name)], "there are points in the legend's colour", name)
	}
}

func checkBIC(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Clusters", "BIC")
	dots := p.dots("")
	lowest, chosen := dots[floats.MinIdx(ys(dots))], p.lines(d.key("Chosen: 3"))[0].bounds()
	mltest.Near(t, 0.01, []float64{dots[0].x, lowest.x}, 1, d.stated(`Lowest at (\d+)`))
	mltest.Near(t, 0.01, []float64{chosen.min.x, chosen.max.x}, 3, 3)
}

func checkBeforeAfter(t *testing.T, d *drawing) {
	d.says("Before", "After")
	panels := d.panels(4)
	for i, density := range panels[:2] {
		density.titled("", "Density")
		mltest.Near(t, 0.02, []float64{areaBeneath(density.longest())}, 1)

		cumulative := panels[2+i]
		cumulative.titled("Monthly temperature"+[]string{" (°C)", ", after the steps"}[i], "Share at or below")
		median, curve := cumulative.lines(d.key("Median"))[0].points[0].x, cumulative.longest().points
		reached := curve[slices.IndexFunc(curve, func(p point) bool { return p.x >= median })]
		mltest.Near(t, 0.02, []float64{curve[0].y, reached.y, curve[len(curve)-1].y}, 0, 0.5, 1)
		expect(t, len(density.lines(d.key("Deciles"))) >= 8, "eight deciles stand beside the median", density)
	}
}

func areaBeneath(curve path) float64 {
	area := 0.0
	for i, p := range curve.points[1:] {
		area += (p.x - curve.points[i].x) * (p.y + curve.points[i].y) / 2
	}
	return area
}

func checkBoxes(t *testing.T, d *drawing) {
	d.says("Before", "After", "1.5 interquartile ranges")
	panels := d.panels(2)
	before, after := panels[0].shapes(), panels[1].shapes()
	if len(before) != 12 || len(after) != 12 {
		t.Fatalf("there are %d and %d boxes for 12 months", len(before), len(after))
	}
	for month, box := range after {
		mltest.Near(t, 0.05, []float64{box.centre().x}, float64(month))
		expect(t, box.min.y < 0 && box.max.y > 0 && box.max.y < 1.5, "standardised quartiles lie about 0", box)
	}
	// January's quartiles in the file, by pandas.
	mltest.Near(t, 0.3, []float64{before[0].min.y, before[0].max.y}, -20.8, 21.4)
}

func checkMonths(t *testing.T, d *drawing) {
	d.says("Before", "After", "the south is shifted by six")
	before := d.panels(2)[0]
	expect(t, len(before.x.labels) == 12, "each month has a strip", before.x)
	expect(t, before.colorAt(6.1, 36) == d.key("BWh"), "the hottest Julys are in deserts", before.colorAt(6.1, 36))
	expect(t, before.colorAt(6.1, -25) == "#FFFFFF", "no summer is as cold as a winter", before.colorAt(6.1, -25))
	expect(t, before.colorAt(0.1, -25) != "#FFFFFF", "many a January is", before.colorAt(0.1, -25))
}

func checkCurves(t *testing.T, d *drawing) {
	d.says("Mean ± one standard deviation", "It shows 5 of the 28 classes", "Before", "After")
	before := d.panels(2)[0]
	desert, tundra := ys(before.dots(d.key("BWh"))), ys(before.dots(d.key("ET")))
	expect(t, len(desert) == 12 && len(tundra) == 12, "each month has a dot", desert, tundra)
	expect(t, floats.Sum(desert)/12 > 18, "a hot desert averages over 18 °C", desert)
	expect(t, slices.Max(tundra) < 10, "no month of tundra reaches 10 °C", tundra)
	// By pandas, the yearly range of these hot deserts is 16.5 °C with the south shifted, and 10.0 °C without.
	mltest.Near(t, 0.2, []float64{slices.Max(desert) - slices.Min(desert)}, 16.5)
	expect(t, len(before.shapes()) == 5, "each of five classes has a band", before.shapes())
}

func checkScree(t *testing.T, d *drawing) {
	panels := d.panels(2)
	panels[0].titled("", "Variance (%)")
	panels[1].titled("", "Cumulative (%)")
	bars, totals := panels[0].shapes(), ys(panels[1].dots(""))
	if len(totals) != 24 || len(bars) < 3 {
		t.Fatalf("there are %d bars and %d dots for 24 components", len(bars), len(totals))
	}
	heights := []float64{bars[0].max.y, bars[1].max.y, bars[2].max.y}
	mltest.Near(t, 0.4, heights, totals[0], totals[1]-totals[0], totals[2]-totals[1])
	mltest.Near(t, 0.05, []float64{totals[9], totals[23]}, d.stated(`keeps 10, with ([\d.]+)%`), 100)
}

func checkLoadings(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	expect(t, p.x.labels[0] == "T01" && p.y.labels[0] == "PC1" && !p.y.rises(), "components are rows", p.x, p.y)
	expect(t, len(p.shapes()) == 240, "10 components of 24 features have a cell each", len(p.shapes()))
	squares := make([]float64, 10)
	for _, weight := range p.labels() {
		squares[int(math.Round(weight.at.y))] += number(weight.words) * number(weight.words)
	}
	mltest.Near(t, 0.03, squares, slices.Repeat([]float64{1}, 10)...)
}

func checkProjections(t *testing.T, d *drawing) {
	panels := d.panels(3)
	panels[0].titled("", "PC2")
	panels[1].titled("PC1", "PC3")
	panels[2].titled("PC2", "")
	// A class has one mean on each component, whichever panel shows it.
	centre := func(p panel) point { return p.lines(d.key("Aw"))[0].bounds().centre() }
	a, b, c := centre(panels[0]), centre(panels[1]), centre(panels[2])
	mltest.Near(t, 0.05, []float64{a.x, a.y, b.y}, b.x, c.x, c.y)
	expect(t, len(d.pictures) == 3, "each pair shows its samples", len(d.pictures))
	d.says("Other classes")
	ellipses := panels[0].inside(func(s path) bool { return len(s.points) == 49 })
	expect(t, len(ellipses) == 2*6, "the six commonest classes have an ellipse, each with its edge", len(ellipses))
}
