package figuretest

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
	"ecotone/plots/plottest"
)

// drawTransect draws the transect of a recipe, holds it to its golden picture, and returns what its SVG shows.
func drawTransect(t *testing.T, name, folder, recipe string) *drawing {
	path, out := mltest.Write(t, folder, "recipe.toml", recipe), filepath.Join(folder, name)
	for _, extension := range []string{".png", ".svg"} {
		run(t, "plot", path, "--figure", "transect", "-o", out+extension, "--size", "1000x600", "--dpi", "100")
	}
	plottest.Golden(t, halved(plottest.Read(t, out+".png")), filepath.Join("testdata", name+".png"))
	return readSVG(t, out+".svg")
}

const a03 = `
data = {file = "builtin:woce-a03-bottles.csv"}

[figure.transect]
`

func TestTransectOfColumns(t *testing.T) {
	d := drawTransect(t, "transect-columns", t.TempDir(), a03+`
panels = ["Oxygen_umol_kg", "Silicate_umol_kg"]
stations = true
Silicate_umol_kg_levels = [5, 10, 20, 30, 40]`)
	d.says("124 stations", "Oxygen (µmol kg⁻¹)", "Silicate (µmol kg⁻¹)", "133")
	panels := d.panels(2)
	oxygen, silicate := panels[0], panels[1]
	least, deep := lightness(oxygen.colorAt(-60, 750)), lightness(oxygen.colorAt(-60, 3000))
	expect(t, deep > least+0.4, "the oxygen minimum lies over the deep water", least, deep)
	east, west := lightness(silicate.colorAt(-19, 4500)), lightness(silicate.colorAt(-60, 2500))
	expect(t, east < west-0.2, "the eastern basin has the most silicate", east, west)
	for _, level := range []string{"5", "10", "20", "30", "40"} {
		labelled := slices.ContainsFunc(silicate.labels(), func(l text) bool { return l.words == level })
		expect(t, labelled, "each contour is labelled", level)
	}
}

func TestATransectHasAKeyForNoDataOnlyIfSomeWaterIsBlank(t *testing.T) {
	for column, want := range map[string]bool{"Salinity_PSU": false, "Nitrite_umol_kg": true} {
		folder := t.TempDir()
		recipe := mltest.Write(t, folder, "section.toml", a03+"panels = ['"+column+"']")
		path := filepath.Join(folder, "section.svg")
		runAsGiven(t, "plot", recipe, "--figure", "transect", "--size", "175mm", "--dpi", "100", "-o", path)
		expect(t, slices.Contains(words(readSVG(t, path).texts), "No data") == want, "the key follows the gaps", column)
	}
}

func TestTransectStretched(t *testing.T) {
	d := drawTransect(t, "transect-stretched", t.TempDir(), a03+`
panels = ["Salinity_PSU"]
stretch = true
samples = true`)
	y := d.panels(1)[0].y
	at := func(depth string) float64 { return y.positions[slices.Index(y.labels, depth)] }
	mltest.Near(t, 0.01, []float64{(at("0") - at("1000")) / (at("2000") - at("3000"))}, 4)
}

func TestTransectByDensityAndTime(t *testing.T) {
	d := drawTransect(t, "transect-density", t.TempDir(), a03+"panels = [\"Salinity_PSU\"]\ndown = \"sigma0\"")
	p := d.panels(1)[0]
	p.titled("Longitude", "σ0")
	east, west := lightness(p.colorAt(-12, 27.6)), lightness(p.colorAt(-60, 27.6))
	expect(t, !p.y.rises() && east > west+0.1, "Mediterranean water is salty for its density", east, west)

	folder, rows := t.TempDir(), "Station,Date,Latitude,Longitude,Depth,Theta\n"
	for month := 1; month <= 12; month++ {
		for depth := 0.0; depth <= 200; depth += 20 {
			summer := 1 - math.Cos(float64(month-2)*math.Pi/6)
			rows += fmt.Sprintf("S,2020-%02d-15,32,-64,%g,%.3f\n", month, depth, 18+4*summer*math.Exp(-depth/60))
		}
	}
	mltest.Write(t, folder, "generated.csv", rows)
	d = drawTransect(t, "transect-time", folder, `data = {file = "generated.csv"}`)
	p = d.panels(1)[0]
	p.titled("Date", "Depth (m)")
	expect(t, strings.HasSuffix(p.x.labels[0], "2020"), "the ticks are dates", p.x.labels)
}

func TestTransectOfTwoOccupations(t *testing.T) {
	folder, rows := t.TempDir(), "Cruise,Station,Latitude,Longitude,Depth,Theta,Salinity,BottomDepth\n"
	for _, cruise := range []string{"before", "after"} {
		for station := range 7 {
			for depth := 0.0; depth <= 2000; depth += 100 {
				theta := 3 + 15*math.Exp(-depth/600)
				if cruise == "after" { // warmer in the east, and colder in the west
					theta += float64(station-3) * math.Exp(-depth/1000)
				}
				rows += fmt.Sprintf("%s,%d,30,%d,%g,%.3f,%.3f,2050\n",
					cruise, station, station-40, depth, theta, 34.9+math.Exp(-depth/500))
			}
		}
	}
	mltest.Write(t, folder, "generated.csv", rows)
	d := drawTransect(t, "transect-occupations", folder, `
data = {file = "builtin:atlantic-samples.csv"}
model = [{kind = "lda"}]
transect = {file = "generated.csv", compare = "after"}
figure.transect.panels = ["Theta_C", "classes"]`)
	d.says("after − before", "New class, where it changed")
	panels := d.panels(6)
	expect(t, panels[0].colorAt(-37, 450) == panels[1].colorAt(-37, 450), "the two share a scale")
	isRed := func(hex string) bool { return hex[1:3] > hex[5:7] }
	expect(t, isRed(panels[2].colorAt(-34.5, 200)) && !isRed(panels[2].colorAt(-39.5, 200)),
		"warming is red, and cooling blue")
	hasChange := slices.ContainsFunc(d.texts, func(l text) bool {
		return strings.HasPrefix(l.words, "NADW ") && strings.Contains(l.words, "→")
	})
	expect(t, hasChange, "the legend has the change in each share")
}

func TestTransectOfFractions(t *testing.T) {
	mixing := waters.recipe[strings.Index(waters.recipe, "[mixing]"):strings.Index(waters.recipe, "[figure.")]
	d := drawTransect(t, "transect-fractions", t.TempDir(), `
data = {file = "builtin:section-atlantic-25w.csv"}
figure.transect.panels = ["Salinity_PSU", "fractions"]
`+mixing)
	d.says("Practical salinity", "Fraction of NADW", "Fraction of AAIW")
	aaiw := d.panels(4)[2]
	core, deep := lightness(aaiw.colorAt(-45, 600)), lightness(aaiw.colorAt(20, 2500))
	expect(t, core > deep+0.4, "a source is greatest at its core", core, deep)
}
