package apply

import (
	"context"

	"ecotone/app/stage"
	"ecotone/ml"
)

// Census is how much of a target falls in each class, and how well that agrees with any labels that it has.
type Census struct {
	Measure Measure
	Classes []Amount
	Score   *Score // nil if it has no label
}

// Amount is how much there is of one class.
type Amount struct {
	Rows       int
	Size       float64 // by the measure
	Unfamiliar float64 // the part of Size that is unlike the training rows
}

// Total returns the size of all the classes.
func (c *Census) Total() (total float64) {
	for _, a := range c.Classes {
		total += a.Size
	}
	return total
}

// Census classifies all of the target, and adds it up.
func (t *Target) Census(ctx context.Context) (*Census, error) {
	return result(ctx, t, censusSpec{Fit: t.Predictor.Fit, Target: t})
}

type censusSpec struct {
	Fit    stage.Stage[*ml.Fitted]
	Target *Target
}

func (s censusSpec) Compute(ctx context.Context, _ *stage.Cache) (*Census, error) {
	t := s.Target
	measure, sizes := t.measure()
	census := &Census{Measure: measure, Classes: make([]Amount, len(t.Rows.Classes)), Score: t.NewScore()}
	return census, t.Each(ctx, func(p *Part) error {
		size := sizes(p)
		for row, class := range p.Answer.Class {
			if class == ml.NoClass {
				continue
			}
			amount := &census.Classes[class]
			amount.Rows++
			amount.Size += size(row)
			if p.Answer.IsUnfamiliar(row) {
				amount.Unfamiliar += size(row)
			}
		}
		census.Score.Add(p)
		return nil
	})
}
