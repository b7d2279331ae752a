package study

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"ecotone/app/stage"
	"ecotone/ml"
	"ecotone/ml/table"
	"ecotone/ml/transform"
	"ecotone/ml/trust"
)

// The names of the columns that applying a model gives.
const (
	PredictedColumn   = "Predicted"
	ConfidenceColumn  = "Confidence"
	UnfamiliarColumn  = "Unfamiliar"
	FilledColumn      = "Filled" // how many features were, if the model fills gaps
	ProbabilityPrefix = "P_"     // and then a class's name
)

// isAnswer reports whether a column has the name of one that applying a model gives.
func isAnswer(column string) bool {
	usual := []string{PredictedColumn, ConfidenceColumn, UnfamiliarColumn, FilledColumn}
	return slices.Contains(usual, column) || strings.HasPrefix(column, ProbabilityPrefix)
}

// Predictor is a model with what it takes to say how far to trust its answers. It is safe for concurrent use.
type Predictor struct {
	Model         *Model
	Probabilities bool     // also give each class's
	Notes         []string // on what it cannot do
	// Fit is the stage of the model, for results that should last as long.
	Fit stage.Stage[*ml.Fitted]
	// Unfinished says that training will yet calibrate its confidence.
	Unfinished bool

	classes     []string
	fills       bool
	validation  stage.Key
	calibration *trust.Calibration // nil leaves the probabilities raw
	familiarity *trust.Familiarity
}

// Predictor returns the predictor of one of the study's models.
func (s *Study) Predictor(ctx context.Context, m *Model) (*Predictor, error) {
	rows, err := s.Rows(ctx)
	if err != nil {
		return nil, err
	}
	if input := m.Model.Kind.Input; input != "" {
		return nil, errors.New(m.Name() + " takes " + input + ", so it does not classify rows; name another model")
	}
	p := &Predictor{Model: m, classes: rows.ClassNames(), Fit: s.fitStage(m.Candidate.Pipeline)}
	p.validation = s.split.Key()
	p.fills = slices.ContainsFunc(m.Steps, func(s ml.FittedStep) bool { return s.Kind == transform.Fill })
	if p.familiarity, err = s.Familiarity(ctx); err != nil {
		return nil, err
	}
	if p.calibration, err = s.Calibration(ctx, m.Name()); err != nil {
		p.Notes = append(p.Notes, "Confidence is not calibrated: "+err.Error())
		p.Unfinished = errors.Is(err, ErrPending)
	}
	return p, ctx.Err()
}

// Key implements stage.Keyed.
func (p *Predictor) Key() string {
	key := stage.KeyOf([]any{p.Fit, p.validation, p.calibration != nil, p.classes, p.Probabilities})
	return string(key[:])
}

// Fills reports whether the model answers for a row that lacks some features.
func (p *Predictor) Fills() bool { return p.fills }

// Header returns the names of the columns of an Answer.
func (p *Predictor) Header() []string {
	header := []string{PredictedColumn, ConfidenceColumn, UnfamiliarColumn}
	if p.fills {
		header = append(header, FilledColumn)
	}
	if p.Probabilities {
		for _, class := range p.classes {
			header = append(header, ProbabilityPrefix+class)
		}
	}
	return header
}

// Answer is what a model says of some rows. Its columns are empty where a row lacks a feature.
type Answer struct {
	Class   []int32
	Columns []*table.Column
	Tally
}

// Confidences returns how sure the model is in each row.
func (a *Answer) Confidences() []float64 { return a.Columns[1].Values }

// IsUnfamiliar reports whether a row is unlike those that the model learnt from.
func (a *Answer) IsUnfamiliar(row int) bool { return a.Columns[2].Codes[row] == 1 }

// Tally counts the rows of answers.
type Tally struct{ Unclassified, Unfamiliar, Filled int }

// Add adds another tally to t.
func (t *Tally) Add(other Tally) {
	t.Unclassified += other.Unclassified
	t.Unfamiliar += other.Unfamiliar
	t.Filled += other.Filled
}

// Answer classifies rows of the model's schema.
func (p *Predictor) Answer(ctx context.Context, x ml.Matrix) (*Answer, error) {
	prediction, err := p.Model.Predict(ctx, x)
	if err != nil {
		return nil, err
	}
	far, err := p.familiarity.Unfamiliar(ctx, x)
	if err != nil {
		return nil, err
	}
	a := &Answer{Class: prediction.Class}
	var filled []*table.Column
	if p.fills {
		filled = append(filled, a.countFilled(x, prediction.Confidence))
	}
	unfamiliar := &table.Column{Type: table.Text, Codes: make([]int32, x.Rows), Levels: []string{"false", "true"}}
	for i, class := range prediction.Class {
		if class == ml.NoClass {
			unfamiliar.Codes[i] = -1
			a.Unclassified++
		} else if far[i] {
			unfamiliar.Codes[i] = 1
			a.Unfamiliar++
		}
		if p.calibration != nil {
			prediction.Confidence[i] = p.calibration.Confidence(prediction.Confidence[i])
		}
	}
	predicted := &table.Column{Type: table.Text, Codes: prediction.Class, Levels: p.classes}
	probabilities, err := p.probabilities(ctx, x, a.Class)
	if err != nil {
		return nil, err
	}
	confidence := probabilityColumn(prediction.Confidence)
	a.Columns = slices.Concat([]*table.Column{predicted, confidence, unfamiliar}, filled, probabilities)
	for j, name := range p.Header() {
		a.Columns[j].Name = name
	}
	return a, nil
}

// countFilled returns a column of how many features each row lacked. A row that lacked all loses its answer.
func (a *Answer) countFilled(x ml.Matrix, confidence []float64) *table.Column {
	counts := make([]float64, x.Rows)
	for i := range counts {
		for _, v := range x.Row(i) {
			if math.IsNaN(v) {
				counts[i]++
			}
		}
		if int(counts[i]) == x.Cols {
			a.Class[i] = ml.NoClass
			confidence[i] = math.NaN()
		}
		if a.Class[i] == ml.NoClass {
			counts[i] = math.NaN()
		} else if counts[i] > 0 {
			a.Filled++
		}
	}
	return &table.Column{Type: table.Number, Values: counts}
}

// probabilities returns a column for each class, if they are asked for.
func (p *Predictor) probabilities(ctx context.Context, x ml.Matrix, answered []int32) ([]*table.Column, error) {
	if !p.Probabilities {
		return nil, nil
	}
	all, err := p.Model.Probabilities(ctx, x)
	if err != nil {
		return nil, err
	}
	if p.calibration != nil {
		for i := range all.Rows {
			p.calibration.Apply(all.Row(i))
		}
	}
	columns := make([]*table.Column, all.Cols)
	for class := range columns {
		values := all.Column(class)
		for i := range values {
			if answered[i] == ml.NoClass {
				values[i] = math.NaN()
			}
		}
		columns[class] = probabilityColumn(values)
	}
	return columns, nil
}

// probabilityColumn rounds the values, in place, to four decimals.
func probabilityColumn(values []float64) *table.Column {
	for i, v := range values {
		values[i] = math.Round(v*1e4) / 1e4
	}
	return &table.Column{Type: table.Number, Values: values}
}
