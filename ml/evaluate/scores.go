package evaluate

import (
	"slices"

	"ecotone/ml"
)

// Confusion counts the rows of class i that were predicted as class j in [i][j].
type Confusion [][]int

// NewConfusion counts predictions against the truth.
func NewConfusion(truth, predicted []int32, classes int) Confusion {
	c := make(Confusion, classes)
	for i := range c {
		c[i] = make([]int, classes)
	}
	for row, class := range truth {
		c[class][predicted[row]]++
	}
	return c
}

// ClassScores says how well one class is found. An undefined ratio is 0.
type ClassScores struct {
	Rows      int     `json:"rows"`
	Predicted int     `json:"predicted"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// PerClass scores each class.
func (c Confusion) PerClass() []ClassScores {
	scores := make([]ClassScores, len(c))
	for i, row := range c {
		for j, n := range row {
			scores[i].Rows += n
			scores[j].Predicted += n
		}
	}
	for i := range scores {
		s := &scores[i]
		s.Precision, s.Recall, s.F1 = ratio(c[i][i], s.Predicted), ratio(c[i][i], s.Rows), ratio(2*c[i][i], s.Rows+s.Predicted)
	}
	return scores
}

// Scores sums up a confusion matrix. Precision, recall and F1 are plain means
// over the classes that occur or are predicted.
type Scores struct {
	Accuracy     float64 `json:"accuracy"`
	AdjustedRand float64 `json:"adjusted_rand"` // Hubert and Arabie (1985)
	Precision    float64 `json:"precision"`
	Recall       float64 `json:"recall"`
	F1           float64 `json:"f1"`
}

// Scores sums up the matrix.
func (c Confusion) Scores() Scores {
	var (
		s                           Scores
		rows, right, present        int
		together, inTruth, inAnswer float64 // pairs of rows that share a cell, a class, a prediction
	)
	pairs := func(n int) float64 { return float64(n) * float64(n-1) / 2 }
	for i, class := range c.PerClass() {
		if class.Rows+class.Predicted == 0 {
			continue
		}
		rows, right, present = rows+class.Rows, right+c[i][i], present+1
		s.Precision, s.Recall, s.F1 = s.Precision+class.Precision, s.Recall+class.Recall, s.F1+class.F1
		inTruth, inAnswer = inTruth+pairs(class.Rows), inAnswer+pairs(class.Predicted)
		for _, n := range c[i] {
			together += pairs(n)
		}
	}
	n := float64(max(present, 1))
	s.Accuracy, s.Precision, s.Recall, s.F1 = ratio(right, rows), s.Precision/n, s.Recall/n, s.F1/n
	s.AdjustedRand = 1
	if together != inTruth || together != inAnswer {
		chance := inTruth * inAnswer / pairs(rows)
		s.AdjustedRand = (together - chance) / ((inTruth+inAnswer)/2 - chance)
	}
	return s
}

func ratio(part, whole int) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Result is how a pipeline did on held-out rows.
type Result struct {
	Scores       // of all folds' predictions, pooled
	Folds        Folds
	Predicted    []int32 // for each row, by the pipeline that did not see it; ml.NoClass if it was never held out
	Confusion    Confusion
	FoldAccuracy []float64
	// Probabilities has each class's held-out probability, row after row, if the search was asked to keep them.
	Probabilities []float32
	// Estimates has each row's held-out estimate of its target, if the model makes one; NaN if it has none.
	Estimates []float64
}

// NewResult scores held-out predictions.
func NewResult(truth, predicted []int32, classes int, folds Folds) *Result {
	r := &Result{
		Folds: folds, Predicted: slices.Clone(predicted), FoldAccuracy: make([]float64, folds.Count),
		Confusion: NewConfusion(Scored(folds, truth), Scored(folds, predicted), classes),
	}
	r.Scores = r.Confusion.Scores()
	right, rows := make([]int, folds.Count), make([]int, folds.Count)
	for row, fold := range folds.Of {
		if fold == TrainingOnly {
			r.Predicted[row] = ml.NoClass
			continue
		}
		rows[fold]++
		if truth[row] == predicted[row] {
			right[fold]++
		}
	}
	for fold := range r.FoldAccuracy {
		r.FoldAccuracy[fold] = ratio(right[fold], rows[fold])
	}
	return r
}

// ByFold scores each fold's held-out rows by themselves.
func (r *Result) ByFold(truth []int32, folds Folds) []Scores {
	scores := make([]Scores, folds.Count)
	for fold := range scores {
		c := NewConfusion(nil, nil, len(r.Confusion))
		for row, of := range folds.Of {
			if int(of) == fold {
				c[truth[row]][r.Predicted[row]]++
			}
		}
		scores[fold] = c.Scores()
	}
	return scores
}
