package transform

import (
	"slices"

	"ecotone/ml"
)

// Complete returns the steps with those added that give a model only finite numbers.
// If gaps names any columns, they are filled first. Categories are encoded last, so that scaling leaves their
// indicators at 0 and 1, but before any step that makes up rows. A step of either kind that is there already serves.
func Complete(steps []ml.Step, schema ml.Schema, gaps []string) []ml.Step {
	has := func(kind *ml.StepKind) bool {
		return slices.ContainsFunc(steps, func(s ml.Step) bool { return s.Kind == kind })
	}
	steps = slices.Clone(steps)
	if categories := len(schema.OfType(ml.Category)); categories > 0 && !has(Encode) {
		at := slices.IndexFunc(steps, func(s ml.Step) bool { return s.Kind.Resample != nil })
		if categories == len(schema) { // the other steps would have nothing to work on
			at = 0
		} else if at < 0 {
			at = len(steps)
		}
		steps = slices.Insert(steps, at, ml.Step{Kind: Encode})
	}
	if len(gaps) > 0 && !has(Fill) {
		steps = slices.Insert(steps, 0, ml.Step{Kind: Fill, Columns: gaps})
	}
	return steps
}
