package study

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// predicted returns the columns and the notes that knn gives the Pacific section.
func predicted(t *testing.T, s *Study) (columns map[string]*table.Column, notes string) {
	t.Helper()
	output := filepath.Join(t.TempDir(), "out.csv")
	said := mltest.Must(s.Predict(t.Context(), mltest.Must(s.Model(t.Context(), "knn")), recipe.Source{File: pacific}, output, PredictOptions{Probabilities: true}))
	columns = map[string]*table.Column{}
	for _, c := range mltest.Must(read.File(t.Context(), output, read.Options{})).Columns {
		columns[c.Name] = c
	}
	return columns, strings.Join(said, "\n")
}

const pacific = "../../assets/examples/water-masses/section-pacific-150w.csv"

func TestFreshSubarcticWaterIsUnfamiliarToTheAtlantic(t *testing.T) {
	c, notes := predicted(t, example())
	fresh := 0
	for i, code := range c["Unfamiliar"].Codes {
		if c["Latitude"].Values[i] > 40 && c["Salinity_PSU"].Values[i] < 33.5 {
			if fresh++; c["Unfamiliar"].Levels[code] != "true" {
				t.Errorf("row %d passes for familiar", i+1)
			}
		}
	}
	if fresh < 50 || !slices.Contains(c["Unfamiliar"].Levels, "false") {
		t.Errorf("%d rows are fresh, and the marks are %v", fresh, c["Unfamiliar"].Levels)
	}
	mltest.Holds(t, notes, "Marked as unfamiliar")
}

func TestASavedStudyPredictsCalibratedProbabilitiesWithoutTraining(t *testing.T) {
	s, path := example(), filepath.Join(t.TempDir(), "s"+Extension)
	if _, err := s.Idle().Calibration(t.Context(), "knn"); !errors.Is(err, ErrPending) {
		t.Errorf("an idle study gave %v", err)
	}
	mltest.OK(t, mltest.Err(s.Idle().Familiarity(t.Context())))
	mltest.OK(t, trained(t, s).Save(t.Context(), path))
	want, _ := predicted(t, s)
	c, _ := predicted(t, mltest.Must(Open(path)).Idle())
	mltest.Near(t, 0, c["Confidence"].Values, want["Confidence"].Values...)
	for i, code := range c["Predicted"].Codes {
		sum := 0.0
		for _, class := range mltest.Must(s.Rows(t.Context())).ClassNames() {
			sum += c["P_"+class].Values[i]
		}
		mltest.Near(t, 5e-4, []float64{sum, c["P_"+c["Predicted"].Levels[code]].Values[i]}, 1, c["Confidence"].Values[i])
	}
	if slices.Max(c["Confidence"].Values) >= 1 {
		t.Error("a row claims certainty")
	}
}

func TestPredictIsRawWhereFoldsCannotBeMade(t *testing.T) {
	s := edited(example(), func(r *recipe.Recipe) { r.Validation.BlockDegrees = 90; r.Validation.Folds = 50 })
	c, notes := predicted(t, s)
	mltest.Holds(t, notes, "not calibrated", "50 folds need", "Marked as unfamiliar")
	mltest.Near(t, 0, []float64{slices.Max(c["Confidence"].Values)}, 1)
}

func BenchmarkPredict(b *testing.B) {
	s, random := example(), rand.New(rand.NewPCG(1, 0))
	x, model := mltest.Must(s.Rows(b.Context())).Data.X, mltest.Must(s.Model(b.Context(), "knn"))
	for _, rows := range []int{1000, 1_000_000} {
		text := []byte("Salinity_PSU,Theta_C\n")
		for range rows {
			row := x.Row(random.IntN(x.Rows))
			text = fmt.Appendf(text, "%.4f,%.4f\n", row[0]+0.04*random.NormFloat64(), row[1]+0.4*random.NormFloat64())
		}
		input, output := recipe.Source{File: mltest.Write(b, b.TempDir(), "in.csv", string(text))}, filepath.Join(b.TempDir(), "out.csv")
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				mltest.Must(s.Predict(b.Context(), model, input, output, PredictOptions{}))
			}
		})
	}
}
