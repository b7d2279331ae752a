package ocean_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
)

const mixingRecipe = `[data]
file = "waters.csv"
label = "Class"
[[model]]
kind = "nearest-mean"
[transect]
file = "section.csv"
[mixing]
tracers = ["Theta_C", "Salinity_PSU", "Oxygen"]
weights = {Oxygen = 0.5}
start = "means"
[[mixing.source]]
name = "warm"
[[mixing.source]]
name = "cold"
values = {Oxygen = 300}
`

// mixingStudy returns a section that goes evenly from warm water at the surface to cold water at 1000 m.
func mixingStudy(t *testing.T, text string) (*study.Study, error) {
	t.Helper()
	folder, section := t.TempDir(), "Latitude,Depth_m,Theta_C,Salinity_PSU,Oxygen\n"
	for i := range 33 {
		cold, oxygen := float64(i%11)/10, ""
		if i != 3 {
			oxygen = fmt.Sprint(200 + 100*cold)
		}
		section += fmt.Sprintf("%d,%g,%g,%g,%s\n", i/11, 1000*cold, 20-18*cold, 36-2*cold, oxygen)
	}
	mltest.Write(t, folder, "section.csv", section)
	mltest.Write(t, folder, "waters.csv", "Class,Theta_C,Salinity_PSU,Oxygen\nwarm,19,35.5,200\nwarm,21,36.5,\ncold,1,33.9,\ncold,3,34.1,\n")
	return studytest.Open(mltest.Write(t, folder, "recipe.toml", text))
}

func TestMixtureGivesBackTheFractionsAndSurvivesSaving(t *testing.T) {
	s, path := mltest.Must(mixingStudy(t, mixingRecipe)), filepath.Join(t.TempDir(), "s.ecotone")
	mltest.OK(t, archive.Save(t.Context(), s, path))
	m := mltest.Must(ocean.MixtureOf(t.Context(), mltest.Must(studytest.Open(path)), earth.Automatic))
	mltest.Near(t, 1e-12, m.Fractions[1][:5], 0, 0.1, 0.2, 0.3, 0.4)
	l := m.Listing(nil)
	mltest.Holds(t, fmt.Sprint(l.Header, l.Rows[3], m.Section.Notes),
		"[Latitude Depth_m warm cold Residual Residual_Theta_C Residual_Salinity_PSU Residual_Oxygen]",
		"[0 300 0.700000 0.300000 0.000000 0.000000 0.000000 ]", "missing tracer: 1 sample")
	if text := string(mltest.Must(s.Recipe().Text())); fmt.Sprint(ocean.Mixing.Of(mltest.Must(s.Domains().Grammar.Read(strings.NewReader(text), "r", "")))) != fmt.Sprint(ocean.Mixing.Of(s.Recipe())) {
		t.Errorf("the mixing is lost in\n%s", text)
	}
}

func TestMixingFaultsNameTheirLine(t *testing.T) {
	for _, c := range [][3]string{
		{"values = {Oxygen = 300}", "", "line 14: cold needs a value of Oxygen"},
		{`"warm"`, `"worm"`, `nearest is "warm"`},
		{`"cold"`, `"warm"`, "line 14: each source needs a name of its own"},
		{`"Theta_C"`, `"Theta_X"`, "line 9"},
		{"{Oxygen = 0.5}", "{Oxigen = 0.5}", "line 10"},
		{`"means"`, `"middle"`, "line 11"},
		{"values =", "depth = [900, 100]\nvalues =", "the lesser and then the greater"},
		{"values =", "spread = {Oxygen = -1}\nvalues =", "the spread of cold"},
		{"0.5", "0", "the weight of Oxygen"},
	} {
		s, err := mixingStudy(t, strings.Replace(mixingRecipe, c[0], c[1], 1))
		if err == nil {
			_, err = ocean.WatersOf(t.Context(), s)
		}
		mltest.Refused(t, err, c[2])
	}
}

func TestSharesOfAnEvenlyLayeredSection(t *testing.T) {
	s := mltest.Must(mixingStudy(t, mixingRecipe))
	l := mltest.Must(mltest.Must(domain.Views.Table(s.Recipe(), "shares")).Build(t.Context(), s)).Listing
	// The classes meet half way down. Each row has area, top, bottom, salinity and temperature.
	for class, want := range [][]float64{{50, 500, 1000, 34.5, 6.5}, {50, 0, 500, 35.5, 15.5}} {
		for j, cell := range l.Rows[class][1:] {
			mltest.Near(t, []float64{0.5, 5, 5, 0.01, 0.05}[j], []float64{mltest.Must(strconv.ParseFloat(cell, 64))}, want[j])
		}
	}
}

func TestTwoTablesOfOneFileAreNotOneTable(t *testing.T) {
	// With another reading option, it could be another sheet with as many rows.
	s := mltest.Must(mixingStudy(t, mixingRecipe)).Edited(func(r *recipe.Recipe) {
		r.Data.File = ocean.Transect.Of(*r).File
		r.Data.Label = "Latitude"
		r.Data.Decimal = "point"
		ocean.Mixing.In(r).Sources = []ocean.Water{
			{Name: "warm", Values: map[string]float64{"Theta_C": 20, "Salinity_PSU": 36, "Oxygen": 200}},
			{Name: "cold", Values: map[string]float64{"Theta_C": 2, "Salinity_PSU": 34, "Oxygen": 300}},
		}
	})
	header := func(s *study.Study) []string {
		return mltest.Must(ocean.MixtureOf(t.Context(), s, earth.Automatic)).Listing(nil).Header
	}
	own := s.Edited(func(r *recipe.Recipe) { ocean.Transect.In(r).Source = r.Data.Source })
	if other, same := header(s), header(own); len(other) != len(same)-1 {
		t.Errorf("only the study's own table should lend the section its labels: %v and %v", other, same)
	}
	sheet := mltest.Must(s.Sheet(t.Context()))
	if view.Select(sheet, make([]bool, sheet.Rows)).In(mltest.Must(ocean.SectionSheet(t.Context(), s))) != nil {
		t.Error("a selection of one table lights up the other")
	}
}
