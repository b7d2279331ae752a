package network

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/progress"
)

// trainable is a network with the data and the working memory to learn.
type trainable interface {
	// parameters lists what there is to learn.
	parameters() []*parameter
	// backpropagate adds share times the gradient of each given row's loss to
	// the parameters, and returns the sum of the losses. It is given at most
	// a piece of rows.
	backpropagate(rows []int, share float32) float64
	// snapshot returns the network as it stands, sharing no memory that training changes.
	snapshot(losses []float64) ml.Classifier
}

// parameter is a matrix that is being learnt.
type parameter struct {
	value, gradient  kernel.Matrix
	mean, meanSquare []float32 // of the gradient, for Adam
	penalty          float32   // a batch's summed loss gains penalty·‖value‖²/2
	pace             float32   // multiplies the rate
}

// newParameter draws its values evenly from ±bound.
func newParameter(rows, cols int, bound float64, penalty float32, random *rand.Rand) *parameter {
	p := &parameter{value: kernel.NewMatrix(rows, cols), gradient: kernel.NewMatrix(rows, cols), penalty: penalty, pace: 1}
	p.mean, p.meanSquare = make([]float32, len(p.value.Data)), make([]float32, len(p.value.Data))
	for i := range rows {
		for j := range cols {
			p.value.Row(i)[j] = float32(2 * bound * (random.Float64() - 0.5))
		}
	}
	return p
}

// schedule declares the parameters that train reads.
func schedule(epochs, batch int) []ml.Param {
	return []ml.Param{
		{Name: "epochs", Title: "Passes", Type: ml.Int, Default: epochs, Min: 1, Max: 100_000,
			Help: "How many passes to make over the training rows."},
		{Name: "batch", Title: "Batch size", Type: ml.Int, Default: batch, Min: 1, Max: 1_000_000,
			Help: "How many rows each step learns from."},
		{Name: "rate", Title: "Learning rate", Type: ml.Float, Default: 0.001, Min: 1e-8, Max: 1000,
			Help: "The size of a step. Lower it if the loss jumps about."},
	}
}

// checkWeights keeps a fit, which holds seven float32 for each weight, under 300 MB.
func checkWeights(n int) error {
	const maxWeights = 10_000_000
	if n > maxWeights {
		return fmt.Errorf("the network would have %d weights, and memory allows %d: use fewer units or layers", n, maxWeights)
	}
	return nil
}

// effort estimates the training of a network that takes so many nanoseconds to learn from a row.
func effort(s ml.Shape, v ml.Values, weights int, row float64) time.Duration {
	steps := float64(1 + (s.Rows-1)/v.Int("batch"))
	epoch := float64(s.Rows)*row + steps*(0.5*float64(weights)+1000)
	return time.Duration(min(1e18, epoch*float64(v.Int("epochs"))))
}

// fitter fits variants that differ only in their epochs.
type fitter func(ctx context.Context, d ml.Dataset, variants []ml.Values, seed uint64) ([]ml.Classifier, error)

func (f fitter) one(ctx context.Context, d ml.Dataset, v ml.Values, seed uint64) (ml.Classifier, error) {
	fitted, err := f(ctx, d, []ml.Values{v}, seed)
	if err != nil {
		return nil, err
	}
	return fitted[0], nil
}

func (f fitter) ensemble(ctx context.Context, d ml.Dataset, variants []ml.Values, seed uint64) (ml.Ensemble, error) {
	fitted, err := f(ctx, d, variants, seed)
	return ml.EnsembleOf(fitted...), err
}

// pieceRows is how many rows of a batch are worked on at once, by a network
// that multiplies so many times for a row. It bounds the working memory and
// the wait for a cancellation.
func pieceRows(multiplications int) int { return min(256, max(6, 200_000_000/multiplications)) }

// train runs Adam on shuffled mini-batches of the rows, and returns a
// classifier for each variant. The variants differ only in their epochs.
func train(ctx context.Context, net trainable, rows, piece int, variants []ml.Values, random *rand.Rand) ([]ml.Classifier, error) {
	epochs := slices.MaxFunc(variants, func(a, b ml.Values) int { return a.Int("epochs") - b.Int("epochs") }).Int("epochs")
	t := trainer{
		net: net, parameters: net.parameters(), piece: piece, rate: float32(variants[0].Float("rate")),
		meter: progress.Start(ctx, "Training the network", int64(epochs)*int64(rows)),
	}
	order := make([]int, rows)
	for i := range order {
		order[i] = i
	}
	fitted := make([]ml.Classifier, len(variants))
	var losses []float64
	for epoch := 1; epoch <= epochs; epoch++ {
		random.Shuffle(rows, func(i, j int) { order[i], order[j] = order[j], order[i] })
		loss, err := t.pass(ctx, order, variants[0].Int("batch"))
		if errors.Is(err, errDiverged) {
			err = fmt.Errorf("%w in epoch %d: lower the rate, or scale the features with a step such as standard", err, epoch)
		}
		if err != nil {
			return nil, err
		}
		losses = append(losses, loss)
		progress.Loss(ctx, losses)
		for i, v := range variants {
			if v.Int("epochs") == epoch {
				fitted[i] = net.snapshot(slices.Clone(losses))
			}
		}
	}
	return fitted, nil
}

var errDiverged = errors.New("training diverged")

// Adam's steps are bounded, so a network that diverges seldom reaches infinity.
// It has diverged when an epoch's loss is beyond either of these.
const (
	worstLoss   = 1e6
	worstGrowth = 20 // times the loss before any training, taken as at least 1
)

type trainer struct {
	net        trainable
	parameters []*parameter
	piece      int
	rate       float32
	meter      *progress.Meter
	steps      int
	firstLoss  float64
}

// pass trains for one epoch, and returns the mean loss of a row.
func (t *trainer) pass(ctx context.Context, order []int, batchRows int) (float64, error) {
	sum := 0.0
	for batch := range slices.Chunk(order, batchRows) {
		share := 1 / float32(len(batch))
		for piece := range slices.Chunk(batch, t.piece) {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			sum += t.net.backpropagate(piece, share)
			t.meter.Add(int64(len(piece)))
		}
		if t.steps++; t.steps == 1 {
			t.firstLoss = sum / float64(len(batch))
		}
		if !(sum <= float64(len(order))*min(worstLoss, worstGrowth*max(1, t.firstLoss))) {
			return 0, errDiverged
		}
		for _, p := range t.parameters {
			kernel.Adam(p.value.Data, p.gradient.Data, p.mean, p.meanSquare, t.steps, t.rate*p.pace, p.penalty*share)
		}
	}
	if slices.ContainsFunc(t.parameters, func(p *parameter) bool { return !finite(p.value.Data) }) {
		return 0, errDiverged
	}
	return sum / float64(len(order)), nil
}

func finite(values []float32) bool {
	for _, v := range values {
		if v*0 != 0 { // it is NaN for NaN and the infinities
			return false
		}
	}
	return true
}

// narrow converts features to float32, holding them where their products cannot overflow.
func narrow(dst []float32, features []float64) {
	const largest = 1e15
	for j, v := range features {
		if math.Abs(v) > largest {
			v = math.Copysign(largest, v)
		}
		dst[j] = float32(v)
	}
}
