package mixing

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// simplex is affinely independent corners. Its points are their mixtures.
type simplex [][]float64

// nearest returns the mixture that is nearest to x, and its distance. This is the active-set
// method of Lawson and Hanson (1974), with each trial confined to fractions that sum to 1.
func (s simplex) nearest(x []float64) (fractions []float64, distance float64) {
	fractions = slices.Repeat([]float64{1 / float64(len(s))}, len(s))
	free := make([]int, len(s))
	for i := range free {
		free[i] = i
	}
	for range 10 * len(s) { // rounding could otherwise admit and drop one corner for ever
		free = s.descend(fractions, free, x)
		misfit := s.misfit(fractions, x)
		// Moving water to corner i changes the squared distance at a rate of 2 misfit·(sᵢ − s_free).
		best, least := -1, floats.Dot(misfit, s[free[0]])
		for i, corner := range s {
			if slope := floats.Dot(misfit, corner); slope < least && !slices.Contains(free, i) {
				best, least = i, slope
			}
		}
		if best < 0 {
			break
		}
		free = append(free, best)
	}
	return fractions, floats.Norm(s.misfit(fractions, x), 2)
}

// descend moves the fractions to the best mixture of the free corners, dropping each that runs out on the way. It returns those left.
func (s simplex) descend(fractions []float64, free []int, x []float64) []int {
	for {
		target := s.project(free, x)
		step, spent := 1.0, -1
		for k, i := range free {
			if reach := fractions[i] / (fractions[i] - target[k]); target[k] < 0 && reach <= step {
				step, spent = reach, k
			}
		}
		for k, i := range free {
			fractions[i] = max(0, (1-step)*fractions[i]+step*target[k])
		}
		if spent < 0 {
			return free
		}
		fractions[free[spent]] = 0
		free = slices.Delete(free, spent, spent+1)
	}
}

// project returns the fractions, of either sign, of the point nearest to x in the plane through some corners.
func (s simplex) project(corners []int, x []float64) []float64 {
	fractions := make([]float64, len(corners))
	if n := len(corners) - 1; n > 0 {
		origin, edges := s[corners[0]], mat.NewDense(n, len(x), nil)
		for k, i := range corners[1:] {
			floats.SubTo(edges.RawRowView(k), s[i], origin)
		}
		var qr mat.QR
		qr.Factorize(edges.T())
		// Independent corners leave only a warning about the condition, which very unequal weights can cause.
		_ = qr.SolveVecTo(mat.NewVecDense(n, fractions[1:]), false, mat.NewVecDense(len(x), floats.SubTo(make([]float64, len(x)), x, origin)))
	}
	fractions[0] = 1 - floats.Sum(fractions[1:])
	return fractions
}

// misfit returns the mixture less x.
func (s simplex) misfit(fractions, x []float64) []float64 {
	misfit := floats.ScaleTo(make([]float64, len(x)), -1, x)
	for i, corner := range s {
		floats.AddScaled(misfit, fractions[i], corner)
	}
	return misfit
}
