package network

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"ecotone/ml"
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
		d.Events, d.Y[i] = append(d.Events, ml.Event{Days: days}), 0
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

func BenchmarkLSTM(b *testing.B) {
	for _, size := range [][3]int{{2000, 10, 16}, {2000, 10, 64}, {1000, 60, 128}} {
		d, model := mltest.Blobs(size[0], size[1], 11, 1), ml.Model{Kind: LSTM, Values: ml.Values{"units": size[2], "epochs": 2}}
		b.Run(fmt.Sprintf("%dx%d/units=%d", size[0], size[1], size[2]), func(b *testing.B) {
			for b.Loop() {
				mltest.Must(model.Fit(b.Context(), d, 1))
			}
			b.ReportMetric(float64(model.Effort(d.Shape())), "estimated-ns")
		})
	}
}
