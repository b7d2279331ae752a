// Package stats describes samples of numbers, with NumPy's definitions.
package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"ecotone/ml/internal/order"
)

// Sample is values in ascending order, none of them missing.
type Sample []float64

// NewSample returns a sorted copy of the values that are not NaN.
func NewSample(values []float64) Sample {
	s := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	order.Sort(s)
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

// Density estimates the probability density at n evenly spaced points, with a
// Gaussian kernel of Silverman's (1986) width, reflected at the sample's ends.
func (s Sample) Density(n int) (at, density []float64) {
	lo, hi := s[0], s[len(s)-1]
	if size := max(math.Abs(lo), math.Abs(hi)); hi-lo <= max(1e-12*size, 1e-90) { // too close to tell apart
		margin := max(0.5, 1e-6*size)
		lo, hi = lo-margin, hi+margin
	}
	step, spread := (hi-lo)/float64(n-1), stat.PopStdDev(s, nil)
	if quartiles := (s.Quantile(0.75) - s.Quantile(0.25)) / 1.34; quartiles > 0 {
		spread = min(spread, quartiles)
	}
	// Narrower than the grid, or than the gap between rounded values, it would show a comb.
	width := max(0.9*spread*math.Pow(float64(len(s)), -0.2), step, s.resolution()*0.7) / step
	weights := make([]float64, n)
	for _, v := range s {
		whole, part := math.Modf(min((v-lo)/step, float64(n-1)))
		weights[int(whole)] += 1 - part
		weights[min(int(whole)+1, n-1)] += part
	}
	at, density = floats.Span(make([]float64, n), lo, hi), make([]float64, n)
	for i := range density {
		for j, w := range weights {
			for _, image := range [...]int{j, -j, 2*(n-1) - j} {
				if z := float64(i-image) / width; math.Abs(z) < 5 {
					density[i] += w * math.Exp(-z*z/2)
				}
			}
		}
	}
	floats.Scale(1/(float64(len(s))*width*step*math.Sqrt(2*math.Pi)), density)
	return at, density
}

// resolution returns the gap from the median to the next greater value, which is the rounding of coarse data.
func (s Sample) resolution() float64 {
	middle := s[len(s)/2]
	if i, _ := slices.BinarySearch(s, math.Nextafter(middle, math.Inf(1))); i < len(s) {
		return min(s[i]-middle, (s[len(s)-1]-s[0])/50)
	}
	return 0
}

// Box is Tukey's summary of a sample.
type Box struct {
	Min, Max       float64
	Low, High      float64 // the farthest values within 1.5 interquartile ranges of the box
	Q1, Median, Q3 float64
}

// Box sums up a sample that is not empty.
func (s Sample) Box() Box {
	b := Box{Min: s[0], Max: s[len(s)-1], Q1: s.Quantile(0.25), Median: s.Quantile(0.5), Q3: s.Quantile(0.75)}
	reach := 1.5 * (b.Q3 - b.Q1)
	low, _ := slices.BinarySearch(s, b.Q1-reach)
	high, _ := slices.BinarySearch(s, math.Nextafter(b.Q3+reach, math.Inf(1)))
	b.Low, b.High = s[low], s[high-1]
	return b
}

// Ellipse returns n points round the outline that holds the given share of a
// normal distribution with the mean and covariance of at least two points.
func Ellipse(xs, ys []float64, share float64, n int) (outlineX, outlineY []float64) {
	meanX, varX := stat.MeanVariance(xs, nil)
	meanY, varY := stat.MeanVariance(ys, nil)
	// The Cholesky factor of the covariance maps a circle onto the ellipse.
	a, b := math.Sqrt(varX), 0.0
	if a > 0 {
		b = stat.Covariance(xs, ys, nil) / a
	}
	c, radius := math.Sqrt(max(varY-b*b, 0)), math.Sqrt(-2*math.Log(1-share))
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n-1))
		outlineX, outlineY = append(outlineX, meanX+radius*a*cos), append(outlineY, meanY+radius*(b*cos+c*sin))
	}
	return outlineX, outlineY
}
