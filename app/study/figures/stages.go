package figures

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/transform"
)

// stage is some columns at one point in the steps.
type stage struct {
	title   string // "Before", or "After" and the step
	label   string // of an axis of their values
	names   []string
	columns [][]float64
}

func (s stage) pooled() []float64 { return slices.Concat(s.columns...) }

func needSteps(ctx context.Context, in *Input) (err error) {
	in.Prepared, err = in.Study.Prepared(ctx)
	return err
}

const allFeatures = "all features"

// stageOptions choose the columns to compare, and the step to compare them after. Single features come before all if apart.
func stageOptions(in *Input, apart bool) []Option {
	choices := names.Of(in.Rows.Groups(), func(g study.Group) string { return g.Name })
	if apart {
		choices = slices.Concat(choices, in.Rows.Data.Names, []string{allFeatures})
	} else {
		choices = append(choices, allFeatures)
	}
	options := []Option{oneOf("columns", "Columns", choices...)}
	if steps := in.Prepared.Steps; len(steps) > 1 {
		after := oneOf("after", "After", stepNames(in)...)
		// By default, as far as the features are still themselves.
		after.Value = after.Choices[max(firstProjection(steps), 1)-1]
		options = append(options, after)
	}
	return options
}

func stepNames(in *Input) []string {
	var all []string
	for i, s := range in.Prepared.Steps {
		all = append(all, fmt.Sprintf("%d. %s", i+1, s.Kind.Name))
	}
	return all
}

// firstProjection returns the index of the first pca or lda step, or the number of steps.
func firstProjection(steps []ml.FittedStep) int {
	if i := slices.IndexFunc(steps, func(s ml.FittedStep) bool { _, ok := s.Transformer.(*transform.Projection); return ok }); i >= 0 {
		return i
	}
	return len(steps)
}

// after returns the training rows after the first n steps.
func after(in *Input, n int) ml.Dataset {
	if n == len(in.Prepared.Steps) && in.Prepared.Output.X.Rows == in.Rows.Data.X.Rows {
		return in.Prepared.Output
	}
	d := in.Rows.Data
	for _, s := range in.Prepared.Steps[:n] {
		d = s.Output(d)
	}
	return d
}

// stages returns the chosen columns before the steps and after them, and a caption.
func stages(in *Input) (both [2]stage, caption string) {
	label, chosen := value[string](in, "columns"), in.Rows.Data.Names
	if i := slices.IndexFunc(in.Rows.Groups(), func(g study.Group) bool { return g.Name == label }); i >= 0 {
		chosen = in.Rows.Groups()[i].Columns
	} else if j := slices.Index(chosen, label); j >= 0 {
		chosen = chosen[j : j+1]
	}
	steps := in.Prepared.Steps
	if i := slices.Index(stepNames(in), value[string](in, "after")); i >= 0 {
		steps = steps[:i+1]
	}
	pick := func(d ml.Dataset, title, label string, wanted []string) stage {
		s := stage{title: title, label: label, names: wanted}
		for _, name := range wanted {
			s.columns = append(s.columns, d.X.Column(slices.Index(d.Names, name)))
		}
		return s
	}
	both[0] = pick(in.Rows.Data, "Before", label, chosen)
	if len(chosen) == 1 {
		both[0].label = in.Rows.Features[slices.Index(in.Rows.Data.Names, chosen[0])].Title()
	}
	out := after(in, len(steps))
	if slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(out.Names, name) }) {
		label, chosen = "Components", slices.DeleteFunc(slices.Clone(out.Names), func(name string) bool { return slices.Contains(in.Rows.Data.Names, name) })
	}
	both[1] = pick(out, "After", label+", after the steps", chosen)
	return both, stepsCaption(in, steps)
}

func stepsCaption(in *Input, steps []ml.FittedStep) string {
	if len(steps) == 0 {
		return "With no steps, the features are as in the file."
	}
	caption := "After " + strings.Join(names.Of(steps, func(s ml.FittedStep) string {
		if p, ok := s.Transformer.(*transform.Power); ok && slices.Min(p.Lambdas) == slices.Max(p.Lambdas) {
			return fmt.Sprintf("%s (λ = %.3f on %s)", s.Kind.Name, p.Lambdas[0], study.Count(len(p.Columns), "column"))
		}
		return s.Kind.Name
	}), ", ") + ", fitted on all rows"
	if in.Study.Recipe().SearchesSteps() {
		caption += " with the first value of each list"
	}
	return caption + ". Scores refit the steps in each fold."
}
