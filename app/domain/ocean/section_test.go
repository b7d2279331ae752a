package ocean_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/domain/labels"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml"
	"ecotone/ml/classify/tree"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

func section(t *testing.T, s *study.Study) (*ocean.Section, error) {
	t.Helper()
	return ocean.SectionOf(t.Context(), s, earth.Automatic, mltest.Must(s.Rows(t.Context())).Data.Schema)
}

func withSection(s *study.Study, file string) *study.Study {
	return s.Edited(func(r *recipe.Recipe) { ocean.Transect.In(r).File = file })
}

func TestTheExampleLooksLikeTheTextbook(t *testing.T) {
	s := studytest.Waters()
	water, classes := mltest.Must(section(t, s)), mltest.Must(s.Rows(t.Context())).ClassNames()
	for _, m := range mltest.Must(s.Models(t.Context(), s.Recipe().ModelNames())) {
		for _, c := range []struct {
			latitude, depth float64
			want            string
		}{{-30, 900, "AAIW"}, {3, 800, "AAIW"}, {40, 2500, "NADW"}, {-15, 2000, "NADW"}, {-20, 3000, "NADW"}, {5, 3800, "NADW"}, {-45, 4300, "AABW"}, {-60, 3000, "AABW"}, {35, 1000, "MOW"}} {
			column := water.Column(c.latitude)
			x := ml.Matrix{Rows: 1, Cols: 2, Data: []float64{column.At(0, c.depth), column.At(1, c.depth)}}
			if class := mltest.Must(m.Predict(t.Context(), x)).Class[0]; class == ml.NoClass || classes[class] != c.want {
				t.Errorf("%s: %v, with %v, gets class %d of %v", m.Name(), c, x.Data, class, classes)
			}
		}
	}
}

var builtinSections = []string{
	"section-atlantic-25w.csv", "section-atlantic-30w.csv", "section-atlantic-36n.csv", "section-pacific-150w.csv",
	"woce-a03-bottles.csv",
}

func TestEveryBuiltInSectionSuppliesTheta(t *testing.T) {
	for _, file := range builtinSections {
		water := mltest.Must(section(t, withSection(studytest.Waters(), recipe.Builtin+file)))
		if name := water.Fields[water.Temperature].Name; name != "Theta_C" || water.Along() == earth.Distance || !water.HasFloor() {
			t.Errorf("%s: takes %s along %s", file, name, water.Along())
		}
	}
}

func TestPressureBecomesDepthAndInSituIsConverted(t *testing.T) {
	open := func(temperature string) (*ocean.Section, error) {
		text := "Latitude,Pressure_dbar,Salinity," + temperature + "\n29,0,35,20\n29,9000,34.7,1\n30,0,35,20\n30,10000,34.7,1\n"
		return section(t, withSection(studytest.Waters(), mltest.Write(t, t.TempDir(), "s.csv", text)))
	}
	_, _, deepest := mltest.Must(open("Theta")).Extent()
	mltest.Near(t, 1e-3, []float64{deepest}, 9713.735)
	converted := mltest.Must(open("Temperature_C"))
	mltest.Holds(t, strings.Join(converted.Notes, " "), "Theta_C is computed from in-situ temperature")
	if theta := converted.Fields[converted.Temperature].Values; theta[0] != 20 && math.Abs(theta[0]-20) > 1e-9 || theta[3] > -0.1 || theta[3] < -0.3 {
		t.Errorf("1 °C at 10,000 dbar should cool by over a degree on the way up, and the surface not at all: %v", theta)
	}
}

func TestTheLessonsMOWSplitsInTheSalinityGap(t *testing.T) {
	rows := mltest.Must(mltest.Must(studytest.Open(mltest.Shared(t, "ocean/reference/water_mass_samples.csv"))).Rows(t.Context()))
	s := mltest.Must(tree.Explore(rows.Data, slices.Index(rows.Data.Schema.Names(), "Salinity_PSU"), int32(slices.Index(rows.ClassNames(), "MOW"))))
	mltest.Near(t, 0.05, []float64{s.Threshold(s.Best)}, 36.25)
}

func TestARawBottleFileIsClassifiedAsItsCleanedCopyIs(t *testing.T) {
	s := studytest.Waters()
	model := mltest.Must(s.Model(t.Context(), "knn"))
	classes := func(file string) map[string]int {
		water := mltest.Must(section(t, withSection(s, file)))
		shares := map[string]int{}
		for row, class := range mltest.Must(model.Predict(t.Context(), mltest.Must(water.Sheet.Values(t.Context(), mltest.Must(water.Sheet.Bind(model.Schema)))))).Class {
			if class >= 0 {
				shares[fmt.Sprintf("%.1f %.4f", water.Fields[1].Values[row], water.Fields[0].Values[row])] = int(class)
			}
		}
		return shares
	}
	// The cleaned copy's potential temperatures were computed by GSW.
	raw, clean, same := classes(mltest.Shared(t, "ocean/reference/formats/a03_hy1.csv")), classes(recipe.Builtin+"woce-a03-bottles.csv"), 0
	for sample, class := range raw {
		if want, ok := clean[sample]; ok && want == class {
			same++
		}
	}
	if 100*same < 99*len(raw) || len(raw) < 1500 {
		t.Errorf("%d of %d samples agree", same, len(raw))
	}
}

func TestDerivedColumnsCanBeFeatures(t *testing.T) {
	sigma := quantity.Quantity{Role: quantity.Density, Kind: quantity.Sigma0}
	s := studytest.Waters().Edited(func(r *recipe.Recipe) {
		domain.Views.Studies.ToggleDerived(r, sigma)
		r.Data.Features = []string{"Sigma0", "Theta_C"}
	})
	// GSW gives this for the first row: practical salinity 35.821 and potential temperature 26.862.
	mltest.Near(t, 1e-9, mltest.Must(s.Rows(t.Context())).Data.X.Row(0)[:1], 23.381199097534477)
	water := mltest.Must(ocean.SectionOf(t.Context(), s, earth.Automatic, mltest.Must(s.Rows(t.Context())).Data.Schema))
	mltest.Holds(t, strings.Join(water.Notes, " "), "Sigma0 is computed from")
}

func TestAMissingSectionDoesNotStopASave(t *testing.T) {
	s := mltest.Must(studytest.Open(studytest.Saved(t, studytest.Trained(t, withSection(studytest.Waters(), filepath.Join(t.TempDir(), "gone.csv"))))))
	mltest.Holds(t, studytest.Known(t, s), studytest.Everything)
	mltest.Refused(t, mltest.Err(ocean.SectionSheet(t.Context(), s)), "gone.csv")
}

func TestPublishedRangesFindMediterraneanWater(t *testing.T) {
	s := byLikelyRanges(t, studytest.Example("a03"))
	l := mltest.Must(labels.Of(t.Context(), s))
	depths, _, err := mltest.Must(s.Sheet(t.Context())).Quantity(t.Context(), quantity.Quantity{Role: quantity.Depth})
	mltest.OK(t, err)
	mw := slices.IndexFunc(l.Parts, func(p labels.Part) bool { return p.Name == "MW" })
	for row, part := range l.Of {
		if int(part) == mw && (depths[row] < 500 || depths[row] >= 1500 || l.Xs[row] < 35) {
			t.Fatalf("row %d is no Mediterranean Water", row)
		}
	}
	if mw < 0 || slices.ContainsFunc(l.Parts, func(p labels.Part) bool { return p.Rows == 0 }) {
		t.Errorf("got %v", l.Parts)
	}
}
