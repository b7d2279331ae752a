package study_test

import (
	"strings"
	"testing"

	"ecotone/app/recipe"
	"ecotone/app/studytest"
	"ecotone/ml/mltest"
	"ecotone/ml/table"
)

func TestApplyingAModelGivesATable(t *testing.T) {
	s := studytest.Waters()
	predictor := mltest.Must(s.Predictor(t.Context(), mltest.Must(s.Model(t.Context(), "knn"))))
	file := mltest.Write(t, t.TempDir(), "new.csv", "PotTemp,Salinity\n11,36.2\n,36.2\n4,20\n")
	applied := mltest.Must(predictor.Apply(t.Context(), mltest.Must(s.Domains().Read(t.Context(), recipe.Source{File: file}))))
	var text strings.Builder
	mltest.OK(t, table.WriteCSV(t.Context(), &text, applied.Table))
	mltest.Holds(t, text.String(), "PotTemp,Salinity,Predicted,Confidence,Unfamiliar\n11,36.2,MOW,0.9", "false\n,36.2,,,\n", ",true\n")
	mltest.Holds(t, strings.Join(applied.Binding.Notes, " "), "Theta_C is read from PotTemp")
	if got := applied.Answer.Tally; got.Unclassified != 1 || got.Unfamiliar != 1 {
		t.Errorf("got %+v", got)
	}
}
