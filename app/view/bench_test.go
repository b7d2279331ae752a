package view_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"ecotone/app/domain"
	"ecotone/app/domain/events"
	"ecotone/app/domain/ocean"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/studytest"
	"ecotone/app/view"
	"ecotone/ml/mltest"
	"ecotone/plots"
	"ecotone/plots/export"
	"ecotone/plots/palette"
)

// showcases returns studies that between them have what every kind needs. Large ones have the largest real files
// in place of their own: 66,923 places, 11,245 water samples, and Kyoto's daily weather.
func showcases(b *testing.B, large bool) []*study.Study {
	b.Helper()
	const places = "climate/reference/koppen.csv.gz"
	example := func(name, file string, edit func(*recipe.Recipe)) *study.Study {
		return studytest.Example(name).Edited(func(r *recipe.Recipe) {
			if large {
				r.Data.File = mltest.Shared(b, file)
			}
			edit(r)
		})
	}
	return []*study.Study{
		example("climates", places, func(r *recipe.Recipe) { r.Set("place", "row", 7) }),
		example("water-masses", "ocean/reference/atlantic-water-masses.csv", func(r *recipe.Recipe) {
			params := map[string]any{"epochs": []any{2, 4}, "units": 8}
			r.Models = append(r.Models, recipe.Entry{Kind: "mlp", Name: "mlp", Params: params})
			sources := []ocean.Water{{Name: "AAIW"}, {Name: "NADW"}, {Name: "AABW"}}
			if large {
				sources = []ocean.Water{{Name: "AAIW3"}, {Name: "ENACW12"}, {Name: "WSDW"}}
			}
			ocean.SetMixing(r, ocean.MixingTable{Tracers: r.Data.Features, Sources: sources})
		}),
		example("blossom", "bloom/reference/kyoto-daily.csv", func(r *recipe.Recipe) {
			if large {
				events.Windows.In(r).File = mltest.Shared(b, "bloom/reference/kyoto-bloom.csv")
			}
		}),
		example("a03", places, func(r *recipe.Recipe) {
			r.LabelBy(recipe.ByClusters)
			if large {
				r.Data.Features = []string{"T01", "T07"}
			}
		}),
	}
}

// BenchmarkKind times building each kind from a trained study, drawing it at the size of the window's pane,
// and exporting it for print.
func BenchmarkKind(b *testing.B) {
	b.Run("small", func(b *testing.B) { benchmarkKinds(b, showcases(b, false)) })
	b.Run("large", func(b *testing.B) { benchmarkKinds(b, showcases(b, true)) })
}

func benchmarkKinds(b *testing.B, studies []*study.Study) {
	b.Helper()
	for _, v := range domain.Views.Views(recipe.Recipe{}) {
		b.Run(v.Name, func(b *testing.B) {
			applies := func(s *study.Study) bool { return !study.Lacks(mltest.Err(v.Build(b.Context(), s))) }
			showcase := slices.IndexFunc(studies, applies)
			if showcase < 0 {
				b.Skip("no study here has what it needs")
			}
			benchmarkView(b, v, studies[showcase])
		})
	}
}

func benchmarkView(b *testing.B, v view.View, s *study.Study) {
	b.Helper()
	measure := func(name string, work func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mltest.OK(b, work())
			}
		})
	}
	measure("build", func() error { return mltest.Err(v.Build(b.Context(), s)) })
	figure := mltest.Must(v.Build(b.Context(), s)).Figure
	if figure == nil {
		return
	}
	pane := plots.Options{Width: 980, Height: 660, DPI: 96, FontSize: 9.5, Theme: palette.Light}
	measure("render", func() error { return mltest.Err(figure.Render(b.Context(), pane)) })
	for _, format := range export.Formats {
		write := func() error { return export.Write(b.Context(), io.Discard, figure, format, export.ForPrint()) }
		measure(string(format), write)
	}
}

// BenchmarkPanningAMillionPoints times one frame of a scatter, which has 33 ms.
func BenchmarkPanningAMillionPoints(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	s := studytest.FromText(b, studytest.Lines("a,b,c", 1_000_000, func(int) string {
		return fmt.Sprintf("%.4f,%.4f,%.4f", 6+random.NormFloat64(), 6+random.NormFloat64(), random.Float64())
	}))
	scatter := mltest.Must(domain.Views.Figure(s.Recipe(), "scatter"))
	for name, settings := range map[string]recipe.Settings{
		"plain": {}, "coloured": {"color": "c"}, "logarithmic": {"color": "c", "x_log": true, "y_log": true},
	} {
		b.Run(name, func(b *testing.B) {
			styled := s.Edited(func(r *recipe.Recipe) { r.Figures["scatter"] = settings })
			figure := mltest.Must(scatter.Build(b.Context(), styled)).Figure
			o := plots.Options{Width: 980, Height: 660, DPI: 96, FontSize: 9.5, Theme: palette.Light}
			step := 3.0
			for b.Loop() {
				o.View = mltest.Must(figure.Render(b.Context(), o)).Frames[0].Pan(o.View, step, step)
				step = -step
			}
		})
	}
}
