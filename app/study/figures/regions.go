package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/stats"
	"ecotone/ml/table"
	"ecotone/plots"
)

const lacksTwoFeatures study.Lack = "a decision map needs two features, and the study has one"

var regions = &Kind{
	Name: "regions", Title: "Decision regions", Tab: RegionsTab,
	Help: "What each model decides over the plane of two features, with the training rows on top.",
	Needs: []Need{needRows, func(_ context.Context, in *Input) error {
		if in.Study.FeatureModels() == nil {
			return study.LacksModel
		}
		if len(in.Rows.Features) < 2 {
			return lacksTwoFeatures
		}
		return nil
	}},
	Options: regionsOptions,
	Draw:    drawRegions,
}

// space is the columns that a decision map can be drawn over, with the training rows in them.
type space struct {
	features []study.Feature
	x        ml.Matrix
}

// The spaces of a decision map.
const (
	ofFeatures   = "features"
	ofComponents = "components"
)

// componentSpace returns what comes out of the models' steps, if they have the same ones and those make new columns.
func componentSpace(ctx context.Context, in *Input) (space, bool) {
	models, err := shownModels(ctx, in)
	if err != nil {
		return space{}, false
	}
	m := models[0]
	if slices.Equal(m.Names(), m.Features) || slices.ContainsFunc(models, func(other *study.Model) bool {
		return ml.StepsKey(other.Candidate.Pipeline.Steps) != ml.StepsKey(m.Candidate.Pipeline.Steps)
	}) {
		return space{}, false
	}
	s := space{x: m.Apply(in.Rows.Data.X)}
	for _, name := range m.Names() {
		s.features = append(s.features, study.Feature{Name: name})
	}
	return s, true
}

func regionsOptions(ctx context.Context, in *Input) []Option {
	models := modelsOption(in)
	options := []Option{models}
	in.space = space{features: in.Rows.Features, x: in.Rows.Data.X}
	models.Value = in.settled(models)
	in.Options = []Option{models}
	if components, ok := componentSpace(ctx, in); ok && components.x.Cols > 1 {
		axes := oneOf("axes", "Axes", ofComponents, ofFeatures)
		if options = append(options, axes); in.settled(axes) == ofComponents {
			in.space = components
		}
	}
	columns := names.Of(in.space.features, func(f study.Feature) string { return f.Name })
	x, y := oneOf("x", "Across", columns...), oneOf("y", "Up", columns...)
	x.Value, y.Value = firstAxes(in, columns)
	options = append(options, x, y, Option{Name: "samples", Label: "Show samples", Value: true})
	feature := func(o Option) study.Feature {
		name, _ := in.settled(o).(string)
		return in.space.features[slices.Index(columns, name)]
	}
	if isTS(feature(x), feature(y)) {
		options = append(options, densityOption())
	}
	for j, name := range columns {
		if name != in.settled(x) && name != in.settled(y) {
			column := in.space.x.Column(j)
			options = append(options, Option{Name: heldOption(name), Label: name, Value: stats.Median(column), Range: plots.RangeOf(column)})
		}
	}
	return options
}

// firstAxes returns salinity and temperature, or the middle columns of two groups, or the first two new or old columns.
func firstAxes(in *Input, columns []string) (x, y string) {
	withRole := func(role table.Role) int {
		return slices.IndexFunc(in.space.features, func(f study.Feature) bool { return f.Role == role })
	}
	made := slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return slices.Contains(in.Rows.Data.Names, name) })
	s, t, groups := withRole(table.Salinity), withRole(table.Temperature), in.Rows.Groups()
	switch {
	case len(made) > 1:
		return made[0], made[1]
	case s >= 0 && t >= 0:
		return columns[s], columns[t]
	case len(groups) > 1 && len(made) == 0:
		return groups[0].Columns[len(groups[0].Columns)/2], groups[1].Columns[len(groups[1].Columns)/2]
	}
	return columns[0], columns[1]
}

func heldOption(feature string) string { return "hold " + feature }

func drawRegions(ctx context.Context, in *Input) (*plots.Figure, error) {
	features := in.space.features
	axis := func(option string) int {
		return slices.IndexFunc(features, func(f study.Feature) bool { return f.Name == value[string](in, option) })
	}
	across, up := axis("x"), axis("y")
	if across == up {
		return nil, errors.New("choose two different features for the axes")
	}
	models, err := shownModels(ctx, in)
	if err != nil {
		return nil, err
	}
	f := &plots.Figure{Legend: classKeys(in.Rows)}
	held, stated := make([]float64, len(features)), []string(nil)
	for j, feature := range features {
		if held[j] = value[float64](in, heldOption(feature.Name)); j != across && j != up {
			stated = append(stated, fmt.Sprintf("%s\u00a0%.3g", feature.Name, held[j]))
		}
	}
	if len(stated) > mostStated {
		stated = append(stated[:mostStated], "and others")
	}
	if stated != nil {
		f.Caption = "A slice at " + strings.Join(stated, ", ") + ". Most samples lie off it, so their colours need not match."
	}
	xs, ys := in.space.x.Column(across), in.space.x.Column(up)
	marks, keys := seawaterMarks(in, features[across], features[up])
	for _, m := range models {
		p := plane{fitted: m.Fitted, classes: in.Rows.Classes, features: func(row []float64, x, y float64) {
			copy(row, held)
			row[across], row[up] = x, y
		}}
		if value[string](in, "axes") == ofComponents {
			p.fitted = &ml.Fitted{Chain: ml.Chain{Features: m.Names()}, Classifier: m.Classifier, Classes: m.Classes}
		}
		regions := plots.Regions{Classify: p.classify, Colors: in.Rows.Colors(), Pale: true}
		if _, ok := m.Classifier.(ml.Claimer); ok && m.Model.Values.Word("scheme") == "ovr" {
			regions.Classify, regions.Colors = p.classifyClaims, append(regions.Colors, ambiguous[0].Color, ambiguous[1].Color)
			f.Legend = append(classKeys(in.Rows), ambiguous...)
		}
		if stated == nil { // only samples in the plane have islands around them
			regions.SeedX, regions.SeedY = xs, ys
		}
		panel := plots.Panel{
			Title: m.Title(), X: featureAxis(features[across], xs, "x"), Y: featureAxis(features[up], ys, "y"),
			Layers: []plots.Layer{regions}, Marks: marks, Readout: p.readout,
		}
		if value[bool](in, "samples") {
			panel.Layers = append(panel.Layers, plots.Points{X: xs, Y: ys, Class: in.Rows.Data.Y, Colors: in.Rows.Colors()})
		}
		f.Panels = append(f.Panels, panel)
	}
	f.Legend = append(f.Legend, keys...)
	return f, nil
}

// mostStated is how many held values a caption lists.
const mostStated = 30

func shownModels(ctx context.Context, in *Input) ([]*study.Model, error) {
	names := value[[]string](in, "models")
	if len(names) == 0 {
		return nil, errors.New("choose at least one model to show")
	}
	return in.Study.Models(ctx, names)
}

func featureAxis(f study.Feature, values []float64, link string) plots.Axis {
	return plots.Axis{Label: f.Title(), Range: plots.RangeOf(values).Pad(0.05), Link: link, Invert: f.Role == table.Depth && link == "y"}
}
