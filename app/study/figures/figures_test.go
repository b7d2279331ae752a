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
)

func TestEveryKindBuildsForTheExample(t *testing.T) {
	s := mltest.Must(study.OpenExample(assets.Examples[0]))
	for _, kind := range All {
		t.Run(kind.Name, func(t *testing.T) {
			if kind.Title == "" || kind.Help == "" || (kind.Draw == nil) == (kind.List == nil) || mltest.Must(Find(kind.Name, kind.Draw != nil)) != kind {
				t.Fatal("a kind needs its own name, a title, help, and either Draw or List")
			}
			in, err := kind.Prepare(t.Context(), s)
			mltest.OK(t, err)
			for _, o := range in.Options {
				mltest.OK(t, mltest.Err(o.Accept(o.Value)))
			}
			if kind.List != nil {
				if l := mltest.Must(kind.List(t.Context(), in)); len(l.Rows) == 0 || len(l.Rows[0]) != len(l.Header) {
					t.Errorf("got %v", l)
				}
				return
			}
			figure := mltest.Must(kind.Draw(t.Context(), in))
			for format, mark := range map[string]string{"png": "IEND", "svg": "</svg>", "pdf": "%%EOF"} {
				path := filepath.Join(t.TempDir(), "figure."+format)
				mltest.OK(t, Export(t.Context(), figure, path, plots.Options{Width: 480, Height: 360, DPI: 72, Theme: plots.Light}))
				mltest.Holds(t, mltest.Read(path), mark)
			}
		})
	}
}

func TestASettingThatNoLongerFitsGivesWayButIsReported(t *testing.T) {
	s := mltest.Must(study.OpenExample(assets.Examples[0]))
	in := mltest.Must(regions.Prepare(t.Context(), s.With(s.Recipe().Edited(func(r *recipe.Recipe) { r.Set("regions", "models", "tre") }))))
	if got := value[[]string](in, "models"); !slices.Equal(got, s.Recipe().ModelNames()) {
		t.Errorf("shows %v", got)
	}
	mltest.Refused(t, regions.Check(in), `nearest is "tree"`)
}
