package figures

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/names"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/ml/stats"
	"ecotone/ml/trust"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

const lacksTwoFeatures study.Lack = "a decision map needs two features, and the study has one"

var regions = &Kind{
	Name: "regions", Title: "Decision regions", Tab: RegionsTab, Linked: true,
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
	options = append(options, doubtOptions(severalModels(in))...)
	feature := func(o Option) study.Feature {
		name, _ := in.settled(o).(string)
		return in.space.features[slices.Index(columns, name)]
	}
	if isTS(feature(x), feature(y)) {
		options = append(options, densityOption())
	}
	others := slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return name == in.settled(x) || name == in.settled(y) })
	held := make([]Option, len(others))
	err := parallel.For(ctx, len(others), func(i int) error {
		column := in.space.x.Column(slices.Index(columns, others[i]))
		held[i] = Option{Name: heldOption(others[i]), Label: others[i], Value: stats.Median(column), Range: plotter.RangeOf(column)}
		return nil
	})
	if err != nil { // cancelled, and so will the drawing be
		return options
	}
	return append(options, held...)
}

// firstAxes returns salinity and temperature, or the middle columns of two groups, or the first two new or old columns.
func firstAxes(in *Input, columns []string) (x, y string) {
	withRole := func(role quantity.Role) int {
		return slices.IndexFunc(in.space.features, func(f study.Feature) bool { return f.Role == role })
	}
	made := slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return slices.Contains(in.Rows.Data.Names, name) })
	s, t, groups := withRole(quantity.Salinity), withRole(quantity.Temperature), in.Rows.Groups()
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

// slice is the plane of a decision map: two columns of a space, with the others held.
type slice struct {
	space
	across, up int
	held       []float64
}

func (s slice) place(row []float64, x, y float64) {
	copy(row, s.held)
	row[s.across], row[s.up] = x, y
}

func (s slice) caption() string {
	var stated []string
	for j, feature := range s.features {
		if j != s.across && j != s.up {
			stated = append(stated, fmt.Sprintf("%s\u00a0%.3g", feature.Name, s.held[j]))
		}
	}
	if stated == nil {
		return ""
	}
	if len(stated) > mostStated {
		stated = append(stated[:mostStated], "and others")
	}
	return "A slice at " + strings.Join(stated, ", ") + ". Most samples lie off it, so their colours need not match."
}

func chosenSlice(in *Input) (slice, error) {
	s := slice{space: in.space}
	for j, feature := range s.features {
		s.held = append(s.held, value[float64](in, heldOption(feature.Name)))
		if feature.Name == value[string](in, "x") {
			s.across = j
		}
		if feature.Name == value[string](in, "y") {
			s.up = j
		}
	}
	if s.across == s.up {
		return s, errors.New("choose two different features for the axes")
	}
	return s, nil
}

func drawRegions(ctx context.Context, in *Input) (*plots.Figure, error) {
	s, err := chosenSlice(in)
	if err != nil {
		return nil, err
	}
	models, err := shownModels(ctx, in)
	if err != nil {
		return nil, err
	}
	inComponents := value[string](in, "axes") == ofComponents
	planes := make([]plane, len(models))
	for i, m := range models {
		if planes[i] = (plane{model: m, fitted: m.Fitted, classes: in.Rows.Classes, features: s.place}); inComponents {
			planes[i].fitted = &ml.Fitted{Chain: ml.Chain{Features: m.Names()}, Classifier: m.Classifier, Classes: m.Classes}
		}
	}
	xs, ys := s.x.Column(s.across), s.x.Column(s.up)
	x, y := featureAxis(s.features[s.across], xs, "x"), featureAxis(s.features[s.up], ys, "y")
	var familiarity *trust.Familiarity
	if !inComponents {
		familiarity = familiarityOf(ctx, in)
	} else if value[bool](in, "unfamiliar") {
		familiarity, _ = in.Study.FamiliarityAfter(ctx, models[0]) // as in familiarityOf
	}
	doubts, err := newDoubts(ctx, in, planes, familiarity, x.Range, y.Range, "the diagram")
	if err != nil {
		return nil, err
	}
	samples := s.link(ctx, in, models[0], inComponents)
	marks, keys := seawaterMarks(in, s.features[s.across], s.features[s.up], ys)
	f := &plots.Figure{Caption: s.caption(), Legend: classKeys(in.Rows)}
	for i, p := range planes {
		regions := plotter.Regions{Classify: p.classify, Colors: in.Rows.Colors(), Pale: true}
		if _, ok := p.model.Classifier.(ml.OneVsRest); ok && p.model.Model.Values.Word("scheme") == "ovr" {
			regions.Classify, regions.Colors = p.classifyClaims, append(regions.Colors, ambiguous[0].Color, ambiguous[1].Color)
			f.Legend = append(classKeys(in.Rows), ambiguous...)
		}
		if len(s.features) == 2 { // only samples in the plane have islands around them
			regions.SeedX, regions.SeedY = xs, ys
		}
		f.Panels = append(f.Panels, plots.Panel{
			Title: p.model.Title(), X: x, Y: y, Plotters: slices.Concat([]plot.Plotter{regions}, doubts.layers[i], samples, marks), Readout: p.readout,
		})
	}
	f.Legend = slices.Concat(f.Legend, doubts.keys, keys)
	in.Hands.Click = explaining(in.Study, planes, 0)
	return f, nil
}

// link lets the diagram select, and returns the layers of its samples with the selection lit up.
func (s slice) link(ctx context.Context, in *Input, m *study.Model, inComponents bool) []plot.Plotter {
	training := plotter.Points{X: s.x.Column(s.across), Y: s.x.Column(s.up), Class: in.Rows.Data.Y, Colors: in.Rows.Colors()}
	// section returns the section with its features, row by row, or nil if there is none that has them.
	section := func(ctx context.Context) (*study.Section, ml.Matrix) {
		section, err := in.Study.Section(ctx, ocean.Automatic, in.Rows.Features)
		if err != nil {
			return nil, ml.Matrix{}
		}
		return section, section.Features(len(in.Rows.Features))
	}
	onAxes := func(x ml.Matrix) (xs, ys []float64) {
		if inComponents {
			x = m.Apply(x)
		}
		return x.Column(s.across), x.Column(s.up)
	}
	in.Hands.Axes = [2]string{s.features[s.across].Name, s.features[s.up].Name}
	in.Hands.Outline = func(ctx context.Context, _ int, outline shape.Polygon) (Reaction, error) {
		var samples []bool
		if water, x := section(ctx); water != nil {
			samples = outline.Holds(onAxes(x))
		}
		return in.selecting(outline.Holds(training.X, training.Y), samples), nil
	}
	in.Hands.Key = selectingClass(in, func(ctx context.Context) ([]int32, error) {
		water, x := section(ctx)
		if water == nil {
			return nil, nil
		}
		prediction, err := m.Predict(ctx, x)
		return prediction.Class, err
	})

	var layers []plot.Plotter
	if value[bool](in, "samples") {
		layers = append(layers, training)
	}
	if in.Selection == nil {
		return layers
	}
	layers = append(layers, plotter.Veil{})
	if water, x := section(ctx); in.selectedSamples(water) != nil {
		lit := plotter.Points{Class: only(nil, in.selectedSamples(water)), Colors: []color.NRGBA{palette.Ink}, Small: true}
		lit.X, lit.Y = onAxes(x)
		layers = append(layers, lit)
	}
	if picked := in.selectedRows(); picked != nil {
		lit := training
		lit.Class = only(training.Class, picked)
		layers = append(layers, lit)
	}
	return layers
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
	return plots.Axis{Label: f.Title(), Range: plotter.RangeOf(values).Pad(0.05), Link: link, Invert: f.Role == quantity.Depth && link == "y"}
}
