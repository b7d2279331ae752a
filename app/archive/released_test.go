package archive_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ecotone/app/archive"
	"ecotone/app/domain"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

var release = flag.Bool("release", false, "write the studies of a new format to testdata; those that exist are never replaced")

// answers is what a stored study says, by model: each class's probability for ten of its rows, and then its held-out accuracy.
func answers(t *testing.T, s *study.Study) map[string][]float64 {
	t.Helper()
	all, rows := map[string][]float64{}, mltest.Must(s.Rows(t.Context()))
	board := mltest.Must(s.Idle().Leaderboard(t.Context()))
	var some []int
	for row := 0; row < len(rows.Source); row += len(rows.Source) / 10 {
		some = append(some, row)
	}
	for _, name := range s.Recipe().ModelNames() {
		m := mltest.Must(s.Idle().Model(t.Context(), name))
		all[name] = mltest.Must(m.Probabilities(t.Context(), rows.DataFor(m.Model.Kind).X.Take(some))).Data
	}
	for _, standing := range board.Standings {
		mltest.OK(t, standing.Err)
		all[standing.Model] = append(all[standing.Model], standing.Accuracy)
	}
	return all
}

func TestReleasedStudiesOpenAndAnswerAsTheyDid(t *testing.T) {
	if *release {
		writeReleased(t)
	}
	kinds := map[string]bool{}
	for _, path := range mltest.Must(filepath.Glob("testdata/format-*" + archive.Extension)) {
		var want map[string][]float64
		mltest.OK(t, json.Unmarshal([]byte(mltest.Read(strings.TrimSuffix(path, archive.Extension)+".json")), &want))
		s := mltest.Must(studytest.Open(path))
		got := answers(t, s)
		if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
			t.Fatalf("%s has the models %v", path, s.Recipe().ModelNames())
		}
		for name := range want {
			mltest.Near(t, 1e-4, got[name], want[name]...) // networks and SVMs round differently on other processors
		}
		for _, c := range mltest.Must(s.Recipe().Candidates()) {
			kinds["model "+c.Pipeline.Model.Kind.Name] = true
			for _, step := range c.Pipeline.Steps {
				kinds["step "+step.Kind.Name] = true
			}
		}
	}
	if want := len(domain.Views.Studies.Grammar.Kinds.Steps) + len(domain.Views.Studies.Grammar.Kinds.Models); len(kinds) != want {
		t.Errorf("the stored studies have %d of the %d kinds; add a study with the new ones", len(kinds), want)
	}
}

// writeReleased stores small studies of the examples that between them have every kind of step and model.
func writeReleased(t *testing.T) {
	t.Helper()
	small := map[string]map[string]any{
		"forest": {"trees": 3}, "boosting": {"rounds": 3}, "mlp": {"units": 6, "epochs": 3}, "lstm": {"units": 4, "epochs": 1}, "knn": {"k": []any{1, 3}},
	}
	waters := studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Data.Sample, r.Validation.AlsoShuffled, r.Models, ocean.Transect.In(r).File = 180, true, nil, recipe.Builtin+"section-atlantic-36n.csv"
		r.Data.ClassOrder = []string{"MOW"}
		r.Classes, r.Print = []recipe.ClassStyle{{Label: "MOW", Name: "Mediterranean", Color: "#aa3300"}}, recipe.Print{Width: 85}
		for _, kind := range slices.DeleteFunc(slices.Clone(domain.Views.Studies.Grammar.Kinds.Models), func(k *ml.ModelKind) bool { return k.Input != "" }) {
			r.Models = append(r.Models, recipe.Entry{Kind: kind.Name, Name: kind.Name, Params: small[kind.Name]})
		}
		for _, kind := range domain.Views.Studies.Grammar.Kinds.Steps {
			r.Models = append(r.Models, recipe.Entry{Kind: "tree", Name: "after " + kind.Name, Steps: []recipe.Entry{{Kind: kind.Name}}})
		}
	})
	blossom := studytest.Example("blossom").Edited(func(r *recipe.Recipe) {
		weather := mltest.Must(domain.Views.Studies.Read(t.Context(), r.Data.Source))
		text := "Date,Tmean\n"
		for row := range 8 * 365 {
			text += weather.Columns[0].Text(row) + "," + weather.Columns[1].Text(row) + "\n"
		}
		r.Data.File = mltest.Write(t, t.TempDir(), "generated-weather.csv", text)
		r.Models = []recipe.Entry{{Kind: "thermal-time", Name: "thermal-time"}, {Kind: "lstm", Name: "days", Params: map[string]any{"units": 4, "epochs": 1, "output": "days"}}}
	})
	clusters := domain.Views.Studies.New(domain.Views.Studies.Grammar.New(recipe.Builtin + "section-atlantic-36n.csv")).Edited(func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 3, Names: []string{"warm", "middle", "cold"}}
		r.Data.Derive = []quantity.Quantity{{Role: quantity.Density, Kind: quantity.Sigma0}}
	})
	text := studytest.FromText(t, studytest.Lines("Class,Rock,a,b", 60, func(i int) string {
		return fmt.Sprintf("%c,%s,%d,%d", 'x'+i%2, []string{"shale", "sand", "lime"}[i%2+i%3%2], i*7%11+i%2, i*5%13)
	})).Edited(func(r *recipe.Recipe) { r.Data.Features = []string{"a", "b", "Rock"} })
	for name, s := range map[string]*study.Study{"ocean": waters, "events": blossom, "labels": clusters, "text": text} {
		stem := fmt.Sprintf("testdata/format-%d-%s", archive.Format, name)
		if _, err := os.Stat(stem + archive.Extension); err == nil {
			continue
		}
		mltest.OK(t, os.MkdirAll("testdata", 0o777))
		mltest.OK(t, archive.Save(t.Context(), studytest.Trained(t, s), stem+archive.Extension))
		mltest.OK(t, os.WriteFile(stem+".json", mltest.Must(json.Marshal(answers(t, s))), 0o666))
	}
}
