package ml

import (
	"context"
	"fmt"
	"time"
)

// ModelKind declares a kind of model.
type ModelKind struct {
	Declaration

	// Check, if set, refuses values that do not suit data of this shape.
	Check func(Shape, Values) error

	// Effort estimates, to within a few times, how long one core takes to fit
	// data of this shape and to predict a quarter as many rows.
	Effort func(Shape, Values) time.Duration

	// Memory, if set, estimates the bytes that a fit needs beyond a working copy of the data.
	Memory func(Shape, Values) float64

	// Fit learns from d. The same data, values and seed give the same result.
	Fit func(ctx context.Context, d Dataset, v Values, seed uint64) (Classifier, error)

	// Sweep, if set, fits at once variants that differ only in the Swept
	// parameters. Each must answer exactly as it would after Fit.
	Swept []string
	Sweep func(ctx context.Context, d Dataset, variants []Values, seed uint64) (Ensemble, error)

	// Greedy says that one fit fills every core and its cache, so that fits do best to take turns.
	Greedy bool

	// Estimates, if set, says whether these values give an Estimator, which needs targets.
	Estimates func(Values) bool
	// Input is empty for a model that takes the features. Otherwise it names
	// another data set of the same rows, which the model takes with no steps.
	Input string

	// Blank returns an empty classifier for a stored one to be decoded into.
	Blank func() Classifier
}

// Classifier is a fitted model. A study file stores its exported fields,
// each under the key in its cbor tag, which must never change once released.
type Classifier interface {
	// Probabilities sets row i of dst, which arrives zeroed, to the probability
	// of each class for row i of x. The most probable class is the prediction.
	// A row's answer does not depend on the other rows. Callers pass at most
	// [BlockRows] finite rows, from several goroutines at once.
	Probabilities(dst, x Matrix)
	// Restore checks a decoded classifier, and rebuilds what is not stored.
	Restore(features, classes int) error
}

// Iterative is a classifier that was trained in passes over the rows.
type Iterative interface {
	// Loss returns the mean training loss of each pass.
	Loss() []float64
}

// OneVsRest is a classifier whose classes each claim rows or not, so that a row may have no claim or several.
type OneVsRest interface {
	// Claims sets dst[i] to the number of classes that claim row i of x. It is called as Probabilities is.
	Claims(dst []int32, x Matrix)
}

// Ensemble is several classifiers that answer together, each into its own dst.
type Ensemble func(dst []Matrix, x Matrix)

// EnsembleOf returns the ensemble of classifiers that share no work when they answer.
func EnsembleOf(classifiers ...Classifier) Ensemble {
	return func(dst []Matrix, x Matrix) {
		for i, c := range classifiers {
			c.Probabilities(dst[i], x)
		}
	}
}

// Model specifies the model of a pipeline.
type Model struct {
	Kind   *ModelKind
	Values Values // defaults apply to what is absent
}

// Key is equal for models that do the same thing.
func (m Model) Key() string { return m.Kind.key(m.Values, nil) }

// SweepKey is equal for models that [FitEnsemble] can fit together.
func (m Model) SweepKey() string {
	if m.Estimates() { // an ensemble answers in classes only
		return m.Key()
	}
	return m.Kind.key(m.Values, m.Kind.Swept)
}

// Estimates reports whether the model is fitted as an Estimator.
func (m Model) Estimates() bool {
	values, err := m.Kind.Resolve(m.Values)
	return err == nil && m.Kind.Estimates != nil && m.Kind.Estimates(values)
}

// Check reports why the model cannot be fitted to data of this shape, if it cannot.
func (m Model) Check(shape Shape) error {
	_, err := m.resolve(shape)
	return err
}

// Effort is the kind's estimate for this model, or 0 if it would be refused.
func (m Model) Effort(shape Shape) time.Duration {
	values, err := m.resolve(shape)
	if err != nil {
		return 0
	}
	return m.Kind.Effort(shape, values)
}

// Memory estimates, to within a few times, the bytes that fitting data of this shape takes besides the data.
func (m Model) Memory(shape Shape) float64 {
	values, err := m.resolve(shape)
	if err != nil || m.Kind.Memory == nil {
		return shape.Bytes()
	}
	return shape.Bytes() + m.Kind.Memory(shape, values)
}

func (m Model) resolve(shape Shape) (Values, error) {
	values, err := m.Kind.Resolve(m.Values)
	if err == nil && m.Kind.Check != nil {
		err = m.Kind.Check(shape, values)
	}
	return values, m.wrap(err)
}

func (m Model) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", m.Kind.Name, err)
}

// Fit learns from d.
func (m Model) Fit(ctx context.Context, d Dataset, seed uint64) (Classifier, error) {
	if err := ready(ctx, d); err != nil {
		return nil, err
	}
	values, err := m.resolve(d.Shape())
	if err != nil {
		return nil, err
	}
	if m.Estimates() && d.Targets == nil {
		return nil, m.wrap(ErrNoTargets)
	}
	c, err := m.Kind.Fit(ctx, d, values, seed)
	return c, m.wrap(err)
}

// FitEnsemble fits distinct models of equal SweepKey to d, doing their common work once.
func FitEnsemble(ctx context.Context, d Dataset, seed uint64, models ...Model) (Ensemble, error) {
	first := models[0]
	if len(models) == 1 {
		c, err := first.Fit(ctx, d, seed)
		return EnsembleOf(c), err
	}
	if err := ready(ctx, d); err != nil {
		return nil, err
	}
	variants := make([]Values, len(models))
	for i, m := range models {
		var err error
		if variants[i], err = m.resolve(d.Shape()); err != nil {
			return nil, err
		}
	}
	ensemble, err := first.Kind.Sweep(ctx, d, variants, seed)
	return ensemble, first.wrap(err)
}
