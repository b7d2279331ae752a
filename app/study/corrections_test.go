package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

func lines(header string, n int, row func(i int) string) string {
	text := header + "\n"
	for i := range n {
		text += row(i) + "\n"
	}
	return text
}

func TestALabelThatIsPassedOverIsNoFeature(t *testing.T) {
	s := fromText(t, lines("Class,Facies,a,b", 20, func(i int) string { return fmt.Sprintf("%d,%c,%d,%d", i%2, 'x'+i%2, i*7%11, i*5%13) }))
	if got := mltest.Must(edited(s, func(r *recipe.Recipe) { r.Data.Label = "Facies" }).Rows(t.Context())).Data.Names; !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("the features are %v", got)
	}
}

func TestAFewYearsAreStillHeldOutWhole(t *testing.T) {
	s := fromText(t, lines("Class,Year,a,b", 30, func(i int) string { return fmt.Sprintf("%c,%d,%d,%d", 'x'+i%2, 2001+i/10, i*7%11, i*5%13) }))
	mltest.Holds(t, mltest.Must(s.Split(t.Context())).How, "3 folds, whole years")
}

func TestPredictKeepsTheUnitsAndRolesStatedInTraining(t *testing.T) {
	row := func(i int) string {
		return fmt.Sprintf("%s,%d,%g", []string{"cold", "warm"}[i%2], 36+i%2*30+i%5, 35+float64(i%3)/10)
	}
	s := edited(fromText(t, lines("Class,Temperature,Salinity", 30, row)), func(r *recipe.Recipe) {
		r.Data.Units = map[string]string{"Temperature": "°F"}
		r.Data.Roles["Temperature"] = quantity.Quantity{Role: quantity.Temperature, Kind: quantity.Potential}
	})
	input := mltest.Write(t, t.TempDir(), "more.csv", lines("Class,Temperature,Salinity,Note", 30, func(i int) string { return row(i) + ",x" }))
	output := filepath.Join(t.TempDir(), "out.csv")
	notes := mltest.Must(s.Predict(t.Context(), mltest.Must(s.Model(t.Context(), "knn")), recipe.Source{File: input}, output, PredictOptions{}))
	mltest.Holds(t, strings.Join(notes, " "), "in °F, as in the training data", "potential temperature, as in")
	mltest.Holds(t, mltest.Read(output), "cold,36,35,x,cold,", "warm,67,35.1,x,warm,")
}

func TestTwinPipelinesKeepTheirProbabilities(t *testing.T) {
	s := trained(t, edited(example(), func(r *recipe.Recipe) {
		r.Models = []recipe.Entry{{Kind: "knn", Name: "plain", Params: map[string]any{"k": 50}}, {Kind: "knn", Name: "list", Params: map[string]any{"k": []any{5, 50}}}}
	}))
	mltest.OK(t, mltest.Err(s.Idle().HeldOut(t.Context(), "plain")))
}

func TestAMissingSectionDoesNotStopASave(t *testing.T) {
	s := mltest.Must(Open(saved(t, trained(t, withSection(example(), filepath.Join(t.TempDir(), "gone.csv"))))))
	mltest.Holds(t, known(t, s), everything)
	mltest.Refused(t, mltest.Err(s.SectionSheet(t.Context())), "gone.csv")
}

func TestRenamingAClassKeepsTheModels(t *testing.T) {
	s := edited(trained(t, example()), func(r *recipe.Recipe) { r.Classes = []recipe.ClassStyle{{Label: "MOW", Name: "Med", Color: "#112233"}} })
	if rows := mltest.Must(s.Rows(t.Context())); known(t, s) != everything || rows.Classes[4].Name != "Med" || rows.Classes[4].Color.B != 0x33 {
		t.Errorf("it has %q, and the class is %+v", known(t, s), rows.Classes[4])
	}
}
