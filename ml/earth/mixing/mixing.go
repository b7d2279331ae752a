// Package mixing explains samples of water as mixtures of source waters.
//
// For a sample x, the fractions f and the remineralised amount Δ minimise
//
//	Σⱼ (wⱼ (Σᵢ fᵢ sᵢⱼ + Δ rⱼ − xⱼ) / σⱼ)²   with fᵢ ≥ 0, Σᵢ fᵢ = 1 and Δ ≥ 0,
//
// where sᵢⱼ is tracer j in source i, rⱼ its ratio, wⱼ its weight and σⱼ its standard deviation among the sources.
// This is the optimum multiparameter analysis of Tomczak and Large (1989), as extended by Karstensen and Tomczak
// (1998), but with mass as a constraint in place of a heavily weighted equation.
package mixing

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Tracer is a property that mixes linearly.
type Tracer struct {
	Name   string
	Weight float64 // above 0; only ratios matter
	Ratio  float64 // how much of it a unit of remineralisation adds; 0 if it is conserved
}

// Source is a water of which samples are mixed.
type Source struct {
	Name   string
	Values []float64 // by tracer
	Spread []float64 // the standard deviation of each value; nil if they are exact
	// Limited says that it is absent from some samples, so the tracers need not tell it from every other source.
	Limited bool
}

// Model is sources that their tracers can tell apart. It never changes.
type Model struct {
	Tracers []Tracer
	Sources []Source

	centre, scale []float64 // by tracer; scale is w/σ, and 0 for one that is the same in every source
}

// MaxValue is the size beyond which a number is no measurement. In a sample it counts as missing.
const MaxValue = 1e15

// MaxTerms is the most sources that a model can have, and the most tracers.
const MaxTerms = 60

// flattest is the least ratio of the sources' narrowest extent to their widest.
// Below it, an error of a thousandth of their spread could turn one source into another.
const flattest = 1e-3

// New returns the model of the sources, or says why their fractions could not be found.
func New(tracers []Tracer, sources []Source) (*Model, error) {
	if err := check(tracers, sources); err != nil {
		return nil, err
	}
	m := &Model{
		Tracers: tracers, Sources: sources, centre: make([]float64, len(tracers)), scale: make([]float64, len(tracers)),
	}
	var idle string
	for j, t := range tracers {
		values := make([]float64, len(sources))
		for i, s := range sources {
			values[i] = s.Values[j]
		}
		mean, deviation := stat.MeanStdDev(values, nil)
		m.centre[j] = mean
		if deviation > 1e-12*math.Abs(mean) {
			m.scale[j] = t.Weight / deviation
		} else {
			idle += fmt.Sprintf(" (%s does not count, being the same in every source)", t.Name)
		}
	}
	var everywhere []int
	for i, s := range sources {
		if !s.Limited {
			everywhere = append(everywhere, i)
		}
	}
	usable := m.usable(m.centre).members()
	if needed := m.tracersNeeded(len(everywhere)); len(usable) < needed {
		unknowns := fmt.Sprintf("%d sources", len(everywhere))
		if m.Remineralises() {
			unknowns += " and remineralisation"
		}
		return nil, fmt.Errorf("%s need at least %d tracers, not %d%s: each tracer gives one equation and mass gives "+
			"one more, so many mixtures would fit equally well. Add a tracer, drop a source, or limit the sources "+
			"by depth or density", unknowns, needed, len(usable), idle)
	}
	if alike := m.confounded(everywhere, usable); alike != nil {
		return nil, fmt.Errorf("these tracers cannot tell %s apart: one is, or nearly is, the same as another or a "+
			"blend of the others. Drop one, or add a tracer in which they differ", strings.Join(alike, ", "))
	}
	return m, nil
}

func check(tracers []Tracer, sources []Source) error {
	if len(sources) < 2 {
		return errors.New("a mixture needs at least two sources")
	}
	if max(len(sources), len(tracers)) > MaxTerms {
		return fmt.Errorf("a mixture can have at most %d sources and %[1]d tracers", MaxTerms)
	}
	unfit := func(spread float64) bool { return missing(spread) || spread < 0 }
	for _, s := range sources {
		if len(s.Values) != len(tracers) || slices.ContainsFunc(s.Values, missing) {
			return fmt.Errorf("%s needs a measured value of each tracer", s.Name)
		}
		if s.Spread != nil && len(s.Spread) != len(tracers) || slices.ContainsFunc(s.Spread, unfit) {
			return fmt.Errorf("the spread of %s must be 0 or more for each tracer", s.Name)
		}
	}
	for _, t := range tracers {
		if !(t.Weight >= 1e-6 && t.Weight <= 1e6) {
			return fmt.Errorf("the weight of %s must be from 0.000001 to 1000000, not %g", t.Name, t.Weight)
		}
		if missing(t.Ratio) {
			return fmt.Errorf("the ratio of %s must be an ordinary number, not %g", t.Name, t.Ratio)
		}
	}
	return nil
}

// Remineralises reports whether any tracer changes by remineralisation.
func (m *Model) Remineralises() bool {
	return slices.ContainsFunc(m.Tracers, func(t Tracer) bool { return t.Ratio != 0 })
}

// tracersNeeded returns the fewest tracers that can resolve so many sources.
func (m *Model) tracersNeeded(sources int) int {
	if m.Remineralises() {
		return max(sources, 1)
	}
	return max(sources-1, 1)
}

func missing(v float64) bool { return !(math.Abs(v) <= MaxValue) }

// usable returns the tracers that a sample has and in which the sources differ.
func (m *Model) usable(sample []float64) (tracers set) {
	for j, v := range sample {
		if m.scale[j] > 0 && !missing(v) {
			tracers = tracers.with(j)
		}
	}
	return tracers
}

// appendScaled appends the given tracers of some water to a point, centred, scaled and weighted.
func (m *Model) appendScaled(point, values []float64, tracers []int) []float64 {
	for _, j := range tracers {
		point = append(point, (values[j]-m.centre[j])*m.scale[j])
	}
	return point
}

// terms returns some sources in the space of some tracers, and the direction of remineralisation if it changes those.
func (m *Model) terms(sources, tracers []int) (corners, directions [][]float64) {
	for _, i := range sources {
		corners = append(corners, m.appendScaled(nil, m.Sources[i].Values, tracers))
	}
	direction := make([]float64, len(tracers))
	for k, j := range tracers {
		direction[k] = m.Tracers[j].Ratio * m.scale[j]
	}
	if floats.Norm(direction, 2) > 0 {
		directions = append(directions, direction)
	}
	return corners, directions
}

// confounded names the terms that the tracers, of which there must be enough, cannot tell apart. Weights play no part.
func (m *Model) confounded(sources, tracers []int) (alike []string) {
	corners, directions := m.terms(sources, tracers)
	n := len(corners) + len(directions)
	if len(corners) == 0 || n < 2 {
		return nil
	}
	weights, mean := make([]float64, len(tracers)), make([]float64, len(tracers))
	for k, j := range tracers {
		weights[k] = m.Tracers[j].Weight
	}
	for _, corner := range corners {
		floats.Div(corner, weights)
		floats.AddScaled(mean, 1/float64(len(corners)), corner)
	}
	a := mat.NewDense(n, len(tracers), nil)
	for i, corner := range corners {
		floats.SubTo(a.RawRowView(i), corner, mean)
	}
	for _, direction := range directions {
		floats.Div(direction, weights)
		floats.ScaleTo(a.RawRowView(n-1), 1/floats.Norm(direction, 2), direction)
	}
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDFullU) {
		return []string{"the sources"}
	}
	// Centring takes one direction from the n terms.
	extents := svd.Values(nil)
	rank := slices.IndexFunc(extents[:n-1], func(v float64) bool { return v < flattest*max(extents[0], 1) })
	if rank < 0 {
		return nil
	}
	// The remaining left vectors are the trades that change no tracer, and one that is constant over the sources.
	var u mat.Dense
	svd.UTo(&u)
	for i := range n {
		name, constant := "remineralisation", 0.0
		if i < len(sources) {
			name, constant = m.Sources[sources[i]].Name, 1/float64(len(sources))
		}
		if rest := u.RawRowView(i)[rank:]; floats.Dot(rest, rest)-constant > 1e-4 {
			alike = append(alike, name)
		}
	}
	return alike
}
