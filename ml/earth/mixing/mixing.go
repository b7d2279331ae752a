// Package mixing explains samples of water as mixtures of source waters.
//
// For a sample x, the fractions f minimise
//
//	Σⱼ (wⱼ (Σᵢ fᵢ sᵢⱼ − xⱼ) / σⱼ)²   with fᵢ ≥ 0 and Σᵢ fᵢ = 1,
//
// where sᵢⱼ is tracer j in source i, wⱼ its weight and σⱼ its standard deviation
// among the sources. This is the optimum multiparameter analysis of Tomczak and
// Large (1989), but with mass as a constraint in place of a heavily weighted equation.
package mixing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Tracer is a property that mixes linearly.
type Tracer struct {
	Name   string
	Weight float64 // above 0; only ratios matter
}

// Source is a water of which samples are mixed.
type Source struct {
	Name   string
	Values []float64 // by tracer
}

// Model is sources that their tracers can tell apart. It never changes.
type Model struct {
	Tracers []Tracer
	Sources []Source

	centre, scale []float64 // by tracer; scale is w/σ, and 0 for one that is the same in every source
}

// MaxValue is the size beyond which a number is no measurement. In a sample it counts as missing.
const MaxValue = 1e15

// flattest is the least ratio of the sources' narrowest extent to their widest.
// Below it, an error of a thousandth of their spread could turn one source into another.
const flattest = 1e-3

// New returns the model of the sources, or says why their fractions could not be found.
func New(tracers []Tracer, sources []Source) (*Model, error) {
	if len(sources) < 2 {
		return nil, errors.New("a mixture needs at least two sources")
	}
	for _, s := range sources {
		if len(s.Values) != len(tracers) || slices.ContainsFunc(s.Values, missing) {
			return nil, fmt.Errorf("%s needs a measured value of each tracer", s.Name)
		}
	}
	m := &Model{Tracers: tracers, Sources: sources, centre: make([]float64, len(tracers)), scale: make([]float64, len(tracers))}
	var idle string
	for j, t := range tracers {
		if !(t.Weight >= 1e-6 && t.Weight <= 1e6) {
			return nil, fmt.Errorf("the weight of %s must be from 0.000001 to 1000000, not %g", t.Name, t.Weight)
		}
		values := make([]float64, len(sources))
		for i, s := range sources {
			values[i] = s.Values[j]
		}
		mean, deviation := stat.MeanStdDev(values, nil)
		if m.centre[j] = mean; deviation > 1e-12*math.Abs(mean) {
			m.scale[j] = t.Weight / deviation
		} else {
			idle += fmt.Sprintf(" (%s does not count, being the same in every source)", t.Name)
		}
	}
	all := m.usable(m.centre)
	if len(sources) > len(all)+1 {
		return nil, fmt.Errorf("%d sources need at least %d tracers, not %d%s: each tracer gives one equation and mass gives one more, so many mixtures would fit equally well. Add a tracer or drop a source",
			len(sources), len(sources)-1, len(all), idle)
	}
	if alike := m.confounded(all); alike != nil {
		return nil, fmt.Errorf("these tracers cannot tell %s apart: one is, or nearly is, the same as another or a blend of the others. Drop one, or add a tracer in which they differ", strings.Join(alike, ", "))
	}
	return m, nil
}

func missing(v float64) bool { return !(math.Abs(v) <= MaxValue) }

// usable returns the tracers that a sample has and in which the sources differ.
func (m *Model) usable(sample []float64) (tracers []int) {
	for j, v := range sample {
		if m.scale[j] > 0 && !missing(v) {
			tracers = append(tracers, j)
		}
	}
	return tracers
}

// scaled returns the given tracers of some water, centred, scaled and weighted.
func (m *Model) scaled(values []float64, tracers []int) []float64 {
	point := make([]float64, len(tracers))
	for k, j := range tracers {
		point[k] = (values[j] - m.centre[j]) * m.scale[j]
	}
	return point
}

// confounded returns the sources that the tracers, of which there must be enough, cannot tell apart. Weights play no part.
func (m *Model) confounded(tracers []int) (alike []string) {
	n := len(m.Sources)
	a := mat.NewDense(n, len(tracers), nil)
	for i, s := range m.Sources {
		for k, v := range m.scaled(s.Values, tracers) {
			a.Set(i, k, v/m.Tracers[tracers[k]].Weight)
		}
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDFullU) {
		return []string{"the sources"}
	}
	// n centred points span n−1 directions at most.
	extents := svd.Values(nil)
	rank := slices.IndexFunc(extents[:n-1], func(v float64) bool { return v < flattest*extents[0] })
	if rank < 0 {
		return nil
	}
	// The remaining left vectors are the trades between sources that change no tracer, and the constant vector.
	var u mat.Dense
	svd.UTo(&u)
	for i, s := range m.Sources {
		if rest := u.RawRowView(i)[rank:]; floats.Dot(rest, rest)-1/float64(n) > 1e-4 {
			alike = append(alike, s.Name)
		}
	}
	return alike
}

// Result is the mixture of each sample. Both fractions and residual are NaN where too few tracers were measured.
type Result struct {
	Fractions [][]float64 // by source, then by sample
	// Residual is the weighted root mean square of the misfits, in standard deviations among the sources.
	Residual []float64
	// Partial counts the samples that were solved without some tracer, and Unsolved those that could not be.
	Partial, Unsolved int
}

// Solve finds the fractions in each sample. columns holds a column for each tracer, NaN where it is missing.
// A sample that lacks a tracer is solved with the rest, if those still tell the sources apart.
func (m *Model) Solve(ctx context.Context, columns [][]float64) (*Result, error) {
	if len(columns) != len(m.Tracers) || slices.ContainsFunc(columns, func(c []float64) bool { return len(c) != len(columns[0]) }) {
		return nil, errors.New("the samples need a column for each tracer, all of one length")
	}
	n, all := len(columns[0]), len(m.usable(m.centre))
	r := &Result{Residual: slices.Repeat([]float64{math.NaN()}, n)}
	for range m.Sources {
		r.Fractions = append(r.Fractions, slices.Clone(r.Residual))
	}
	used, meter := make([]int, n), progress.Start(ctx, "Mixing", int64(n))
	err := parallel.Blocks(ctx, n, 256, func(lo, hi int) error {
		sample := make([]float64, len(columns))
		var tracers []int
		var corners simplex
		for row := lo; row < hi; row++ {
			for j, column := range columns {
				sample[j] = column[row]
			}
			if has := m.usable(sample); !slices.Equal(has, tracers) {
				tracers, corners = has, m.simplex(has)
			}
			if corners == nil {
				continue
			}
			fractions, distance := corners.nearest(m.scaled(sample, tracers))
			for i, f := range fractions {
				r.Fractions[i][row] = f
			}
			weight := 0.0
			for _, j := range tracers {
				weight = math.Hypot(weight, m.Tracers[j].Weight)
			}
			r.Residual[row], used[row] = distance/weight, len(tracers)
		}
		meter.Add(int64(hi - lo))
		return nil
	})
	for _, count := range used {
		if count == 0 {
			r.Unsolved++
		} else if count < all {
			r.Partial++
		}
	}
	return r, err
}

// simplex returns the sources in the space of some tracers, or nil if those cannot tell them apart.
func (m *Model) simplex(tracers []int) (corners simplex) {
	if len(m.Sources) > len(tracers)+1 || m.confounded(tracers) != nil {
		return nil
	}
	for _, s := range m.Sources {
		corners = append(corners, m.scaled(s.Values, tracers))
	}
	return corners
}
