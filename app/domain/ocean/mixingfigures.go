package ocean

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
	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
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

func chooseWaters(ctx context.Context, form *view.Form) (*Waters, error) {
	if _, err := IngredientsOf(ctx, form.Study); err != nil {
		return nil, err
	}
	waters, err := WatersOf(ctx, form.Study)
	if err != nil {
		return nil, MixingFault{err}
	}
	return waters, nil
}

// The figure of the fractions, and its option of which to show.
const (
	mixingName    = "mixing"
	sourcesOption = "sources"
)

var mixingFigure = view.Figure(view.About{
	Name: mixingName, Title: "Mixing", Tab: Tab, Linked: true,
	Help: "The fraction of each source water along the section, and the residual that no mixture of them explains.",
}, chooseMixing, drawMixing)

type mixingOptions struct {
	along       ocean.Along
	sources     []string
	residual    bool
	maxResidual float64
}

func chooseMixing(ctx context.Context, form *view.Form) (o mixingOptions, err error) {
	waters, err := chooseWaters(ctx, form)
	if err != nil {
		return o, err
	}
	sources := names.Of(waters.Sources, func(s mixing.Source) string { return s.Name })
	o.along = chooseAlong(form)
	o.sources = form.Some(sourcesOption, "Sources", sources, sources)
	o.residual = form.Switch("residual", "Show residual", true)
	o.maxResidual = form.Number("max_residual", "Blank above", 0.3, plotter.Range{Max: 2})
	return o, nil
}

func drawMixing(ctx context.Context, scene view.Scene, o mixingOptions) (*view.Drawing, error) {
	m, err := MixtureOf(ctx, scene.Study, o.along)
	if err != nil {
		return nil, err
	}
	section := m.Section
	residual := section.Add(ml.Variable{Name: "residual"}, m.Residual)
	about := fmt.Sprintf("%s, from %s. Fractions are blank where the residual is over %.3g standard deviations of the sources.",
		section.Sheet.Name, strings.Join(m.Variables.Names(), ", "), o.maxResidual)
	d := &view.Drawing{Figure: plots.Figure{Columns: 1, Caption: section.caption(about)}}
	for i, source := range m.Sources {
		if slices.Contains(o.sources, source.Name) {
			fraction := section.Add(ml.Variable{Name: source.Name}, m.Fractions[i])
			d.Panels = append(d.Panels, section.fractionPanel(fraction, residual, o.maxResidual))
		}
	}
	if o.residual {
		const least = 0.01 // rounding must not look like misfit
		p := section.fieldPanel(residual, palette.Plasma)
		p.Title = "Residual"
		p.Scale.Range = plotter.Range{Max: max(stats.NewSample(m.Residual).Quantile(0.98), least)}
		d.Panels = append(d.Panels, p)
	}
	if d.Panels == nil {
		return nil, errors.New("choose something to show: a source or the residual")
	}
	if len(d.Panels) > 3 {
		d.Columns = 2
	}
	section.link(scene, d)
	return d, nil
}

// fractionPanel leaves out water that is no mixture of the sources, which would show as whichever is nearest.
func (s *Section) fractionPanel(fraction, residual int, limit float64) plots.Panel {
	field := plotter.Field{Scale: &plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Viridis}}
	field.Column = func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(depth float64) float64 {
			if column.At(residual, depth) > limit {
				return math.NaN()
			}
			return column.At(fraction, depth)
		}
	}
	p := s.panel("Fraction of "+s.Fields[fraction].Name, field, nil)
	p.Scale = field.Scale
	return p
}

var mixingPolygon = view.Figure(view.About{
	Name: "mixing-polygon", Title: "Mixing polygon", Tab: Tab,
	Help: "The source waters and the polygon of their mixtures on the temperature–salinity diagram, over the section's samples.",
}, func(ctx context.Context, form *view.Form) (polygonOptions, error) {
	waters, err := chooseWaters(ctx, form)
	return polygonOptions{waters: waters, density: chooseIsopycnals(form)}, err
}, drawMixingPolygon)

type polygonOptions struct {
	waters  *Waters
	density isopycnals
}

func drawMixingPolygon(ctx context.Context, scene view.Scene, o polygonOptions) (*view.Drawing, error) {
	section, err := SectionOf(ctx, scene.Study, ocean.Automatic, o.waters.Variables)
	if err != nil {
		return nil, err
	}
	s, t := section.Salinity, section.Temperature
	if min(s, t) < 0 || max(s, t) >= len(o.waters.Tracers) {
		return nil, MixingFault{lacksPolygon}
	}
	salinity, temperature := section.Fields[s], section.Fields[t]
	d := new(view.Drawing)
	d.Caption = fmt.Sprintf("The samples of %s. No mixture of the sources lies outside the polygon.", section.Sheet.Name)
	var corners []shape.Point
	var dots []plot.Plotter
	xs, ys := slices.Clone(salinity.Values), slices.Clone(temperature.Values)
	for i, source := range o.waters.Sources {
		x, y, class := source.Values[s], source.Values[t], o.waters.Classes[i]
		corners = append(corners, shape.Point{x, y})
		xs, ys = append(xs, x), append(ys, y)
		rim := plotter.Line{X: []float64{x}, Y: []float64{y}, Color: palette.Ink, Width: 7.5, Dots: true}
		dots = append(dots, rim, plotter.Line{X: rim.X, Y: rim.Y, Color: class.Color, Width: 6, Dots: true})
		d.Legend = append(d.Legend, plots.Key{Name: class.Name, Detail: class.LongName, Color: class.Color})
	}
	outline, hull := plotter.Line{Color: palette.Ink, Width: 1.3}, shape.Hull(corners)
	for _, corner := range append(hull, hull[0]) {
		outline.X, outline.Y = append(outline.X, corner[0]), append(outline.Y, corner[1])
	}
	samples := plotter.Points{X: salinity.Values, Y: temperature.Values, Colors: []color.NRGBA{palette.RGB(0xA9B2BC)}, Small: true}
	lines, keys := o.density.onDiagram(salinity.Variable, temperature.Variable, ys)
	d.Legend = append(d.Legend, keys...)
	d.Panels = []plots.Panel{{
		X: view.XAxis(salinity.Variable, xs), Y: view.YAxis(temperature.Variable, ys),
		Plotters: slices.Concat([]plot.Plotter{samples}, lines, []plot.Plotter{outline}, dots),
	}}
	return d, nil
}
