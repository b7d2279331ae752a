package labels

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/recipe"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/cluster"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var diagram = view.Figure(view.About{
	Name: Figure, Title: "Labels", Tab: view.ExploreTab, Linked: true,
	Offered: func(r recipe.Recipe, _ *study.Sheet) bool { return r.Labels.OnDiagram() },
	Help:    "Every row of the table, in the colour of the polygon or the cluster that labels it.",
}, chooseDiagram, drawDiagram)

type diagramOptions struct {
	*Labelling
	backdrop view.Backdrop
}

func chooseDiagram(ctx context.Context, form *view.Form) (o diagramOptions, err error) {
	if o.Labelling, err = Of(ctx, form.Study); err == nil {
		o.backdrop = form.Backdrop(o.X, o.Y)
	}
	return o, err
}

func drawDiagram(ctx context.Context, scene view.Scene, o diagramOptions) (*view.Drawing, error) {
	spec, d := scene.Study.Recipe().Labels, new(view.Drawing)
	var colors []color.NRGBA
	labelled := 0
	for _, p := range o.Parts {
		colors = append(colors, p.Color)
		labelled += p.Rows
		if !slices.ContainsFunc(d.Legend, func(k plots.Key) bool { return k.Name == p.Name }) {
			d.Legend = append(d.Legend, plots.Key{Name: p.Name, Detail: p.LongName, Color: p.Color})
		}
	}
	if labelled < len(o.Of) {
		d.Legend = append(d.Legend, plots.Key{Name: "No label", Color: palette.Muted})
	}
	unlabelled := view.Where(len(o.Of), func(row int) bool { return o.Of[row] < 0 })
	panel := plots.Panel{X: view.XAxis(o.X, o.Xs), Y: view.YAxis(o.Y, o.Ys), Plotters: []plot.Plotter{
		plotter.Points{X: o.Xs, Y: o.Ys, Class: view.Only(nil, unlabelled), Colors: []color.NRGBA{palette.Muted}, Pale: true},
		plotter.Points{X: o.Xs, Y: o.Ys, Class: o.Of, Colors: colors},
	}}
	sheet, err := scene.Study.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	if picked := scene.Selection.In(sheet); picked != nil {
		panel.AddLayers(view.LitClasses(o.Xs, o.Ys, o.Of, colors, picked)...)
	}
	lines, keys := o.backdrop(o.Ys)
	panel.Plotters = append(panel.Plotters, lines...)
	d.Legend = append(d.Legend, keys...)
	d.Caption = fmt.Sprintf("%s labelled by %s.", words.Count(labelled, "row"), spec.By)
	if spec.By == recipe.ByPolygons {
		for i, p := range spec.Polygons {
			panel.Plotters = append(panel.Plotters, plotter.Outline{Corners: p.Shape(), Color: colors[i]})
		}
		if spec.Credit != "" {
			d.Caption += " After " + spec.Credit + "."
		}
		editor := polygonEditor{
			polygons: spec.Polygons, columns: [2]string{o.X.Name, o.Y.Name}, spans: [2]float64{panel.X.Span(), panel.Y.Span()},
		}
		d.Interactions = view.Interactions{Draws: true, Outline: editor.add, Grab: editor.grab, Drop: editor.drop}
	}
	d.Panels = []plots.Panel{panel}
	return d, nil
}

var bic = view.Figure(view.About{
	Name: "bic", Title: "Number of clusters", Tab: view.ExploreTab,
	Offered: func(r recipe.Recipe, _ *study.Sheet) bool { return r.Labels.By == recipe.ByClusters },
	Help:    "The Bayesian information criterion against the number of clusters. Lower is better.",
}, chooseBIC, drawBIC)

func chooseBIC(_ context.Context, form *view.Form) (recipe.Labels, error) {
	l := form.Study.Recipe().Labels
	if l.By != recipe.ByClusters {
		return l, LacksClusters
	}
	return l, nil
}

func drawBIC(ctx context.Context, scene view.Scene, l recipe.Labels) (*view.Drawing, error) {
	const usuallyCompared = 12
	method, count := l.Clustering()
	spec := bicSpec{Clustering: clusteringOf(scene.Study), Most: max(usuallyCompared, count)}
	curve, err := study.Get(ctx, scene.Study, stage.Byproduct(spec))
	if err != nil {
		return nil, err
	}
	title := "BIC of a Gaussian mixture"
	if method == cluster.KMeans {
		title = "BIC of k-means"
	}
	caption := fmt.Sprintf("Lowest at %d. Where the curve keeps falling, choose the number at which it flattens.", floats.MinIdx(curve)+1)
	counts, chosen := plots.Sequence(1, len(curve)), palette.SeriesColor(1)
	line := plotter.Line{X: counts, Y: curve, Color: palette.SeriesColor(0), Dots: true}
	d := view.Single(title, caption, plots.Panel{
		X:        plots.Axis{Label: "Clusters", Range: plotter.RangeOf(counts).Pad(0.05), Whole: true},
		Y:        plots.Axis{Label: "BIC", Range: plotter.RangeOf(curve).Pad(0.05)},
		Plotters: []plot.Plotter{plotter.Grid{}, plotter.Guide{X: float64(count), Color: chosen}, line},
	})
	d.Legend = []plots.Key{{Name: fmt.Sprintf("Chosen: %d", count), Color: chosen, Line: true, Dashed: true}}
	d.Click = func(_ context.Context, _ int, at shape.Point) (view.Reaction, error) {
		nearest := int(max(min(math.Round(at[0]), float64(len(curve))), 2))
		return view.Reaction{Edit: func(r *recipe.Recipe) { r.Labels.SetClustering(method, nearest) }}, nil
	}
	return d, nil
}
