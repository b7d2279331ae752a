package figures

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml/cluster"
	"ecotone/ml/shape"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var labels = &Kind{
	Name: "labels", Title: "Diagram", Tab: LabelTab,
	Help: "Every row of the table, in the colour of the polygon or the cluster that labels it.",
	Needs: []Need{func(ctx context.Context, in *Input) (err error) {
		in.labelling, err = in.Study.Labelling(ctx)
		return err
	}},
	Options: func(_ context.Context, in *Input) []Option {
		if isTS(in.labelling.X, in.labelling.Y) {
			return []Option{densityOption()}
		}
		return nil
	},
	Draw: drawLabels,
}

func drawLabels(_ context.Context, in *Input) (*plots.Figure, error) {
	l, spec := in.labelling, in.Study.Recipe().Labels
	f := &plots.Figure{}
	var colors []color.NRGBA
	labelled := 0
	for _, p := range l.Parts {
		colors, labelled = append(colors, p.Color), labelled+p.Rows
		if !slices.ContainsFunc(f.Legend, func(k plots.Key) bool { return k.Name == p.Name }) {
			f.Legend = append(f.Legend, plots.Key{Name: p.Name, Detail: p.LongName, Color: p.Color})
		}
	}
	if labelled < len(l.Of) {
		f.Legend = append(f.Legend, plots.Key{Name: "No label", Color: palette.Muted})
	}
	marks, keys := seawaterMarks(in, l.X, l.Y, l.Ys)
	panel := plots.Panel{X: featureAxis(l.X, l.Xs, "x"), Y: featureAxis(l.Y, l.Ys, "y"), Plotters: []plot.Plotter{
		plotter.Points{X: l.Xs, Y: l.Ys, Class: only(nil, where(len(l.Of), func(row int) bool { return l.Of[row] < 0 })), Colors: []color.NRGBA{palette.Muted}, Pale: true},
		plotter.Points{X: l.Xs, Y: l.Ys, Class: l.Of, Colors: colors},
	}}
	panel.Plotters = append(panel.Plotters, marks...)
	f.Caption = fmt.Sprintf("%s labelled by %s.", study.Count(labelled, "row"), spec.By)
	if spec.By == recipe.ByPolygons {
		for i, p := range spec.Polygons {
			panel.Plotters = append(panel.Plotters, plotter.Outline{Corners: p.Shape(), Color: colors[i]})
		}
		if spec.Credit != "" {
			f.Caption += " After " + spec.Credit + "."
		}
		editor := polygonEditor{polygons: spec.Polygons, columns: [2]string{l.X.Name, l.Y.Name}, spans: [2]float64{panel.X.Span(), panel.Y.Span()}}
		in.Hands = Hands{Draws: true, Outline: editor.add, Grab: editor.grab, Drop: editor.drop}
	}
	f.Panels, f.Legend = []plots.Panel{panel}, append(f.Legend, keys...)
	return f, nil
}

// polygonEditor turns gestures into edits of the polygons.
type polygonEditor struct {
	polygons []recipe.Polygon
	columns  [2]string
	spans    [2]float64 // of the axes
}

// lassoCorners is how many corners a lasso keeps, so that each can be taken hold of.
const lassoCorners = 10

// rounded keeps four figures of each axis's span, so that the recipe stays readable.
func (e polygonEditor) rounded(p shape.Point) shape.Point {
	for i, span := range e.spans {
		unit := math.Pow10(4 - int(math.Floor(math.Log10(span))))
		p[i] = math.Round(p[i]*unit) / unit
	}
	return p
}

func (e polygonEditor) add(_ context.Context, _ int, drawn shape.Polygon) (Reaction, error) {
	if len(e.polygons) >= recipe.MaxPolygons {
		return Reaction{}, fmt.Errorf("a study can have at most %d polygons", recipe.MaxPolygons)
	}
	corners := drawn.Simplified(lassoCorners)
	for i, c := range corners {
		corners[i] = e.rounded(c)
	}
	return Reaction{Edit: func(r *recipe.Recipe) {
		r.Labels.X, r.Labels.Y = e.columns[0], e.columns[1] // a column derived later must not take their place
		r.Labels.AddPolygon(corners)
	}}, nil
}

// find returns the polygon drawn last of those with a handle near the pointer, and that handle, or -1 twice.
func (e polygonEditor) find(handles func(shape.Polygon) shape.Polygon, near func(shape.Point) bool) (polygon, handle int) {
	for i, p := range slices.Backward(e.polygons) {
		if j := slices.IndexFunc(handles(p.Shape()), near); j >= 0 {
			return i, j
		}
	}
	return -1, -1
}

// grab takes a corner, or else makes one of the middle of an edge.
func (e polygonEditor) grab(near func(shape.Point) bool) func(shape.Point) func(*recipe.Recipe) {
	i, from := e.find(slices.Clone, near)
	to := from + 1 // the corners in [from, to) give way to the pointer's
	if i < 0 {
		if i, from = e.find(shape.Polygon.Midpoints, near); i < 0 {
			return nil
		}
		from, to = from+1, from+1
	}
	return func(at shape.Point) func(*recipe.Recipe) {
		return func(r *recipe.Recipe) {
			if i < len(r.Labels.Polygons) { // an undo in mid-drag may have removed it
				r.Labels.Polygons[i].SetShape(slices.Replace(e.polygons[i].Shape(), from, to, e.rounded(at)))
			}
		}
	}
}

// drop removes a corner, or the whole of a triangle.
func (e polygonEditor) drop(near func(shape.Point) bool) func(*recipe.Recipe) {
	i, corner := e.find(slices.Clone, near)
	if i < 0 {
		return nil
	}
	return func(r *recipe.Recipe) {
		if p := &r.Labels.Polygons[i]; len(p.Points) > 3 {
			p.Points = slices.Delete(p.Points, corner, corner+1)
		} else {
			r.Labels.RemovePolygon(i)
		}
	}
}

var bic = &Kind{
	Name: "bic", Title: "Number of clusters", Tab: LabelTab,
	Help: "The Bayesian information criterion against the number of clusters. Lower is better.",
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		curve, err := in.Study.BIC(ctx)
		if err != nil {
			return nil, err
		}
		method, count := in.Study.Recipe().Labels.Clustering()
		counts, chosen := plots.Sequence(1, len(curve)), palette.SeriesColor(1)
		nearest := func(x float64) int { return int(max(min(math.Round(x), float64(len(curve))), 2)) }
		in.Hands.Click = func(_ context.Context, _ int, at shape.Point) (Reaction, error) {
			return Reaction{Edit: func(r *recipe.Recipe) { r.Labels.SetClustering(method, nearest(at[0])) }}, nil
		}
		line := plotter.Line{X: counts, Y: curve, Color: palette.SeriesColor(0), Dots: true}
		return &plots.Figure{
			Title:   map[cluster.Method]string{cluster.KMeans: "BIC of k-means", cluster.Mixture: "BIC of a Gaussian mixture"}[method],
			Caption: fmt.Sprintf("Lowest at %d. Where the curve keeps falling, choose the number at which it flattens.", floats.MinIdx(curve)+1),
			Panels: []plots.Panel{{
				X:        plots.Axis{Label: "Clusters", Range: plotter.RangeOf(counts).Pad(0.05), Whole: true},
				Y:        plots.Axis{Label: "BIC", Range: plotter.RangeOf(curve).Pad(0.05)},
				Plotters: []plot.Plotter{plotter.Grid{}, plotter.Guide{X: float64(count), Color: chosen}, line},
			}},
			Legend: []plots.Key{{Name: fmt.Sprintf("Chosen: %d", count), Color: chosen, Line: true, Dashed: true}},
		}, nil
	},
}
