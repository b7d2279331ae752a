// Package network holds neural networks, and the training loop that they share.
package network

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// mlpPenalty is the L2 penalty on weights, scikit-learn's alpha.
const mlpPenalty = 1e-4

// MLP declares the multilayer perceptron: layers of ReLU units under a softmax.
var MLP = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "mlp",
		Title: "Neural network",
		Help:  "Layers of simple units learn smooth boundaries of any shape. It needs scaled features, and does best with many rows.",
		Params: append([]ml.Param{
			{Name: "units", Title: "Units", Type: ml.Int, Default: 128, Min: 1, Max: 8192,
				Help: "How many units each hidden layer has."},
			{Name: "layers", Title: "Layers", Type: ml.Int, Default: 1, Min: 1, Max: 32,
				Help: "How many hidden layers there are."},
		}, schedule(50, 200)...),
	},
	Check: func(s ml.Shape, v ml.Values) error { return checkWeights(weightsOf(widthsOf(s, v))) },
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		weights := weightsOf(widthsOf(s, v))
		return effort(s, v, weights, 0.04*float64(weights)+100)
	},
	Fit:   fitter(fitMLP).one,
	Swept: []string{"epochs"},
	Sweep: fitter(fitMLP).ensemble,
	Blank: func() ml.Classifier { return new(mlp) },
}

// widthsOf lists the widths of the input, each hidden layer and the output.
func widthsOf(s ml.Shape, v ml.Values) []int {
	return slices.Concat([]int{s.Features}, slices.Repeat([]int{v.Int("units")}, v.Int("layers")), []int{s.Classes})
}

// weightsOf counts the weights and biases, with their padding.
func weightsOf(widths []int) (n int) {
	for i, outputs := range widths[1:] {
		n += (widths[i] + 1) * kernel.Padded(outputs)
	}
	return n
}

func fitMLP(ctx context.Context, d ml.Dataset, variants []ml.Values, seed uint64) ([]ml.Classifier, error) {
	random, widths := rand.New(rand.NewPCG(seed, 0)), widthsOf(d.Shape(), variants[0])
	piece := pieceRows(weightsOf(widths))
	return train(ctx, newLearningMLP(d, widths, piece, random), d.X.Rows, piece, variants, random)
}

type mlp struct {
	Layers []dense   `cbor:"Layers"`
	Losses []float64 `cbor:"Losses"`

	spare sync.Pool // of *signals
}

func (m *mlp) Loss() []float64 { return slices.Clone(m.Losses) }

func (m *mlp) Restore(features, classes int) error {
	width := features
	for i := range m.Layers {
		if err := m.Layers[i].restore(width); err != nil {
			return err
		}
		width = len(m.Layers[i].Biases)
	}
	if len(m.Layers) == 0 || width != classes || !ml.Finite(m.Losses) {
		return errors.New("the network does not match its classes, or is damaged")
	}
	return nil
}

func (m *mlp) Probabilities(dst, x ml.Matrix) {
	const piece = 48
	s, ok := m.spare.Get().(*signals)
	if !ok {
		s = new(m.newSignals(piece))
	}
	defer m.spare.Put(s)
	var answers softmax
	for lo := 0; lo < x.Rows; lo += piece {
		hi := min(lo+piece, x.Rows)
		for i := lo; i < hi; i++ {
			narrow((*s)[0].Row(i-lo), x.Row(i))
		}
		answers.probabilities(dst.Slice(lo, hi), m.forward(*s, hi-lo))
	}
}

// signals holds some rows' values at the input, and after each layer.
type signals []kernel.Matrix

func (m *mlp) newSignals(rows int) signals {
	s := signals{kernel.NewMatrix(rows, m.Layers[0].weights.Rows)}
	for _, layer := range m.Layers {
		s = append(s, kernel.NewMatrix(rows, layer.weights.Cols))
	}
	return s
}

// forward carries the first rows of the input through the layers, and returns each class's score.
func (m *mlp) forward(s signals, rows int) kernel.Matrix {
	in := s[0].Slice(0, rows)
	for i := range m.Layers {
		if i > 0 {
			kernel.Floor(in.Data, 0)
		}
		out := s[i+1].Slice(0, rows)
		m.Layers[i].forward(out, in)
		in = out
	}
	return in
}

// learningMLP is a perceptron in training.
type learningMLP struct {
	x       kernel.Matrix
	y       []int32
	layers  []learningDense
	live    mlp
	signals signals
	softmax softmax
	deltas  [2]kernel.Matrix // the loss's gradient at the hidden layers, by turns
}

func newLearningMLP(d ml.Dataset, widths []int, piece int, random *rand.Rand) *learningMLP {
	l := &learningMLP{y: d.Y, x: kernel.Matrix{Rows: d.X.Rows, Cols: d.X.Cols, Stride: d.X.Cols, Data: make([]float32, len(d.X.Data))}}
	narrow(l.x.Data, d.X.Data)
	for i, outputs := range widths[1:] {
		bound := math.Sqrt(6 / float64(widths[i]+outputs)) // Glorot and Bengio (2010)
		layer := newLearningDense(widths[i], outputs, bound, mlpPenalty, random)
		l.layers, l.live.Layers = append(l.layers, layer), append(l.live.Layers, layer.live())
	}
	l.signals = l.live.newSignals(piece)
	l.deltas = [2]kernel.Matrix{kernel.NewMatrix(piece, widths[1]), kernel.NewMatrix(piece, widths[1])}
	return l
}

func (l *learningMLP) parameters() (all []*parameter) {
	for _, layer := range l.layers {
		all = append(all, layer.weights, layer.biases)
	}
	return all
}

func (l *learningMLP) backpropagate(rows []int, share float32) float64 {
	for i, r := range rows {
		copy(l.signals[0].Row(i), l.x.Row(r))
	}
	delta := l.live.forward(l.signals, len(rows))
	loss := l.softmax.crossEntropy(delta, l.y, rows, share)
	for i, layer := range slices.Backward(l.layers) {
		in := l.signals[i].Slice(0, len(rows))
		layer.learn(in, delta)
		if i > 0 {
			before := l.deltas[i%2].Slice(0, len(rows))
			layer.backward(before, kernel.Matrix{}, delta)
			kernel.Gate(before.Data, in.Data)
			delta = before
		}
	}
	return loss
}

func (l *learningMLP) snapshot(losses []float64) ml.Classifier {
	m := &mlp{Losses: losses}
	for _, layer := range l.layers {
		m.Layers = append(m.Layers, layer.snapshot())
	}
	return m
}
