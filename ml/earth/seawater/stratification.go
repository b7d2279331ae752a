package seawater

import (
	"cmp"
	"math"
	"slices"
)

// Sample is the water at one level of a cast.
type Sample struct{ SR, CT, Pressure, Latitude float64 }

// Stratification returns N², the square of the buoyancy frequency in s⁻², at each sample of one cast, in any order.
//
// Samples at one pressure are averaged. N² is found midway between successive pressures (IOC, SCOR and IAPSO 2010,
// section 3.10) and interpolated linearly to the samples; the top and the bottom take the nearest value.
// It is NaN for a sample that lacks a value, and throughout a cast of one level.
func Stratification(cast []Sample) []float64 {
	levels := levelsOf(cast)
	n2 := slices.Repeat([]float64{math.NaN()}, len(cast))
	if len(levels) < 2 {
		return n2
	}
	layers := make([]float64, len(levels)-1)
	for k := range layers {
		layers[k] = stratificationBetween(levels[k], levels[k+1])
	}
	for i, s := range cast {
		if !s.isWhole() {
			continue
		}
		switch k, _ := slices.BinarySearchFunc(levels, s, byPressure); k {
		case 0:
			n2[i] = layers[0]
		case len(layers):
			n2[i] = layers[k-1]
		default:
			above := s.Pressure - levels[k-1].Pressure
			below := levels[k+1].Pressure - s.Pressure
			n2[i] = (layers[k-1]*below + layers[k]*above) / (above + below)
		}
	}
	return n2
}

func (s Sample) isWhole() bool { return !math.IsNaN(s.SR + s.CT + s.Pressure + s.Latitude) }

func byPressure(a, b Sample) int { return cmp.Compare(a.Pressure, b.Pressure) }

// levelsOf returns the mean of the whole samples at each pressure, from the top down.
func levelsOf(cast []Sample) (levels []Sample) {
	sorted := slices.DeleteFunc(slices.Clone(cast), func(s Sample) bool { return !s.isWhole() })
	slices.SortStableFunc(sorted, byPressure)
	count := 0.0
	for i, s := range sorted {
		if i == 0 || s.Pressure > sorted[i-1].Pressure {
			levels = append(levels, s)
			count = 0
		}
		count++
		mean := &levels[len(levels)-1]
		mean.SR += (s.SR - mean.SR) / count
		mean.CT += (s.CT - mean.CT) / count
	}
	return levels
}

// stratificationBetween returns g² dρ/dP, where dρ is what salinity and temperature alone add to density midway.
func stratificationBetween(upper, lower Sample) float64 {
	const step = 1e-3 // of the way between the two, for a central difference
	density := func(way float64) float64 {
		sr := upper.SR + way*(lower.SR-upper.SR)
		ct := upper.CT + way*(lower.CT-upper.CT)
		return Sigma(sr, ct, (upper.Pressure+lower.Pressure)/2)
	}
	increase := (density(0.5+step) - density(0.5-step)) / (2 * step)
	g := (upper.gravity() + lower.gravity()) / 2
	return g * g * increase / ((lower.Pressure - upper.Pressure) * pascalsPerDbar)
}

// gravity is in m/s².
func (s Sample) gravity() float64 {
	return surfaceGravity(s.Latitude) * (1 + gravityGradient*DepthFromPressure(s.Pressure, s.Latitude))
}
