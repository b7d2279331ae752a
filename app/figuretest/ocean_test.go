package figuretest

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"ecotone/ml/mltest"
)

// checkIsopycnals checks that a temperature–salinity diagram has labelled lines of σ0, and that one is in its place.
func checkIsopycnals(t *testing.T, p panel) {
	t.Helper()
	expect(t, len(p.labels()) >= 3, "the isopycnals are labelled", p.labels())
	// By the UNESCO equation, σ0 is 26 at a salinity of 35 and 14.9 °C.
	passes := false
	for _, line := range p.lines(p.key(`σ0 \(kg m⁻³\)`)) {
		passes = passes || slices.ContainsFunc(line.points, func(q point) bool {
			return math.Abs(q.x-35) < 0.05 && math.Abs(q.y-14.9) < 0.3
		})
	}
	expect(t, passes, "an isopycnal passes through 35, 14.9")
}

func checkRegions(t *testing.T, d *drawing) {
	d.says("Nearest neighbours (k = 1)", "Decision tree (depth = 10)", "North Atlantic Deep Water", "Unlike the training data")
	panels := d.panels(2)
	panels[0].titled("Practical salinity", "Potential temperature (°C)")
	for _, p := range panels {
		expect(t, p.x.rises() && p.y.rises(), "both axes rise")
		checkIsopycnals(t, p)
		for class, at := range map[string]point{"STUW": {36.6, 27}, "AAIW": {34.1, 5.5}} {
			expect(t, isTint(p.colorAt(at.x, at.y), d.key(class)), "the region has its class's colour", class)
		}
	}
}

// isTint reports whether a colour has the hue of another.
func isTint(tint, full string) bool {
	hue := func(hex string) float64 {
		h, _, _ := mltest.Must(colorful.Hex(strings.ToLower(hex))).Hsv()
		return h
	}
	return math.Abs(hue(tint)-hue(full)) < 6
}

func checkTransect(t *testing.T, d *drawing) {
	d.says("144 stations", "Potential temperature (°C)", "Practical salinity", "Nearest neighbours (k = 1)")
	panels := d.panels(3)
	temperature, salinity, classes := panels[0], panels[1], panels[2]
	classes.titled("Latitude", "Depth (m)")
	for _, p := range panels {
		expect(t, p.x.rises() && !p.y.rises(), "north is to the right, and depth downward", p.x, p.y)
		mltest.Near(t, 30, []float64{p.data(p.frame.max).y}, 0)
		expect(t, p.colorAt(55, 5000) == d.key("Sea floor"), "the floor is beneath the water", p.colorAt(55, 5000))
	}
	surface, deep := lightness(temperature.colorAt(10, 30)), lightness(temperature.colorAt(10, 3000))
	expect(t, surface > deep+0.4, "the tropics are warm at the surface", surface, deep)
	north, south := lightness(salinity.colorAt(35, 1000)), lightness(salinity.colorAt(-35, 1000))
	expect(t, north > south+0.2, "intermediate water is saltier in the north", north, south)
	aaiw, nadw, aabw := salinity.colorAt(-20, 800), salinity.colorAt(-20, 2300), salinity.colorAt(-20, 5000)
	expect(t, lightness(nadw) > max(lightness(aaiw), lightness(aabw))+0.1, "the deep tongue stands out", aaiw, nadw, aabw)
	sameLine := slices.EqualFunc(temperature.longest().points, salinity.longest().points, func(a, b point) bool {
		return math.Abs(a.x-b.x) < 0.1 && math.Abs(a.y-b.y) < 5
	})
	expect(t, sameLine, "an isopycnal is the same in both panels")
	for class, at := range map[string]point{"NADW": {20, 2500}, "AAIW": {-35, 900}, "AABW": {-65, 4000}} {
		expect(t, classes.colorAt(at.x, at.y) == d.key(class), "a water mass is in its place", class)
	}
	for _, p := range panels[:2] {
		expect(t, len(p.labels()) >= 2, "the isopycnals are labelled", p.labels())
		span := p.longest().bounds()
		expect(t, span.max.x-span.min.x > 60, "an isopycnal runs along the section", span)
	}
}

func checkMixing(t *testing.T, d *drawing) {
	d.says("Fraction of NADW", "Fraction of AAIW", "Fraction of STUW", "Residual")
	panels := d.panels(4)
	panels[2].titled("Latitude", "Depth (m)")
	for source, core := range []point{{20, 2500}, {-45, 700}, {25, 60}} {
		var shades []float64
		for _, p := range panels[:3] {
			expect(t, !p.y.rises(), "depth is downward", p.y)
			shades = append(shades, lightness(p.colorAt(core.x, core.y)))
		}
		expect(t, shades[source] > slices.Min(shades)+0.4, "a source is greatest at its core", source, shades)
	}
}

func checkMixingPolygon(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Practical salinity", "Potential temperature (°C)")
	checkIsopycnals(t, p)
	triangle := p.inside(func(s path) bool { return !s.filled && len(s.points) == 4 && s.points[0] == s.points[3] })[0]
	for source, at := range map[string]point{"NADW": {34.9, 3}, "AAIW": {34.1, 4}, "STUW": {36.8, 24}} {
		dot := p.dots(d.key(source))[0]
		mltest.Near(t, 0.02, []float64{dot.x, dot.y}, at.x, at.y)
		atSource := func(q point) bool { return math.Hypot(q.x-at.x, q.y-at.y) < 0.02 }
		expect(t, slices.ContainsFunc(triangle.points, atSource), "the polygon has a corner at the source", source)
	}
}

func checkPaint(t *testing.T, d *drawing) {
	d.says("Practical salinity", "2,790 samples")
	p := d.panels(1)[0]
	p.titled("Longitude", "Depth (m)")
	counts := map[string]int{}
	for x := -70.0; x < -9; x += 0.1 {
		for depth := 50.0; depth < 3000; depth += 50 {
			switch p.colorAt(x, depth) {
			case d.key("MW"):
				counts["MW"]++
				expect(t, x > -30.5 && depth > 650 && depth < 1550, "a painted sample is within the outline", x, depth)
			case d.key("Upper"):
				counts["Upper"]++
				expect(t, depth < 1100, "light water is shallow", x, depth)
			}
		}
	}
	expect(t, counts["MW"] > 50 && counts["Upper"] > 50, "both classes show", counts)
}
