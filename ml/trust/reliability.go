package trust

import (
	"context"
	"slices"

	"ecotone/ml/evaluate"
)

// Bin is answers of about the same confidence.
type Bin struct {
	Rows, Right int
	Claimed     float64 // the sum of their top probabilities
}

func (b *Bin) add(top float64, right bool) {
	b.Rows++
	if b.Claimed += top; right {
		b.Right++
	}
}

// Confidence returns the mean top probability, or NaN for an empty bin.
func (b Bin) Confidence() float64 { return b.Claimed / float64(b.Rows) }

// Accuracy returns the share that were right, or NaN for an empty bin.
func (b Bin) Accuracy() float64 { return float64(b.Right) / float64(b.Rows) }

// estimate is Accuracy under Jeffreys' prior, so that a few rows prove no certainty.
func (b Bin) estimate() float64 { return (float64(b.Right) + 0.5) / float64(b.Rows+1) }

// Reliability compares a model's confidence with how often it was right.
type Reliability struct {
	Bins [10]Bin // by tenths of the top probability
	// Brier is the mean over rows of Σ (probability − outcome)² over classes: 0 at best and 2 at worst.
	Brier float64
}

// add counts one of so many rows.
func (r *Reliability) add(probabilities []float64, v verdict, rows int) {
	top := probabilities[v.predicted]
	// The nudge keeps 0.7, which single precision rounds down, in its own tenth.
	r.Bins[min(int(top*float64(len(r.Bins))+1e-6), len(r.Bins)-1)].add(top, v.predicted == v.truth)
	for c, p := range probabilities {
		if c == int(v.truth) {
			p--
		}
		r.Brier += p * p / float64(rows)
	}
}

// Assess returns the reliability of the answers as they are, and with each fold calibrated on the other folds.
func Assess(ctx context.Context, a Answers, folds evaluate.Folds) (raw, calibrated Reliability, err error) {
	verdicts, err := a.verdicts()
	if err == nil {
		err = folds.Validate(len(verdicts))
	}
	if err != nil {
		return raw, calibrated, err
	}
	p, others := make([]float64, a.Classes), make([]verdict, len(verdicts))
	for fold := 0; fold < folds.Count && ctx.Err() == nil; fold++ {
		held := func(v verdict) bool { return int(folds.Of[v.row]) == fold }
		copy(others, verdicts)
		c := calibrate(slices.DeleteFunc(others, held), a.Classes)
		for _, v := range verdicts {
			if held(v) {
				a.row(p, v.row)
				raw.add(p, v, len(verdicts))
				c.Apply(p)
				calibrated.add(p, v, len(verdicts))
			}
		}
	}
	return raw, calibrated, ctx.Err()
}
