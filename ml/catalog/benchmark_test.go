package catalog

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"ecotone/ml"
	"ecotone/ml/mltest"
)

// measured returns generated rows of 24 features that follow 9 causes, rounded as by an instrument.
// Of the 8 classes, one is twice as common.
func measured(rows int) ml.Dataset {
	d := mltest.Blobs(rows, 24, 9, 1)
	for i := range d.Y {
		row := d.X.Row(i)
		for j := len(row) - 1; j >= 0; j-- {
			row[j] = math.Round(100*row[j%9]+10*row[j]) / 100
		}
		d.Y[i] %= 8
	}
	d.Classes = 8
	return d
}

// job is the work of one kind on a data set.
type job struct {
	name   string
	effort time.Duration // 0 if it has no estimate
	run    func(context.Context) error
}

// jobs fits each step and passes d through it, and fits each model and predicts a quarter of d.
func jobs(d ml.Dataset, values map[string]ml.Values) (all []job) {
	for _, k := range kinds.Steps {
		all = append(all, job{name: "step/" + k.Name, run: func(ctx context.Context) error {
			return mltest.Err(ml.Prepare(ctx, d, []ml.Step{{Kind: k}}, seed))
		}})
	}
	for _, k := range kinds.Models {
		if k.Input != "" { // package phenology times it
			continue
		}
		m := ml.Model{Kind: k, Values: values[k.Name]}
		all = append(all, job{"model/" + k.Name, m.Effort(d.Shape()), func(ctx context.Context) error {
			f, err := ml.Pipeline{Model: m}.Fit(ctx, d, seed)
			if err != nil {
				return err
			}
			return mltest.Err(f.Predict(ctx, d.X.Slice(0, d.X.Rows/4)))
		}})
	}
	return all
}

// brief shortens the models whose time is in proportion to a count.
var brief = map[string]ml.Values{"forest": {"trees": 4}, "boosting": {"rounds": 4}, "mlp": {"epochs": 2}, "lstm": {"epochs": 1, "channels": 6}}

func BenchmarkKinds(b *testing.B) {
	for _, rows := range []int{1000, 67_000, 670_000} {
		for _, j := range jobs(measured(rows), brief) {
			b.Run(fmt.Sprint(j.name, "/", rows), func(b *testing.B) {
				if j.effort > time.Minute {
					b.Skip("it would take about", j.effort)
				}
				b.ReportAllocs()
				for b.Loop() {
					mltest.OK(b, j.run(b.Context()))
				}
				if j.effort > 0 {
					b.ReportMetric(float64(j.effort), "estimated-ns/op")
				}
			})
		}
	}
}

// BenchmarkCancel reports the longest wait for each kind to stop, when it is cancelled at several moments.
func BenchmarkCancel(b *testing.B) {
	heavy := map[string]ml.Values{"knn": {"k": 10_000}, "mlp": {"units": 1024, "layers": 3}, "lstm": {"units": 512}}
	for _, j := range jobs(measured(670_000), heavy) {
		b.Run(j.name, func(b *testing.B) {
			var longest time.Duration
			for b.Loop() {
				for after := 5 * time.Millisecond; after < time.Second; after *= 3 {
					start := time.Now()
					ctx, cancel := context.WithTimeout(b.Context(), after)
					err := j.run(ctx)
					longest = max(longest, time.Since(start)-after)
					if cancel(); err == nil {
						break
					}
				}
			}
			b.ReportMetric(float64(longest.Milliseconds()), "ms-to-stop")
		})
	}
}
