package ocean_test

import (
	"image/color"
	"slices"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/earth"
	sea "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

func byLikelyRanges(t *testing.T, s *study.Study) *study.Study {
	t.Helper()
	ranges := mltest.Must(ocean.RangesOf(t.Context(), s))
	return s.Edited(mltest.Must(ranges.Label(ranges.Basin, ranges.Ticked(ranges.Basin, s.Recipe().Labels))))
}

func colorsOf(t *testing.T, s *study.Study) map[string]color.NRGBA {
	t.Helper()
	colors := map[string]color.NRGBA{}
	for _, class := range mltest.Must(s.Rows(t.Context())).Classes {
		colors[class.Label] = class.Color
	}
	return colors
}

func TestTicksStartFromTheBasin(t *testing.T) {
	names := byLikelyRanges(t, studytest.Example("a03")).Recipe().Labels.PartNames()
	if want := []string{"ENACW", "WNACW", "EASIW", "MW", "NADW"}; !slices.Equal(names, want) {
		t.Errorf("at 36°N, got %v, want %v", names, want)
	}
	for p, want := range map[earth.Place]string{
		{Latitude: 25, Longitude: -90}: "Atlantic", {Latitude: 5, Longitude: -90}: "Pacific",
		{Latitude: 34, Longitude: 28}: "Atlantic", {Latitude: -30, Longitude: 110}: "Indian",
		{Latitude: 15, Longitude: 115}: "Pacific", {Latitude: 0, Longitude: 210}: "Pacific",
		{Latitude: -40, Longitude: 335}: "Atlantic",
	} {
		if got := sea.BasinAt(p); got != want {
			t.Errorf("%v is in the %s, not the %s", p, want, got)
		}
	}
}

func TestAClassKeepsItsColour(t *testing.T) {
	s := byLikelyRanges(t, studytest.Example("a03"))
	ranges := mltest.Must(ocean.RangesOf(t.Context(), s))
	for _, ticked := range [][]string{
		{"ENACW", "WNACW", "EASIW", "MW", "NADW", "SACW"},
		{"MW", "NADW", "SACW"},
		{"ENACW", "MW", "NADW", "SACW"},
	} {
		before := colorsOf(t, s)
		s, _ = s.Edited(mltest.Must(ranges.Label(ranges.Basin, ticked))).Amended(s)
		distinct := map[color.NRGBA]bool{}
		for name, c := range colorsOf(t, s) {
			if old, existed := before[name]; existed && old != c || distinct[c] {
				t.Errorf("with %v, the colour of %s has changed or is shared", ticked, name)
			}
			distinct[c] = true
		}
	}
}

func TestLayersOfDensityAndPaintSurviveSaving(t *testing.T) {
	stroke := recipe.Rule{
		Name: "MW", Along: quantity.Longitude, Outline: [][]float64{{340, 800}, {355, 800}, {355, 1400}, {340, 1400}},
	}
	s := studytest.Example("a03").Edited(func(r *recipe.Recipe) {
		r.LabelBy(recipe.ByRules)
		r.Labels.ClassRules = append(mltest.Must(ocean.Layers(quantity.Sigma0, []float64{27.7, 27})), stroke)
	})
	mltest.OK(t, s.Recipe().Check())
	sheet := mltest.Must(mltest.Must(studytest.Open(studytest.Saved(t, s))).Sheet(t.Context()))
	sigma, _, err := sheet.Quantity(t.Context(), quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma0})
	mltest.OK(t, err)
	longitudes := sheet.First(quantity.Longitude).Values
	for row, depth := range sheet.Columns[mltest.Must(sheet.Find("Depth_m"))].Values {
		want := "σ0 ≥ 27.7"
		switch {
		case longitudes[row] >= -20 && depth >= 800 && depth < 1400:
			want = "MW"
		case sigma[row] < 27:
			want = "σ0 < 27"
		case sigma[row] < 27.7:
			want = "σ0 27–27.7"
		}
		if got := sheet.First(quantity.Label).Text(row); got != want {
			t.Fatalf("row %d is %s, want %s", row, got, want)
		}
	}
}

func TestFaultsOfRulesNameTheirLine(t *testing.T) {
	for rule, want := range map[string]string{
		`where = "Salinity > > 3"`:           "line 7",
		`where = "Salinty_PSU > 35"`:         `Salinity_PSU`,
		`where = "Salinity_PSU + 1"`:         "line 5",
		`outline = [[0, 0], [1, 1], [0, 1]]`: `along = "latitude"`,
		``:                                   "needs a condition",
	} {
		text := "[data]\nfile = 'builtin:woce-a03-bottles.csv'\n[labels]\nby = 'rules'\n[[labels.rule]]\nname = 'a'\n" + rule
		s, err := studytest.Open(mltest.Write(t, t.TempDir(), "recipe.toml", text))
		if err == nil {
			_, err = s.Sheet(t.Context())
		}
		mltest.Refused(t, err, want)
	}
}
