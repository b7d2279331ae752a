package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/transform"
)

// stepped is the training rows with the steps that all models have.
type stepped struct {
	rows     *study.Rows
	prepared *ml.Prepared
	searched bool // a step holds a list
}

func chooseStepped(ctx context.Context, form *Form) (s stepped, err error) {
	if s.rows, err = form.Study.Rows(ctx); err != nil {
		return s, err
	}
	s.searched = form.Study.Recipe().SearchesSteps()
	s.prepared, err = form.Study.Prepared(ctx)
	return s, err
}

func (s stepped) stepNames() []string {
	var all []string
	for i, step := range s.prepared.Steps {
		all = append(all, fmt.Sprintf("%d. %s", i+1, step.Kind.Name))
	}
	return all
}

func (s stepped) stepTitles() []string {
	var all []string
	for i, step := range s.prepared.Steps {
		all = append(all, fmt.Sprintf("%d. %s", i+1, step.Kind.Title))
	}
	return all
}

// firstProjection returns the index of the first pca or lda step, or the number of steps.
func (s stepped) firstProjection() int {
	for i, step := range s.prepared.Steps {
		if _, ok := step.Transformer.(*transform.Projection); ok {
			return i
		}
	}
	return len(s.prepared.Steps)
}

// after returns the training rows after the first n steps.
func (s stepped) after(n int) ml.Dataset {
	if n == len(s.prepared.Steps) && s.prepared.Output.X.Rows == s.rows.Data.X.Rows {
		return s.prepared.Output
	}
	d := s.rows.Data
	for _, step := range s.prepared.Steps[:n] {
		d = step.Output(d)
	}
	return d
}

// caption says what the first n steps are.
func (s stepped) caption(n int) string {
	if n == 0 {
		return "With no steps, the features are as in the file."
	}
	caption := "Steps: " + strings.Join(names.Of(s.prepared.Steps[:n], stepInWords), ", ") + ", fitted on all rows"
	if s.searched {
		caption += " with the first value of each list"
	}
	return caption + ". Scores refit the steps in each fold."
}

func stepInWords(s ml.FittedStep) string {
	if p, ok := s.Transformer.(*transform.Power); ok && slices.Min(p.Lambdas) == slices.Max(p.Lambdas) {
		return fmt.Sprintf("%s (λ = %.3f on %s)", s.Kind.Title, p.Lambdas[0], words.Count(len(p.Columns), "column"))
	}
	return s.Kind.Title
}

// comparison is some columns to compare before the steps and after so many of them.
type comparison struct {
	stepped
	columns string // a group, a feature or allFeatures
	steps   int
}

const allFeatures = "all features"

const lacksNumbers study.Lack = "every feature is text, and this shows numbers"

// numberNames returns the names of the features that are numbers.
func numberNames(rows *study.Rows) []string {
	return rows.Data.Schema.Take(rows.Data.Schema.OfType(ml.Number)).Names()
}

// chooseComparison offers the groups and all features, and if apart is set, each feature between them.
func chooseComparison(ctx context.Context, form *Form, apart bool) (c comparison, err error) {
	if c.stepped, err = chooseStepped(ctx, form); err != nil {
		return c, err
	}
	if len(numberNames(c.rows)) == 0 {
		return c, lacksNumbers
	}
	choices := names.Of(c.rows.Groups(), func(g study.Group) string { return g.Name })
	if apart {
		choices = append(choices, numberNames(c.rows)...)
	}
	return c.compare(form, append(choices, allFeatures)), nil
}

// compare asks which of some choices of columns to compare, and after which step.
func (s stepped) compare(form *Form, choices []string) comparison {
	c := comparison{stepped: s}
	c.columns = form.Axis("columns", "Columns", choices[0], choices)
	c.steps = len(c.prepared.Steps)
	if steps := c.stepNames(); len(steps) > 1 {
		usual := steps[max(c.firstProjection(), 1)-1] // as far as the features are still themselves
		c.steps = 1 + slices.Index(steps, form.Choice("after", "After", usual, steps))
		form.Titled(c.stepTitles())
	}
	return c
}

func chooseGroup(ctx context.Context, form *Form) (comparison, error) {
	return chooseComparison(ctx, form, false)
}

// side is some columns at one point in the steps.
type side struct {
	title   string // "Before" or "After"
	label   string // of an axis of their values
	across  string // the label of an axis of their names; often none
	names   []string
	columns [][]float64
}

func (s side) pooled() []float64 { return slices.Concat(s.columns...) }

func newSide(d ml.Dataset, title, label string, wanted []string) side {
	s := side{title: title, label: label, names: wanted}
	places := d.Schema.Places()
	for _, name := range wanted {
		s.columns = append(s.columns, d.X.Column(places[name]))
	}
	return s
}

// thinned returns at most so many of the columns, evenly spaced, and says so in its title.
func (s side) thinned(most int) side {
	step := (len(s.names) + most - 1) / most
	if step <= 1 {
		return s
	}
	thin := side{title: fmt.Sprintf("%s: one column in %d", s.title, step), label: s.label}
	for j := 0; j < len(s.names); j += step {
		thin.names = append(thin.names, s.names[j])
		thin.columns = append(thin.columns, s.columns[j])
	}
	return thin
}

// sides returns the chosen columns before the steps and after them.
func (c comparison) sides() [2]side {
	features, label, chosen := c.rows.Data.Schema, c.columns, numberNames(c.rows)
	groups, axis := c.rows.Groups(), "Value"
	if i := slices.IndexFunc(groups, func(g study.Group) bool { return g.Name == label }); i >= 0 {
		chosen = groups[i].Columns
		label, axis = groupTitle(groups[i], features)
	} else if slices.Contains(chosen, label) {
		chosen = []string{label}
	}
	before := newSide(c.rows.Data, "Before", axis, chosen)
	if len(chosen) == 1 {
		before.label = Title(features[features.Index(chosen[0])])
	}
	out := c.after(c.steps)
	inputs, outputs := features.Places(), out.Schema.Places()
	chosen = names.Of(chosen, func(name string) string {
		if ratio := transform.RatioName(name); outputs.Has(ratio) {
			return ratio
		}
		return name
	})
	if !outputs.HasAll(chosen) {
		label = "Components"
		chosen = slices.DeleteFunc(out.Schema.Names(), inputs.Has)
	}
	return [2]side{before, newSide(out, "After", label+", after the steps", chosen)}
}
