package figures

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/stats"
	"ecotone/ml/transform"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// projected is every component of a PCA or an LDA, whether or not the recipe has that step.
type projected struct {
	*transform.Projection
	inputs, names []string
	x             ml.Matrix // the training rows' components
	kept          int       // by the recipe; 0 if it has no such step
	caption       string
}

func methodOption(in *Input) Option {
	o := oneOf("method", "Method", "pca", "lda")
	if steps := in.Prepared.Steps; firstProjection(steps) < len(steps) {
		o.Value = steps[firstProjection(steps)].Kind.Name
	}
	return o
}

// project fits the chosen method where the recipe has it, or else in place of its first projection.
func project(ctx context.Context, in *Input) (*projected, error) {
	kind, err := recipe.Kinds.Step(value[string](in, "method"))
	if err != nil {
		return nil, err
	}
	steps, step, p := in.Prepared.Steps, ml.Step{Kind: kind}, new(projected)
	at := slices.IndexFunc(steps, func(s ml.FittedStep) bool { return s.Kind == kind })
	if at < 0 {
		at = firstProjection(steps)
	} else if own, ok := steps[at].Transformer.(*transform.Projection); ok {
		step.Columns, step.Values, p.kept = steps[at].Columns, maps.Clone(steps[at].Values), own.Axes.Rows
		delete(step.Values, "components")
	}
	d := after(in, at)
	fitted, err := ml.FitSteps(ctx, d, step)
	if err != nil {
		return nil, err
	}
	p.Projection, _ = fitted[0].Transformer.(*transform.Projection)
	out := fitted[0].Output(d)
	p.x, p.names, p.caption = out.X, out.Names[out.X.Cols-p.Axes.Rows:], stepsCaption(in, steps[:at])
	for _, j := range p.Columns {
		p.inputs = append(p.inputs, d.Names[j])
	}
	return p, nil
}

func (p *projected) component(i int) []float64 { return p.x.Column(p.x.Cols - len(p.names) + i) }

func methodTitle(in *Input, what string) string {
	return strings.ToUpper(value[string](in, "method")) + ": " + what
}

var scree = &Kind{
	Name: "scree", Title: "Scree", Tab: TransformTab,
	Help:    "The variance that each component of a PCA or an LDA explains, and its running total.",
	Needs:   []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option { return []Option{methodOption(in)} },
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		p, err := project(ctx, in)
		if err != nil {
			return nil, err
		}
		percent := floats.ScaleTo(make([]float64, len(p.names)), 100, p.Explained[:len(p.names)])
		total, what := floats.CumSum(make([]float64, len(percent)), percent), "Variance"
		if value[string](in, "method") == "lda" {
			what = "Variance between classes"
		}
		panels := []plots.Panel{
			plots.Columns(what+" (%)", p.names, percent, palette.SeriesColor(0)),
			plots.Curves("Cumulative (%)", p.names, plots.Curve{Y: total, Color: palette.SeriesColor(1)}),
		}
		for i := range panels {
			if panels[i].X.Link = "component"; p.kept > 0 {
				panels[i].Plotters = append(panels[i].Plotters, plotter.Guide{X: float64(p.kept) - 0.5})
			}
		}
		if p.kept > 0 {
			p.caption = fmt.Sprintf("The recipe keeps %d, with %.2f%% of the variance. %s", p.kept, total[min(p.kept, len(total))-1], p.caption)
		}
		return &plots.Figure{Title: methodTitle(in, "what each component explains"), Caption: p.caption, Panels: panels, Columns: 1}, nil
	},
}

func countOption(value, least, most int) Option {
	return Option{Name: "components", Label: "Components", Value: value, Range: plotter.Range{Min: float64(least), Max: float64(most)}}
}

var loadings = &Kind{
	Name: "loadings", Title: "Loadings", Tab: TransformTab,
	Help:    "How much each feature goes into each component of a PCA or an LDA.",
	Needs:   []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option { return []Option{methodOption(in), countOption(10, 1, 30)} },
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		p, err := project(ctx, in)
		if err != nil {
			return nil, err
		}
		axes := p.Axes.Slice(0, min(value[int](in, "components"), p.Axes.Rows))
		weights := slices.Collect(slices.Chunk(axes.Data, axes.Cols))
		reach := floats.Norm(axes.Data, math.Inf(1))
		panel := plots.Panel{X: plots.Categories("", p.inputs), Y: plots.Categories("", p.names[:axes.Rows])}
		panel.Y.Invert, panel.Scale = true, &plotter.ColorScale{Range: plotter.Range{Min: -reach, Max: reach}.Pad(0), Ramp: palette.Balance}
		panel.Plotters = []plot.Plotter{plotter.Cells{Values: weights, Scale: panel.Scale, Label: func(i, j int) string { return fmt.Sprintf("%+.2f", weights[i][j]) }}}
		return &plots.Figure{Title: methodTitle(in, "loadings"), Caption: p.caption, Panels: []plots.Panel{panel}}, nil
	},
}

var projections = &Kind{
	Name: "projections", Title: "Pairs", Tab: TransformTab,
	Help:  "The first components of a PCA or an LDA against each other, with each class's error ellipse.",
	Needs: []Need{needRows, needSteps},
	Options: func(_ context.Context, in *Input) []Option {
		return []Option{methodOption(in), countOption(3, 2, 6), {Name: "samples", Label: "Show samples", Value: true}}
	},
	Draw: func(ctx context.Context, in *Input) (*plots.Figure, error) {
		p, err := project(ctx, in)
		if err != nil {
			return nil, err
		}
		n := min(value[int](in, "components"), len(p.names))
		if n < 2 {
			return nil, study.Lack("there is only one component, and a pair needs two")
		}
		f := &plots.Figure{Title: methodTitle(in, "components in pairs"), Caption: "An ellipse holds 68% of a normal distribution fitted to its class. " + p.caption, Columns: n - 1, Legend: classKeys(in.Rows)}
		// Each pair shows once, below the diagonal.
		for row := 1; row < n; row++ {
			for column := range n - 1 {
				if column >= row {
					f.Panels = append(f.Panels, plots.Panel{X: plots.Axis{Hidden: true}, Y: plots.Axis{Hidden: true}})
					continue
				}
				panel := pairPanel(in, p, column, row)
				if row < n-1 {
					panel.X.Label = ""
				}
				f.Panels = append(f.Panels, panel)
			}
		}
		return f, nil
	},
}

func pairPanel(in *Input, p *projected, across, up int) plots.Panel {
	xs, ys := p.component(across), p.component(up)
	axis := func(i int, values []float64) plots.Axis {
		return plots.Axis{Label: fmt.Sprintf("%s (%.1f%%)", p.names[i], 100*p.Explained[i]), Range: plotter.RangeOf(values).Pad(0.04), Link: p.names[i]}
	}
	panel := plots.Panel{X: axis(across, xs), Y: axis(up, ys)}
	if value[bool](in, "samples") {
		panel.Plotters = []plot.Plotter{plotter.Points{X: xs, Y: ys, Class: in.Rows.Data.Y, Colors: in.Rows.Colors(), Pale: true}}
	}
	for class, c := range in.Rows.Classes {
		if x := ofClass(xs, in.Rows.Data.Y, class); len(x) > 2 {
			ellipse := plotter.Line{Color: c.Color, Width: 1.6, Cased: true}
			ellipse.X, ellipse.Y = stats.Ellipse(x, ofClass(ys, in.Rows.Data.Y, class), 0.68, 49)
			panel.Plotters = append(panel.Plotters, ellipse)
		}
	}
	return panel
}
