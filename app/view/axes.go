package view

import (
	"context"
	"maps"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/transform"
	"ecotone/plots"
)

// The axes that a decision map can have.
const (
	ofBestPlane  = "best plane"
	ofComponents = "components"
	ofFeatures   = "features"
)

// Where the values that are not on the axes come from.
const (
	fromNearby = "from nearby samples"
	heldFixed  = "fixed"
)

// space is the columns that a decision map can be drawn over, with the training rows in them.
type space struct {
	schema ml.Schema
	x      ml.Matrix
	after  *study.Model              // whose steps make the columns, if any do
	apply  func(ml.Matrix) ml.Matrix // takes rows of features into the space
}

// mapAxes is the plane of a decision map: two columns of a space.
type mapAxes struct {
	space
	best       bool // the space is the best plane
	across, up int
	held       []float64 // the other columns of a slice; nil if they come from nearby samples
}

func chooseMapAxes(ctx context.Context, form *Form, rows *study.Rows, models []string) (mapAxes, error) {
	features := space{schema: rows.Data.Schema, apply: func(x ml.Matrix) ml.Matrix { return x }}
	if len(numberNames(rows)) < 2 {
		return mapAxes{}, lacksTwoFeatures
	}
	components, hasComponents := componentSpace(ctx, form.Study, models)
	var choices []string
	if len(numberNames(rows)) > 2 {
		choices = append(choices, ofBestPlane)
	}
	if hasComponents {
		choices = append(choices, ofComponents)
	}
	choices = append(choices, ofFeatures)

	chosen := usualAxes(form, choices, features.schema, components.schema)
	form.Unless(len(choices) == 1, func() { chosen = form.Axis("axes", "Axes", chosen, choices) })
	switch chosen {
	case ofComponents:
		return components.chooseColumns(ctx, form, rows)
	case ofFeatures:
		return features.chooseColumns(ctx, form, rows)
	}
	form.Ignore(isOfColumns)
	return bestPlane(ctx, form.Study)
}

// isOfColumns reports whether a setting is one of those that pick two columns and fill the others.
func isOfColumns(setting string) bool {
	return setting == "x" || setting == "y" || setting == "others" || isHold(setting)
}

// usualAxes is the best plane, unless the settings name columns, or two columns are all that the models see,
// or the field has a diagram of its own.
func usualAxes(form *Form, choices []string, features, components ml.Schema) string {
	namesColumns := slices.ContainsFunc(slices.Collect(maps.Keys(form.settings)), isOfColumns)
	isOnlyFeature := func(setting string) bool {
		name, _ := form.settings[setting].(string)
		return features.Index(name) >= 0 && components.Index(name) < 0
	}
	switch {
	case isOnlyFeature("x") || isOnlyFeature("y"):
		return ofFeatures
	case len(components) == 2 || namesColumns && components != nil:
		return ofComponents
	case namesColumns || components == nil && len(form.Study.Domains().UsualFeatures(features)) > 1:
		return ofFeatures
	}
	return choices[0]
}

func bestPlane(ctx context.Context, s *study.Study) (mapAxes, error) {
	plane, err := s.BestPlane(ctx)
	if err != nil {
		return mapAxes{}, err
	}
	return mapAxes{best: true, up: 1, space: space{
		schema: ml.Numbers(plane.Names[:]...),
		x:      ml.FromColumns(plane.Xs, plane.Ys),
		apply:  func(x ml.Matrix) ml.Matrix { return ml.FromColumns(plane.Project(x)) },
	}}, nil
}

// componentSpace returns what comes out of the models' steps, if they have the same ones and those make new columns.
func componentSpace(ctx context.Context, s *study.Study, names []string) (space, bool) {
	models, err := s.Models(ctx, names)
	if err != nil {
		return space{}, false
	}
	m := models[0]
	differs := func(other *study.Model) bool {
		return ml.StepsKey(other.Candidate.Pipeline.Steps) != ml.StepsKey(m.Candidate.Pipeline.Steps)
	}
	if !makesComponents(m.Chain) || len(m.Names()) < 2 || slices.ContainsFunc(models, differs) {
		return space{}, false
	}
	return space{schema: ml.Numbers(m.Names()...), after: m, apply: m.Apply}, true
}

// makesComponents reports whether some step makes new columns of numbers, as opposed to encoding text.
func makesComponents(c ml.Chain) bool {
	schema := c.Schema
	for _, step := range c.Steps {
		out := step.Schema(schema)
		if step.Kind != transform.Encode && !slices.Equal(out.Names(), schema.Names()) {
			return true
		}
		schema = out
	}
	return false
}

// chooseColumns asks for two columns of the space, and for how to fill any others.
func (s space) chooseColumns(ctx context.Context, form *Form, rows *study.Rows) (mapAxes, error) {
	s.x = s.apply(rows.Data.X)
	numbers := s.schema.Take(s.schema.OfType(ml.Number)).Names()
	x, y := s.firstColumns(form.Study.Domains(), rows, numbers)
	a := mapAxes{
		space:  s,
		across: s.schema.Index(form.Axis("x", "Across", x, numbers)),
		up:     s.schema.Index(form.Axis("y", "Up", y, numbers)),
	}
	usual := fromNearby
	if slices.ContainsFunc(slices.Collect(maps.Keys(form.settings)), isHold) {
		usual = heldFixed
	}
	if len(s.schema) > 2 && form.Choice("others", "Other values", usual, []string{fromNearby, heldFixed}) == fromNearby {
		form.Ignore(isHold)
		return a, nil
	}
	return a, a.chooseHeld(ctx, form)
}

// firstColumns returns the first two new columns, or a domain's, or the middle columns of two groups, or the first two.
func (s space) firstColumns(domains *study.Domains, rows *study.Rows, numbers []string) (x, y string) {
	var made []string
	if s.after != nil {
		isFeature := func(name string) bool { return rows.Data.Schema.Index(name) >= 0 }
		made = slices.DeleteFunc(slices.Clone(numbers), isFeature)
	}
	usual, groups := domains.UsualFeatures(s.schema), rows.Groups()
	middle := func(g study.Group) string { return g.Columns[len(g.Columns)/2] }
	hasMiddle := func(g study.Group) bool { return slices.Contains(numbers, middle(g)) }
	switch {
	case len(made) > 1:
		return made[0], made[1]
	case len(usual) > 1:
		return s.schema[usual[0]].Name, s.schema[usual[1]].Name
	case len(groups) > 1 && len(made) == 0 && hasMiddle(groups[0]) && hasMiddle(groups[1]):
		return middle(groups[0]), middle(groups[1])
	}
	return numbers[0], numbers[1]
}

// project returns where rows of features lie on the two axes.
func (a mapAxes) project(features ml.Matrix) (xs, ys []float64) {
	x := a.apply(features)
	return x.Column(a.across), x.Column(a.up)
}

// isWhole reports whether the axes are all that the models see, so that every sample lies in the plane.
func (a mapAxes) isWhole() bool { return !a.best && len(a.schema) == 2 }

// planes returns the named models over the axes.
func (a mapAxes) planes(ctx context.Context, scene Scene, models []string) ([]Plane, error) {
	planes, err := scene.Planes(ctx, models, a.place)
	if err != nil {
		return nil, err
	}
	for i := range planes {
		p := &planes[i]
		switch {
		case a.held == nil:
			axes := study.Axes{Best: a.best, Across: a.across, Up: a.up, After: a.after}
			if p.surface, err = scene.Study.Surface(ctx, p.Model, axes); err != nil {
				return nil, err
			}
			p.place = p.surface.Features
		case a.after != nil:
			p.skipSteps()
		}
	}
	return planes, nil
}

// describe gives a figure over the axes its caption, and the note that stays on it in print.
func (a mapAxes) describe(f *plots.Figure) {
	switch {
	case a.isWhole():
	case a.held != nil:
		f.Caption = a.sliceCaption()
		f.Note = "Other values are held fixed, so most samples lie off this slice."
	default:
		f.Note = "Each point takes its other values from the samples near it."
	}
	if a.best {
		f.Caption = "The plane that best separates the training rows. It is no test of the models."
	}
}

func isHold(setting string) bool { return strings.HasPrefix(setting, holdPrefix) }
