package ocean_test

import (
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

// twoCasts is generated: one cast twice, with their rows interleaved.
const twoCasts = `Class,Station,Latitude,Pressure_dbar,Temperature_C,Salinity_PSU,Oxygen_ml_l
a,1,36,10,18,36.4,5
a,2,36,10,18,36.4,5
a,1,36,1000,11,35.6,4.2
b,2,36,1000,11,35.6,4.2
b,1,36,3000,3,35,5.8
b,2,36,3000,3,35,5.8
`

// castStudy returns a study of twoCasts, whose recipe goes on from the file's name.
func castStudy(t *testing.T, rest string) *study.Study {
	t.Helper()
	folder := t.TempDir()
	mltest.Write(t, folder, "casts.csv", twoCasts)
	text := "[data]\nfile = 'casts.csv'\n" + rest + "\n[[model]]\nkind = 'tree'\n"
	return mltest.Must(studytest.Open(mltest.Write(t, folder, "recipe.toml", text)))
}

// The values are from gsw 3.6.21.
func TestDerivedColumnsAgreeWithGSW(t *testing.T) {
	s := castStudy(t, `derive = ["spiciness", "N2", "apparent oxygen utilisation", "absolute salinity"]`)
	sheet := mltest.Must(s.Sheet(t.Context()))
	for name, want := range map[string]struct {
		title  string
		values []float64
	}{
		"Theta_C":     {"Potential temperature (°C)", []float64{17.99827478, 10.8713392, 2.748202751}},
		"Spiciness0":  {"Spiciness (kg m⁻³)", []float64{4.032064819, 1.856192087, 0.2230334125}},
		"N2_per_s2":   {"N² (s⁻²)", []float64{9.629319488e-06, 8.089394611e-06, 4.978435262e-06}},
		"SR_g_kg":     {"Reference Salinity (g kg⁻¹)", []float64{36.5716416, 35.76786926, 35.16504}},
		"AOU_umol_kg": {"Apparent oxygen utilisation (µmol kg⁻¹)", []float64{14.18785365, 85.79821525, 72.52081437}},
	} {
		j := mltest.Must(sheet.Find(name))
		for row, got := range sheet.Columns[j].Values {
			mltest.Near(t, 1e-7, []float64{got / want.values[row/2]}, 1)
		}
		mltest.Holds(t, view.Title(sheet.Variable(j)), want.title)
	}
}

func TestPotentialTemperatureIsTheDefaultUnlessARecipeRestsOnTheFilesOwn(t *testing.T) {
	// Only in-situ temperature puts the deepest samples in the cold box.
	const boxes = `[[labels.polygon]]
name = "cold"
points = [[34, 2.9], [37, 2.9], [37, 4], [34, 4]]
[[labels.polygon]]
name = "warm"
points = [[34, 10], [37, 10], [37, 20], [34, 20]]`
	for rest, want := range map[string]string{
		"":                                   "Salinity_PSU Theta_C",
		`derive = ["potential temperature"]`: "Salinity_PSU Theta_C",
		`features = ["*_C"]`:                 "Temperature_C",
		"[[step]]\nkind = 'minmax'\ncolumns = ['Temperature_C']":   "Salinity_PSU Temperature_C",
		"[labels]\nby = 'polygons'\n" + boxes:                      "Salinity_PSU Temperature_C",
		"[labels]\nby = 'polygons'\ny = 'Temperature_C'\n" + boxes: "Salinity_PSU Temperature_C",
	} {
		rows := mltest.Must(castStudy(t, rest).Rows(t.Context()))
		if got := strings.Join(rows.Data.Schema.Names(), " "); got != want || len(rows.Source) != 6 {
			t.Errorf("%s\ngives %d rows of %s, want 6 of %s", rest, len(rows.Source), got, want)
		}
	}
}

func TestNamingClustersKeepsTheirTemperature(t *testing.T) {
	const clusters = "[labels]\nby = 'clusters'\nmethod = 'k-means'\ncount = 2\n"
	features := func(s *study.Study) string {
		return strings.Join(mltest.Must(s.Rows(t.Context())).Data.Schema.Names(), " ")
	}
	mltest.Holds(t, features(castStudy(t, clusters+"names = ['a', 'b']")), "Temperature_C")

	unnamed := castStudy(t, clusters)
	named, _ := unnamed.Edited(func(r *recipe.Recipe) { r.Labels.Rename(0, "a") }).Amended(unnamed)
	mltest.Holds(t, features(named), "Theta_C")
	mltest.Holds(t, named.Recipe().Labels.Names[0], "a")
}
