package figures

import (
	"path/filepath"
	"slices"
	"testing"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/palette"
)

// showcases returns studies of the examples that between them have what every kind needs.
func showcases() []*study.Study {
	var studies []*study.Study
	for _, e := range assets.Examples {
		s := mltest.Must(study.OpenExample(e))
		studies = append(studies, s.With(s.Recipe().Edited(func(r *recipe.Recipe) {
			if e.Name == "a03" {
				r.LabelBy(recipe.ByClusters)
			}
			if e.Name == "water-masses" {
				r.Models = append(r.Models, recipe.Entry{Kind: "mlp", Name: "mlp", Params: map[string]any{"epochs": []any{2, 4}, "units": 8}})
				r.Set("place", "row", 7)
				r.Mixing = recipe.Mixing{Tracers: r.Data.Features, Sources: []recipe.Water{{Name: "AAIW"}, {Name: "NADW"}, {Name: "AABW"}}}
				r.Set("map", "show", []string{showLabels, showPredictions, showErrors})
			}
		})))
	}
	return studies
}

func TestEveryKindBuildsForSomeExample(t *testing.T) {
	studies := showcases()
	for _, kind := range All {
		t.Run(kind.Name, func(t *testing.T) {
			if kind.Title == "" || kind.Help == "" || (kind.Draw == nil) == (kind.List == nil) || mltest.Must(Find(kind.Name, kind.Draw != nil)) != kind {
				t.Fatal("a kind needs its own name, a title, help, and either Draw or List")
			}
			applied := 0
			for _, s := range studies {
				if err := buildAndWrite(t, kind, s); !DoesNotApply(err) {
					mltest.OK(t, err)
					applied++
				}
			}
			if applied == 0 {
				t.Error("it applies to no example")
			}
		})
	}
}

func buildAndWrite(t *testing.T, kind *Kind, s *study.Study) error {
	t.Helper()
	in, err := kind.Prepare(t.Context(), s)
	if err != nil {
		return err
	}
	for _, o := range in.Options {
		mltest.OK(t, mltest.Err(o.Accept(o.Value)))
	}
	if kind.List != nil {
		l, err := kind.List(t.Context(), in)
		if err == nil && (len(l.Rows) == 0 || len(l.Rows[0]) != len(l.Header)) {
			t.Errorf("got %v", l)
		}
		return err
	}
	figure, err := kind.Draw(t.Context(), in)
	if err != nil {
		return err
	}
	for format, mark := range map[string]string{"png": "IEND", "svg": "</svg>", "pdf": "%%EOF"} {
		path := filepath.Join(t.TempDir(), "figure."+format)
		mltest.OK(t, Export(t.Context(), figure, path, plots.Options{Width: 480, Height: 360, DPI: 72, Theme: palette.Light}))
		mltest.Holds(t, mltest.Read(path), mark)
	}
	return nil
}

func TestASettingThatNoLongerFitsGivesWayButIsReported(t *testing.T) {
	s := mltest.Must(study.OpenExample(assets.Examples[0]))
	in := mltest.Must(regions.Prepare(t.Context(), s.With(s.Recipe().Edited(func(r *recipe.Recipe) { r.Set("regions", "models", "tre") }))))
	if got := value[[]string](in, "models"); !slices.Equal(got, s.Recipe().ModelNames()) {
		t.Errorf("shows %v", got)
	}
	mltest.Refused(t, regions.Check(in), `nearest is "tree"`)
}
