package network

import (
	"errors"
	"math"
	"math/rand/v2"

	"ecotone/ml/internal/kernel"
)

// A layer has a gate for input, forgetting, the candidate and output, in that order.
const gateCount = 4

// gate is the weighted sum x·Input + Biases + h·Hidden of a step's input x and the last step's output h.
type gate struct {
	Input  dense     `cbor:"Input"`
	Hidden []float32 `cbor:"Hidden"` // for each unit of h, its weight in each unit of the gate

	hidden kernel.Matrix
}

// recurrent is a fitted LSTM layer.
type recurrent struct {
	Gates [gateCount]gate `cbor:"Gates"`
}

func (r *recurrent) units() int { return r.Gates[0].Input.weights.Cols }

// restore checks the layer against the width of its input, and lays it out for the kernels.
func (r *recurrent) restore(inputs int) error {
	for k := range r.Gates {
		g := &r.Gates[k]
		if err := g.Input.restore(inputs); err != nil {
			return err
		}
		units := r.units()
		if len(g.Input.Biases) != units || len(g.Hidden) != units*units || !finite(g.Hidden) {
			return errors.New("a gate of the network is damaged")
		}
		g.hidden = padded(g.Hidden, units)
	}
	return nil
}

// A sequence is a matrix that holds some rows at the first time step, then the same rows at the next, and so on.
type sequence struct{ steps, rows int }

// at returns the part of m that is time step t.
func (s sequence) at(m kernel.Matrix, t int) kernel.Matrix { return s.span(m, t, t+1) }

// span returns the part of m that is the time steps [lo, hi).
func (s sequence) span(m kernel.Matrix, lo, hi int) kernel.Matrix {
	return m.Slice(lo*s.rows, hi*s.rows)
}

// all returns the part of m that is in use.
func (s sequence) all(m kernel.Matrix) kernel.Matrix { return s.span(m, 0, s.steps) }

// trace holds a layer's values over a sequence.
type trace struct {
	gates            [gateCount]kernel.Matrix
	state            kernel.Matrix // starts one step early, with zeros
	squashed, hidden kernel.Matrix
}

func newTrace(s sequence, units int) *trace {
	room := func() kernel.Matrix { return kernel.NewMatrix(s.steps*s.rows, units) }
	return &trace{
		gates: [gateCount]kernel.Matrix{room(), room(), room(), room()},
		state: kernel.NewMatrix((s.steps+1)*s.rows, units), squashed: room(), hidden: room(),
	}
}

func (tr *trace) cells(s sequence, t int) kernel.Cells {
	return kernel.Cells{
		Input: s.at(tr.gates[0], t).Data, Forget: s.at(tr.gates[1], t).Data,
		Candidate: s.at(tr.gates[2], t).Data, Output: s.at(tr.gates[3], t).Data,
		Before: s.at(tr.state, t).Data, State: s.at(tr.state, t+1).Data, Squashed: s.at(tr.squashed, t).Data,
	}
}

// forward fills the trace from a sequence of inputs.
func (r *recurrent) forward(tr *trace, s sequence, in kernel.Matrix) {
	clear(s.at(tr.state, 0).Data)
	for k := range r.Gates {
		r.Gates[k].Input.forward(s.all(tr.gates[k]), s.all(in))
	}
	for t := range s.steps {
		for k := 0; t > 0 && k < gateCount; k++ {
			sum := s.at(tr.gates[k], t)
			kernel.Product(sum, sum, s.at(tr.hidden, t-1), r.Gates[k].hidden)
		}
		cells := tr.cells(s, t)
		cells.Forward(s.at(tr.hidden, t).Data)
	}
}

type learningGate struct {
	input  learningDense
	hidden *parameter
	turned kernel.Matrix // room for the transpose of hidden
}

// learningRecurrent is an LSTM layer in training.
type learningRecurrent [gateCount]learningGate

// newLearningRecurrent starts as PyTorch does. There a gate has two biases that
// are only ever added, and get the same gradient. One bias stands for their sum.
func newLearningRecurrent(inputs, units int, random *rand.Rand) (l learningRecurrent) {
	bound := 1 / math.Sqrt(float64(units))
	for k := range l {
		l[k] = learningGate{
			input:  newLearningDense(inputs, units, bound, 0, random),
			hidden: newParameter(units, units, bound, 0, random),
			turned: kernel.NewMatrix(units, units),
		}
		biases := l[k].input.biases
		biases.pace = 2
		for j, second := range newParameter(1, units, bound, 0, random).value.Data {
			biases.value.Data[j] += second
		}
	}
	return l
}

// live returns a layer that follows the training, for forward passes only.
func (l *learningRecurrent) live() (r recurrent) {
	for k, g := range l {
		r.Gates[k] = gate{Input: g.input.live(), hidden: g.hidden.value}
	}
	return r
}

func (l *learningRecurrent) snapshot() (r recurrent) {
	for k, g := range l {
		hidden := unpadded(g.hidden.value)
		r.Gates[k] = gate{Input: g.input.snapshot(), Hidden: hidden, hidden: padded(hidden, g.hidden.value.Cols)}
	}
	return r
}

// learn backpropagates through time, and adds to the layer's gradients. It
// uses up atHidden, the gradient that reaches each step's output from above,
// and leaves the gradient at each gate's sum in the trace. AtState is room for one step.
func (l *learningRecurrent) learn(tr *trace, s sequence, in, atHidden, atState kernel.Matrix) {
	for _, g := range l {
		kernel.Transpose(g.turned, g.hidden.value)
	}
	clear(atState.Data)
	for t := s.steps - 1; t >= 0; t-- {
		cells := tr.cells(s, t)
		cells.Backward(s.at(atHidden, t).Data, atState.Data)
		for k := 0; t > 0 && k < gateCount; k++ {
			before := s.at(atHidden, t-1)
			kernel.Product(before, before, s.at(tr.gates[k], t), l[k].turned)
		}
	}
	for k, g := range l {
		g.input.learn(s.all(in), s.all(tr.gates[k]))
		kernel.TransposedProduct(g.hidden.gradient, g.hidden.gradient, s.span(tr.hidden, 0, s.steps-1), s.span(tr.gates[k], 1, s.steps))
	}
}

// backward follows learn, and sets the gradient at each step's input.
func (l *learningRecurrent) backward(atInput kernel.Matrix, tr *trace, s sequence) {
	var sofar kernel.Matrix
	for k, g := range l {
		g.input.backward(s.all(atInput), sofar, s.all(tr.gates[k]))
		sofar = s.all(atInput)
	}
}
