package ocean

import (
	"math"
	"slices"
	"sort"

	"ecotone/ml/stats"
)

// wideGap is how many times the local spacing a gap may span and still be interpolated across.
const wideGap = 3

// line is ascending sample positions, and how far each sample's water reaches.
type line struct {
	at []float64
	// reach has an entry for the stretch before the first sample, each gap, and the stretch after the last.
	// It is how far into the stretch its samples stand for the water, or +Inf if the gap is bridged.
	reach []float64
}

// newLine judges each gap against its neighbouring gaps, and against what is usual at its position.
func newLine(at []float64, usual func(position float64) float64) line {
	l := line{at: at, reach: make([]float64, len(at)+1)}
	if len(at) == 0 {
		return l
	}
	nearby := make([]float64, 0, 4)
	for i := range l.reach {
		nearby = nearby[:0]
		for j := max(1, i-2); j <= min(len(at)-1, i+2); j++ {
			if j != i && at[j] > at[j-1] {
				nearby = append(nearby, at[j]-at[j-1])
			}
		}
		before, after := at[max(i-1, 0)], at[min(i, len(at)-1)]
		spacing := usual((before + after) / 2)
		if len(nearby) > 1 {
			slices.Sort(nearby)
			// Between close and sparse sampling the wider spacing counts, but one wide neighbour alone does not.
			spacing = max(spacing, nearby[len(nearby)-2])
		}
		l.reach[i] = spacing / 2
		if i > 0 && i < len(at) && after-before <= wideGap*spacing {
			l.reach[i] = math.Inf(1)
		}
	}
	return l
}

// bridged reports whether the gap before the i'th sample is interpolated across.
func (l line) bridged(i int) bool { return math.IsInf(l.reach[i], 1) }

// locate returns the samples on either side of a position and the weight of
// the second. They are one sample where only it reaches, and ok is false where none does.
func (l line) locate(position float64) (a, b int, weight float64, ok bool) {
	i := sort.SearchFloat64s(l.at, position)
	switch reach := l.reach[i]; {
	case l.bridged(i):
		return i - 1, i, (position - l.at[i-1]) / (l.at[i] - l.at[i-1]), true
	case i < len(l.at) && l.at[i]-position <= reach:
		return i, i, 0, true
	case i > 0 && position-l.at[i-1] <= reach:
		return i - 1, i - 1, 0, true
	}
	return 0, 0, 0, false
}

// usualSpacing returns the median gap between samples at each depth, over all the profiles that span it.
func usualSpacing(profiles [][]float64) func(depth float64) float64 {
	top, bottom := rangeOfAll(profiles)
	// Levels crowd toward the surface, as samples do.
	const levels = 100
	var depths [levels + 1]float64
	for level := range depths {
		depths[level] = top + (bottom-top)*math.Pow(float64(level)/levels, 2)
	}
	var gaps [levels + 1][]float64
	for _, samples := range profiles {
		below := 1
		for level, depth := range depths {
			for below < len(samples) && samples[below] < depth {
				below++
			}
			if below < len(samples) && samples[below-1] <= depth {
				gaps[level] = append(gaps[level], samples[below]-samples[below-1])
			}
		}
	}
	var spacings [levels + 1]float64
	known := 0.0
	for level := range spacings {
		if len(gaps[level]) > 0 {
			known = stats.Median(gaps[level])
		}
		spacings[level] = known
	}
	return func(depth float64) float64 {
		if !(bottom > top) {
			return 0
		}
		return spacings[int(math.Round(levels*math.Sqrt(min(max((depth-top)/(bottom-top), 0), 1))))]
	}
}
