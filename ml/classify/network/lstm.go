package network

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
)

// maxRowWork bounds the multiplications for one row, and so its trace and the wait for a cancellation.
const maxRowWork = 500_000_000

// LSTM declares the long short-term memory network, which reads a row as a series and answers at its end.
var LSTM = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "lstm",
		Title: "Recurrent network (LSTM)",
		Help: "Reads the features in order, as a series in time, and remembers what matters. " +
			"It needs scaled features and many rows.",
		Params: slices.Concat([]ml.Param{
			{Name: "units", Title: "Units", Type: ml.Int, Default: 64, Min: 1, Max: 1024,
				Help: "How many memory cells each layer has."},
			{Name: "layers", Title: "Layers", Type: ml.Int, Default: 2, Min: 1, Max: 16,
				Help: "How many recurrent layers there are."},
			{Name: "dropout", Title: "Dropout", Type: ml.Float, Default: 0.2, Min: 0, Max: 0.95,
				Help: "The share of signals between layers that training drops at random."},
		}, schedule(20, 128), []ml.Param{
			{Name: "channels", Title: "Channels", Type: ml.Int, Default: 1, Min: 1, Max: 100_000,
				Help: "How many features in a row make one time step."},
			{Name: "output", Title: "Learns", Type: ml.Choice, Default: "class", Words: []string{"class", "days"},
				Help: "Whether to learn the class, or the days to the event of an event study."},
		}),
	},
	Check: func(s ml.Shape, v ml.Values) error {
		if channels := v.Int("channels"); s.Features%channels != 0 {
			const fix = "set channels to the number of features that each step has"
			return fmt.Errorf("%d features do not divide into time steps of %d channels: %s", s.Features, channels, fix)
		}
		p := planOf(s, v)
		if p.work() > maxRowWork {
			return fmt.Errorf("%d time steps are too many for a network of this size: use a shorter window, or fewer units or layers", p.steps)
		}
		return checkWeights(p.weights())
	},
	Effort: func(s ml.Shape, v ml.Values) time.Duration {
		p := planOf(s, v)
		cells := p.steps * p.layers * kernel.Padded(p.units)
		return effort(s, v, p.weights(), 0.027*float64(p.work())+2*float64(cells)+100)
	},
	Fit:       fitter(fitLSTM).one,
	Swept:     []string{"epochs"},
	Sweep:     fitter(fitLSTM).ensemble,
	Estimates: regresses,
	Blank:     func() ml.Classifier { return new(lstm) },
}

func regresses(v ml.Values) bool { return v.Word("output") == "days" }

// plan is the size of an LSTM.
type plan struct{ steps, channels, units, layers, outputs int }

func planOf(s ml.Shape, v ml.Values) plan {
	p := plan{channels: v.Int("channels"), units: v.Int("units"), layers: v.Int("layers"), outputs: s.Classes}
	p.steps = s.Features / p.channels
	if regresses(v) {
		p.outputs = 1
	}
	return p
}

// weights counts the recurrent layers' weights and biases, with their padding.
func (p plan) weights() int {
	return gateCount * kernel.Padded(p.units) * (p.channels + (2*p.layers-1)*p.units + p.layers)
}

// work counts the multiplications of one row's forward pass.
func (p plan) work() int { return p.steps * p.weights() }

// piece is how many rows to work on at once: few, so that their traces stay in the cache.
func (p plan) piece() int { return min(66, max(1, maxRowWork/p.work())) }

type lstm struct {
	Channels int         `cbor:"Channels"`
	Layers   []recurrent `cbor:"Layers"`
	Last     dense       `cbor:"Last"`   // gives each class's score, or the target
	Spread   float64     `cbor:"Spread"` // the typical error of the estimate, or 0 if Last gives scores
	Losses   []float64   `cbor:"Losses"`

	spare sync.Pool // of *workspace
}

func (m *lstm) Loss() []float64 { return slices.Clone(m.Losses) }

func (m *lstm) Restore(features, classes int) error {
	damaged := errors.New("the network does not match its features and classes, or is damaged")
	if m.Channels < 1 || features < m.Channels || features%m.Channels != 0 || len(m.Layers) == 0 {
		return damaged
	}
	width, outputs := m.Channels, classes
	for i := range m.Layers {
		if err := m.Layers[i].restore(width); err != nil {
			return err
		}
		width = m.Layers[i].units()
	}
	if m.Spread > 0 {
		outputs = 1
	}
	if len(m.Last.Biases) != outputs || !ml.Finite(m.Losses) || !(m.Spread >= 0 && m.Spread <= math.MaxFloat32) {
		return damaged
	}
	return m.Last.restore(width)
}

func (m *lstm) Probabilities(dst, x ml.Matrix) {
	m.answer(x, func(lo int, out kernel.Matrix) {
		if m.Spread == 0 {
			new(softmax).probabilities(dst.Slice(lo, lo+out.Rows), out)
			return
		}
		for i := range out.Rows {
			ml.SpreadEstimate(dst.Row(lo+i), estimateOf(out.Row(i)), m.Spread)
		}
	})
}

// Estimate of a network that learnt classes is its most probable class, with class 0 as the number after the last.
func (m *lstm) Estimate(dst []float64, x ml.Matrix) {
	m.answer(x, func(lo int, out kernel.Matrix) {
		for i := range out.Rows {
			row := out.Row(i)
			if m.Spread > 0 {
				dst[lo+i] = estimateOf(row)
			} else {
				dst[lo+i] = float64(cmp.Or(max(0, slices.Index(row, slices.Max(row))), len(row)))
			}
		}
	})
}

// estimateOf reads the output of a regression. One that has overflowed is the least answer.
func estimateOf(out []float32) float64 {
	if !finite(out) {
		return 1
	}
	return max(1, float64(out[0]))
}

// answer passes use the last layer's output for each piece of x, with the piece's first row.
func (m *lstm) answer(x ml.Matrix, use func(lo int, out kernel.Matrix)) {
	p := plan{steps: x.Cols / m.Channels, channels: m.Channels, units: m.Layers[0].units(), layers: len(m.Layers)}
	piece := p.piece()
	w, ok := m.spare.Get().(*workspace)
	if !ok {
		w = m.newWorkspace(sequence{p.steps, piece})
	}
	defer m.spare.Put(w)
	for lo := 0; lo < x.Rows; lo += piece {
		s := sequence{p.steps, min(piece, x.Rows-lo)}
		for i := range s.rows {
			w.load(s, i, x.Row(lo+i))
		}
		use(lo, m.forward(w, s, func(_ int, below kernel.Matrix) kernel.Matrix { return below }))
	}
}

// workspace holds a sequence's values at the input, in each recurrent layer and at the output.
type workspace struct {
	in, out kernel.Matrix
	traces  []*trace
}

func (m *lstm) newWorkspace(s sequence) *workspace {
	w := &workspace{in: kernel.NewMatrix(s.steps*s.rows, m.Channels), out: kernel.NewMatrix(s.rows, m.Last.weights.Cols)}
	for i := range m.Layers {
		w.traces = append(w.traces, newTrace(s, m.Layers[i].units()))
	}
	return w
}

// load makes the features row i of the input.
func (w *workspace) load(s sequence, i int, features []float64) {
	channels, stride := w.in.Cols, w.in.Stride
	for t := range s.steps {
		narrow(w.in.Data[(t*s.rows+i)*stride:], features[t*channels:][:channels])
	}
}

// forward carries the input through the layers. Feed turns the output of one recurrent layer into the input of the given next one.
func (m *lstm) forward(w *workspace, s sequence, feed func(layer int, below kernel.Matrix) kernel.Matrix) kernel.Matrix {
	signal := w.in
	for i := range m.Layers {
		if i > 0 {
			signal = feed(i, signal)
		}
		m.Layers[i].forward(w.traces[i], s, signal)
		signal = s.all(w.traces[i].hidden)
	}
	out := w.out.Slice(0, s.rows)
	m.Last.forward(out, s.at(signal, s.steps-1))
	return out
}
