// Package explain says what any pipeline's answers depend on, in the columns that it takes.
package explain

import (
	"context"
	"math/rand/v2"
	"slices"

	"ecotone/ml"
	"ecotone/ml/evaluate"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Permutation measures how far a held-out score falls when some columns are shuffled among the rows (Breiman, 2001).
type Permutation struct {
	Data  ml.Dataset
	Folds evaluate.Folds
	Fits  int     // in how many of the folds, from the first
	Sets  [][]int // each is columns that are shuffled together
	Draws int     // about how many rows to predict for each set: a sample of many rows, or a few rows repeatedly
	Score func(evaluate.Scores) float64
	Seed  uint64
}

// Importance is what a Permutation found.
type Importance struct {
	Falls          []float64 // of the score, for each set
	Rows, Shuffles int       // how many rows were predicted, and how often each
}

// mostShuffles bounds the repeats of a small table, whose own noise soon outweighs that of shuffling.
const mostShuffles = 30

// draws is held-out rows, each with the row that lends it the values of the shuffled columns.
type draws struct{ rows, lenders []int }

// Run fits the pipeline outside each fold, and predicts rows of the fold as they are and with each set shuffled.
// Values are shuffled across folds, so a column that is constant within each fold still counts.
func (p Permutation) Run(ctx context.Context, pipeline ml.Pipeline) (*Importance, error) {
	if err := p.Folds.Validate(p.Data.X.Rows); err != nil {
		return nil, err
	}
	fits := min(max(p.Fits, 1), p.Folds.Count)
	result, byFold := p.draw(fits)
	sets := append([][]int{nil}, p.Sets...) // the first shuffles nothing
	predicted := make([][][]int32, fits)    // by fold and set
	meter := progress.Start(ctx, "Shuffling features", int64(fits*len(sets)))
	err := parallel.AtMost(ctx, fits, evaluate.FoldsAtOnce(p.Data.Shape(), fits), func(fold int) error {
		train, _ := p.Folds.Split(fold)
		fitted, err := pipeline.Fit(progress.With(ctx, nil), p.Data.Take(train), p.Seed)
		if err != nil {
			return err
		}
		d := byFold[fold]
		x := p.Data.X.Take(d.rows)
		for _, set := range sets {
			lend(x, p.Data.X, d.lenders, set)
			prediction, err := fitted.Predict(ctx, x)
			if err != nil {
				return err
			}
			lend(x, p.Data.X, d.rows, set)
			predicted[fold] = append(predicted[fold], prediction.Class)
			meter.Add(1)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	whole := p.score(byFold, predicted, 0)
	for set := range p.Sets {
		result.Falls = append(result.Falls, whole-p.score(byFold, predicted, set+1))
	}
	return result, nil
}

// draw samples the rows of the first folds, and shuffles the rows that lend them values.
func (p Permutation) draw(fits int) (*Importance, []draws) {
	random := rand.New(rand.NewPCG(p.Seed, 0))
	everyRow := random.Perm(p.Data.X.Rows)
	unasked := func(row int) bool { return p.Folds.Of[row] == evaluate.TrainingOnly || int(p.Folds.Of[row]) >= fits }
	sample := slices.DeleteFunc(slices.Clone(everyRow), unasked)
	sample = sample[:min(len(sample), p.Draws)]
	shuffles := min(p.Draws/max(len(sample), 1), mostShuffles)
	byFold := make([]draws, fits)
	for range shuffles {
		random.Shuffle(len(everyRow), func(i, j int) { everyRow[i], everyRow[j] = everyRow[j], everyRow[i] })
		for i, row := range sample {
			d := &byFold[p.Folds.Of[row]]
			d.rows = append(d.rows, row)
			d.lenders = append(d.lenders, everyRow[i])
		}
	}
	return &Importance{Rows: len(sample), Shuffles: shuffles}, byFold
}

// lend sets some columns of each row of dst to those of its lender in x.
func lend(dst, x ml.Matrix, lenders, columns []int) {
	for i, lender := range lenders {
		to, from := dst.Row(i), x.Row(lender)
		for _, j := range columns {
			to[j] = from[j]
		}
	}
}

// score pools the folds' predictions for one set, without any rows that could not be classified.
func (p Permutation) score(byFold []draws, predicted [][][]int32, set int) float64 {
	var truth, answers []int32
	for fold, d := range byFold {
		for i, class := range predicted[fold][set] {
			if class != ml.NoClass {
				truth = append(truth, p.Data.Y[d.rows[i]])
				answers = append(answers, class)
			}
		}
	}
	return p.Score(evaluate.NewConfusion(truth, answers, p.Data.Classes).Scores())
}
