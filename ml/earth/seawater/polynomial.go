package seawater

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// polynomial holds the coefficients of the powers 0 to 7 of one variable.
type polynomial [8]float64

// at follows Estrin's scheme, in which fewer steps wait for one another than in Horner's.
func (p *polynomial) at(v float64) float64 {
	w := v * v
	return p[0] + v*p[1] + w*(p[2]+v*p[3]) + w*w*(p[4]+v*p[5]+w*(p[6]+v*p[7]))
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
	c    polynomial
}

// isobar is a series at one pressure. It has the coefficient of each of its terms.
type isobar [40]float64

func (s series) atPressure(z float64) (b isobar) {
	for n := range s {
		b[n] = s[n].c[0]
		if z != 0 {
			b[n] = s[n].c.at(z)
		}
	}
	return b
}

// on returns the series on an isobar and at one x, which leaves a polynomial in y.
func (s series) on(b *isobar, x float64) (p polynomial) {
	square := x * x
	fourth := square * square
	powers := polynomial{1, x, square, square * x, fourth, fourth * x, fourth * square, fourth * square * x}
	for n := range s {
		p[s[n].j] += b[n] * powers[s[n].i]
	}
	return p
}

// inTemperature fixes x and z, which leaves a polynomial in y.
func (s series) inTemperature(x, z float64) polynomial {
	b := s.atPressure(z)
	return s.on(&b, x)
}

// byTemperature returns the derivative of the series by y.
func (s series) byTemperature() (d series) {
	for _, t := range s {
		if t.j > 0 {
			floats.Scale(float64(t.j), t.c[:])
			t.j--
			d = append(d, t)
		}
	}
	return d
}
