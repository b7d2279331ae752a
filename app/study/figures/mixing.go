package figures

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/shape"
	"ecotone/ml/stats"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// lacksPolygon says that the sources have no place on the temperature–salinity diagram.
const lacksPolygon study.Lack = "the mixing polygon needs a temperature and a salinity among the tracers"

// MixingFault is why the recipe's sources and tracers cannot serve.
type MixingFault struct{ error }

func (f MixingFault) Unwrap() error { return f.error }

func needWaters(ctx context.Context, in *Input) error {
	if _, err := in.Study.Ingredients(ctx); err != nil {
		return err
	}
	if _, err := in.Study.Waters(ctx); err != nil {
		return MixingFault{err}
	}
	return nil
}

func alongOption() Option {
	return oneOf("along", "Along", string(ocean.Automatic), string(ocean.Latitude), string(ocean.Longitude), string(ocean.Distance))
}

func chosenAlong(in *Input) ocean.Along { return ocean.Along(value[string](in, "along")) }

var mixing = &Kind{
	Name: "mixing", Title: "Mixing", Tab: TransectTab, Linked: true,
	Help:  "The fraction of each source water along the section, and the residual that no mixture of them explains.",
	Needs: []Need{needWaters},
	Options: func(_ context.Context, in *Input) []Option {
		sources := names.Of(in.Study.Recipe().Mixing.Sources, func(w recipe.Water) string { return w.Name })
		return []Option{
			alongOption(), someOf("sources", "Sources", len(sources), sources), {Name: "residual", Label: "Show residual", Value: true},
			{Name: "max_residual", Label: "Blank above", Value: 0.3, Range: plotter.Range{Max: 2}},
		}
	},
	Draw: drawMixing,
}

func drawMixing(ctx context.Context, in *Input) (*plots.Figure, error) {
	m, err := in.Study.Mixture(ctx, chosenAlong(in))
	if err != nil {
		return nil, err
	}
	section := m.Section
	tracers := names.Of(m.Features, func(f study.Feature) string { return f.Name })
	limit, residual := value[float64](in, "max_residual"), section.Add(study.Feature{Name: "residual"}, m.Residual)
	about := fmt.Sprintf("%s, from %s. Fractions are blank where the residual is over %.3g standard deviations of the sources.", section.Sheet.Name, strings.Join(tracers, ", "), limit)
	f := &plots.Figure{Columns: 1, Caption: strings.Join(append([]string{about}, section.Notes...), " ")}
	for i, source := range m.Sources {
		if slices.Contains(value[[]string](in, "sources"), source.Name) {
			f.Panels = append(f.Panels, fractionPanel(section, section.Add(study.Feature{Name: source.Name}, m.Fractions[i]), residual, limit))
		}
	}
	if value[bool](in, "residual") {
		p := variablePanel(section, residual, palette.Plasma)
		p.Title, p.Scale.Range = "Residual", plotter.Range{Max: max(stats.NewSample(m.Residual).Quantile(0.98), 0.01)} // rounding must not look like misfit
		f.Panels = append(f.Panels, p)
	}
	if f.Panels == nil {
		return nil, errors.New("choose something to show: a source or the residual")
	}
	linkSection(in, f, section)
	if len(f.Panels) > 3 {
		f.Columns = 2
	}
	for i := range len(f.Panels) - f.Columns {
		f.Panels[i].X.Label = ""
	}
	return f, nil
}

// fractionPanel leaves out water that is no mixture of the sources, which would show as whichever is nearest.
func fractionPanel(s *study.Section, fraction, residual int, limit float64) plots.Panel {
	field := plotter.Field{Scale: &plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Viridis}, Column: func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 {
			if column.At(residual, depth) > limit {
				return math.NaN()
			}
			return column.At(fraction, depth)
		}
	}}
	p := sectionPanel(s, "Fraction of "+s.Variables[fraction].Name, field, nil)
	p.Scale = field.Scale
	return p
}

var mixingPolygon = &Kind{
	Name: "mixing-polygon", Title: "Mixing polygon", Tab: TransectTab,
	Help:    "The source waters and the polygon of their mixtures on the temperature–salinity diagram, over the section's samples.",
	Needs:   []Need{needWaters},
	Options: func(context.Context, *Input) []Option { return []Option{densityOption()} },
	Draw:    drawMixingPolygon,
}

func drawMixingPolygon(ctx context.Context, in *Input) (*plots.Figure, error) {
	waters, err := in.Study.Waters(ctx)
	if err != nil {
		return nil, err
	}
	section, err := in.Study.Section(ctx, ocean.Automatic, waters.Features)
	if err != nil {
		return nil, err
	}
	s, t := section.Salinity, section.Temperature
	if min(s, t) < 0 || max(s, t) >= len(waters.Tracers) {
		return nil, MixingFault{lacksPolygon}
	}
	salinity, temperature := section.Variables[s], section.Variables[t]
	f := &plots.Figure{Caption: fmt.Sprintf("The samples of %s. No mixture of the sources lies outside the polygon.", section.Sheet.Name)}
	var corners []shape.Point
	var dots []plot.Plotter
	xs, ys := slices.Clone(salinity.Values), slices.Clone(temperature.Values)
	for i, source := range waters.Sources {
		x, y, class := source.Values[s], source.Values[t], waters.Classes[i]
		corners, xs, ys = append(corners, shape.Point{x, y}), append(xs, x), append(ys, y)
		rim := plotter.Line{X: []float64{x}, Y: []float64{y}, Color: palette.Ink, Width: 7.5, Dots: true}
		dots = append(dots, rim, plotter.Line{X: rim.X, Y: rim.Y, Color: class.Color, Width: 6, Dots: true})
		f.Legend = append(f.Legend, plots.Key{Name: class.Name, Detail: class.LongName, Color: class.Color})
	}
	outline, hull := plotter.Line{Color: palette.Ink, Width: 1.3}, shape.Hull(corners)
	for _, corner := range append(hull, hull[0]) {
		outline.X, outline.Y = append(outline.X, corner[0]), append(outline.Y, corner[1])
	}
	marks, keys := seawaterMarks(in, salinity.Feature, temperature.Feature, ys)
	f.Legend = append(f.Legend, keys...)
	f.Panels = []plots.Panel{{
		X: featureAxis(salinity.Feature, xs, "x"), Y: featureAxis(temperature.Feature, ys, "y"),
		Plotters: slices.Concat([]plot.Plotter{plotter.Points{X: salinity.Values, Y: temperature.Values, Colors: []color.NRGBA{palette.RGB(0xA9B2BC)}, Small: true}},
			marks, []plot.Plotter{outline}, dots),
	}}
	return f, nil
}

var fractions = &Kind{
	Name: "fractions", Title: "Fractions", Tab: TransectTab,
	Help:  "Each sample of the section, with its fraction of each source water and its residual.",
	Needs: []Need{needWaters},
	List: func(ctx context.Context, in *Input) (study.Listing, error) {
		m, err := in.Study.Mixture(ctx, ocean.Automatic)
		if err != nil {
			return study.Listing{}, err
		}
		return m.Listing(), nil
	},
}
