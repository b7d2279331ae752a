package svm

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/progress"
)

const (
	// tolerance is how far from optimal a solution's gradients may be, as in libsvm.
	tolerance = 1e-3
	// lastTolerance applies once the budget is spent. Where thousands of rows lie
	// on the margin, the last digits take very long and hardly move the boundary.
	lastTolerance = 0.1
	// roundSteps is how many steps pass between looks at what has settled.
	roundSteps = 100
	// stepOverhead is the fixed cost of a step, in rows visited.
	stepOverhead = 200
)

var errUnsettled = errors.New("the fit does not settle: scale the features first, as the standard step does, or lower c")

// solver does sequential minimal optimisation with the second-order choice of
// pairs (Fan, Chen and Lin, 2005), and shrinking (Joachims, 1999).
type solver struct {
	source    *placed
	cache     cache
	cached    *problem // whose kernel matrix the cache holds
	expansion expansion
	levels    []*problem // the whole problem, and ever smaller parts of it
	budget    float64    // how many more rows the steps may visit
	meter     *progress.Meter
	reported  int64
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// solve fits one machine. Its vectors count among the rows of source.
func solve(ctx context.Context, source *placed, d duel) (machine, error) {
	s, _ := solvers.Get().(*solver)
	defer solvers.Put(s)
	n := float64(d.size())
	// A usual fit visits about n² rows.
	s.source, s.budget, s.meter, s.reported = source, 1e9+300*n*n, progress.Start(ctx, "", 100), 0
	p := s.level(0, d.size())
	for i, y := range []float64{1, -1} {
		for _, row := range d[i].rows {
			p.add(row, 0, y*d[i].cost, float32(y), source.diagonal[row])
		}
	}
	if err := s.optimise(ctx, 0, tolerance); err != nil {
		return machine{}, err
	}
	if top, bottom := p.extremes(); s.budget < 0 && top-bottom > lastTolerance {
		return machine{}, errUnsettled
	}
	m := p.machine()
	if !m.finite() {
		return m, errTooLarge
	}
	return m, nil
}

// level returns an empty problem at the given depth, with room for n rows.
func (s *solver) level(depth, n int) *problem {
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(problem))
	}
	s.levels[depth].reset(n)
	s.cached = nil
	return s.levels[depth]
}

// optimise improves the problem at a depth until top − bottom is within the goal, or the budget is spent.
func (s *solver) optimise(ctx context.Context, depth int, goal float32) error {
	p := s.levels[depth]
	for steps := 0; ; {
		top, bottom := p.extremes()
		// Single precision cannot tell large gradients apart as finely.
		if gap := top - bottom; !(gap > goal+1e-6*max(top, -top)) {
			return nil
		} else if depth == 0 {
			s.report(gap)
		}
		if s.budget < 0 {
			return nil
		}
		open := 0
		for i := range p.rows {
			if !p.settled(i, top, bottom) {
				open++
			}
		}
		var err error
		if len(p.rows) > 2*stepOverhead && open <= len(p.rows)/2 {
			err = s.shrink(ctx, depth, open, top, bottom, max(goal, (top-bottom)/20))
		} else {
			// Rounds lengthen, since a long fit settles slowly.
			round := min(roundSteps+steps/8, 10*roundSteps)
			err, steps = s.improve(ctx, p, round), steps+round
		}
		if err != nil {
			return err
		}
	}
}

// report takes progress to be how many digits of the gap are gone.
func (s *solver) report(gap float32) {
	done := max(s.reported, int64(100*math.Log(2/float64(gap))/math.Log(2/tolerance)))
	s.meter.Add(done - s.reported)
	s.reported = done
}

// improve takes up to the given number of steps.
func (s *solver) improve(ctx context.Context, p *problem, steps int) error {
	if s.cached != p {
		s.cached = p
		s.cache.open(s.source, p.rows)
	}
	s.budget -= float64(steps) * float64(len(p.rows)+stepOverhead)
	i := kernel.Descend(p.gradient, p.riseBar, p.diagonal, p.diagonal, 0)
	for ; steps > 0 && i >= 0; steps-- {
		if err := ctx.Err(); err != nil {
			return err
		}
		first := s.cache.row(i)
		j := kernel.Partner(p.gradient, p.fallBar, first, p.diagonal, p.gradient[i], p.diagonal[i])
		if j < 0 {
			break
		}
		nearlyDone := p.gradient[i]-p.gradient[j] < tolerance/4
		step := p.trade(i, j, first[j])
		if i = kernel.Descend(p.gradient, p.riseBar, first, s.cache.row(j), float32(step)); nearlyDone {
			break
		}
	}
	return nil
}

// shrink optimises the open rows alone, and then brings the gradients of the settled ones up to date.
func (s *solver) shrink(ctx context.Context, depth, open int, top, bottom, goal float32) error {
	p, part := s.levels[depth], s.level(depth+1, open)
	inside, outside := make([]int, 0, open), make([]int, 0, len(p.rows)-open)
	for i, row := range p.rows {
		if p.settled(i, top, bottom) {
			outside = append(outside, i)
		} else {
			inside = append(inside, i)
			part.add(row, p.weight[i], p.limit[i], p.gradient[i], p.diagonal[i])
		}
	}
	if err := s.optimise(ctx, depth+1, goal); err != nil {
		return err
	}
	var moved []int32
	var changes []float32
	for k, i := range inside {
		if change := part.weight[k] - p.weight[i]; change != 0 {
			moved, changes = append(moved, p.rows[i]), append(changes, float32(change))
			p.set(i, part.weight[k])
		}
		p.gradient[i] = part.gradient[k]
	}
	s.budget -= float64(len(moved)+stepOverhead) * float64(len(outside))
	sums := make([]float32, ml.BlockRows)
	for some := range slices.Chunk(outside, ml.BlockRows) {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.expansion.reset(s.source.similarity, len(some))
		for k, i := range some {
			s.expansion.set(k, s.source.row(p.rows[i]))
		}
		clear(sums)
		s.expansion.add(dense(1, s.expansion.width, sums), dense(1, len(changes), changes), s.source, moved)
		for k, i := range some {
			p.gradient[i] -= sums[k]
		}
	}
	return nil
}
