package catalog

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/svm"
	"ecotone/ml/evaluate"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
)

// uneven returns rows with targets, with a common class, a rare one, one of a single row, and one of none.
func uneven() ml.Dataset {
	d := mltest.Blobs(200, 4, 4, 1)
	for i := range d.Y {
		d.Y[i], d.Targets = min(d.Y[i], 1), append(d.Targets, ml.Target{Value: float64(i + 1)})
	}
	d.Y[0] = 2
	return d
}

// TestResampleConformance holds every step that adds rows to the promises of package ml.
func TestResampleConformance(t *testing.T) {
	for _, k := range kinds.Steps {
		if k.Resample == nil {
			continue
		}
		t.Run(k.Name, func(t *testing.T) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			d, values := uneven(), mltest.Must(k.Resolve(nil))
			resample := func(seed uint64) ml.Dataset { return mltest.Must(k.Resample(t.Context(), d, values, seed)) }
			out := resample(seed)
			mltest.OK(t, out.Validate())
			first, n := out, d.X.Rows
			first.X, first.Y, first.Targets = out.X.Slice(0, n), out.Y[:n], out.Targets[:n]
			if out.X.Rows == n || !reflect.DeepEqual(first, d) || !reflect.DeepEqual(d, uneven()) {
				t.Error("rows must be added after those given, which must not change")
			}
			runtime.GOMAXPROCS(5)
			if !reflect.DeepEqual(resample(seed), out) || reflect.DeepEqual(resample(seed+1), out) {
				t.Error("the added rows must depend on the seed, and not on the number of cores")
			}
			if d.Targets = nil; resample(seed).Targets != nil {
				t.Error("targets were made up")
			}
			if rows := mltest.Must(ml.Prepare(t.Context(), d, []ml.Step{{Kind: k}}, seed)).Apply(d.X).Rows; rows != n {
				t.Errorf("%d rows to be predicted become %d", n, rows)
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := k.Resample(ctx, d, values, seed); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want a cancellation", err)
			}
		})
	}
}

// TestOversamplingDoesNotLeak scores shuffled labels. With four classes, chance is a mean recall of a quarter.
func TestOversamplingDoesNotLeak(t *testing.T) {
	d := mltest.Blobs(1000, 10, 4, 1)
	clear(d.Y[240:])
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(d.Y), func(i, j int) { d.Y[i], d.Y[j] = d.Y[j], d.Y[i] })
	smote := []ml.Step{{Kind: transform.SMOTE}}
	recall := func(d ml.Dataset, steps []ml.Step) float64 {
		search := evaluate.Search{Data: d, Folds: mltest.Must(evaluate.Shuffled(d.Y, 5, seed)), Seed: seed}
		outcome := mltest.Must(search.Run(t.Context(), []ml.Pipeline{{Steps: steps, Model: ml.Model{Kind: svm.Kind, Values: ml.Values{"c": 10}}}}))[0]
		mltest.OK(t, outcome.Err)
		return outcome.Recall
	}
	honest, leaky := recall(d, smote), recall(mltest.Must(ml.Prepare(t.Context(), d, smote, seed)).Output, nil)
	if honest > 0.29 || leaky < 0.9 {
		t.Errorf("recall is %.3f with oversampling inside the folds, want chance, and %.3f with it before them, want over 0.9", honest, leaky)
	}
}
