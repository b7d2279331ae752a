package network

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml"
	"ecotone/ml/mltest"
	"ecotone/ml/progress"
)

func fit(ctx context.Context, d ml.Dataset, v ml.Values) (ml.Classifier, error) {
	return ml.Model{Kind: MLP, Values: v}.Fit(ctx, d, 1)
}

// checkGradient compares backpropagation, in two pieces, with central differences of the loss.
func checkGradient(t *testing.T, net trainable, rows []int) {
	t.Helper()
	const step = 1e-3
	share := 1 / float32(len(rows))
	net.backpropagate(rows[:2], share)
	net.backpropagate(rows[2:], share)
	for _, p := range net.parameters() {
		var got, want []float64
		for i := range p.value.Rows {
			for j, v := range p.value.Row(i) {
				lossAt := func(v float32) float64 { p.value.Row(i)[j] = v; return net.backpropagate(rows, 0) * float64(share) }
				got, want = append(got, float64(p.gradient.Row(i)[j])), append(want, (lossAt(v+step)-lossAt(v-step))/(2*step))
				p.value.Row(i)[j] = v
			}
		}
		mltest.Near(t, 3e-4, got, want...)
	}
}

func TestGradient(t *testing.T) {
	net := newLearningMLP(mltest.Blobs(9, 4, 3, 1), []int{4, 9, 9, 9, 3}, 8, rand.New(rand.NewPCG(1, 0)))
	checkGradient(t, net, []int{8, 1, 3, 0, 7})
}

func TestLearnsWhatNoLineSeparatesAndReportsItsLoss(t *testing.T) {
	d := mltest.Blobs(600, 2, 2, 1)
	for i := range d.Y {
		row := d.X.Row(i)
		row[i%2] -= 3
		d.Y[i] = int32(math.Float64bits(row[0]*row[1]) >> 63)
	}
	var watched []float64
	var done float64
	ctx := progress.WithLoss(t.Context(), func(sofar []float64) { watched = append(watched, sofar[len(sofar)-1]) })
	ctx = progress.With(ctx, func(_ string, share float64) { done = share })
	losses := mltest.Must(fit(ctx, d, ml.Values{"rate": 0.01, "batch": 300})).(ml.Iterative).Loss()
	mltest.Near(t, 0, watched, losses...)
	if len(losses) != 50 || losses[0] < 0.5 || losses[49] > 0.15 || done != 1 {
		t.Errorf("the losses are %.2f, and progress ends at %v", losses, done)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ctx = progress.WithLoss(ctx, func([]float64) { cancel() })
	if _, err := fit(ctx, mltest.Blobs(90, 4, 3, 1), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestRefusals(t *testing.T) {
	d := mltest.Blobs(900, 4, 3, 1)
	mltest.Refused(t, mltest.Err(fit(t.Context(), d, ml.Values{"units": 8000, "layers": 3})), "fewer units or layers")
	mltest.Refused(t, mltest.Err(fit(t.Context(), d, ml.Values{"rate": 10})), "diverged", "lower the rate")
	for i := range d.X.Data {
		d.X.Data[i] *= 1e200
	}
	mltest.Refused(t, mltest.Err(fit(t.Context(), d, nil)), "diverged", "scale the features")
}

func TestUnscaledFeaturesAreNotDivergence(t *testing.T) {
	d := mltest.Blobs(900, 4, 3, 1)
	for i := range d.X.Rows {
		d.X.Row(i)[3] = 3000 + 1000*d.X.Row(i)[3]
	}
	mltest.OK(t, mltest.Err(fit(t.Context(), d, nil)))
}

func TestScoresThatOverflowFavourNoClass(t *testing.T) {
	m, dst := &mlp{Layers: []dense{{Weights: []float32{1e30, 1}, Biases: []float32{0, 0}}}}, ml.NewMatrix(2, 2)
	mltest.OK(t, m.Restore(1, 2))
	m.Probabilities(dst, ml.Matrix{Rows: 2, Cols: 1, Data: []float64{1e300, -1e-30}})
	mltest.Near(t, 1e-6, dst.Data, 0.5, 0.5, 1/(1+math.E), math.E/(1+math.E))
}
