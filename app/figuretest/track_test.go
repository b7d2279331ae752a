package figuretest

import (
	"math"
	"slices"
	"testing"
)

// atlas has a line from the Weddell Sea, over Panama, to the Pacific beyond the date line.
var atlas = &study{name: "atlas", example: "water-masses", recipe: `
step = [{kind = "standard"}]
model = [{kind = "knn"}]
data = {file = "atlantic-samples.csv"}

[transect]
file = "builtin:atlas"
track = [[-30, -70], [-20, 0], [-60, 15], [250, 5], [160, 45]]

[figure.map]
projection = "equal-area"
`}

func checkTrackMap(t *testing.T, d *drawing) {
	d.says("180°", "60°S")
	var line path
	for _, p := range d.paths {
		if p.color == "#D7301F" && len(p.points) > len(line.points) {
			line = p
		}
	}
	steps := make([]float64, 0, len(line.points))
	for i := 1; i < len(line.points); i++ {
		steps = append(steps, math.Abs(line.points[i].x-line.points[i-1].x))
	}
	expect(t, len(steps) > 200 && slices.Max(steps) < 10, "the line is unbroken across the date line", len(steps))
	first, last := line.points[0], line.points[len(line.points)-1]
	expect(t, last.x < first.x-200, "it runs west, over a map that is centred on the Pacific", first, last)
}

func TestASectionAlongALineHasEachOceansWater(t *testing.T) {
	d := readSVG(t, atlas.file(t, "transect.svg"))
	d.says("from 70°S 30°W to 45°N 160°E", "Unlike the training data", "is computed from in-situ temperature")
	classes := d.panels(1)[0]
	classes.titled("Distance along the track (km)", "Depth (m)")
	for want, at := range map[string]point{
		"AABW": {500, 3000}, "NADW": {11000, 2500}, "Sea floor": {15100, 1000}, "CDW": {22000, 3000},
	} {
		expect(t, classes.colorAt(at.x, at.y) == d.key(want), "it is in its place", want, classes.colorAt(at.x, at.y))
	}
}

func TestAnEqualAreaMapNamesItsParallelsAndMeridians(t *testing.T) {
	readSVG(t, atlas.file(t, "map.svg")).says("30°S", "30°N", "60°W")
}
