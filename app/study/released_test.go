package study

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

	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

var release = flag.Bool("release", false, "write the studies of a new format to testdata; those that exist are never replaced")

// answers is what a stored study says, by model: each class's probability for ten of its rows, and then its held-out accuracy.
func answers(t *testing.T, s *Study) map[string][]float64 {
	t.Helper()
	all, rows := map[string][]float64{}, mltest.Must(s.Rows(t.Context()))
	board := mltest.Must(s.Idle().Leaderboard(t.Context()))
	var some []int
	for row := 0; row < len(rows.Source); row += len(rows.Source) / 10 {
		some = append(some, row)
	}
	for _, name := range s.recipe.ModelNames() {
		m := mltest.Must(s.Idle().Model(t.Context(), name))
		all[name] = mltest.Must(m.Probabilities(t.Context(), rows.dataFor(m.Candidate.Pipeline).X.Take(some))).Data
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
	for _, path := range mltest.Must(filepath.Glob("testdata/format-*" + Extension)) {
		var want map[string][]float64
		mltest.OK(t, json.Unmarshal([]byte(mltest.Read(strings.TrimSuffix(path, Extension)+".json")), &want))
		s := mltest.Must(Open(path))
		got := answers(t, s)
		if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
			t.Fatalf("%s has the models %v", path, s.recipe.ModelNames())
		}
		for name := range want {
			mltest.Near(t, 1e-4, got[name], want[name]...) // networks and SVMs round differently on other processors
		}
		for _, c := range mltest.Must(s.recipe.Candidates()) {
			kinds["model "+c.Pipeline.Model.Kind.Name] = true
			for _, step := range c.Pipeline.Steps {
				kinds["step "+step.Kind.Name] = true
			}
		}
	}
	if want := len(recipe.Kinds.Steps) + len(recipe.Kinds.Models); len(kinds) != want {
		t.Errorf("the stored studies have %d of the %d kinds; add a study with the new ones", len(kinds), want)
	}
}

// writeReleased stores small studies of the examples that between them have every kind of step and model.
func writeReleased(t *testing.T) {
	t.Helper()
	small := map[string]map[string]any{
		"forest": {"trees": 3}, "boosting": {"rounds": 3}, "mlp": {"units": 6, "epochs": 3}, "lstm": {"units": 4, "epochs": 1}, "knn": {"k": []any{1, 3}},
	}
	ocean := edited(example(), func(r *recipe.Recipe) {
		r.Data.Sample, r.Validation.AlsoShuffled, r.Models, r.Transect.File = 180, true, nil, recipe.Builtin+"section-atlantic-36n.csv"
		r.Data.ClassOrder = []string{"MOW"}
		r.Classes, r.Print = []recipe.ClassStyle{{Label: "MOW", Name: "Mediterranean", Color: "#aa3300"}}, recipe.Print{Width: 85}
		for _, kind := range slices.DeleteFunc(slices.Clone(recipe.Kinds.Models), func(k *ml.ModelKind) bool { return k.Input != "" }) {
			r.Models = append(r.Models, recipe.Entry{Kind: kind.Name, Name: kind.Name, Params: small[kind.Name]})
		}
		for _, kind := range recipe.Kinds.Steps {
			r.Models = append(r.Models, recipe.Entry{Kind: "tree", Name: "after " + kind.Name, Steps: []recipe.Entry{{Kind: kind.Name}}})
		}
	})
	events := edited(mltest.Must(OpenExample(mltest.Must(assets.FindExample("blossom")))), func(r *recipe.Recipe) {
		weather := mltest.Must(ReadSheet(t.Context(), r.Data.Source))
		text := "Date,Tmean\n"
		for row := range 8 * 365 {
			text += weather.Columns[0].Text(row) + "," + weather.Columns[1].Text(row) + "\n"
		}
		r.Data.File = mltest.Write(t, t.TempDir(), "generated-weather.csv", text)
		r.Models = []recipe.Entry{{Kind: "thermal-time", Name: "thermal-time"}, {Kind: "lstm", Name: "days", Params: map[string]any{"units": 4, "epochs": 1, "output": "days"}}}
	})
	labels := edited(New(recipe.New(recipe.Builtin+"section-atlantic-36n.csv")), func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 3, Names: []string{"warm", "middle", "cold"}}
		r.Data.Derive = []quantity.Quantity{{Role: quantity.Density, Kind: quantity.Sigma0}}
	})
	for name, s := range map[string]*Study{"ocean": ocean, "events": events, "labels": labels} {
		stem := fmt.Sprintf("testdata/format-%d-%s", FormatVersion, name)
		if _, err := os.Stat(stem + Extension); err == nil {
			continue
		}
		mltest.OK(t, os.MkdirAll("testdata", 0o777))
		mltest.OK(t, trained(t, s).Save(t.Context(), stem+Extension))
		mltest.OK(t, os.WriteFile(stem+".json", mltest.Must(json.Marshal(answers(t, s))), 0o666))
	}
}
