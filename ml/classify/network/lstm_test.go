package network

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/mltest"
)

// seasons generates windows of 6 steps of noise. The days to the event follow the first and the last.
func seasons(rows int, seed uint64) ml.Dataset {
	d, random := mltest.Blobs(rows, 6, 6, seed), rand.New(rand.NewPCG(seed, 1))
	for i := range rows {
		row := d.X.Row(i)
		for j := range row {
			row[j] = 2*random.Float64() - 1
		}
		days := int(math.Round(7 + 4*row[0] - 2*row[5]))
		d.Targets, d.Y[i] = append(d.Targets, ml.Target{Value: float64(days)}), 0
		if days < d.Classes {
			d.Y[i] = int32(days)
		}
	}
	return d
}

// sameDrops is a network whose dropout depends only on the row.
type sameDrops struct{ *learningLSTM }

func (n sameDrops) backpropagate(rows []int, share float32) (loss float64) {
	for i, r := range rows {
		n.source.Seed(uint64(r), 0)
		loss += n.learningLSTM.backpropagate(rows[i:i+1], share)
	}
	return loss
}

func TestLSTMGradient(t *testing.T) {
	for _, output := range []string{"class", "days"} {
		for _, channels := range []int{2, 6} {
			t.Run(fmt.Sprint(output, channels), func(t *testing.T) {
				v := ml.Values{"units": 3, "layers": 3, "channels": channels, "output": output, "dropout": 0.0}
				checkGradient(t, newLearningLSTM(seasons(9, 1), v, 8, rand.NewPCG(1, 0)), []int{8, 1, 3, 0, 7})
				v["dropout"] = 0.4
				checkGradient(t, sameDrops{newLearningLSTM(seasons(9, 1), v, 8, rand.NewPCG(1, 0))}, []int{8, 1, 3, 0, 7})
			})
		}
	}
}

// sines deals out sin k² for k = 0, 1, 2…
type sines struct{ k float64 }

func (s *sines) next(n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(math.Sin(s.k * s.k))
		s.k++
	}
	return values
}

// small returns a network of 2 channels, 2 layers of 3 units and 4 classes, and two rows of 4 steps.
func small() (*lstm, ml.Matrix) {
	var s sines
	m, x := &lstm{Channels: 2, Layers: make([]recurrent, 2)}, ml.NewMatrix(2, 8)
	for i, inputs := range []int{2, 3} {
		for k := range gateCount {
			m.Layers[i].Gates[k] = gate{Input: dense{Weights: s.next(inputs * 3), Biases: s.next(3)}, Hidden: s.next(9)}
		}
	}
	m.Last = dense{Weights: s.next(12), Biases: s.next(4)}
	for i, v := range s.next(16) {
		x.Data[i] = 3 * float64(v)
	}
	return m, x
}

// The probabilities are those of PyTorch 2.14's LSTM, Linear and softmax in float64, with the same weights.
func TestLSTMAnswersAsPyTorch(t *testing.T) {
	m, x := small()
	mltest.OK(t, m.Restore(8, 4))
	dst := ml.NewMatrix(2, 4)
	m.Probabilities(dst, x)
	mltest.Near(t, 1e-6, dst.Data, 0.38746785, 0.22396009, 0.17152867, 0.21704338, 0.39076201, 0.20162842, 0.22700836, 0.18060122)
	mltest.Near(t, 0, mltest.Must(ml.Estimate(t.Context(), m, x)), 4, 4)
}

func TestDamagedLSTMIsRefused(t *testing.T) {
	for _, damage := range []func(*lstm){
		func(m *lstm) { m.Channels = 0 },
		func(m *lstm) { m.Channels = 4 },
		func(m *lstm) { m.Layers = m.Layers[1:] },
		func(m *lstm) { m.Layers[1].Gates[2].Hidden = nil },
		func(m *lstm) { m.Layers[0].Gates[3].Input = dense{Weights: []float32{1, 1}, Biases: []float32{1}} },
		func(m *lstm) { m.Spread = 2 },
		func(m *lstm) { m.Spread = math.NaN() },
	} {
		m, _ := small()
		damage(m)
		mltest.Refused(t, m.Restore(8, 4), "damaged")
	}
}

func TestLSTMRemembersTheFirstStepAndAnswersInDays(t *testing.T) {
	model := ml.Model{Kind: LSTM, Values: ml.Values{"output": "days", "units": 16, "batch": 32, "rate": 0.01}}
	c, fresh := mltest.Must(model.Fit(t.Context(), seasons(600, 1), 1)), seasons(200, 2)
	p, miss := ml.NewMatrix(200, fresh.Classes), 0.0
	c.Probabilities(p, fresh.X)
	for i, days := range mltest.Must(ml.Estimate(t.Context(), c, fresh.X)) {
		miss += math.Abs(days-fresh.Targets[i].Value) / 200
		if class := slices.Index(p.Row(i), slices.Max(p.Row(i))); class != min(6, int(math.Round(days)))%6 {
			t.Errorf("a forecast of %.2f days has class %d", days, class)
		}
	}
	if spread := c.(*lstm).Spread; miss > 0.45 || spread < 0.29 || spread > 0.6 {
		t.Errorf("the mean error is %.2f days and the spread %.2f, where rounding alone gives 0.25 and 0.29", miss, spread)
	}
}

func TestDropoutDropsItsShareAndKeepsTheMean(t *testing.T) {
	l := newLearningLSTM(seasons(9, 1), ml.Values{"units": 64, "layers": 2, "channels": 1, "dropout": 0.2}, 48, rand.NewPCG(1, 0))
	ones := kernel.Matrix{Data: slices.Repeat([]float32{1}, 6*48*64)}
	out := l.drop(1, ones).Data
	mean := 0.0
	for _, v := range out {
		mean += float64(v) / float64(len(out))
	}
	kept := slices.DeleteFunc(out, func(v float32) bool { return v == 0 })
	mltest.Near(t, 0.012, []float64{mean, float64(len(kept)) / float64(len(out))}, 1, 0.8)
}

func TestLSTMRefusals(t *testing.T) {
	check := func(features int, v ml.Values) error {
		return ml.Model{Kind: LSTM, Values: v}.Check(ml.Shape{Rows: 9, Features: features, Classes: 3})
	}
	mltest.Refused(t, check(10, ml.Values{"channels": 3}), "10 features", "3 channels")
	mltest.Refused(t, check(10, ml.Values{"units": 1024}), "fewer units or layers")
	mltest.Refused(t, check(20_000, nil), "shorter window")
}
