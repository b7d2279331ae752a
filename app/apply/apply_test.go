package apply_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/apply"
	"ecotone/app/archive"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/grid"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
)

// heights learns that what is under 5 is low, and the rest high. Its classes are high and low, in that order.
func heights(t *testing.T, files ...recipe.Apply) *study.Study {
	t.Helper()
	row := func(i int) string { return fmt.Sprintf("%s,%g", []string{"low", "high"}[i/20], float64(i)/4+0.125) }
	return studytest.FromText(t, studytest.Lines("Zone,Level", 40, row)).Edited(func(r *recipe.Recipe) {
		r.Data.Features = []string{"Level"}
		r.Validation.Shuffle = true
		r.Models = r.Models[1:]
		r.Apply = files
	})
}

func table(t *testing.T, text string) recipe.Apply {
	t.Helper()
	return recipe.Apply{Source: recipe.Source{File: mltest.Write(t, t.TempDir(), "new.csv", text)}}
}

func axis(name string, first, step float64, n int) grid.Axis {
	a := grid.Axis{Name: name}
	for i := range n {
		a.Values = append(a.Values, first+step*float64(i))
	}
	a.Edges = grid.EdgesOf(a.Values)
	return a
}

// globe writes a grid of the world, whose Level is a function of latitude and longitude.
func globe(t *testing.T, degrees, west float64, level func(latitude, longitude float64) float64) recipe.Apply {
	t.Helper()
	h := &grid.Header{Geometry: grid.Geometry{
		Geographic: true,
		X:          axis("lon", west+degrees/2, degrees, int(360/degrees)),
		Y:          axis("lat", 90-degrees/2, -degrees, int(180/degrees)),
	}}
	var values []float64
	for _, latitude := range h.Y.Values {
		for _, longitude := range h.X.Values {
			values = append(values, level(latitude, math.Remainder(longitude, 360)))
		}
	}
	path := filepath.Join(t.TempDir(), "globe.nc")
	w := mltest.Must(read.CreateGrid(path, ".nc", h, []grid.Variable{{Name: "Level", Layered: true}}))
	mltest.OK(t, errors.Join(w.Write(0, h.Layer(0, 0, 1), values), w.Close()))
	return recipe.Apply{Source: recipe.Source{File: path}}
}

// highAbove is high to the north of a parallel.
func highAbove(parallel float64) func(latitude, longitude float64) float64 {
	return func(latitude, _ float64) float64 {
		if latitude > parallel {
			return 8
		}
		return 2
	}
}

func open(t *testing.T, s *study.Study, i int) (*apply.Target, error) {
	t.Helper()
	p := mltest.Must(s.Predictor(t.Context(), mltest.Must(s.Model(t.Context(), ""))))
	return apply.Open(t.Context(), s, p, i)
}

func censusOf(t *testing.T, s *study.Study) *apply.Census {
	t.Helper()
	return mltest.Must(mltest.Must(open(t, s, 0)).Census(t.Context()))
}

func changeOf(t *testing.T, s *study.Study) (*apply.Change, error) {
	t.Helper()
	return apply.Compare(mltest.Must(open(t, s, 0)), mltest.Must(open(t, s, 1))).Change(t.Context())
}

const earthArea = 510_065_622 // km²

func TestAQuarterOfTheGlobeLiesNorthOf30Degrees(t *testing.T) {
	c := censusOf(t, heights(t, globe(t, 0.5, 0, highAbove(30))))
	mltest.Near(t, 1e-6, []float64{c.Classes[0].Size / earthArea, c.Classes[1].Size / earthArea}, 0.25, 0.75)
	if c.Measure != apply.Area || c.Classes[0].Rows != 120*720 || c.Score != nil {
		t.Errorf("got %+v", c)
	}
}

func TestAFilterAndAFormulaChooseAmongAGridsCells(t *testing.T) {
	a := globe(t, 10, 0, highAbove(30))
	a.Columns = []recipe.Column{{Name: "Twice", Formula: "2 * Level"}}
	a.Where = "Twice > 10 and Longitude < 0"
	c := censusOf(t, heights(t, a))
	mltest.Near(t, 1e-6, []float64{c.Classes[0].Size / earthArea, c.Classes[1].Size}, 0.125, 0)
}

func TestTheUnfamiliarPartIsToldApart(t *testing.T) {
	c := censusOf(t, heights(t, globe(t, 10, -180, func(latitude, longitude float64) float64 {
		switch {
		case longitude < 0:
			return math.NaN()
		case latitude > 30:
			return 500
		}
		return 8
	})))
	mltest.Near(t, 1e-6, []float64{c.Total() / earthArea, c.Classes[0].Unfamiliar / earthArea}, 0.5, 0.125)
}

func TestTheAtlasHoldsTheVolumeOfTheOcean(t *testing.T) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Models = r.Models[1:]
		r.Apply = []recipe.Apply{{Source: recipe.Source{File: "builtin:atlas"}}}
	})
	target := mltest.Must(open(t, s, 0))
	c := mltest.Must(target.Census(t.Context()))
	// Charette and Smith (2010) give 1.332 billion km³. The atlas lacks some seas, and water below 5,500 m.
	if volume := c.Total() / 1.332e9; c.Measure != apply.Volume || volume < 0.95 || volume > 1 {
		t.Errorf("the %s is %g", c.Measure, c.Total())
	}
	// Each class's thickness, over the area, is its volume again.
	top, area := target.Thinned(0, 0, 1<<20), target.Grid.Areas()
	for class, thickness := range mltest.Must(study.Get(t.Context(), s, target.Thickness(top))) {
		volume := 0.0
		for i, metres := range thickness.Metres {
			if metres > 0 {
				volume += float64(metres) / 1000 * area(grid.Cell{X: int32(i % 360), Y: int32(i / 360)})
			}
		}
		mltest.Near(t, 1e-6, []float64{volume / c.Classes[class].Size}, 1)
	}
}

func TestChangeIsWeightedByAreaWhateverTheGrids(t *testing.T) {
	coarse, fine := globe(t, 10, 0, highAbove(30)), globe(t, 2.5, -180, highAbove(0))
	c := mltest.Must(changeOf(t, heights(t, coarse, fine)))
	mltest.Near(t, 1e-6, []float64{c.Sizes[1][0] / c.Total, c.Sizes[0][1], c.Changed / earthArea}, 0.25, 0, 0.25)
	c = mltest.Must(changeOf(t, heights(t, fine, coarse)))
	mltest.Near(t, 1e-6, []float64{c.Sizes[0][1] / c.Total, c.Sizes[1][0]}, 0.25, 0)
}

func TestChangePairsRowsByPlace(t *testing.T) {
	before := table(t, "Latitude,Longitude,Level\n50.3,10.1,2\n-20.7,200.2,2\n10.1,30.9,8\n")
	after := table(t, "Latitude,Longitude,Level\n-20.7,-159.8,8\n70.2,1.4,8\n50.3,10.1,2\n")
	c := mltest.Must(changeOf(t, heights(t, before, after)))
	mltest.Near(t, 0, slices.Concat(c.Sizes...), 0, 0, 1, 1)
	c = mltest.Must(changeOf(t, heights(t, globe(t, 10, 0, highAbove(30)), before)))
	mltest.Near(t, 0, slices.Concat(c.Sizes...), 0, 1, 1, 1)

	_, err := changeOf(t, heights(t, table(t, "Level\n1\n2\n"), before))
	mltest.Refused(t, err, "cannot be compared", "one has 2 and the other 3")
	_, err = changeOf(t, heights(t, table(t, "Latitude,Longitude,Level\n1.5,2.5,3\n"), before))
	mltest.Refused(t, err, "no place is classified in both")
}

func TestATableWithTheLabelIsATestSet(t *testing.T) {
	c := censusOf(t, heights(t, table(t, "level,ZONE\n1,low\n0.125,LOW\n9,low\n8,high\n7,summit\n3,\n,high\n")))
	mltest.Near(t, 1e-12, []float64{c.Score.Accuracy(), float64(c.Score.Confusion[1][0])}, 0.6, 1)
	mltest.Holds(t, strings.Join(c.Score.Findings(), " "),
		"60.0% against ZONE, in 5 rows", "1 of them are also training rows", "Counted as wrong: 1 row")
	if c := censusOf(t, heights(t, table(t, "Level,Zone\n1,north\n8,south\n"))); c.Score != nil {
		t.Error("labels of another kind were scored")
	}
}

func TestAPersonSaysWhichColumnHoldsAFeature(t *testing.T) {
	a := table(t, "Level,Height\n1,8\n2,9\n")
	a.Match = map[string]string{"Level": "Height"}
	if c := censusOf(t, heights(t, a)); c.Classes[0].Rows != 2 {
		t.Errorf("got %+v", c.Classes)
	}
	a.Match["Level"] = "Hieght"
	mltest.Refused(t, mltest.Err(open(t, heights(t, a), 0)), "new.csv: match", "Height")
}

func TestMonthsAreFoundUnderOtherNamesAndInOtherUnits(t *testing.T) {
	months := func(format string, value func(month int) any) string {
		var cells []string
		for month := range 12 {
			cells = append(cells, fmt.Sprintf(format, value(month+1)))
		}
		return strings.Join(cells, ",")
	}
	number := func(month int) any { return month }
	tenths := func(i int) string {
		return []string{"cool,", "hot,"}[i%2] + months("%d", func(month int) any { return 50 + 200*(i%2) + month + i })
	}
	degrees := func(i int) string { return months("%d", func(int) any { return 26 + i }) }
	s := studytest.FromText(t, studytest.Lines("Climate,"+months("T%02d", number), 30, tenths))
	s = s.Edited(func(r *recipe.Recipe) {
		r.Models = r.Models[:1]
		r.Apply = []recipe.Apply{table(t, studytest.Lines(months("tavg_%d", number), 2, degrees))}
	})
	if c := censusOf(t, s); c.Classes[1].Rows != 2 {
		t.Errorf("26 °C is not hot: %+v", c.Classes)
	}
	s = s.Edited(func(r *recipe.Recipe) { r.Apply[0] = table(t, "Level\n1\n") })
	mltest.Refused(t, mltest.Err(open(t, s, 0)), "needs twelve months of temperature")
}

func TestAStudyKeepsItsTablesAndSmallGridsAndRefersToLargeOnes(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	rows, small, large := table(t, "Level\n1\n8\n9\n"), globe(t, 10, 0, highAbove(30)), globe(t, 10, 0, highAbove(0))
	mltest.OK(t, os.Truncate(large.File, archive.MaxCopiedGrid+1))
	folder, moved := filepath.Dir(large.File), filepath.Join(t.TempDir(), "moved")
	s := studytest.Trained(t, heights(t, rows, small, large))
	mltest.OK(t, archive.Save(t.Context(), s, filepath.Join(folder, "s.ecotone")))
	mltest.OK(t, errors.Join(os.Remove(rows.File), os.Remove(small.File), os.Rename(folder, moved)))

	s = mltest.Must(studytest.Open(filepath.Join(moved, "s.ecotone")))
	for i, high := range []int{2, 6 * 36, 9 * 36} {
		if c := mltest.Must(mltest.Must(open(t, s, i)).Census(t.Context())); c.Classes[0].Rows != high {
			t.Errorf("file %d has %+v", i, c.Classes)
		}
	}
	mltest.OK(t, os.Remove(filepath.Join(moved, "globe.nc")))
	s = studytest.Reopened(t, mltest.Must(studytest.Open(filepath.Join(moved, "s.ecotone"))))
	if gone := s.Recipe().Apply[2]; !s.IsGone(gone.Source) || gone.File != filepath.Join(moved, "globe.nc") {
		t.Errorf("the grid is at %s", gone.File)
	}
	mltest.OK(t, mltest.Err(open(t, s, 1)))
	mltest.Refused(t, mltest.Err(open(t, s, 2)), "globe.nc")
}
