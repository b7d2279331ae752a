package seawater

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// polynomial holds the coefficients of the powers 0 to 7 of one variable.
type polynomial [8]float64

// at evaluates p by Estrin's scheme, in which fewer steps wait for each other than in Horner's.
func (p *polynomial) at(v float64) float64 {
	square := v * v
	low := p[0] + v*p[1] + square*(p[2]+v*p[3])
	high := p[4] + v*p[5] + square*(p[6]+v*p[7])
	return low + square*square*high
}

func (p *polynomial) derivative() (d polynomial) {
	for n := 1; n < len(p); n++ {
		d[n-1] = float64(n) * p[n]
	}
	return d
}

// solve returns the v near guess at which p is value.
func (p *polynomial) solve(value, guess float64) float64 {
	slope := p.derivative()
	return newton(guess, func(v float64) float64 { return (p.at(v) - value) / slope.at(v) })
}

// newton returns the root near guess of a function f, given f/f′, or NaN if it
// finds none. A step under 1e-8 leaves an error of about its square.
func newton(guess float64, step func(float64) float64) float64 {
	for range 20 {
		change := step(guess)
		if guess -= change; math.Abs(change) < 1e-8 || math.IsNaN(change) {
			return guess
		}
	}
	return math.NaN()
}

// series is a polynomial in reduced salinity x, temperature y and pressure z.
type series []terms

// terms are x^i y^j (c[0] + c[1] z + c[2] z² + …).
type terms struct {
	i, j int
	c    []float64
}

// expansion is a series, laid out to be quick: by the power of y, its terms with no z and those with some.
type expansion [len(polynomial{})]struct{ surface, deep []monomial }

// monomial is c x^i z^k.
type monomial struct {
	c    float64
	i, k uint8
}

func (s series) expand() *expansion {
	e := new(expansion)
	for _, t := range s {
		for k, c := range t.c {
			list := &e[t.j].deep
			if k == 0 {
				list = &e[t.j].surface
			}
			*list = append(*list, monomial{c, uint8(t.i), uint8(k)})
		}
	}
	return e
}

// byTemperature returns the derivative of the series by y.
func (s series) byTemperature() (d series) {
	for _, t := range s {
		if t.j > 0 {
			d = append(d, terms{t.i, t.j - 1, floats.ScaleTo(make([]float64, len(t.c)), float64(t.j), t.c)})
		}
	}
	return d
}

func powersOf(v float64) polynomial {
	square := v * v
	fourth := square * square
	return polynomial{1, v, square, square * v, fourth, fourth * v, fourth * square, fourth * square * v}
}

// inTemperature fixes x and z, which leaves a polynomial in y.
func (e *expansion) inTemperature(x, z float64) (p polynomial) {
	const last = uint8(len(p) - 1) // as a mask, it spares the checks of bounds
	xs, zs := powersOf(x), powersOf(z)
	for j := range e {
		sum := 0.0
		for _, m := range e[j].surface {
			sum += m.c * xs[m.i&last]
		}
		if z != 0 {
			for _, m := range e[j].deep {
				sum += m.c * xs[m.i&last] * zs[m.k&last]
			}
		}
		p[j] = sum
	}
	return p
}

// The series that are evaluated. negativeEntropy lacks the terms in ln x, and has its own scale.
var (
	gibbsEnergy     = gibbs.expand()
	negativeEntropy = gibbs.byTemperature().expand()
	volume          = specificVolume.expand()
)
