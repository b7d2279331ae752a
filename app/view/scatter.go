package view

import (
	"context"

	"ecotone/app/words"
	"ecotone/ml/shape"
	"ecotone/plots"
)

// Scatter is the figure of any two columns.
var Scatter = Figure(About{
	Name: "scatter", Title: "Scatter", Tab: ExploreTab, Linked: true,
	Help: "Any two columns against each other, coloured by a third or by class.",
}, chooseScatter, drawScatter)

type scatterOptions struct {
	*Explorer
	x, y       string
	xLog, yLog bool
	color      ColorChoice
	backdrop   Backdrop
}

func chooseScatter(ctx context.Context, form *Form) (o scatterOptions, err error) {
	if o.Explorer, err = Explore(ctx, form.Study, 2); err != nil {
		return o, err
	}
	o.x = form.Axis("x", "Across", o.Usual[0], o.Columns)
	o.y = form.Axis("y", "Up", o.Usual[1], o.Columns)
	o.color = o.ChooseColor(form)
	o.xLog = form.Switch(XKeys.Log, "Logarithmic across", false)
	o.yLog = form.Switch(YKeys.Log, "Logarithmic up", false)
	o.backdrop = form.Backdrop(o.Variable(o.x), o.Variable(o.y))
	return o, nil
}

func drawScatter(ctx context.Context, scene Scene, o scatterOptions) (*Drawing, error) {
	series, err := o.AllSeries(ctx, o.x, o.y)
	if err != nil {
		return nil, err
	}
	colors, err := o.color.Coloring(ctx, scene.Study)
	if err != nil {
		return nil, err
	}
	cloud := o.Cloud(series[0], series[1])
	cloud.X.Log = o.xLog && CanBeLog(cloud.across)
	cloud.Y.Log = o.yLog && CanBeLog(cloud.up)
	panel := cloud.Panel(colors, scene.Selection.In(o.Sheet))
	panel.Scale = colors.Scale
	lines, keys := o.backdrop(cloud.Y.Values)
	panel.Plotters = append(panel.Plotters, lines...)

	d := Single("", cloud.caption()+colors.Caption(), panel)
	d.Legend = append(append([]plots.Key{}, colors.Keys...), keys...)
	d.Interactions = Clouds{cloud}.Interactions(colors)
	d.Variables = [2]string{o.x, o.y}
	return d, nil
}

func (c *Cloud) caption() string {
	shown := c.Shown()
	if shown == c.Sheet.Rows {
		return words.Count(shown, "row") + "."
	}
	caption := words.Whole(shown) + " of " + words.Count(c.Sheet.Rows, "row") + "; the others lack a value"
	if c.X.Log || c.Y.Log {
		return caption + " that the axes can show."
	}
	return caption + "."
}

// Clouds is the cloud of each panel of a figure, or nil for a panel that has none.
type Clouds []*Cloud

// Interactions returns the gestures that select rows: a click, an outline, and a click on the legend.
func (all Clouds) Interactions(colors *Coloring) Interactions {
	i := Interactions{
		Click: func(_ context.Context, panel int, at shape.Point) (Reaction, error) {
			if all[panel] == nil {
				return Reaction{}, nil
			}
			return all[panel].Click(at), nil
		},
		Outline: func(_ context.Context, panel int, drawn shape.Polygon) (Reaction, error) {
			if all[panel] == nil {
				return Reaction{}, nil
			}
			return all[panel].Outline(drawn), nil
		},
	}
	for _, c := range all {
		if c != nil {
			i.LegendKey = colors.Selecting(c.Sheet)
		}
	}
	return i
}
