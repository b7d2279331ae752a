package figuretest

import (
	"testing"

	"ecotone/ml/mltest"
)

// world is the water masses, applied to the atlas and to their own table.
var world = &study{name: "world", example: "water-masses", only: []string{"applied", "test"}, recipe: `
model = [{kind = "tree", depth = 10}]
apply = [{file = "builtin:atlas", name = "The atlas"}, {file = "atlantic-samples.csv"}]

[data]
file = "atlantic-samples.csv"
label = "WaterMass"
features = ["Salinity_PSU", "Theta_C"]

[figure.applied]
depth = 1000

[figure.test]
file = "atlantic-samples.csv"
`}

// warming is the first letter of the climates, now and 3 °C warmer.
var warming = &study{name: "warming", example: "climates", only: []string{"change"}, recipe: `
model = [{kind = "tree", depth = 10}]
apply = [{file = "builtin:climate-plus-3c", name = "Warmer"}]
validation = {block_degrees = 10}

[data]
file = "koppen-1991-2020.csv.gz"
label = "Cls"
where = "Lat - floor(Lat) < 0.5 and Lon - floor(Lon) < 0.5"   # one cell in four, for speed
features = ["T*", "P*"]

[figure.change]
unfamiliar = false
`}

func checkApplied(t *testing.T, d *drawing) {
	d.says("WaterMass at 1,000 m")
	p := d.panels(1)[0]
	expect(t, p.colorAt(-12.5, 36.5) == d.key("MOW"), "Mediterranean water lies off Portugal", p.colorAt(-12.5, 36.5))
	expect(t, p.colorAt(-20.5, -35.5) == d.key("AAIW"), "the South Atlantic has AAIW", p.colorAt(-20.5, -35.5))
}

func checkTest(t *testing.T, d *drawing) {
	p := d.panels(1)[0]
	p.titled("Predicted", "True class")
	rows := 0.0
	for _, count := range p.labels() {
		rows += number(count.words)
	}
	mltest.Near(t, 0, []float64{rows, d.stated(`(\d+) of them are also training rows`)}, 720, 720)
}

func checkChange(t *testing.T, d *drawing) {
	panels := d.panels(3)
	before, after, changed := panels[0], panels[1], panels[2]
	const east, north = 100.25, 74.25 // Taymyr
	expect(t, before.colorAt(east, north) == d.key("ET"), "it is tundra now", before.colorAt(east, north))
	expect(t, after.colorAt(east, north) == d.key("Dfc"), "and then taiga", after.colorAt(east, north))
	expect(t, changed.colorAt(east, north) == d.key("Dfc"), "which is its new class", changed.colorAt(east, north))
	expect(t, changed.colorAt(10.25, 25.25) == d.key("No change"), "the Sahara stays", changed.colorAt(10.25, 25.25))
	mltest.Near(t, 10, []float64{d.stated(`([\d.]+)% of the area`)}, 36.5) // which Beck's rules give
}
