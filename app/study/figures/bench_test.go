package figures

import (
	"io"
	"slices"
	"testing"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/assets"
	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/export"
	"ecotone/plots/palette"
)

// largeStudies returns the showcases with the largest real files in place of their own: 66,923 places,
// 11,245 water samples, Kyoto's daily weather, and the same places to label by clusters.
func largeStudies(b *testing.B) (studies []*study.Study) {
	b.Helper()
	const places = "climate/reference/koppen.csv.gz"
	all := showcases()
	for _, large := range []struct {
		example, file string
		edit          func(r *recipe.Recipe)
	}{
		{"climates", places, func(*recipe.Recipe) {}},
		{"water-masses", "ocean/reference/atlantic-water-masses.csv", func(r *recipe.Recipe) {
			r.Mixing.Sources = []recipe.Water{{Name: "AAIW3"}, {Name: "ENACW12"}, {Name: "WSDW"}}
		}},
		{"blossom", "bloom/reference/kyoto-daily.csv", func(r *recipe.Recipe) {
			r.Windows.File = mltest.Shared(b, "bloom/reference/kyoto-bloom.csv")
		}},
		{"a03", places, func(r *recipe.Recipe) { r.Data.Features = []string{"T01", "T07"} }},
	} {
		s := all[slices.IndexFunc(assets.Examples, func(e assets.Example) bool { return e.Name == large.example })]
		studies = append(studies, s.With(s.Recipe().Edited(func(r *recipe.Recipe) {
			r.Data.File = mltest.Shared(b, large.file)
			large.edit(r)
		})))
	}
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
				return mltest.Err(built.Figure.Render(b.Context(), plots.Options{Width: 980, Height: 660, DPI: 96, FontSize: 9.5, Theme: palette.Light}))
			})
			for _, format := range export.Formats {
				measure(string(format), func() error { return export.Write(b.Context(), io.Discard, built.Figure, format, export.ForPrint()) })
			}
		})
	}
}
