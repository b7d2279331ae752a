package evaluate

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"ecotone/ml"
	"ecotone/ml/classify/knn"
	"ecotone/ml/classify/tree"
	"ecotone/ml/mltest"
	"ecotone/ml/transform"
)

func newSearch() Search {
	d := mltest.Blobs(60, 2, 3, 1)
	return Search{Data: d, Folds: mltest.Must(Shuffled(d.Y, 3, 1))}
}

// spy is standardisation that shows each data set it is fitted to.
func spy(see func(ml.Dataset)) []ml.Step {
	kind := *transform.Standard
	kind.Name = "spy"
	kind.Fit = func(ctx context.Context, d ml.Dataset, columns []int, v []ml.Values) ([]ml.Transformer, error) {
		see(d)
		return transform.Standard.Fit(ctx, d, columns, v)
	}
	return []ml.Step{{Kind: &kind}}
}

func candidates(steps []ml.Step) []ml.Pipeline {
	var all []ml.Pipeline
	for _, k := range []int{1, 7, 7} {
		all = append(all, ml.Pipeline{Steps: steps, Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": k}}})
	}
	return append(all, ml.Pipeline{Steps: append(slices.Clone(steps), ml.Step{Kind: transform.Robust}), Model: ml.Model{Kind: tree.Kind}})
}

func TestASharedStepSeesEachFoldsTrainingRowsOnce(t *testing.T) {
	var mu sync.Mutex
	var seen [][]float64
	s := newSearch()
	mltest.Must(s.Run(t.Context(), candidates(spy(func(d ml.Dataset) {
		mu.Lock()
		defer mu.Unlock()
		seen = append(seen, d.X.Clone().Data)
	}))))
	if len(seen) != s.Folds.Count {
		t.Fatalf("the step was fitted %d times in %d folds", len(seen), s.Folds.Count)
	}
	for fold := range s.Folds.Count {
		train, _ := s.Folds.Split(fold)
		if !slices.ContainsFunc(seen, func(x []float64) bool { return slices.Equal(x, s.Data.X.Take(train).Data) }) {
			t.Errorf("no fit saw exactly the rows outside fold %d", fold)
		}
	}
}

func TestSearchEqualsSeparateFits(t *testing.T) {
	s, pipelines := newSearch(), candidates([]ml.Step{{Kind: transform.Standard}})
	// Steps may write over their rows, so these branch at every depth, and into variants of one step.
	steps := []ml.Step{
		{Kind: transform.Robust},
		{Kind: transform.YeoJohnson},
		{Kind: transform.PCA, Values: ml.Values{"components": 1}},
		{Kind: transform.PCA, Values: ml.Values{"components": 2}},
	}
	for _, first := range steps {
		for _, second := range steps[:3] {
			pipelines = append(pipelines, candidates([]ml.Step{first, second})...)
		}
	}
	for i, o := range mltest.Must(s.Run(t.Context(), pipelines)) {
		for fold := range s.Folds.Count {
			train, held := s.Folds.Split(fold)
			fitted := mltest.Must(pipelines[i].Fit(t.Context(), s.Data.Take(train), s.Seed))
			for at, class := range mltest.Must(fitted.Predict(t.Context(), s.Data.X.Take(held))).Class {
				if o.Predicted[held[at]] != class {
					t.Errorf("pipeline %d, row %d: got class %d, want %d", i, held[at], o.Predicted[held[at]], class)
				}
			}
		}
	}
	if !slices.Equal(s.Data.X.Data, newSearch().Data.X.Data) {
		t.Error("the data was written over")
	}
}

func TestAFailingCandidateDoesNotStopOthers(t *testing.T) {
	broken := *tree.Kind
	broken.Name, broken.Fit = "broken", func(context.Context, ml.Dataset, ml.Values, uint64) (ml.Classifier, error) { panic("bug") }
	s, told, good := newSearch(), 0, ml.Model{Kind: knn.Kind}
	s.Done = func(int, Outcome) { told++ }
	outcomes := mltest.Must(s.Run(t.Context(), []ml.Pipeline{
		{Model: good},
		{Model: ml.Model{Kind: knn.Kind, Values: ml.Values{"k": 41}}},
		{Model: ml.Model{Kind: &broken}},
		{Steps: spy(func(ml.Dataset) { panic("bug") }), Model: good},
		{Steps: []ml.Step{{Kind: transform.Standard, Columns: []string{"g"}}}, Model: good},
	}))
	for i, o := range outcomes {
		if (o.Err == nil) != (i == 0) || (o.Result != nil) != (i == 0) || told != len(outcomes) {
			t.Errorf("pipeline %d: got %+v, with %d told", i, o, told)
		}
	}
}

func TestAFailingVariantDoesNotStopItsSweep(t *testing.T) {
	fragile, diverged := *knn.Kind, errors.New("diverged")
	fragile.Sweep = func(context.Context, ml.Dataset, []ml.Values, uint64) (ml.Ensemble, error) { return nil, diverged }
	fragile.Fit = func(ctx context.Context, d ml.Dataset, v ml.Values, seed uint64) (ml.Classifier, error) {
		if v.Int("k") == 9 {
			return nil, diverged
		}
		return knn.Kind.Fit(ctx, d, v, seed)
	}
	s := newSearch()
	outcomes := mltest.Must(s.Run(t.Context(), []ml.Pipeline{
		{Model: ml.Model{Kind: &fragile, Values: ml.Values{"k": 3}}},
		{Model: ml.Model{Kind: &fragile, Values: ml.Values{"k": 9}}},
	}))
	mltest.OK(t, outcomes[0].Err)
	mltest.Refused(t, outcomes[1].Err, "diverged")
}

func TestACancelledSearchReportsNoOutcome(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := newSearch()
	s.Done = func(i int, o Outcome) { t.Errorf("pipeline %d ended with %+v", i, o) }
	if _, err := s.Run(ctx, candidates(spy(func(ml.Dataset) { cancel() }))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
