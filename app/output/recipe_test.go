package output_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"ecotone/app/output"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
)

func TestAnExportedRecipeGivesTheSameNumbers(t *testing.T) {
	text := "Class,Temp_F,Salinity,Station\n"
	for i := range 40 {
		text += fmt.Sprintf("%c,%d,%g,%d\n", 'a'+i%2, 40+i%2*9+i%11, 34+float64(i%7)/7, i/4)
	}
	fromFile := studytest.FromText(t, text).Edited(func(r *recipe.Recipe) {
		r.Data.ClassOrder = []string{"b"}
		r.Models[0].Params["k"], r.Classes = []any{1, 3}, []recipe.ClassStyle{{Label: "b", Name: "Bee"}}
	})
	studies := map[string]*study.Study{
		"file":     fromFile,
		"saved":    studytest.Reopened(t, fromFile),
		"built-in": studytest.Waters(),
	}
	for name, s := range studies {
		path := filepath.Join(t.TempDir(), "again.toml")
		mltest.OK(t, output.Recipe(t.Context(), s, path))
		want := mltest.Must(s.Leaderboard(t.Context()))
		got := mltest.Must(mltest.Must(studytest.Open(path)).Leaderboard(t.Context()))
		sameRows := slices.Equal(got.Rows.Data.X.Data, want.Rows.Data.X.Data)
		if !sameRows || !reflect.DeepEqual(view.Scores(got), view.Scores(want)) {
			t.Errorf("%s: the recipe gives\n%v\nand the study\n%v", name, view.Scores(got), view.Scores(want))
		}
	}
	got := mltest.Must(fromFile.Rows(t.Context()))
	if !slices.Equal(got.ClassNames(), []string{"Bee", "a"}) || got.Data.Y[0] != 1 {
		t.Errorf("the listed class should come first, with its rows: %v, %v", got.ClassNames(), got.Data.Y[:2])
	}
}
