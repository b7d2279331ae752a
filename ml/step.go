package ml

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ecotone/ml/names"
)

// StepKind declares a kind of step.
type StepKind struct {
	Declaration

	// Swept names the parameters whose values one fit can all serve, as one
	// decomposition serves every number of components.
	Swept []string

	// Takes lists the types of column that it works on, and is numbers if empty. The others pass through it.
	Takes []VariableType
	// TakesGaps says that it can be fitted where values are missing.
	TakesGaps bool

	// Check, if set, refuses values that do not suit data of this shape, whose
	// Features counts the step's own columns.
	Check func(Shape, Values) error

	// Fit learns from the given columns of d, and returns a transformer for
	// each variant. The variants differ only in the Swept parameters.
	Fit func(ctx context.Context, d Dataset, columns []int, variants []Values) ([]Transformer, error)

	// Resample, if set, adds training rows to those that come out of the
	// transformer, after them. Rows to be predicted never pass through it.
	Resample func(ctx context.Context, d Dataset, v Values, seed uint64) (Dataset, error)

	// Blank returns an empty transformer for a stored one to be decoded into.
	Blank func() Transformer
}

// Transformer is a fitted step. It is stored as a [Classifier] is.
type Transformer interface {
	// Apply returns the transformed rows in a new matrix.
	Apply(x Matrix) Matrix
	// Names returns the names of the output columns, given those of the input.
	Names(in []string) []string
	// Restore checks a decoded transformer against the width of its input.
	Restore(features int) error
}

// InPlace is a transformer that can write its output over its input, which spares a table a copy.
type InPlace interface {
	// Overwrite is Apply into x itself.
	Overwrite(x Matrix)
}

// Invertible is a transformer that maps each column onto itself by a rising function.
type Invertible interface {
	// Invert returns the input value that gives v in the column.
	Invert(column int, v float64) float64
}

// Rearranger is a transformer that passes some columns through unchanged and makes the others.
type Rearranger interface {
	// Source returns the input column that an output column is, or false for one that the step made.
	Source(column int) (int, bool)
}

// Nested is a transformer whose output may be the first columns of another's.
type Nested interface {
	// Leads reports whether that is so of another variant from the same fit.
	Leads(other Transformer) bool
}

// Step specifies one step of a pipeline.
type Step struct {
	Kind    *StepKind
	Columns []string // names or globs; none means every feature of a type that it takes
	Values  Values   // defaults apply to what is absent
}

// Key is equal for steps that do the same thing.
func (s Step) Key() string { return fmt.Sprintf("%s %q", s.Kind.key(s.Values, nil), s.Columns) }

// SweepKey is equal for steps that [FitSteps] can fit together.
func (s Step) SweepKey() string {
	return fmt.Sprintf("%s %q", s.Kind.key(s.Values, s.Kind.Swept), s.Columns)
}

// Check reports why the step cannot be fitted to d, if it cannot.
func (s Step) Check(d Dataset) error {
	_, _, err := s.resolve(d)
	return err
}

func (s Step) resolve(d Dataset) (columns []int, values Values, err error) {
	if columns, err = s.ColumnsIn(d.Schema); err != nil {
		return nil, nil, &StepError{Step: s, Key: "columns", Err: err}
	}
	values, err = s.Kind.Resolve(s.Values)
	if err == nil && s.Kind.Check != nil {
		err = s.Kind.Check(Shape{Rows: d.X.Rows, Features: len(columns), Classes: d.Classes}, values)
	}
	if err != nil {
		return nil, nil, &StepError{Step: s, Err: err}
	}
	return columns, values, nil
}

// ColumnsIn returns the columns that the step works on.
func (s Step) ColumnsIn(schema Schema) ([]int, error) {
	patterns := s.Columns
	if len(patterns) == 0 {
		patterns = []string{"*"}
	}
	columns, err := names.Select("feature", patterns, schema.Names())
	if err != nil {
		return nil, err
	}
	takes := s.Kind.Takes
	if takes == nil {
		takes = []VariableType{Number}
	}
	columns = slices.DeleteFunc(columns, func(j int) bool { return !slices.Contains(takes, schema[j].Type) })
	if len(columns) == 0 && takes[0] == Number {
		return nil, errors.New("its columns hold text, and it takes numbers")
	}
	return columns, nil
}

// StepError is why a step could not be fitted.
type StepError struct {
	Step Step
	Key  string // "columns" if they are at fault
	Err  error
}

func (e *StepError) Error() string { return e.Step.Kind.Name + ": " + e.Err.Error() }

func (e *StepError) Unwrap() error { return e.Err }

// FittedStep is a step with what it learnt.
type FittedStep struct {
	Step
	Transformer
}

// FitSteps fits steps of equal SweepKey to d, doing their common work once.
func FitSteps(ctx context.Context, d Dataset, steps ...Step) ([]FittedStep, error) {
	if err := cmp.Or(ctx.Err(), d.ValidateShape()); err != nil {
		return nil, err
	}
	if !steps[0].Kind.TakesGaps && !Finite(d.X.Data) {
		err := errors.New("a value is missing or infinite; a fill step must come first")
		return nil, &StepError{Step: steps[0], Err: err}
	}
	var columns []int
	variants := make([]Values, len(steps))
	for i, s := range steps {
		var err error
		if columns, variants[i], err = s.resolve(d); err != nil {
			return nil, err
		}
	}
	transformers, err := steps[0].Kind.Fit(ctx, d, columns, variants)
	if err != nil {
		return nil, &StepError{Step: steps[0], Err: err}
	}
	fitted := make([]FittedStep, len(steps))
	for i, t := range transformers {
		fitted[i] = FittedStep{Step: steps[i], Transformer: t}
	}
	return fitted, nil
}

// Schema returns the variables that come out of the step. Categories that pass through it stay what they were.
func (s FittedStep) Schema(in Schema) Schema {
	out := Numbers(s.Names(in.Names())...)
	for _, j := range in.OfType(Category) {
		if at := out.Index(in[j].Name); at >= 0 {
			out[at] = in[j]
		}
	}
	return out
}

func ready(ctx context.Context, d Dataset) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return d.Validate()
}
