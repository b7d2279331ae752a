// Package stats describes samples of numbers, with NumPy's definitions.
package stats

import (
	"math"
	"slices"
)

// Sample is values in ascending order, none of them missing.
type Sample []float64

// NewSample returns a sorted copy of the values that are not NaN.
func NewSample(values []float64) Sample {
	s := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	slices.Sort(s)
	return s
}

// Quantile returns the value below which the share p of the sample lies,
// interpolating linearly between ranks (type 7 of Hyndman and Fan, 1996). It
// is NaN for an empty sample.
func (s Sample) Quantile(p float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	whole, part := math.Modf(p * float64(len(s)-1))
	i := int(whole)
	if part == 0 {
		return s[i]
	}
	return s[i] + part*(s[i+1]-s[i])
}

// Median returns the median of the values that are not NaN.
func Median(values []float64) float64 { return NewSample(values).Quantile(0.5) }

// Range returns the least and the greatest of the values that are not NaN, or
// +Inf and -Inf if there are none.
func Range(values []float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v < lo {
			lo = v
		}
		if v > hi {
			hi = v
		}
	}
	return lo, hi
}
