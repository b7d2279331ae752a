package mixing

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Uncertainty returns the standard deviation of each fraction, by source and then by sample, over some trials.
// In each trial, every value of every source is moved by an independent normal error with that value's Spread.
// The same input always gives the same answer.
func (m *Model) Uncertainty(ctx context.Context, samples Samples, trials int) ([][]float64, error) {
	n, err := m.count(samples)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 1))
	perturbed := make([]*Model, trials)
	for k := range perturbed {
		perturbed[k] = m.perturbed(random)
	}
	deviations, meter := unknown(len(m.Sources), n), progress.Start(ctx, "Perturbing the sources", int64(n))
	err = parallel.Blocks(ctx, n, blockRows, func(lo, hi int) error {
		exact := m.newSolver(samples)
		solvers := make([]*solver, trials)
		for k, model := range perturbed {
			solvers[k] = model.newSolver(samples)
		}
		for row := lo; row < hi; row++ {
			if p, _, _ := exact.solve(row); p != nil {
				for i, deviation := range scatter(solvers, row, len(m.Sources)) {
					deviations[i][row] = deviation
				}
			}
		}
		meter.Add(int64(hi - lo))
		return nil
	})
	return deviations, err
}

// perturbed returns the model with errors in its sources. Its tracers keep their scales.
func (m *Model) perturbed(random *rand.Rand) *Model {
	next := *m
	next.Sources = slices.Clone(m.Sources)
	for i, s := range m.Sources {
		next.Sources[i].Values = slices.Clone(s.Values)
		for j, spread := range s.Spread {
			next.Sources[i].Values[j] += spread * random.NormFloat64()
		}
	}
	return &next
}

// scatter returns the standard deviation of each source's fraction in one sample, over the solvers that can solve it.
func scatter(solvers []*solver, row, sources int) []float64 {
	means, squares, count := make([]float64, sources), make([]float64, sources), 0.0
	for _, s := range solvers {
		p, amounts, _ := s.solve(row)
		if p == nil {
			continue
		}
		count++
		for k, i := range p.sources {
			change := amounts[k] - means[i]
			means[i] += change / count
			squares[i] += change * (amounts[k] - means[i])
		}
	}
	for i, sum := range squares {
		squares[i] = math.Sqrt(sum / max(count-1, 0))
	}
	return squares
}
