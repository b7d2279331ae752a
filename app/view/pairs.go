package view

import (
	"context"
	"fmt"

	"ecotone/app/words"
	"ecotone/plots"
)

var pairs = Figure(About{
	Name: "pairs", Title: "Pairs", Tab: ExploreTab, Linked: true,
	Help: "Each of some columns against each other, coloured by another or by class.",
}, choosePairs, drawColumnPairs)

type pairsOptions struct {
	*Explorer
	columns []string
	color   ColorChoice
}

const mostPaired = 8

func choosePairs(ctx context.Context, form *Form) (o pairsOptions, err error) {
	if o.Explorer, err = Explore(ctx, form.Study, 2); err != nil {
		return o, err
	}
	o.columns = form.Some("columns", "Columns", first(o.Usual, usualColumns), o.Columns)
	o.color = o.ChooseColor(form)
	return o, nil
}

// drawColumnPairs shows each pair once, below the diagonal.
func drawColumnPairs(ctx context.Context, scene Scene, o pairsOptions) (*Drawing, error) {
	n := len(o.columns)
	if n < 2 || n > mostPaired {
		return nil, fmt.Errorf("choose from 2 to %d columns", mostPaired)
	}
	series, err := o.AllSeries(ctx, o.columns...)
	if err != nil {
		return nil, err
	}
	colors, err := o.color.Coloring(ctx, scene.Study)
	if err != nil {
		return nil, err
	}
	d := &Drawing{Figure: plots.Figure{Columns: n - 1, Legend: colors.Keys}}
	d.Caption = words.Count(o.Sheet.Rows, "row") + "." + colors.Caption()
	var clouds Clouds
	for up := 1; up < n; up++ {
		for across := range n - 1 {
			var cloud *Cloud
			panel := plots.Gap()
			if across < up {
				cloud = o.Cloud(series[across], series[up])
				panel = cloud.Panel(colors, scene.Selection.In(o.Sheet))
			}
			clouds = append(clouds, cloud)
			d.Panels = append(d.Panels, panel)
		}
	}
	d.Panels[len(d.Panels)-1].Scale = colors.Scale
	d.Interactions = clouds.Interactions(colors)
	return d, nil
}
