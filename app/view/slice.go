package view

import (
	"context"
	"math"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/parallel"
	"ecotone/ml/transform"
	"ecotone/plots/plotter"
)

// space is the columns that a decision map can be drawn over, with the training rows in them.
type space struct {
	schema ml.Schema
	x      ml.Matrix
	steps  *ml.Chain // that lead to it from the features; nil if it is theirs
}

// The spaces of a decision map.
const (
	ofFeatures   = "features"
	ofComponents = "components"
)

func chooseSpace(ctx context.Context, form *Form, rows *study.Rows, models []string) (space, error) {
	features := space{schema: rows.Data.Schema, x: rows.Data.X}
	components, ok := componentSpace(ctx, form.Study, rows, models)
	switch {
	case len(features.schema.OfType(ml.Number)) < 2:
		return features, lacksTwoFeatures
	case ok && form.Axis("axes", "Axes", ofComponents, []string{ofComponents, ofFeatures}) == ofComponents:
		return components, nil
	}
	return features, nil
}

// componentSpace returns what comes out of the models' steps, if they have the same ones and those make new columns.
func componentSpace(ctx context.Context, s *study.Study, rows *study.Rows, names []string) (space, bool) {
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
	return space{schema: ml.Numbers(m.Names()...), x: m.Apply(rows.Data.X), steps: &m.Chain}, true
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

// slice is the plane of a decision map: two columns of a space, with the others held.
type slice struct {
	space
	across, up int
	held       []float64
}

func (s space) chooseAxes(form *Form, rows *study.Rows) slice {
	numbers := s.schema.Take(s.schema.OfType(ml.Number)).Names()
	x, y := s.firstAxes(form.Study.Domains(), rows, numbers)
	return slice{
		space:  s,
		across: s.schema.Index(form.Axis("x", "Across", x, numbers)),
		up:     s.schema.Index(form.Axis("y", "Up", y, numbers)),
	}
}

// firstAxes returns the first two new columns, or a domain's, or the middle columns of two groups, or the first two.
func (s space) firstAxes(domains *study.Domains, rows *study.Rows, numbers []string) (x, y string) {
	isFeature := func(name string) bool { return rows.Data.Schema.Index(name) >= 0 }
	made := slices.DeleteFunc(slices.Clone(numbers), isFeature)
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

// chooseHeld asks where to hold each column that is no axis. By default that is its median, or its most common level.
func (s *slice) chooseHeld(ctx context.Context, form *Form) error {
	s.held = make([]float64, len(s.schema))
	ranges := make([]plotter.Range, len(s.schema))
	err := parallel.For(ctx, len(s.schema), func(j int) error {
		if j != s.across && j != s.up {
			known := slices.DeleteFunc(s.x.Column(j), math.IsNaN)
			s.held[j] = transform.UsualValue(s.schema[j], known)
			ranges[j] = plotter.RangeOf(known)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for j, v := range s.schema {
		switch name := "hold " + v.Name; {
		case j == s.across || j == s.up:
		case v.Type == ml.Category:
			level := form.Choice(name, v.Name, v.Levels[int(s.held[j])], v.Levels)
			s.held[j] = float64(slices.Index(v.Levels, level))
		default:
			s.held[j] = form.Number(name, v.Name, s.held[j], ranges[j])
		}
	}
	return nil
}

func (s slice) place(row []float64, x, y float64) {
	copy(row, s.held)
	row[s.across], row[s.up] = x, y
}

// project returns where rows of features lie on the two axes.
func (s slice) project(features ml.Matrix) (xs, ys []float64) {
	if s.steps != nil {
		features = s.steps.Apply(features)
	}
	return features.Column(s.across), features.Column(s.up)
}

// mostStated is how many held values a caption lists.
const mostStated = 30

func (s slice) caption() string {
	var stated []string
	for j, v := range s.schema {
		switch {
		case j == s.across || j == s.up:
		case v.Type == ml.Category:
			stated = append(stated, v.Name+"\u00a0"+v.Levels[int(s.held[j])])
		default:
			stated = append(stated, v.Name+"\u00a0"+words.Rounded(s.held[j], 3))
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
