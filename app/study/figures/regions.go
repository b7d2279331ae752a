package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml/stats"
	"ecotone/ml/table"
	"ecotone/plots"
)

const lacksTwoFeatures study.Lack = "a decision map needs two features, and the study has one"

var regions = &Kind{
	Name: "regions", Title: "Decision regions", Tab: RegionsTab,
	Help: "What each model decides over the plane of two features, with the training rows on top.",
	Needs: []Need{needRows, needModels, func(_ context.Context, in *Input) error {
		if len(in.Rows.Features) < 2 {
			return lacksTwoFeatures
		}
		return nil
	}},
	Options: regionsOptions,
	Draw:    drawRegions,
}

func regionsOptions(in *Input) []Option {
	names := in.Rows.Data.Names
	x, y := oneOf("x", "Across", names...), oneOf("y", "Up", names...)
	withRole := func(role table.Role) int {
		return slices.IndexFunc(in.Rows.Features, func(f study.Feature) bool { return f.Role == role })
	}
	if s, t := withRole(table.Salinity), withRole(table.Temperature); s >= 0 && t >= 0 {
		x.Value, y.Value = names[s], names[t]
	} else {
		y.Value = names[1]
	}
	options := []Option{modelsOption(in), x, y, {Name: "samples", Label: "Show samples", Value: true}}
	for j, name := range names {
		if len(names) > 2 {
			column := in.Rows.Data.X.Column(j)
			options = append(options, Option{Name: heldOption(name), Label: name, Value: stats.Median(column), Range: plots.RangeOf(column)})
		}
	}
	return options
}

func heldOption(feature string) string { return "hold " + feature }

func drawRegions(ctx context.Context, in *Input) (*plots.Figure, error) {
	d := in.Rows.Data
	across, up := slices.Index(d.Names, value[string](in, "x")), slices.Index(d.Names, value[string](in, "y"))
	if across == up {
		return nil, errors.New("choose two different features for the axes")
	}
	names := value[[]string](in, "models")
	if len(names) == 0 {
		return nil, errors.New("choose at least one model to show")
	}
	models, err := in.Study.Models(ctx, names)
	if err != nil {
		return nil, err
	}
	f := &plots.Figure{Legend: classKeys(in.Rows)}
	held, stated := make([]float64, len(d.Names)), []string(nil)
	for j, name := range d.Names {
		if held[j] = value[float64](in, heldOption(name)); j != across && j != up {
			stated = append(stated, fmt.Sprintf("%s %.4g", name, held[j]))
		}
	}
	if stated != nil {
		f.Caption = "A slice at " + strings.Join(stated, ", ") + "."
	}
	xs, ys := d.X.Column(across), d.X.Column(up)
	for _, m := range models {
		p := plane{fitted: m.Fitted, classes: in.Rows.Classes, features: func(row []float64, x, y float64) {
			copy(row, held)
			row[across], row[up] = x, y
		}}
		panel := plots.Panel{
			Title: m.Title(), X: featureAxis(in.Rows.Features[across], xs, "x"), Y: featureAxis(in.Rows.Features[up], ys, "y"),
			Layers:  []plots.Layer{plots.Regions{Classify: p.classify, Colors: in.Rows.Colors(), Pale: true, SeedX: xs, SeedY: ys}},
			Readout: p.readout,
		}
		if value[bool](in, "samples") {
			panel.Layers = append(panel.Layers, plots.Points{X: xs, Y: ys, Class: d.Y, Colors: in.Rows.Colors()})
		}
		f.Panels = append(f.Panels, panel)
	}
	return f, nil
}

func featureAxis(f study.Feature, values []float64, link string) plots.Axis {
	return plots.Axis{Label: f.Title(), Range: plots.RangeOf(values).Pad(0.05), Link: link, Invert: f.Role == table.Depth && link == "y"}
}
