package trust_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"ecotone/ml"
	"ecotone/ml/classify/tree"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
	"ecotone/ml/trust"
)

// repeat adds answers that all give the same probabilities, so many for each true class.
func repeat(a *trust.Answers, probabilities []float32, counts ...int) {
	a.Classes = len(probabilities)
	for class, count := range counts {
		for range count {
			a.Truth, a.Probabilities = append(a.Truth, int32(class)), append(a.Probabilities, probabilities...)
		}
	}
}

// The values are worked by hand from (right + ½) / (rows + 1).
func TestConfidenceFollowsHowOftenTheModelWasRight(t *testing.T) {
	var a trust.Answers
	repeat(&a, []float32{0.5, 0.25, 0.25}, 35, 15)
	repeat(&a, []float32{0.75, 0.25, 0}, 25, 24) // less often right, so pooled with the last
	repeat(&a, []float32{1, 0, 0}, 90, 0, 9)
	c := mltest.Must(trust.Calibrate(a))
	pooled := (50*0.5 + 49*0.75) / 99
	mltest.Near(t, 1e-9, []float64{c.Confidence(pooled), c.Confidence((pooled + 1) / 2), c.Confidence(1), c.Confidence(math.NaN())}, 0.605, 0.755, 0.905, math.NaN())
	certain := []float64{1, 0, 0}
	c.Apply(certain)
	mltest.Near(t, 1e-9, certain, 0.905, 0.095*39.5/49, 0.095*9.5/49)
}

func TestAFlawlessRecordProvesNoCertainty(t *testing.T) {
	for rows, want := range map[int]float64{4: 0.9, 199: 0.9975, 67_000: trust.Surest} {
		var a trust.Answers
		repeat(&a, []float32{1, 0}, rows)
		mltest.Near(t, 1e-9, []float64{mltest.Must(trust.Calibrate(a)).Confidence(1)}, want)
	}
}

func TestCalibrationKeepsTheClassTheSumAndTheOrder(t *testing.T) {
	mltest.Property(t, func(t *rapid.T) {
		classes := rapid.IntRange(2, 6).Draw(t, "classes")
		votes := func() []float64 {
			p := make([]float64, classes)
			for _, class := range rapid.SliceOfN(rapid.IntRange(0, classes-1), 1, 8).Draw(t, "votes") {
				p[class]++
			}
			floats.Scale(1/floats.Sum(p), p)
			return p
		}
		var a trust.Answers
		for range rapid.IntRange(1, 8).Draw(t, "groups") {
			var p []float32
			for _, v := range votes() {
				p = append(p, float32(v))
			}
			repeat(&a, p, rapid.SliceOfN(rapid.IntRange(1, 200), 1, classes).Draw(t, "counts")...)
		}
		c, raw := mltest.Must(trust.Calibrate(a)), votes()
		p := slices.Clone(raw)
		c.Apply(p)
		top := slices.Max(raw)
		if ml.Best(p) != ml.Best(raw) || !(math.Abs(floats.Sum(p)-1) < 1e-9) || slices.Min(p) < 0 || slices.Max(p) != c.Confidence(top) || c.Confidence(top-0.05) > c.Confidence(top) {
			t.Fatalf("%v became %v", raw, p)
		}
	})
}

func TestCalibrationLowersTheBrierScoreOfAFullTree(t *testing.T) {
	for _, rows := range []int{200, 5000} {
		d := mltest.Blobs(rows, 2, 6, 1)
		folds := mltest.Must(evaluate.Shuffled(d.Y, 5, 1))
		search := evaluate.Search{Data: d, Folds: folds, Keep: func(int) bool { return true }}
		held := mltest.Must(search.Run(t.Context(), []ml.Pipeline{{Model: ml.Model{Kind: tree.Kind}}}))[0]
		raw, calibrated, err := trust.Assess(t.Context(), trust.Answers{Truth: d.Y, Probabilities: held.Probabilities, Classes: d.Classes}, folds)
		mltest.OK(t, err)
		// Each certain answer that is wrong costs 2.
		mltest.Near(t, 1e-9, []float64{raw.Brier, raw.Bins[9].Accuracy()}, 2*(1-held.Accuracy), held.Accuracy)
		if calibrated.Brier > 0.95*raw.Brier {
			t.Errorf("%d rows: the Brier score went from %.3f to %.3f", rows, raw.Brier, calibrated.Brier)
		}
	}
}

func TestAFoldIsCalibratedOnlyOnTheOthers(t *testing.T) {
	var a trust.Answers
	repeat(&a, []float32{1, 0}, 4, 4) // one fold is always right, and the other never
	_, calibrated, err := trust.Assess(t.Context(), a, evaluate.Folds{Of: []int32{0, 0, 0, 0, 1, 1, 1, 1}, Count: 2})
	mltest.OK(t, err)
	mltest.Near(t, 1e-5, []float64{calibrated.Brier}, 0.5*0.5+0.9*0.9)
}

func share(flags []bool) float64 {
	return float64(len(slices.DeleteFunc(slices.Clone(flags), func(b bool) bool { return !b }))) / float64(len(flags))
}

func TestOneInAHundredHeldOutRowsIsUnfamiliarAndEveryFarOne(t *testing.T) {
	for _, rows := range []int{200, 20_000} {
		d := mltest.Blobs(rows, 3, 4, 1)
		for i := range rows {
			d.X.Row(i)[0] *= 1e6 // units must not matter
		}
		for _, folds := range [][]int32{mltest.Must(evaluate.Shuffled(d.Y, 5, 1)).Of, nil} {
			f := mltest.Must(trust.NewFamiliarity(t.Context(), d, nil, folds, 1))
			far := ml.Matrix{Rows: rows, Cols: 3, Data: slices.Clone(d.X.Data)}
			for i := range rows {
				far.Row(i)[1] += 100
			}
			mltest.Near(t, 0.004, []float64{share(mltest.Must(f.HeldOut(t.Context())))}, 0.01)
			mltest.Near(t, 0, []float64{share(mltest.Must(f.Unfamiliar(t.Context(), d.X))), share(mltest.Must(f.Unfamiliar(t.Context(), far)))}, 0, 1)
			odd := ml.Matrix{Rows: 2, Cols: 3, Data: []float64{math.NaN(), 100, 0, 0, math.MaxFloat64, 0}}
			if got := mltest.Must(f.Unfamiliar(t.Context(), odd)); got[0] || !got[1] {
				t.Errorf("a missing and a huge value gave %v", got)
			}
		}
	}
}

func TestUnfamiliarIsBeyondReachOfEveryRowOrBeyondARange(t *testing.T) {
	for features := 1; features <= 4; features++ {
		d, x := mltest.Blobs(300, features, 3, 1), mltest.Blobs(5000, features, 3, 2).X
		f := mltest.Must(trust.NewFamiliarity(t.Context(), d, nil, nil, 1))
		standard := mltest.Must(ml.Prepare(t.Context(), d, []ml.Step{{Kind: transform.Standard}}, 1))
		points := standard.Apply(x)
		for i, got := range mltest.Must(f.Unfamiliar(t.Context(), x)) {
			least := math.Inf(1)
			for row := range d.X.Rows {
				least = min(least, floats.Distance(points.Row(i), standard.Output.X.Row(row), 2))
			}
			outside := false
			for j, v := range points.Row(i) {
				column := standard.Output.X.Column(j)
				below, above := f.Margins(j)
				outside = outside || v < slices.Min(column)-below || v > slices.Max(column)+above
			}
			if got != (least > f.Reach() || outside) {
				t.Fatalf("%d features: got %v at a distance of %v, with a reach of %v", features, got, least, f.Reach())
			}
		}
	}
}

// Among many features, one that is a little out of range adds almost nothing to a distance.
func TestOneFeatureOutOfRangeIsUnfamiliar(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	d := mltest.Blobs(4000, 24, 2, 1)
	for i := range d.X.Data {
		d.X.Data[i] = random.Float64()
		if i%2 == 1 { // long tails must not widen the margins of the others
			d.X.Data[i] = math.Exp(2 * random.NormFloat64())
		}
	}
	f := mltest.Must(trust.NewFamiliarity(t.Context(), d, nil, mltest.Must(evaluate.Shuffled(d.Y, 5, 1)).Of, 1))
	mltest.Near(t, 0.003, []float64{share(mltest.Must(f.HeldOut(t.Context())))}, 0.01)
	for value, want := range map[float64]float64{1.03: 1, -0.03: 1, 1.001: 0} {
		x := d.X.Take([]int{0, 1, 2, 3})
		for i := range x.Rows {
			x.Row(i)[6*i] = value
		}
		mltest.Near(t, 0, []float64{share(mltest.Must(f.Unfamiliar(t.Context(), x)))}, want)
	}
}

// Each fold has a range of its own in the first feature, so that two fifths of the rows lie outside that of the others.
func TestFoldsThatExtrapolateStillLeaveOneInAHundredUnfamiliar(t *testing.T) {
	d := mltest.Blobs(2000, 3, 2, 1)
	folds := make([]int32, d.X.Rows)
	for i := range folds {
		folds[i] = int32(i / 400)
		d.X.Row(i)[0] = float64(i)
	}
	f := mltest.Must(trust.NewFamiliarity(t.Context(), d, nil, folds, 1))
	mltest.Near(t, 0.001, []float64{share(mltest.Must(f.HeldOut(t.Context())))}, 0.01)
}

func TestALevelThatNoTrainingRowHasIsUnfamiliar(t *testing.T) {
	d := mltest.Blobs(200, 12, 2, 1)
	d.Schema[0] = ml.Variable{Name: "Rock", Type: ml.Category, Levels: []string{"sand", "shale", "lime"}}
	for i := range d.X.Rows {
		d.X.Row(i)[0] = float64(i % 2)
	}
	f := mltest.Must(trust.NewFamiliarity(t.Context(), d, []string{"Rock"}, nil, 1))
	x := d.X.Take([]int{0, 0, 0, 0})
	for i, level := range []float64{1, math.NaN(), 2, ml.UnseenLevel} {
		x.Row(i)[0] = level
	}
	if got := mltest.Must(f.Unfamiliar(t.Context(), x)); !slices.Equal(got, []bool{false, false, true, true}) {
		t.Errorf("a known, a missing, an unused and an unseen level gave %v", got)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	d := mltest.Blobs(50, 2, 2, 1)
	mltest.Refused(t, mltest.Err(trust.Calibrate(trust.Answers{Truth: d.Y, Classes: 2})), "held-out probability")
	mltest.Refused(t, mltest.Err(trust.NewFamiliarity(t.Context(), d, nil, make([]int32, 50), 1)), "outside the fold")
	f := mltest.Must(trust.NewFamiliarity(t.Context(), d, nil, nil, 1))
	mltest.Refused(t, mltest.Err(f.Unfamiliar(t.Context(), ml.NewMatrix(1, 3))), "2 features")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	mltest.Refused(t, mltest.Err(f.Unfamiliar(ctx, d.X)), "canceled")
}

func BenchmarkFamiliarity(b *testing.B) {
	for _, size := range [][2]int{{500, 2}, {67_000, 24}} {
		d := mltest.Blobs(size[0], size[1], 10, 1)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				mltest.Must(trust.NewFamiliarity(b.Context(), d, nil, nil, 1))
			}
		})
	}
}
