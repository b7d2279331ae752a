package ml

import (
	"context"
	"fmt"
	"math"
	"strings"
)

// Pipeline specifies steps and a model that are always fitted together, so
// that no part can learn from rows that another part is scored on.
type Pipeline struct {
	Steps []Step
	Model Model
}

// Key is equal for pipelines that do the same thing.
func (p Pipeline) Key() string { return StepsKey(p.Steps) + p.Model.Key() }

// StepsKey is equal for lists of steps that do the same thing.
func StepsKey(steps []Step) string {
	var key strings.Builder
	for _, s := range steps {
		key.WriteString(s.Key() + " | ")
	}
	return key.String()
}

// Fit learns the steps and then the model from d.
func (p Pipeline) Fit(ctx context.Context, d Dataset, seed uint64) (*Fitted, error) {
	prepared, err := Prepare(ctx, d, p.Steps, seed)
	if err != nil {
		return nil, err
	}
	return prepared.Fit(ctx, p.Model, seed)
}

// Prepared is a data set after some steps, ready for any number of models.
type Prepared struct {
	Chain
	Output Dataset // the data set's rows, and then any that a step added
}

// Prepare fits the steps to d, one after another.
func Prepare(ctx context.Context, d Dataset, steps []Step, seed uint64) (*Prepared, error) {
	chain, use := Chain{Schema: d.Schema}, Kept
	for _, s := range steps {
		fitted, err := FitSteps(ctx, d, s)
		if err != nil {
			return nil, err
		}
		chain.Steps = append(chain.Steps, fitted[0])
		d, err = fitted[0].Training(ctx, d, use, seed)
		if err != nil {
			return nil, err
		}
		use = Spent
	}
	return &Prepared{Chain: chain, Output: d}, nil
}

// Fit learns a model from the prepared rows.
func (p *Prepared) Fit(ctx context.Context, m Model, seed uint64) (*Fitted, error) {
	c, err := m.Fit(ctx, p.Output, seed)
	if err != nil {
		return nil, err
	}
	return &Fitted{Chain: p.Chain, Model: m, Classifier: c, Classes: p.Output.Classes}, nil
}

// Chain is fitted steps, in order.
type Chain struct {
	Schema Schema // of the rows that it takes; other tables are bound to it
	Steps  []FittedStep
}

// Apply passes rows through every step.
func (c Chain) Apply(x Matrix) Matrix { return c.transform(x, Kept) }

// Borrow is Apply for a block of rows that are soon done with. They are valid until they are released.
func (c Chain) Borrow(x Matrix) (out Matrix, release func()) {
	out, release = borrow(x.Rows, x.Cols)
	copy(out.Data, x.Data)
	return c.transform(out, Spent), release
}

func (c Chain) transform(x Matrix, use Use) Matrix {
	for _, s := range c.Steps {
		x = s.Transform(x, use)
		use = Spent
	}
	return x
}

// Names returns the names of the columns that come out of the last step.
func (c Chain) Names() []string {
	names := c.Schema.Names()
	for _, s := range c.Steps {
		names = s.Names(names)
	}
	return names
}

// Original turns a value in an output column back into that column's own
// units: those of the data, or of the step that made the column.
func (c Chain) Original(column int, v float64) float64 {
	for i := len(c.Steps) - 1; i >= 0; i-- {
		traced := false
		switch step := c.Steps[i].Transformer.(type) {
		case Invertible:
			v, traced = step.Invert(column, v), true
		case Rearranger:
			column, traced = step.Source(column)
		}
		if !traced {
			break
		}
	}
	return v
}

// Fitted is a pipeline with what it learnt. It never changes.
type Fitted struct {
	Chain
	Model      Model
	Classifier Classifier
	Classes    int
}

// Probabilities returns each class's probability for each row of x, in the
// order of Schema. A row with a missing value that no step fills gets NaN.
func (f *Fitted) Probabilities(ctx context.Context, x Matrix) (Matrix, error) {
	out := NewMatrix(x.Rows, f.Classes)
	return out, f.ask(ctx, x, func(first int, answers []Matrix) {
		copy(out.Data[first*f.Classes:], answers[0].Data)
	})
}

// Predict classifies each row of x.
func (f *Fitted) Predict(ctx context.Context, x Matrix) (Prediction, error) {
	out := Prediction{Class: make([]int32, x.Rows), Confidence: make([]float64, x.Rows)}
	return out, f.ask(ctx, x, func(first int, answers []Matrix) {
		for i := range answers[0].Rows {
			row := answers[0].Row(i)
			class := Best(row)
			out.Confidence[first+i] = row[class]
			if math.IsNaN(row[class]) {
				class = NoClass
			}
			out.Class[first+i] = class
		}
	})
}

func (f *Fitted) ask(ctx context.Context, x Matrix, use func(first int, answers []Matrix)) error {
	if x.Cols != len(f.Schema) {
		return fmt.Errorf("the model takes %d features, not %d", len(f.Schema), x.Cols)
	}
	if len(x.Data) != x.Rows*x.Cols {
		return fmt.Errorf("%d values do not fill %d rows of %d", len(x.Data), x.Rows, x.Cols)
	}
	return Ensemble(f.answer).Ask(ctx, 1, f.Classes, x, use)
}

// answer classifies one block. Missing values stay so through the steps that do not fill them.
func (f *Fitted) answer(dst []Matrix, x Matrix) {
	x, release := f.Borrow(x)
	defer release()
	if Finite(x.Data) {
		f.Classifier.Probabilities(dst[0], x)
		return
	}
	var whole []int
	for i := range x.Rows {
		if Finite(x.Row(i)) {
			whole = append(whole, i)
		}
	}
	for i := range dst[0].Data {
		dst[0].Data[i] = math.NaN()
	}
	if len(whole) == 0 {
		return
	}
	answers := NewMatrix(len(whole), f.Classes)
	f.Classifier.Probabilities(answers, x.Take(whole))
	for i, row := range whole {
		copy(dst[0].Row(row), answers.Row(i))
	}
}
