package output_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
	"ecotone/ml/read"
	"ecotone/ml/table"
)

// predicted returns the columns and the notes that knn gives the Pacific section.
func predicted(t *testing.T, s *study.Study) (columns map[string]*table.Column, notes string) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out.csv")
	model := mltest.Must(s.Model(t.Context(), "knn"))
	prediction := output.Prediction{Model: model, Input: recipe.Apply{Source: recipe.Source{File: pacific}}, Probabilities: true}
	said := mltest.Must(prediction.Write(t.Context(), s, out))
	columns = map[string]*table.Column{}
	for _, c := range mltest.Must(read.File(t.Context(), out, read.Options{})).Columns {
		columns[c.Name] = c
	}
	return columns, strings.Join(said.Notes, "\n")
}

const pacific = "../../assets/examples/water-masses/section-pacific-150w.csv"

func TestFreshSubarcticWaterIsUnfamiliarToTheAtlantic(t *testing.T) {
	c, notes := predicted(t, studytest.Waters())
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
	s, path := studytest.Waters(), filepath.Join(t.TempDir(), "s"+archive.Extension)
	if _, err := s.Idle().Calibration(t.Context(), "knn"); !errors.Is(err, study.ErrPending) {
		t.Errorf("an idle study gave %v", err)
	}
	mltest.OK(t, mltest.Err(s.Idle().Familiarity(t.Context())))
	mltest.OK(t, archive.Save(t.Context(), studytest.Trained(t, s), path))
	want, _ := predicted(t, s)
	c, _ := predicted(t, mltest.Must(studytest.Open(path)).Idle())
	mltest.Near(t, 0, c["Confidence"].Values, want["Confidence"].Values...)
	for i, code := range c["Predicted"].Codes {
		sum := 0.0
		for _, class := range mltest.Must(s.Rows(t.Context())).ClassNames() {
			sum += c["P_"+class].Values[i]
		}
		ofPredicted := c["P_"+c["Predicted"].Levels[code]].Values[i]
		mltest.Near(t, 5e-4, []float64{sum, ofPredicted}, 1, c["Confidence"].Values[i])
	}
	if slices.Max(c["Confidence"].Values) >= 1 {
		t.Error("a row claims certainty")
	}
}

func TestPredictIsRawWhereFoldsCannotBeMade(t *testing.T) {
	s := studytest.Waters().Edited(func(r *recipe.Recipe) { r.Validation.BlockDegrees = 90; r.Validation.Folds = 50 })
	c, notes := predicted(t, s)
	mltest.Holds(t, notes, "not calibrated", "50 folds need", "Marked as unfamiliar")
	mltest.Near(t, 0, []float64{slices.Max(c["Confidence"].Values)}, 1)
}

func TestPredictKeepsTheUnitsAndRolesStatedInTraining(t *testing.T) {
	row := func(i int) string {
		return fmt.Sprintf("%s,%d,%g", []string{"cold", "warm"}[i%2], 36+i%2*30+i%5, 35+float64(i%3)/10)
	}
	s := studytest.FromText(t, studytest.Lines("Class,Temperature,Salinity", 30, row)).Edited(func(r *recipe.Recipe) {
		r.Data.Units = map[string]string{"Temperature": "°F"}
		r.Data.SetRole("Temperature", quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential})
	})
	more := studytest.Lines("Class,Temperature,Salinity,Note", 30, func(i int) string { return row(i) + ",x" })
	input := recipe.Source{File: mltest.Write(t, t.TempDir(), "more.csv", more)}
	out := filepath.Join(t.TempDir(), "out.csv")
	prediction := output.Prediction{Model: mltest.Must(s.Model(t.Context(), "knn")), Input: recipe.Apply{Source: input}}
	notes := mltest.Must(prediction.Write(t.Context(), s, out)).Notes
	mltest.Holds(t, strings.Join(notes, " "), "in °F, as in the training data", "potential temperature, as in")
	mltest.Holds(t, mltest.Read(out), "cold,36,35,x,cold,", "warm,67,35.1,x,warm,")
}

func TestPredictMatchesFeaturesByNameThenByKind(t *testing.T) {
	predict := func(s *study.Study, text string) (string, error) {
		input := recipe.Source{File: mltest.Write(t, t.TempDir(), "in.csv", text)}
		out := filepath.Join(t.TempDir(), "out.csv")
		prediction := output.Prediction{Model: mltest.Must(s.Model(t.Context(), "knn")), Input: recipe.Apply{Source: input}}
		if _, err := prediction.Write(t.Context(), s, out); err != nil {
			return "", err
		}
		return mltest.Read(out), nil
	}
	const bothKinds = "Temperature_C,PotTemp,Salinity\n1,11,36.2\n1,,36.2\n"
	mltest.Holds(t, mltest.Must(predict(studytest.Waters(), bothKinds)), "1,11,36.2,MOW,0.99", "1,,36.2,,,\n")
	mltest.Holds(t, mltest.Must(predict(studytest.Waters(), "Theta_C,Salinity_PSU\n1e200,36.2\n")), "1e200,36.2,,,\n")
	const inSitu = "Temperature_C,Salinity\n11,36.2\n"
	mltest.Refused(t, mltest.Err(predict(studytest.Waters(), inSitu)), "one cannot stand in for the other")
	two := studytest.Small(t, "WaterMass,Theta_top,Theta_deep,Station").Edited(func(r *recipe.Recipe) {
		r.Data.Features = []string{"Theta*"}
		for _, name := range []string{"Theta_top", "Theta_deep"} {
			r.Data.SetRole(name, quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential})
		}
	})
	mltest.Refused(t, mltest.Err(predict(two, "Theta_deep,Station\n8,1\n")), "Theta_top is missing")
}
