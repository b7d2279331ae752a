package ocean

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/stats"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// MixingFault is why the recipe's sources and tracers cannot serve.
type MixingFault struct{ error }

func (f MixingFault) Unwrap() error { return f.error }

func chooseWaters(ctx context.Context, form *view.Form) (*Waters, error) {
	waters, err := WatersOf(ctx, form.Study)
	if err == nil {
		return waters, nil
	}
	if _, err := IngredientsOf(ctx, form.Study); err != nil {
		return nil, err
	}
	return nil, MixingFault{err}
}

func isMixed(r recipe.Recipe, _ *study.Sheet) bool { return Mixing.Of(r).IsSet() }

// ShowsMixing reports whether a kind of figure or table is about the mixing of sources.
func ShowsMixing(k *view.Kind) bool {
	return slices.Contains([]string{mixingName, "mixing-polygon", "fractions", "sources"}, k.Name)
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

	uncertainty, remineralised bool
	misfits                    []string // tracers
}

func chooseMixing(ctx context.Context, form *view.Form) (o mixingOptions, err error) {
	waters, err := chooseWaters(ctx, form)
	if err != nil {
		return o, err
	}
	sources := names.Of(waters.Sources, func(s mixing.Source) string { return s.Name })
	if o.along, err = chooseCourse(ctx, form); err != nil {
		return o, err
	}
	o.sources = form.Some(sourcesOption, "Sources", sources, sources)
	o.residual = form.Switch("residual", "Show residual", true)
	o.misfits = form.Some("tracer_residuals", "Residuals of", nil, waters.tracerNames())
	o.uncertainty = form.Switch("uncertainty", "Show uncertainty", false)
	if waters.Remineralises() {
		o.remineralised = form.Switch("remineralised", "Show remineralisation", true)
	}
	o.maxResidual = form.Number("max_residual", "Blank above", usualMaxResidual, plotter.Range{Max: 2})
	return o, nil
}

func drawMixing(ctx context.Context, scene view.Scene, o mixingOptions) (*view.Drawing, error) {
	m, err := MixtureOf(ctx, scene.Study, o.along)
	if err != nil {
		return nil, err
	}
	results, err := o.results(ctx, m)
	if err != nil {
		return nil, err
	}
	if results == nil {
		return nil, errors.New("choose something to show: a source or the residual")
	}
	section := m.Section
	unexplained, err := section.Add(ctx, ml.Variable{Name: "unexplained"}, m.unexplained(o.maxResidual))
	if err != nil {
		return nil, err
	}
	about := fmt.Sprintf("%s, from %s. Fractions are blank where the residual is over %.3g standard deviations "+
		"of the sources, except in water that is purer than a source.",
		section.Sheet.Name, strings.Join(m.Variables.Names(), ", "), o.maxResidual)
	d := &view.Drawing{Figure: plots.Figure{Columns: 1, Caption: section.caption(about)}}
	for _, r := range results {
		field, err := section.Add(ctx, ml.Variable{Name: r.title}, r.values)
		if err != nil {
			return nil, err
		}
		values := section.vertical(field)
		if r.isFraction {
			values = section.explained(field, unexplained, o.maxResidual)
		}
		d.Panels = append(d.Panels, section.colourPanel(r.title, values, &r.scale))
	}
	if len(d.Panels) > 3 {
		d.Columns = 2
	}
	section.link(scene, d)
	return d, nil
}

// remineralisedTitle names the tracer in whose unit remineralisation is counted, if there is one.
func (w *Waters) remineralisedTitle() string {
	if j := slices.IndexFunc(w.Tracers, func(t mixing.Tracer) bool { return t.Ratio == 1 }); j >= 0 {
		return "Remineralised " + view.Title(w.Variables[j])
	}
	return "Remineralisation, in the unit of its ratios"
}

// mixingResult is what one panel of the mixing figure shows.
type mixingResult struct {
	title      string
	values     []float64 // by row of the section's sheet
	scale      plotter.ColorScale
	isFraction bool
}

// results returns the chosen results of a mixture, in the order of their panels.
func (o mixingOptions) results(ctx context.Context, m *Mixture) (results []mixingResult, err error) {
	var deviations [][]float64
	if o.uncertainty {
		if deviations, err = m.Deviations(ctx); err != nil {
			return nil, err
		}
	}
	for i, source := range m.Sources {
		if !slices.Contains(o.sources, source.Name) {
			continue
		}
		results = append(results, fractionResult("Fraction of "+source.Name, m.Fractions[i]))
		if o.uncertainty {
			results = append(results, sizeResult("Uncertainty of "+source.Name+" (1 SD)", deviations[i]))
		}
	}
	if o.remineralised {
		results = append(results, sizeResult(m.remineralisedTitle(), m.Remineralised))
	}
	if o.residual {
		results = append(results, sizeResult("Residual", m.Residual))
	}
	for j, tracer := range m.Tracers {
		if slices.Contains(o.misfits, tracer.Name) {
			results = append(results, misfitResult("Residual of "+tracer.Name, m.Misfits[j]))
		}
	}
	return results, nil
}

// fractionResult shows values from 0 to 1.
func fractionResult(title string, values []float64) mixingResult {
	scale := plotter.ColorScale{Range: plotter.Range{Max: 1}, Ramp: palette.Viridis}
	return mixingResult{title: title, values: values, scale: scale, isFraction: true}
}

// sizeResult shows values that are 0 or more.
func sizeResult(title string, values []float64) mixingResult {
	scale := plotter.ColorScale{Range: plotter.Range{Max: usualSize(values)}, Ramp: palette.Plasma}
	return mixingResult{title: title, values: values, scale: scale}
}

// misfitResult shows values on both sides of 0.
func misfitResult(title string, values []float64) mixingResult {
	size := usualSize(values)
	scale := plotter.ColorScale{Range: plotter.Range{Min: -size, Max: size}, Ramp: palette.Balance}
	return mixingResult{title: title, values: values, scale: scale}
}

// usualSize returns how far from 0 all but the most extreme values are.
func usualSize(values []float64) float64 {
	const least = 0.01 // rounding must not look like misfit
	sample := stats.NewSample(values)
	if size := max(sample.Quantile(0.98), -sample.Quantile(0.02)); size > least {
		return size
	}
	return least
}

// usualMaxResidual is the residual above which fractions are blank, unless a figure says otherwise.
const usualMaxResidual = 0.3

// explained returns a fraction without the water that is no mixture of the sources, which would show as whichever is
// nearest.
func (s *Section) explained(fraction, residual int, limit float64) plane {
	return func(x float64) func(float64) float64 {
		column := s.Column(x)
		return func(y float64) float64 {
			if column.At(residual, y) > limit {
				return math.NaN()
			}
			return column.At(fraction, y)
		}
	}
}
