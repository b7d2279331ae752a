package network

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

func fitLSTM(ctx context.Context, d ml.Dataset, variants []ml.Values, seed uint64) ([]ml.Classifier, error) {
	source := rand.NewPCG(seed, 0)
	piece := planOf(d.Shape(), variants[0]).piece()
	return train(ctx, newLearningLSTM(d, variants[0], piece, source), d.X.Rows, piece, variants, rand.New(source))
}

// learningLSTM is an LSTM in training.
type learningLSTM struct {
	x      ml.Matrix
	y      []int32
	target *regression // nil when learning classes
	steps  int
	layers []learningRecurrent
	last   learningDense
	live   lstm

	dropout float32
	source  *rand.PCG
	keys    []uint32 // of the dropout that each layer's input had

	work              *workspace
	softmax           softmax
	inputs            []kernel.Matrix // of each layer
	atHidden, atState kernel.Matrix   // the loss's gradients in the layer at hand
}

func newLearningLSTM(d ml.Dataset, v ml.Values, piece int, source *rand.PCG) *learningLSTM {
	p, random := planOf(d.Shape(), v), rand.New(source)
	l := &learningLSTM{x: d.X, y: d.Y, steps: p.steps, dropout: float32(v.Float("dropout")), source: source, keys: make([]uint32, p.layers)}
	if regresses(v) {
		l.target = newRegression(d.Targets)
	}
	width := p.channels
	for range p.layers {
		layer := newLearningRecurrent(width, p.units, random)
		l.layers, l.live.Layers = append(l.layers, layer), append(l.live.Layers, layer.live())
		width = p.units
	}
	l.last = newLearningDense(p.units, p.outputs, 1/math.Sqrt(float64(p.units)), 0, random)
	l.live.Channels, l.live.Last = p.channels, l.last.live()

	room := func() kernel.Matrix { return kernel.NewMatrix(p.steps*piece, p.units) }
	l.work = l.live.newWorkspace(sequence{p.steps, piece})
	l.inputs = []kernel.Matrix{l.work.in}
	for range p.layers - 1 {
		l.inputs = append(l.inputs, room())
	}
	l.atHidden, l.atState = room(), kernel.NewMatrix(piece, p.units)
	return l
}

func (l *learningLSTM) parameters() []*parameter {
	all := []*parameter{l.last.weights, l.last.biases}
	for _, layer := range l.layers {
		for _, g := range layer {
			all = append(all, g.input.weights, g.input.biases, g.hidden)
		}
	}
	return all
}

func (l *learningLSTM) backpropagate(rows []int, share float32) (loss float64) {
	s := sequence{l.steps, len(rows)}
	for i, r := range rows {
		l.work.load(s, i, l.x.Row(r))
	}
	delta := l.live.forward(l.work, s, l.drop)
	if l.target != nil {
		loss = l.target.squaredError(delta, rows, share)
	} else {
		loss = l.softmax.crossEntropy(delta, l.y, rows, share)
	}
	atHidden := s.all(l.atHidden)
	clear(atHidden.Data)
	l.last.learn(s.at(l.work.traces[len(l.layers)-1].hidden, s.steps-1), delta)
	l.last.backward(s.at(atHidden, s.steps-1), kernel.Matrix{}, delta)
	for i, tr := range slices.Backward(l.work.traces) {
		l.layers[i].learn(tr, s, l.inputs[i], atHidden, l.atState)
		if i > 0 {
			l.layers[i].backward(atHidden, tr, s)
			kernel.Drop(atHidden.Data, atHidden.Data, l.keys[i], l.dropout)
		}
	}
	return loss
}

// drop makes a layer's input by zeroing signals at random, and raising the rest to keep their mean.
func (l *learningLSTM) drop(layer int, below kernel.Matrix) kernel.Matrix {
	l.keys[layer] = uint32(l.source.Uint64())
	kernel.Drop(l.inputs[layer].Data, below.Data, l.keys[layer], l.dropout)
	return l.inputs[layer]
}

func (l *learningLSTM) snapshot(losses []float64) ml.Classifier {
	m := &lstm{Channels: l.live.Channels, Last: l.last.snapshot(), Losses: losses}
	for i := range l.layers {
		m.Layers = append(m.Layers, l.layers[i].snapshot())
	}
	if l.target != nil {
		l.target.unscale(&m.Last)
		m.Spread = max(leastSpread, l.target.deviation*math.Sqrt(losses[len(losses)-1]))
	}
	return m
}

// leastSpread keeps a perfect regression's spread positive.
const leastSpread = 0.25

// regression is the targets, standardised so that the usual rates suit them.
type regression struct {
	values          []float64
	mean, deviation float64
}

func newRegression(targets []ml.Target) *regression {
	r := &regression{values: make([]float64, len(targets))}
	for i, t := range targets {
		r.values[i] = t.Value
	}
	mean, deviation := stat.PopMeanStdDev(r.values, nil)
	r.mean, r.deviation = mean, 1
	if deviation > 1 {
		r.deviation = deviation
	}
	return r
}

// squaredError returns the sum of squared errors of the outputs, whose row i
// answers rows[i]. It replaces them by share times that sum's gradient.
func (r *regression) squaredError(out kernel.Matrix, rows []int, share float32) (loss float64) {
	for i, row := range rows {
		miss := float64(out.Row(i)[0]) - (r.values[row]-r.mean)/r.deviation
		loss += miss * miss
		out.Row(i)[0] = 2 * share * float32(miss)
	}
	return loss
}

// unscale makes a layer that gives the standardised target give the target itself.
func (r *regression) unscale(last *dense) {
	for i := range last.Weights {
		last.Weights[i] *= float32(r.deviation)
	}
	last.Biases[0] = float32(r.mean + r.deviation*float64(last.Biases[0]))
	last.layOut()
}
