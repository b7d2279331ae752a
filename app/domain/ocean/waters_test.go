package ocean_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
)

// a03 labels the real cruise by three published boxes, each of which is a source.
const a03 = `[data]
file = "builtin:woce-a03-bottles.csv"
[labels]
by = "polygons"
polygon = [
  {name = "ENACW", points = [[35.2, 8], [36.7, 8], [36.7, 18], [35.2, 18]], depth = [0, 500]},
  {name = "MW", points = [[35, 2.6], [36.2, 2.6], [36.2, 11], [35, 11]], depth = [500, 1500]},
  {name = "NADW", points = [[34.8, 1.5], [35, 1.5], [35, 4], [34.8, 4]], depth = [1500, 11000]},
]
[[model]]
kind = "tree"
[transect]
file = "builtin:woce-a03-bottles.csv"
[mixing]
tracers = ["Theta_C", "Salinity_PSU"]
source = [{name = "ENACW"}, {name = "MW"}, {name = "NADW"}]
`

func a03Study(t *testing.T) *study.Study {
	t.Helper()
	return mltest.Must(studytest.Open(mltest.Write(t, t.TempDir(), "recipe.toml", a03)))
}

// fractionAt returns MW's fraction in the bottle of a station whose depth starts with some digits.
func fractionAt(t *testing.T, s *study.Study, station, depth string) float64 {
	t.Helper()
	m := mltest.Must(ocean.MixtureOf(t.Context(), s, earth.Automatic))
	rows := m.Listing(nil).Rows
	row := slices.IndexFunc(rows, func(r []string) bool { return r[0] == station && strings.HasPrefix(r[3], depth) })
	return m.Fractions[1][row]
}

func TestSourcesAtTheExtremesFindTheMediterraneanTongue(t *testing.T) {
	s := a03Study(t)
	mltest.Near(t, 0.05, []float64{fractionAt(t, s, "6", "142"), fractionAt(t, s, "47", "90")}, 1, 0.47)
	m := mltest.Must(ocean.MixtureOf(t.Context(), s, earth.Automatic))
	// No three corners enclose more, by a search of them all with numpy.
	mltest.Holds(t, fmt.Sprint(m.Section.Notes), "enclose 73% of the samples, and 82% of those in their own classes")

	means := s.Edited(s.Domains().FromFormat1)
	mltest.Near(t, 0.01, []float64{fractionAt(t, means, "6", "142"), fractionAt(t, means, "47", "90")}, 0, 0.75)
}

func TestNoSourceStartsAtAStrayOfTheSurface(t *testing.T) {
	_, rest, _ := strings.Cut(a03, "[[model]]")
	layers := `[data]
file = "builtin:woce-a03-bottles.csv"
[labels]
by = "rules"
rule = [
  {name = "ENACW", where = "Sigma0 < 27.2"},
  {name = "MW", where = "Sigma0 >= 27.2"},
  {name = "NADW", where = "Sigma0 >= 27.8"},
]
[[model]]` + rest
	s := mltest.Must(studytest.Open(mltest.Write(t, t.TempDir(), "recipe.toml", layers)))
	w := mltest.Must(ocean.WatersOf(t.Context(), s))
	// By a search of all corners below 100 m with numpy. Shelf water of 22.35 °C and 34.89 would enclose more.
	mltest.Near(t, 0.01, slices.Concat(w.Sources[0].Values, w.Sources[1].Values), 12.85, 35.26, 12.65, 36.63)
}

func TestASourceTakesNoPartBeyondItsLimits(t *testing.T) {
	for _, limited := range []ocean.Water{
		{Name: "MW", Depth: []float64{1000, 2000}},
		{Name: "MW", Sigma0: []float64{27.7, 28}},
	} {
		s := a03Study(t).Edited(func(r *recipe.Recipe) { ocean.Mixing.In(r).Sources[1] = limited })
		mltest.Near(t, 0.05, []float64{fractionAt(t, s, "6", "142")}, 1)
		mltest.Near(t, 0, []float64{fractionAt(t, s, "47", "90")}, 0)
	}
}

func TestSourcesAreReadFromATable(t *testing.T) {
	const text = "Name,Potential temperature,Salinity\nMW,11,36.4\nMW,13,36.6\nLSW,3.3,34.88\n"
	s := a03Study(t).Edited(func(r *recipe.Recipe) {
		m := ocean.Mixing.In(r)
		m.Table.File = mltest.Write(t, t.TempDir(), "sources.csv", text)
		m.Sources = nil
	})
	w := mltest.Must(ocean.WatersOf(t.Context(), s))
	mltest.Near(t, 1e-9, slices.Concat(w.Sources[0].Values, w.Sources[1].Values), 12, 36.5, 3.3, 34.88)
	mltest.Near(t, 1e-6, w.Sources[0].Spread, 1.414214, 0.141421)

	misspelt := s.Edited(func(r *recipe.Recipe) { ocean.Mixing.In(r).Sources = []ocean.Water{{Name: "LSV"}, {Name: "MW"}} })
	mltest.Refused(t, mltest.Err(ocean.WatersOf(t.Context(), misspelt)), `"LSW"`)

	typed := s.Edited(func(r *recipe.Recipe) {
		ocean.Mixing.In(r).Sources = []ocean.Water{{Name: "MW", Values: map[string]float64{"Theta_C": 10}}, {Name: "NADW"}}
	})
	mltest.Near(t, 1e-9, mltest.Must(ocean.WatersOf(t.Context(), typed)).Sources[0].Values, 10, 36.5)
}
