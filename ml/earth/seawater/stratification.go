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
// Replicates are averaged into one level. N² is found midway between successive levels (IOC, SCOR and IAPSO 2010,
// section 3.10) and interpolated linearly to the samples; the top and the bottom take the nearest value.
// It is NaN for a sample that lacks a value, and throughout a cast of one level.
func Stratification(cast []Sample) []float64 {
	levels := levelsOf(cast)
	n2 := slices.Repeat([]float64{math.NaN()}, len(cast))
	if len(levels) < 2 {
		return n2
	}
	middles, layers := make([]float64, len(levels)-1), make([]float64, len(levels)-1)
	for k := range layers {
		middles[k] = (levels[k].Pressure + levels[k+1].Pressure) / 2
		layers[k] = stratificationBetween(levels[k], levels[k+1])
	}
	for i, s := range cast {
		if !s.isWhole() {
			continue
		}
		switch k, _ := slices.BinarySearch(middles, s.Pressure); k {
		case 0:
			n2[i] = layers[0]
		case len(layers):
			n2[i] = layers[k-1]
		default:
			way := (s.Pressure - middles[k-1]) / (middles[k] - middles[k-1])
			n2[i] = layers[k-1] + way*(layers[k]-layers[k-1])
		}
	}
	return n2
}

func (s Sample) isWhole() bool { return !math.IsNaN(s.SR + s.CT + s.Pressure + s.Latitude) }

// replicateGap is how close two samples are, as a share of their cast's median spacing, if they are of one level.
// Between two bottles that were closed together, there is nothing but the error of measurement.
const replicateGap = 0.05

// levelsOf returns the mean of the whole samples at each level, from the top down.
func levelsOf(cast []Sample) (levels []Sample) {
	sorted := slices.DeleteFunc(slices.Clone(cast), func(s Sample) bool { return !s.isWhole() })
	slices.SortStableFunc(sorted, func(a, b Sample) int { return cmp.Compare(a.Pressure, b.Pressure) })
	var gaps []float64
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i].Pressure - sorted[i-1].Pressure; gap > 0 {
			gaps = append(gaps, gap)
		}
	}
	if gaps == nil {
		return nil
	}
	slices.Sort(gaps)
	near := replicateGap * gaps[len(gaps)/2]
	var top, count float64
	for i, s := range sorted {
		if i == 0 || s.Pressure > top+near {
			levels = append(levels, s)
			top = s.Pressure
			count = 0
		}
		count++
		mean := &levels[len(levels)-1]
		mean.SR += (s.SR - mean.SR) / count
		mean.CT += (s.CT - mean.CT) / count
		mean.Pressure += (s.Pressure - mean.Pressure) / count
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
