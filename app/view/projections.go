package view

import (
	"context"
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/stats"
	"ecotone/ml/transform"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

type projectionOptions struct {
	stepped
	method     *ml.StepKind // transform.PCA or transform.LDA
	components int
	samples    bool
	classes    []string // that get an ellipse
}

func chooseProjection(ctx context.Context, form *Form) (o projectionOptions, err error) {
	if o.stepped, err = chooseStepped(ctx, form); err != nil {
		return o, err
	}
	usual := transform.PCA
	if at := o.firstProjection(); at < len(o.prepared.Steps) {
		usual = o.prepared.Steps[at].Kind
	}
	o.method = transform.PCA
	methods := []string{transform.PCA.Name, transform.LDA.Name}
	if form.Axis("method", "Method", usual.Name, methods) == transform.LDA.Name {
		o.method = transform.LDA
	}
	form.Titled([]string{transform.PCA.Title, transform.LDA.Title})
	return o, nil
}

func (o projectionOptions) title(what string) string {
	return strings.ToUpper(o.method.Name) + ": " + what
}

// mostComponents is how many a figure has room for, unless the recipe keeps more.
const mostComponents = 100

// projected is the leading components of a PCA or an LDA, whether or not the recipe has that step.
type projected struct {
	*transform.Projection
	inputs, names []string
	x             ml.Matrix // the training rows' components
	kept          int       // by the recipe; 0 if it has no such step
	caption       string
}

// project fits the chosen method where the recipe has it, or else in place of its first projection.
func (o projectionOptions) project(ctx context.Context) (*projected, error) {
	steps, step, p := o.prepared.Steps, ml.Step{Kind: o.method}, new(projected)
	at := slices.IndexFunc(steps, func(s ml.FittedStep) bool { return s.Kind == o.method })
	if at < 0 {
		at = o.firstProjection()
	} else if own, ok := steps[at].Transformer.(*transform.Projection); ok {
		step.Columns = steps[at].Columns
		step.Values = maps.Clone(steps[at].Values)
		delete(step.Values, "components")
		p.kept = own.Axes.Rows
	}
	d := o.after(at)
	columns, err := step.ColumnsIn(d.Schema)
	if most := max(mostComponents, p.kept); err == nil && o.method == transform.PCA && most < min(d.X.Rows, len(columns)) {
		step.Values = ml.Values{"components": most}
	}
	fitted, err := ml.FitSteps(ctx, d, step)
	if err != nil {
		return nil, err
	}
	p.Projection, _ = fitted[0].Transformer.(*transform.Projection)
	out := fitted[0].Output(d)
	p.x = out.X
	p.inputs = d.Schema.Take(p.Columns).Names()
	p.names = out.Schema.Names()[out.X.Cols-p.Axes.Rows:]
	p.caption = o.caption(at)
	return p, nil
}

func (p *projected) component(i int) []float64 { return p.x.Column(p.x.Cols - len(p.names) + i) }

var scree = Figure(About{
	Name: "scree", Title: "Scree", Tab: TransformTab,
	Help: "The variance that each component of a PCA or an LDA explains, and its running total.",
}, chooseProjection, drawScree)

func drawScree(ctx context.Context, _ Scene, o projectionOptions) (*Drawing, error) {
	p, err := o.project(ctx)
	if err != nil {
		return nil, err
	}
	percent := floats.ScaleTo(make([]float64, len(p.names)), 100, p.Explained[:len(p.names)])
	total := floats.CumSum(make([]float64, len(percent)), percent)
	what := "Variance"
	if o.method == transform.LDA {
		what = "Variance between classes"
	}
	panels := []plots.Panel{
		plots.Columns(what+" (%)", p.names, percent, palette.SeriesColor(0)),
		plots.Curves("Cumulative (%)", p.names, plots.Curve{Y: total, Color: palette.SeriesColor(1)}),
	}
	for i := range panels {
		panels[i].X.Link = "component"
		if p.kept > 0 {
			panels[i].Plotters = append(panels[i].Plotters, plotter.Guide{X: float64(p.kept) - 0.5})
		}
	}
	caption := p.caption
	if p.kept > 0 {
		share := total[min(p.kept, len(total))-1]
		caption = fmt.Sprintf("The recipe keeps %d, with %.2f%% of the variance. %s", p.kept, share, caption)
	}
	figure := plots.Figure{Title: o.title("what each component explains"), Caption: caption, Panels: panels, Columns: 1}
	return &Drawing{Figure: figure}, nil
}

var loadings = Figure(About{
	Name: "loadings", Title: "Loadings", Tab: TransformTab,
	Help: "How much each feature goes into each component of a PCA or an LDA.",
}, func(ctx context.Context, form *Form) (projectionOptions, error) {
	o, err := chooseProjection(ctx, form)
	o.components = form.Whole("components", "Components", 10, 1, 30)
	return o, err
}, drawLoadings)

func drawLoadings(ctx context.Context, _ Scene, o projectionOptions) (*Drawing, error) {
	p, err := o.project(ctx)
	if err != nil {
		return nil, err
	}
	axes := p.Axes.Slice(0, min(o.components, p.Axes.Rows))
	weights := slices.Collect(slices.Chunk(axes.Data, axes.Cols))
	reach := floats.Norm(axes.Data, math.Inf(1))
	label := func(i, j int) string { return fmt.Sprintf("%+.2f", weights[i][j]) }
	panel := plots.Panel{X: plots.Categories("", p.inputs), Y: plots.Categories("", p.names[:axes.Rows])}
	panel.Y.Invert = true
	panel.Scale = &plotter.ColorScale{Range: plotter.Range{Min: -reach, Max: reach}.Pad(0), Ramp: palette.Balance}
	panel.Scale.Label = "Loading"
	panel.Plotters = []plot.Plotter{plotter.Cells{Values: weights, Scale: panel.Scale, Label: label}}
	return Single(o.title("loadings"), p.caption, panel), nil
}

var projections = Figure(About{
	Name: "projections", Title: "Pairs", Tab: TransformTab,
	Help: "The first components of a PCA or an LDA against each other, with the error ellipses of chosen classes.",
}, func(ctx context.Context, form *Form) (projectionOptions, error) {
	o, err := chooseProjection(ctx, form)
	if err != nil {
		return o, err
	}
	o.components = form.Whole("components", "Components", 3, 2, 6)
	o.classes = commonClasses(form, o.rows, 6)
	o.samples = form.Switch("samples", "Show samples", true)
	return o, nil
}, drawPairs)

func drawPairs(ctx context.Context, _ Scene, o projectionOptions) (*Drawing, error) {
	p, err := o.project(ctx)
	if err != nil {
		return nil, err
	}
	n := min(o.components, len(p.names))
	if n < 2 {
		return nil, study.Lack("there is only one component, and a pair needs two")
	}
	d := &Drawing{Figure: plots.Figure{
		Title:   o.title("components in pairs"),
		Caption: p.caption,
		Note:    "An ellipse holds 68% of a normal distribution fitted to its class.",
		Columns: n - 1, Legend: keysOf(o.rows, o.classes),
	}}
	if o.samples && len(o.classes) < len(o.rows.Classes) {
		d.Legend = append(d.Legend, plots.Key{Name: "Other classes", Color: palette.Faint})
	}
	// Each pair shows once, below the diagonal.
	for row := 1; row < n; row++ {
		for column := range n - 1 {
			panel := plots.Gap()
			if column < row {
				panel = o.pairPanel(p, column, row)
			}
			d.Panels = append(d.Panels, panel)
		}
	}
	return d, nil
}

func (o projectionOptions) pairPanel(p *projected, across, up int) plots.Panel {
	xs, ys, classes := p.component(across), p.component(up), o.rows.Data.Y
	axis := func(i int, values []float64) plots.Axis {
		label := fmt.Sprintf("%s (%.1f%%)", p.names[i], 100*p.Explained[i])
		return plots.Axis{Label: label, Range: plotter.RangeOf(values).Pad(0.04), Link: p.names[i]}
	}
	panel := plots.Panel{X: axis(across, xs), Y: axis(up, ys)}
	all := o.rows.ClassNames()
	isChosen := Where(len(all), func(class int) bool { return slices.Contains(o.classes, all[class]) })
	if o.samples {
		chosen := Where(len(classes), func(row int) bool { return isChosen[classes[row]] })
		panel.Plotters = []plot.Plotter{
			plotter.Points{X: xs, Y: ys, Colors: []color.NRGBA{palette.Faint}},
			plotter.Points{X: xs, Y: ys, Class: Only(classes, chosen), Colors: o.rows.Colors(), Pale: true},
		}
	}
	for class, c := range o.rows.Classes {
		if x := ofClass(xs, classes, class); isChosen[class] && len(x) > 2 {
			ellipse := plotter.Line{Color: c.Color, Width: 1.6, Cased: true}
			ellipse.X, ellipse.Y = stats.Ellipse(x, ofClass(ys, classes, class), 0.68, 49)
			panel.Plotters = append(panel.Plotters, ellipse)
		}
	}
	return panel
}
