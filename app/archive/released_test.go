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
	"ecotone/ml/mltest"
	"ecotone/ml/quantity"
)

var release = flag.Bool("release", false, "add the studies of a new format or kind to testdata, replacing none")

// answers is what a stored study says, by model: each class's probability for ten of its rows,
// and then its held-out accuracy.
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
	for _, m := range oneOfEachKind() {
		if kinds["model "+m.Kind] && (m.Steps == nil || kinds["step "+m.Steps[0].Kind]) {
			continue
		}
		if !*release {
			t.Errorf("no stored study has the model %q; add one with -release", m.Name)
			continue
		}
		s := smallWaters()
		if kind := mltest.Must(s.Recipe().Kinds().Model(m.Kind)); kind.Input != "" {
			t.Fatalf("%s needs its domain's rows; add a study of it to writeReleased", m.Kind)
		}
		alone := func(r *recipe.Recipe) { r.Models = []recipe.Entry{m} }
		store(t, strings.ReplaceAll(m.Name, " ", "-"), s.Edited(alone))
	}
}

// oneOfEachKind returns a small model of each kind, and a tree after each kind of step.
func oneOfEachKind() (models []recipe.Entry) {
	small := map[string]map[string]any{
		"forest":   {"trees": 3},
		"boosting": {"rounds": 3},
		"mlp":      {"units": 6, "epochs": 3},
		"lstm":     {"units": 4, "epochs": 1},
		"knn":      {"k": []any{1, 3}},
	}
	kinds := domain.Views.Studies.Grammar.Kinds
	for _, kind := range kinds.Models {
		models = append(models, recipe.Entry{Kind: kind.Name, Name: kind.Name, Params: small[kind.Name]})
	}
	for _, kind := range kinds.Steps {
		steps := []recipe.Entry{{Kind: kind.Name}}
		models = append(models, recipe.Entry{Kind: "tree", Name: "after " + kind.Name, Steps: steps})
	}
	return models
}

func smallWaters() *study.Study {
	return studytest.Waters().Edited(func(r *recipe.Recipe) {
		r.Data.Sample = 180
		ocean.Transect.In(r).File = ""
	})
}

// writeReleased stores small studies of the examples, unless the current format has some already.
func writeReleased(t *testing.T) {
	t.Helper()
	if stored := mltest.Must(filepath.Glob(stem("*"))); len(stored) > 0 {
		return
	}
	const section = recipe.Builtin + "section-atlantic-36n.csv"
	store(t, "ocean", smallWaters().Edited(func(r *recipe.Recipe) {
		r.Validation.AlsoShuffled = true
		ocean.Transect.In(r).File = section
		r.Data.ClassOrder = []string{"MOW"}
		r.Classes = []recipe.ClassStyle{{Label: "MOW", Name: "Mediterranean", Color: "#aa3300"}}
		r.Print = recipe.Print{Width: 85}
		needsOwnRows := func(m recipe.Entry) bool { return mltest.Must(r.Kinds().Model(m.Kind)).Input != "" }
		r.Models = slices.DeleteFunc(oneOfEachKind(), needsOwnRows)
	}))
	store(t, "events", studytest.Example("blossom").Edited(func(r *recipe.Recipe) {
		weather := mltest.Must(domain.Views.Studies.Read(t.Context(), r.Data.Source))
		text := "Date,Tmean\n"
		for row := range 8 * 365 {
			text += weather.Columns[0].Text(row) + "," + weather.Columns[1].Text(row) + "\n"
		}
		r.Data.File = mltest.Write(t, t.TempDir(), "washington-weather.csv", text)
		r.Models = []recipe.Entry{
			{Kind: "thermal-time", Name: "thermal-time"},
			{Kind: "thermal-time", Name: "chill", Params: map[string]any{"chill": "always"}},
			{Kind: "lstm", Name: "days", Params: map[string]any{"units": 4, "epochs": 1, "output": "days"}},
		}
	}))
	unlabelled := domain.Views.Studies.New(domain.Views.Studies.Grammar.New(section))
	store(t, "labels", unlabelled.Edited(func(r *recipe.Recipe) {
		r.Labels = recipe.Labels{By: recipe.ByClusters, Count: 3, Names: []string{"warm", "middle", "cold"}}
		r.Data.Derive = []quantity.Quantity{{Role: quantity.Density, Kind: quantity.Sigma0}}
	}))
	rocks := studytest.FromText(t, studytest.Lines("Class,Rock,a,b", 60, func(i int) string {
		rock := []string{"shale", "sand", "lime"}[i%2+i%3%2]
		return fmt.Sprintf("%c,%s,%d,%d", 'x'+i%2, rock, i*7%11+i%2, i*5%13)
	}))
	store(t, "text", rocks.Edited(func(r *recipe.Recipe) {
		r.Data.Features = []string{"a", "b", "Rock"}
		for _, step := range []string{"fill", "encode", "log", "clr"} {
			r.Models = append(r.Models, recipe.Entry{Kind: "lda", Name: "after " + step, Steps: []recipe.Entry{{Kind: step}}})
		}
	}))
}

// stem returns the path, less its extension, of a stored study of the current format.
func stem(name string) string { return fmt.Sprintf("testdata/format-%d-%s", archive.Format, name) }

// store trains a study, and writes it and its answers to testdata.
func store(t *testing.T, name string, s *study.Study) {
	t.Helper()
	path := stem(name) + archive.Extension
	if _, err := os.Stat(path); err == nil {
		t.Fatalf("%s exists, and is never replaced", path)
	}
	mltest.OK(t, archive.Save(t.Context(), studytest.Trained(t, s), path))
	mltest.OK(t, os.WriteFile(stem(name)+".json", mltest.Must(json.Marshal(answers(t, s))), 0o666))
}
