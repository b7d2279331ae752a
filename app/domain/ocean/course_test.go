package ocean_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
	"ecotone/plots/plotter"
)

const castsHeader = "Cruise,Station,Latitude,Longitude,Depth,Theta,Salinity,Oxygen\n"

// line returns five generated casts of a cruise along a parallel, numbered from first.
func line(cruise string, first int, latitude, west, warming float64) string {
	var rows strings.Builder
	for i := range 5 {
		for _, depth := range []float64{0, 500, 1000} {
			fmt.Fprintf(&rows, "%s,%d,%g,%g,%g,%g,%g,%g\n",
				cruise, first+i, latitude, west+float64(i)/2, depth, 18-depth/70+warming, 36-depth/1000, 200+depth/20)
		}
	}
	return rows.String()
}

func openCasts(t *testing.T, rows ...string) *study.Study {
	return mltest.Must(studytest.Open(mltest.Write(t, t.TempDir(), "casts.csv", castsHeader+strings.Join(rows, ""))))
}

// build builds a figure or a table with some settings, as a command does, and returns its notes too.
func build(t *testing.T, s *study.Study, name string, settings map[string]string) (*view.Output, string, error) {
	v := domain.Views.Select(s.Recipe(), func(v view.View) bool { return v.Name == name })[0]
	s, err := v.With(t.Context(), s, settings)
	if err != nil {
		return nil, "", err
	}
	p, err := v.Prepare(t.Context(), s, nil)
	if err != nil {
		return nil, "", err
	}
	if err := p.Check(); err != nil {
		return nil, "", err
	}
	out, err := p.Build(t.Context())
	return out, strings.Join(domain.Views.Notes(t.Context(), s, v.Kind), " "), err
}

func built(t *testing.T, s *study.Study, name string, settings map[string]string) (*view.Output, string) {
	t.Helper()
	out, notes, err := build(t, s, name, settings)
	if err != nil {
		t.Fatal(err)
	}
	return out, notes
}

func TestATableOfCastsIsItsOwnSection(t *testing.T) {
	s := openCasts(t, line("A", 1, 30, -40, 0), line("B", 1, 30, -37.5, 0), "B,lost,,,0,18,36,200\n")
	out, notes := built(t, s, "transect", map[string]string{
		"panels": "Oxygen,Sigma0", "Oxygen_levels": "210,240", "Sigma0_range": "26,28",
	})
	mltest.Holds(t, out.Figure.Caption, "10 stations")
	mltest.Holds(t, notes, "no position: station lost")
	oxygen, density := out.Figure.Panels[0], out.Figure.Panels[1]
	mltest.Near(t, 0, oxygen.Scale.Levels, 210, 240)
	mltest.Near(t, 0, []float64{slices.Min(density.Scale.Levels), slices.Max(density.Scale.Levels)}, 26, 28)
	contours, _ := oxygen.Plotters[len(oxygen.Plotters)-1].(plotter.Isolines)
	for i, depth := range []float64{200, 800} {
		for _, p := range contours.Lines[i].Paths[0] {
			mltest.Near(t, 1e-6, []float64{p.Y}, depth)
		}
	}
}

func TestScatteredSamplesAreNoSection(t *testing.T) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) { *ocean.Transect.In(r) = ocean.TransectTable{} })
	if _, err := ocean.SectionSheet(t.Context(), s); !study.Lacks(err) {
		t.Errorf("got %v", err)
	}
}

func TestALegIsChosenByNameWordOrStations(t *testing.T) {
	s := openCasts(t, line("A", 1, 30, -40, 0), line("A", 6, 34, -40, 0))
	_, notes := built(t, s, "transect", nil)
	mltest.Holds(t, notes, "The legs are 1-5 along 30°N and 6-10 along 34°N")
	for leg, want := range map[string]string{
		"6-10 along 34°N": "5 stations", "34°N": "leg 6-10", "7-9": "3 stations", "all": "10 stations",
	} {
		out, _ := built(t, s, "transect", map[string]string{"leg": leg})
		mltest.Holds(t, out.Figure.Caption, want)
	}
}

func TestBadSectionSettingsAreRefused(t *testing.T) {
	s := openCasts(t, line("A", 1, 30, -40, 0), line("B", 1, 30, -40, 1))
	for _, c := range [][3]string{
		{"leg", "9-12", "there is no leg"},
		{"occupation", "C", "the section has A and B"},
		{"compare", "A", "with itself"},
		{"bridge", "-1", "0 or more"},
		{"carry", "far", "takes numbers"},
		{"panels", "Oxigen", "Oxygen"},
		{"Theta_range", "5,1", "greater than the last"},
		{"Theta_range", "1,2,3", "2 numbers"},
		{"along", "time", "column of dates"},
	} {
		_, _, err := build(t, s, "transect", map[string]string{c[0]: c[1]})
		mltest.Refused(t, err, c[2])
	}
	_, _, err := build(t, s.Edited(func(r *recipe.Recipe) { r.Set("transect", "leg", "all") }), "transect", nil)
	mltest.Refused(t, err, "belongs under [transect]")
}

func TestOccupationsAreComparedAndNeverAveraged(t *testing.T) {
	file := mltest.Write(t, t.TempDir(), "two.csv", castsHeader+line("A", 1, 30, -40, 0)+line("B", 1, 30, -40, 2))
	s := withSection(studytest.Waters(), file)
	for occupation, surface := range map[string]float64{"": 18, "A": 18, "B": 20} {
		chosen := s.Edited(func(r *recipe.Recipe) { ocean.Transect.In(r).Occupation = occupation })
		water := mltest.Must(section(t, chosen))
		mltest.Near(t, 1e-9, []float64{water.Column(-39).At(water.Temperature, 0)}, surface)
	}
	out, _ := built(t, s, "shares", map[string]string{"compare": "B", "model": "knn"})
	number := func(row []string, column int) float64 { return mltest.Must(strconv.ParseFloat(row[column], 64)) }
	moved := 0.0
	for pair := range slices.Chunk(out.Listing.Rows, 2) {
		last := len(pair[1]) - 1
		mltest.Holds(t, pair[0][last-1]+pair[1][last-1], "AB")
		mltest.Near(t, 0.011, []float64{number(pair[1], last)}, number(pair[1], 1)-number(pair[0], 1))
		moved += math.Abs(number(pair[1], last))
	}
	if moved == 0 {
		t.Error("two degrees of warming changed no class")
	}
}

func TestBuiltInSectionsHaveNoHoles(t *testing.T) {
	for _, file := range builtinSections {
		water := mltest.Must(section(t, withSection(studytest.Waters(), recipe.Builtin+file)))
		from, to, _ := water.Extent()
		blank, points := 0, 0
		for x := from; x < to; x += (to - from) / 500 {
			column := water.Column(x)
			for depth := 0.0; depth < column.Floor; depth += 20 {
				points++
				if math.IsNaN(column.At(water.Salinity, depth)) {
					blank++
				}
			}
		}
		if blank > 0 || points < 50_000 {
			t.Errorf("%s: %d of %d points in the water are blank", file, blank, points)
		}
	}
}

func TestTheOdenCruiseHasItsLineAlong75North(t *testing.T) {
	s := mltest.Must(studytest.Open(mltest.Shared(t, "ocean/reference/formats/77DN20020420_hy1.csv")))
	s = s.Edited(func(r *recipe.Recipe) { ocean.Transect.In(r).Leg = "75°N" })
	track := mltest.Must(ocean.SectionOf(t.Context(), s, earth.Automatic, nil)).Track()
	mltest.Near(t, 0, []float64{float64(len(track))}, 14)
	for _, place := range track {
		mltest.Near(t, 0.1, []float64{place.Latitude}, 75)
	}
}
