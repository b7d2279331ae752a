package explain

import (
	"context"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/gaussian"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
)

// graded returns generated rows whose class depends less on each feature than on the last, and not on the fourth.
func graded(rows int) (ml.Dataset, evaluate.Folds) {
	d := mltest.Blobs(rows, 4, 3, 1)
	clear(d.Y)
	folds := evaluate.Folds{Of: make([]int32, rows), Count: 5}
	for i := range rows {
		share := func(step, period int) float64 { return float64(i*step%period) / float64(period) }
		copy(d.X.Row(i), []float64{share(37, 101), 10 * share(53, 103), share(29, 107), share(71, 109)})
		sum := 2*share(37, 101) + share(53, 103) + 0.5*share(29, 107) + 0.4*share(17, 113)
		if sum > 2.3 {
			d.Y[i] = 2
		} else if sum > 1.6 {
			d.Y[i] = 1
		}
		folds.Of[i] = int32(i % 5)
	}
	return d, folds
}

func permutation(d ml.Dataset, folds evaluate.Folds, sets ...[]int) Permutation {
	accuracy := func(s evaluate.Scores) float64 { return s.Accuracy }
	return Permutation{Data: d, Folds: folds, Fits: folds.Count, Sets: sets, Draws: 12_000, Score: accuracy, Seed: 1}
}

var linear = ml.Pipeline{Model: ml.Model{Kind: gaussian.LDA}}

// The values are the mean over the same folds of permutation_importance in scikit-learn 1.8, with 100 repeats.
func TestImportanceAgreesWithScikitLearn(t *testing.T) {
	d, folds := graded(600)
	p := permutation(d, folds, []int{0}, []int{1}, []int{2}, []int{3})
	neighbours := ml.Pipeline{Steps: []ml.Step{{Kind: transform.Standard}}, Model: ml.Model{Kind: knn.Kind}}
	mltest.Near(t, 0.012, mltest.Must(p.Run(t.Context(), neighbours)).Falls, 0.4456, 0.1764, 0.0426, -0.0204)
	mltest.Near(t, 0.012, mltest.Must(p.Run(t.Context(), linear)).Falls, 0.5113, 0.2138, 0.0698, -0.0031)
}

func TestNoiseThatATreeMemorisesHasNoImportance(t *testing.T) {
	d := mltest.Blobs(1000, 3, 2, 1) // the third feature is noise
	p := permutation(d, mltest.Must(evaluate.Shuffled(d.Y, 5, 1)), []int{2})
	mltest.Near(t, 0.005, mltest.Must(p.Run(t.Context(), ml.Pipeline{Model: ml.Model{Kind: tree.Kind}})).Falls, 0)
}

func TestCopiesOfAFeatureCountOnlyTogether(t *testing.T) {
	d := mltest.Blobs(500, 9, 2, 1)
	for i, class := range d.Y {
		copy(d.X.Row(i), slices.Repeat([]float64{float64(class)}, 8))
	}
	p := permutation(d, mltest.Must(evaluate.Shuffled(d.Y, 5, 1)), []int{0}, []int{0, 1, 2, 3, 4, 5, 6, 7})
	mltest.Near(t, 0.02, mltest.Must(p.Run(t.Context(), ml.Pipeline{Model: ml.Model{Kind: knn.Kind}})).Falls, 0, 0.5)
}

func TestImportanceKeepsToItsBoundsAndCanBeCancelled(t *testing.T) {
	d, folds := graded(600)
	p := permutation(d, folds, []int{0})
	p.Fits = 2
	for draws, want := range map[int][]float64{100: {100, 1}, 1000: {240, 4}, 1_000_000: {240, mostShuffles}} {
		p.Draws = draws
		found := mltest.Must(p.Run(t.Context(), linear))
		mltest.Near(t, 0, []float64{float64(found.Rows), float64(found.Shuffles)}, want...)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mltest.Refused(t, mltest.Err(p.Run(ctx, linear)), "canceled")
}

// The values are from partial_dependence in scikit-learn 1.8, at the first, the sixteenth and the last of ours.
func TestDependenceAgreesWithScikitLearn(t *testing.T) {
	d, _ := graded(300)
	found := mltest.Must(PartialDependence(t.Context(), mltest.Must(linear.Fit(t.Context(), d, 1)), d.X, 0, 1))
	mltest.Near(t, 1e-5, found.Probabilities.Take([]int{0, 15, 29}).Data,
		0.986838, 0.013159, 0.000003,
		0.117005, 0.728469, 0.154527,
		0.000005, 0.04236, 0.957635)
}

func TestDependenceOnTextTriesItsCommonLevels(t *testing.T) {
	d := ml.Dataset{X: ml.Matrix{Cols: 1}, Schema: ml.Schema{{Name: "Rock", Type: ml.Category}}, Classes: 2}
	for level := range 40 {
		d.Schema[0].Levels = append(d.Schema[0].Levels, string(rune('A'+level)))
		for range level + 1 {
			d.X.Data = append(d.X.Data, float64(level))
			d.Y = append(d.Y, int32(level%2))
		}
	}
	d.X.Rows = len(d.Y)
	pipeline := ml.Pipeline{Steps: []ml.Step{{Kind: transform.Encode}}, Model: ml.Model{Kind: tree.Kind}}
	found := mltest.Must(PartialDependence(t.Context(), mltest.Must(pipeline.Fit(t.Context(), d, 1)), d.X, 0, 1))
	mltest.Near(t, 0, []float64{found.Values[0], found.Values[len(found.Values)-1]}, 39, 10)
	mltest.Near(t, 1e-9, found.Probabilities.Data[:4], 0, 1, 1, 0)
}
