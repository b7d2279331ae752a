package figures

import (
	"io"
	"slices"
	"testing"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/mltest"
	"ecotone/plots"
)

// largeStudies returns the showcases with the largest real files in place of their own: 11,245 water samples, and 66,923 places.
func largeStudies(b *testing.B) []*study.Study {
	b.Helper()
	files := map[string]string{"WaterMass": "ocean/reference/atlantic-water-masses.csv", "Cls": "climate/reference/koppen.csv.gz"}
	var studies []*study.Study
	for _, s := range showcases() {
		if file, ok := files[s.Recipe().Data.Label]; ok {
			studies = append(studies, s.With(s.Recipe().Edited(func(r *recipe.Recipe) {
				if r.Data.File = mltest.Shared(b, file); r.Mixing.Sources != nil {
					r.Mixing.Sources = []recipe.Water{{Name: "AAIW3"}, {Name: "ENACW12"}, {Name: "WSDW"}}
				}
			})))
		}
	}
	slices.Reverse(studies)
	return studies
}

// BenchmarkKind times building each kind from a trained study, drawing it at the size of the window's pane, and exporting it for print.
func BenchmarkKind(b *testing.B) {
	b.Run("small", func(b *testing.B) { benchmarkKinds(b, showcases()) })
	b.Run("large", func(b *testing.B) { benchmarkKinds(b, largeStudies(b)) })
}

func benchmarkKinds(b *testing.B, studies []*study.Study) {
	b.Helper()
	for _, kind := range All {
		b.Run(kind.Name, func(b *testing.B) {
			build := func(s *study.Study) ([]Built, error) {
				return BuildAll(b.Context(), s, func(k *Kind) bool { return k == kind })
			}
			at := slices.IndexFunc(studies, func(s *study.Study) bool { return !DoesNotApply(mltest.Err(build(s))) })
			if at < 0 {
				return
			}
			built := mltest.Must(build(studies[at]))[0]
			mltest.OK(b, built.Err)
			measure := func(name string, work func() error) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						mltest.OK(b, work())
					}
				})
			}
			if measure("build", func() error { return mltest.Err(build(studies[at])) }); built.Figure == nil {
				return
			}
			measure("render", func() error {
				return mltest.Err(built.Figure.Render(b.Context(), plots.Options{Width: 980, Height: 660, DPI: 96, FontSize: 9.5, Theme: plots.Light}))
			})
			for _, format := range plots.Formats {
				measure(string(format), func() error { return built.Figure.Write(b.Context(), io.Discard, format, plots.ForPrint()) })
			}
		})
	}
}
