package seawater

import "math"

// polynomial holds the coefficients of the powers 0 to 7 of one variable.
type polynomial [8]float64

func (p *polynomial) at(v float64) float64 {
	return p[0] + v*(p[1]+v*(p[2]+v*(p[3]+v*(p[4]+v*(p[5]+v*(p[6]+v*p[7]))))))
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

// inTemperature fixes x and z, which leaves a polynomial in y.
func (s series) inTemperature(x, z float64) (p polynomial) {
	powers := polynomial{1}
	for n := 1; n < len(powers); n++ {
		powers[n] = powers[n-1] * x
	}
	for _, t := range s {
		sum := t.c[0]
		if z != 0 {
			power := z
			for _, c := range t.c[1:] {
				sum += c * power
				power *= z
			}
		}
		p[t.j] += sum * powers[t.i]
	}
	return p
}
