package ocean_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	earth "ecotone/ml/earth/ocean"
	"ecotone/ml/mltest"
)

func alongTrack(file string, track ...[]float64) *study.Study {
	return studytest.Waters().Edited(func(r *recipe.Recipe) {
		ocean.UseSection(r, recipe.Source{File: file, Line: recipe.Line{Track: track}})
	})
}

// The example's section was cut from the atlas with xarray, and its potential temperature computed with GSW.
func TestTheAtlasAlongAMeridianIsTheExamplesSection(t *testing.T) {
	want := mltest.Must(section(t, studytest.Waters()))
	for _, longitude := range []float64{-25.5, 334.5} {
		got := mltest.Must(section(t, alongTrack(ocean.Atlas, []float64{longitude, 60.5}, []float64{longitude, -70.5})))
		for latitude := -70.5; latitude < 61; latitude++ {
			for _, depth := range []float64{0, 400, 1000} {
				for field := range 2 {
					a, b := got.Column(latitude).At(field, depth), want.Column(latitude).At(field, depth)
					if math.Abs(a-b) > 0.001 || math.IsNaN(a) != math.IsNaN(b) {
						t.Fatalf("%s is %v at %v°N and %v m, not %v", got.Fields[field].Name, a, latitude, depth, b)
					}
				}
			}
		}
	}
}

func TestALineThatTurnsBackKeepsItsOrder(t *testing.T) {
	water := mltest.Must(section(t, alongTrack(ocean.Atlas, []float64{170, 0}, []float64{-150, 0}, []float64{175, 0})))
	track := water.Track()
	_, to, _ := water.Extent()
	if water.Along() != earth.Distance || math.Abs(to-75*111.2) > 100 || track[len(track)-1].Longitude != 175 {
		t.Errorf("it runs along %s for %v km, to %v", water.Along(), to, track[len(track)-1])
	}
}

func TestLandIsFloorAndASeaThatTheAtlasLacksIsBlank(t *testing.T) {
	water := mltest.Must(section(t, alongTrack(ocean.Atlas, []float64{31, 32}, []float64{31, 45})))
	if levant := water.Column(34).At(water.Salinity, 500); !(levant > 38.5) {
		t.Errorf("the Levantine Sea has a salinity of %v", levant)
	}
	if floor := water.Column(39).Floor; floor != 0 {
		t.Errorf("Anatolia has a floor at %v m", floor)
	}
	if black := water.Column(43); !(black.Floor > 1000) || !math.IsNaN(black.At(water.Salinity, 500)) {
		t.Errorf("the Black Sea is %v m deep, with a salinity of %v", black.Floor, black.At(water.Salinity, 500))
	}
}

func TestAGridWithNoTrackStartsFromALineAndSaysSo(t *testing.T) {
	s := alongTrack(ocean.Atlas).WithUsualTrack(t.Context(), ocean.SectionSource)
	sheet := mltest.Must(ocean.SectionSheet(t.Context(), s))
	track := ocean.Transect.Of(s.Recipe()).Track
	if track[0][0] != -25.5 || !strings.Contains(sheet.Notes[0], "default") {
		t.Errorf("it has %v, and says %q", track, sheet.Notes)
	}
	if plain := studytest.Waters(); plain.WithUsualTrack(t.Context(), ocean.SectionSource) != plain {
		t.Error("a table got a track")
	}
}

func TestASavedLineCanMoveAndItsSectionOutlivesTheGrid(t *testing.T) {
	moved := func(s *study.Study) error {
		s = s.Edited(func(r *recipe.Recipe) { ocean.Transect.In(r).Track[1][0] = -40 })
		return mltest.Err(ocean.SectionSheet(t.Context(), s))
	}
	track := [][]float64{{-30, -40}, {-30, 40}}
	if err := moved(studytest.Reopened(t, alongTrack(ocean.Atlas, track...))); err != nil {
		t.Error(err)
	}
	content := mltest.Read(mltest.Shared(t, "ocean/embeddable/levitus-annual-1deg.nc"))
	file := mltest.Write(t, t.TempDir(), "own.nc", content)
	s := alongTrack(file, track...)
	want, err := ocean.SectionSheet(t.Context(), s)
	if err != nil && strings.Contains(err.Error(), "libnetcdf") {
		t.Skip(err)
	}
	saved := studytest.Saved(t, s)
	if err := moved(mltest.Must(studytest.Open(saved))); err != nil {
		t.Error(err)
	}
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	s = mltest.Must(studytest.Open(saved))
	if got := mltest.Must(ocean.SectionSheet(t.Context(), s)); got.Rows != want.Rows {
		t.Errorf("the section has %d rows of its %d", got.Rows, want.Rows)
	}
	mltest.Refused(t, moved(s), "own.nc")
}

func TestABadTrackNamesItsFault(t *testing.T) {
	for want, track := range map[string][][]float64{
		"from 2 to 200 corners": {{0, 0}},
		"corner 2":              {{0, 0}, {10, 120}},
		"corner 1":              {{0}, {math.NaN(), 0}},
		"opposite sides":        {{-30, 10}, {150, -10}},
		"all at one place":      {{-30, 10}, {330, 10}},
	} {
		mltest.Refused(t, alongTrack(ocean.Atlas, track...).Recipe().Check(), want)
	}
	sahara := [][]float64{{0, 20}, {20, 25}}
	for want, file := range map[string]string{
		"no water along this track": ocean.Atlas,
		"only a whole grid":         recipe.Builtin + "section-atlantic-25w.csv",
		"has a single level":        recipe.Builtin + "climate-plus-3c",
	} {
		mltest.Refused(t, mltest.Err(ocean.SectionSheet(t.Context(), alongTrack(file, sahara...))), want)
	}
}
