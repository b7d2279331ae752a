package mixing

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Samples is water to be explained.
type Samples struct {
	Columns [][]float64 // by tracer, then by sample; NaN where it is missing
	// Present says, by source and then by sample, where a limited source takes part. Any part of it that is nil
	// means everywhere.
	Present [][]bool
}

// sourcesAt returns those of n sources that take part in a sample.
func (s Samples) sourcesAt(row, n int) (sources set) {
	for i := range n {
		if s.Present == nil || s.Present[i] == nil || s.Present[i][row] {
			sources = sources.with(i)
		}
	}
	return sources
}

// Result is the mixture of each sample. Its values are NaN for a sample that could not be solved.
type Result struct {
	Fractions [][]float64 // by source, then by sample
	// Remineralised is Δ, in the unit of a tracer whose ratio is 1. It is NaN where no tracer shows it.
	Remineralised []float64
	// Misfits is what was measured less what the mixture gives, by tracer and then by sample, in the tracer's unit.
	Misfits [][]float64
	// Residual is the weighted root mean square of the misfits, in standard deviations among the sources.
	Residual []float64
	// Partial counts the samples that were solved without some tracer, and Unsolved those that could not be.
	Partial, Unsolved int
}

// Solve finds the fractions in each sample.
// A sample that lacks a tracer is solved with the rest, if those still tell its sources apart.
func (m *Model) Solve(ctx context.Context, samples Samples) (*Result, error) {
	n, err := m.count(samples)
	if err != nil {
		return nil, err
	}
	r := &Result{
		Fractions: unknown(len(m.Sources), n), Misfits: unknown(len(m.Tracers), n),
		Remineralised: unknown(1, n)[0], Residual: unknown(1, n)[0],
	}
	used, meter := make([]set, n), progress.Start(ctx, "Mixing", int64(n))
	err = parallel.Blocks(ctx, n, blockRows, func(lo, hi int) error {
		s := m.newSolver(samples)
		for row := lo; row < hi; row++ {
			if p, amounts, misfit := s.solve(row); p != nil {
				used[row] = p.measured
				m.record(r, row, p, amounts, misfit)
			}
		}
		meter.Add(int64(hi - lo))
		return nil
	})
	all := m.usable(m.centre)
	for _, tracers := range used {
		if tracers == 0 {
			r.Unsolved++
		} else if tracers != all {
			r.Partial++
		}
	}
	return r, err
}

// blockRows is enough samples to repay setting up their problems.
const blockRows = 1024

// count returns the number of samples, if they suit the model.
func (m *Model) count(s Samples) (int, error) {
	if len(s.Columns) != len(m.Tracers) || s.Present != nil && len(s.Present) != len(m.Sources) {
		return 0, errors.New("the samples need a column for each tracer, and for each source if any is limited")
	}
	n := len(s.Columns[0])
	if slices.ContainsFunc(s.Columns, func(c []float64) bool { return len(c) != n }) ||
		slices.ContainsFunc(s.Present, func(c []bool) bool { return c != nil && len(c) != n }) {
		return 0, errors.New("the columns of the samples must all be of one length")
	}
	return n, nil
}

// unknown returns columns of NaN.
func unknown(columns, rows int) [][]float64 {
	all := make([][]float64, columns)
	for j := range all {
		all[j] = slices.Repeat([]float64{math.NaN()}, rows)
	}
	return all
}

func (m *Model) record(r *Result, row int, p *problem, amounts, misfit []float64) {
	for i := range m.Sources {
		r.Fractions[i][row] = 0
	}
	for k, i := range p.sources {
		r.Fractions[i][row] = amounts[k]
	}
	if len(amounts) > len(p.sources) {
		r.Remineralised[row] = amounts[len(p.sources)]
	}
	weight := 0.0
	for k, j := range p.tracers {
		r.Misfits[j][row] = -misfit[k] / m.scale[j]
		weight = math.Hypot(weight, m.Tracers[j].Weight)
	}
	r.Residual[row] = floats.Norm(misfit, 2) / weight
}

// problem is what samples share that have the same sources and the same tracers.
type problem struct {
	*simplex
	sources, tracers []int
	measured         set
}

// solver solves one sample at a time. It is for one goroutine.
type solver struct {
	model         *Model
	samples       Samples
	problems      map[[2]set]*problem // by sources and tracers; nil where those cannot be told apart
	sample, point []float64
}

func (m *Model) newSolver(samples Samples) *solver {
	return &solver{model: m, samples: samples, problems: map[[2]set]*problem{}, sample: make([]float64, len(m.Tracers))}
}

// solve returns a sample's problem, or nil if it has no answer, and what is nearest to the sample in that.
func (s *solver) solve(row int) (p *problem, amounts, misfit []float64) {
	for j, column := range s.samples.Columns {
		s.sample[j] = column[row]
	}
	key := [2]set{s.samples.sourcesAt(row, len(s.model.Sources)), s.model.usable(s.sample)}
	p, known := s.problems[key]
	if !known {
		p = s.model.problem(key[0], key[1])
		s.problems[key] = p
	}
	if p == nil {
		return nil, nil, nil
	}
	s.point = s.model.appendScaled(s.point[:0], s.sample, p.tracers)
	amounts, misfit = p.nearest(s.point)
	return p, amounts, misfit
}

// problem returns nil unless the tracers tell the sources apart.
func (m *Model) problem(sources, tracers set) *problem {
	p := &problem{sources: sources.members(), tracers: tracers.members(), measured: tracers}
	corners, directions := m.terms(p.sources, p.tracers)
	if sources == 0 || tracers == 0 || len(corners)+len(directions) > len(p.tracers)+1 {
		return nil
	}
	if m.confounded(p.sources, p.tracers) != nil {
		return nil
	}
	p.simplex = newSimplex(corners, directions)
	return p
}
