package evaluate

import (
	"cmp"
	"slices"
)

// Curve is precision against recall as a threshold on one class's probability falls.
type Curve struct {
	Recall, Precision []float64 // at each distinct threshold; recall rises
	Area              float64   // the average precision: each gain in recall, weighted by its precision
}

// PrecisionRecall returns the curve of one class, from probabilities with a row for each of the truths. It is empty if the class has no rows.
func PrecisionRecall(truth []int32, probabilities []float32, class int) Curve {
	type scored struct {
		score float32
		hit   bool
	}
	classes, positives := len(probabilities)/len(truth), 0.0
	rows := make([]scored, 0, len(truth))
	for row, t := range truth {
		if int(t) == class {
			positives++
		}
		if score := probabilities[row*classes+class]; score > 0 { // most are 0, and need no sorting
			rows = append(rows, scored{score, int(t) == class})
		}
	}
	var c Curve
	if positives == 0 {
		return c
	}
	recall, hits := 0.0, 0.0
	add := func(taken int) {
		if hits/positives > recall {
			c.Area += (hits/positives - recall) * hits / float64(taken)
			recall = hits / positives
			c.Recall, c.Precision = append(c.Recall, recall), append(c.Precision, hits/float64(taken))
		}
	}
	slices.SortFunc(rows, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for i, r := range rows {
		if r.hit {
			hits++
		}
		if i+1 == len(rows) || rows[i+1].score != r.score {
			add(i + 1)
		}
	}
	hits = positives
	add(len(truth))
	return c
}

// MeanCurve averages curves at n even steps of recall. Its area is the mean of theirs.
func MeanCurve(curves []Curve, n int) Curve {
	mean := Curve{Recall: make([]float64, n), Precision: make([]float64, n)}
	for _, c := range curves {
		mean.Area += c.Area / float64(len(curves))
		for i := range n {
			mean.Recall[i] = float64(i+1) / float64(n)
			at, _ := slices.BinarySearch(c.Recall, mean.Recall[i])
			mean.Precision[i] += c.Precision[min(at, len(c.Recall)-1)] / float64(len(curves))
		}
	}
	return mean
}
