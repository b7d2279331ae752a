package view

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const lacksTwoFeatures study.Lack = "a decision map needs two features, and the study has one"

var regions = Figure(About{
	Name: "regions", Title: "Decision regions", Tab: RegionsTab, Linked: true,
	Help: "What each model decides over two features, or the plane that best separates the classes, with the training rows on top.",
}, chooseRegions, drawRegions)

type regionsOptions struct {
	rows     *study.Rows
	models   []string
	axes     mapAxes
	samples  bool
	named    bool
	doubts   Doubts
	backdrop Backdrop
}

func chooseRegions(ctx context.Context, form *Form) (o regionsOptions, err error) {
	if o.rows, err = form.Study.Rows(ctx); err != nil {
		return o, err
	}
	if featureModels(form.Study) == nil {
		return o, study.LacksModel
	}
	o.models = form.Models(ctx)
	if o.axes, err = chooseMapAxes(ctx, form, o.rows, o.models); err != nil {
		return o, err
	}
	o.samples = form.Switch("samples", "Show samples", true)
	o.named = form.RegionNames()
	o.doubts = form.Doubts(len(o.models))
	o.backdrop = form.Backdrop(o.axes.schema[o.axes.across], o.axes.schema[o.axes.up])
	return o, nil
}

// RegionNames declares whether the names of classes are written on their regions.
func (f *Form) RegionNames() bool { return f.Switch("names", "Names on regions", true) }

func drawRegions(ctx context.Context, scene Scene, o regionsOptions) (*Drawing, error) {
	s := o.axes
	if s.across == s.up {
		return nil, errors.New("choose two different features for the axes")
	}
	planes, err := s.planes(ctx, scene, o.models)
	if err != nil {
		return nil, err
	}
	training := plotter.Points{
		X:      s.x.Column(s.across),
		Y:      s.x.Column(s.up),
		Class:  o.rows.Data.Y,
		Colors: o.rows.Colors(),
	}
	x, y := XAxis(s.schema[s.across], training.X), YAxis(s.schema[s.up], training.Y)
	doubts, doubtKeys, err := o.doubts.Layers(ctx, scene, planes, Area{X: x.Range, Y: y.Range, Name: "the diagram"})
	if err != nil {
		return nil, err
	}
	samples := o.samplesLayers(ctx, scene, training)
	lines, lineKeys := o.backdrop(training.Y)

	d := &Drawing{Figure: plots.Figure{Legend: ClassKeys(o.rows)}}
	s.describe(&d.Figure)
	for i, p := range planes {
		regions := plotter.Regions{Classify: p.Classify, Colors: o.rows.Colors(), Pale: true}
		if o.named {
			regions.Names = o.rows.ClassNames()
		}
		_, claims := p.Model.Classifier.(ml.OneVsRest)
		if claims && p.surface == nil && p.Model.Model.Values.Word("scheme") == "ovr" {
			regions.Classify = p.classifyClaims
			regions.Colors = append(regions.Colors, ambiguous[0].Color, ambiguous[1].Color)
			d.Legend = append(ClassKeys(o.rows), ambiguous...)
		}
		title := p.Model.Title()
		if s.isWhole() { // only samples in the plane have islands around them
			regions.SeedX, regions.SeedY = training.X, training.Y
		} else {
			share, err := p.fidelity(ctx, scene.Study, training.X, training.Y)
			if err != nil {
				return nil, err
			}
			const format = "%s: shows its answer for %.0f%% of samples" // with the settings, one column has no room
			title = fmt.Sprintf(format, p.Model.Candidate.ModelTitle(), math.Floor(100*share))
		}
		d.Panels = append(d.Panels, plots.Panel{
			Title: title, X: x, Y: y, Readout: p.Readout,
			Plotters: slices.Concat([]plot.Plotter{regions}, doubts[i], samples, lines),
		})
	}
	d.Legend = slices.Concat(d.Legend, doubtKeys, lineKeys)
	d.Interactions = Interactions{
		Click:     scene.Explaining(planes, 0),
		Outline:   o.selecting(scene, training),
		LegendKey: scene.SelectingClass(o.rows, planes[0].Model),
		Variables: [2]string{s.schema[s.across].Name, s.schema[s.up].Name},
	}
	return d, nil
}

// selecting returns the outline that selects the training rows and the companions' rows within it.
func (o regionsOptions) selecting(
	scene Scene, training plotter.Points,
) func(context.Context, int, shape.Polygon) (Reaction, error) {
	return func(ctx context.Context, _ int, outline shape.Polygon) (Reaction, error) {
		selection := SelectTraining(o.rows, outline.Holds(training.X, training.Y))
		for _, companion := range scene.companionRows(ctx, o.rows.Data.Schema) {
			selection.picked[companion.sheet.ID] = outline.Holds(o.axes.project(companion.x))
		}
		return Reaction{Selection: selection}, nil
	}
}

// samplesLayers returns the layers of the training rows, with the selection lit up.
func (o regionsOptions) samplesLayers(ctx context.Context, scene Scene, training plotter.Points) []plot.Plotter {
	var layers []plot.Plotter
	if o.samples {
		layers = append(layers, training)
	}
	if scene.Selection == nil {
		return layers
	}
	layers = append(layers, plotter.Veil{})
	for _, companion := range scene.companionRows(ctx, o.rows.Data.Schema) {
		if picked := scene.Selection.In(companion.sheet); picked != nil {
			xs, ys := o.axes.project(companion.x)
			layers = append(layers, Lit(xs, ys, picked))
		}
	}
	if picked := scene.Selection.InTraining(o.rows); picked != nil {
		training.Class = Only(training.Class, picked)
		layers = append(layers, training)
	}
	return layers
}

// Lit returns small dots for those of some points that are picked.
func Lit(xs, ys []float64, picked []bool) plotter.Points {
	return plotter.Points{X: xs, Y: ys, Class: Only(nil, picked), Colors: []color.NRGBA{palette.Ink}, Small: true}
}

// LitClasses returns the layers that veil some points and light up those that are picked, with a class or without.
func LitClasses(xs, ys []float64, class []int32, colors []color.NRGBA, picked []bool) []plot.Plotter {
	classed := plotter.Points{X: xs, Y: ys, Class: Only(class, picked), Colors: colors}
	return []plot.Plotter{plotter.Veil{}, Lit(xs, ys, picked), classed}
}
