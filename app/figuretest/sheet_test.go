package figuretest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/ml/mltest"
)

// The sheet has a map, a T–S diagram and the three panels of the transect.
func checkSheet(t *testing.T, d *drawing) {
	p := d.panels(5)
	p[1].titled("Practical salinity", "")
	for _, letter := range []string{"a", "b", "c", "d", "e"} {
		d.find(`\(` + letter + `\)`)
	}
	expect(t, p[0].frame.min.y == p[1].frame.min.y, "the map is beside the diagram")
	for _, section := range p[3:] {
		expect(t, slices.Equal(section.x.positions, p[2].x.positions), "the sections line up")
	}
	isKey := func(t text) bool { return t.words == "STUW" && !p[4].frame.holds(t.at) }
	keys := slices.DeleteFunc(slices.Clone(d.texts), func(t text) bool { return !isKey(t) })
	expect(t, len(keys) == 1, "three figures share one key for a class", keys)
}

func TestASheetTakesOneKindTwiceAndItsNotesGoToTheCaption(t *testing.T) {
	folder := filepath.Dir(layers.path(t))
	recipe := mltest.Write(t, folder, "sheet.toml", `
[data]
file = "woce-a03-bottles.csv"

[figure.oxygen]
kind = "transect"
panels = ["Oxygen_umol_kg"]
title_a = "Dissolved oxygen"

[figure.upper]
kind = "transect"
panels = ["Oxygen_umol_kg"]
y_range = [0, 1000]

[figure.sheet]
figures = ["stations", "scatter", "oxygen", "upper"]
title_d = "The upper kilometre"
`)
	path := filepath.Join(folder, "sheet.svg")
	caption := runAsGiven(t, "plot", recipe, "--figure", "sheet", "--size", "175mm", "--dpi", "100", "-o", path)
	mltest.Holds(t, caption, "(a) ", "(c) Dissolved oxygen. woce-a03-bottles.csv, with", "(d) ")
	d := readSVG(t, path)
	d.says("(c) Dissolved oxygen", "(d) The upper kilometre", "σ0 (kg m⁻³) (b)")
	expect(t, !strings.Contains(strings.Join(words(d.texts), " "), ".csv"), "no file is named on the figure")

	p := d.panels(4)
	deepest := func(p panel) float64 { return p.y.value(p.frame.min.y) }
	mltest.Near(t, 5, []float64{deepest(p[3])}, 1000)
	expect(t, deepest(p[2]) > 5000, "the first section keeps its whole depth", deepest(p[2]))
	expect(t, p[2].frame.min.x == p[0].frame.min.x && p[2].frame.max.x == p[1].frame.max.x, "the edges line up")
}
