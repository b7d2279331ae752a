package ocean

import (
	"context"
	"math"
	"slices"
	"sort"

	"ecotone/ml/parallel"
	"ecotone/ml/stats"
)

// grid is one variable at each station and level, NaN where it is unknown.
type grid struct {
	levels
	values    [][]float64 // by station, and then by level
	low, high float64     // of the samples, which no estimate goes beyond
}

// at interpolates down a station. Where its water ends between two levels, the one with a value serves.
func (g *grid) at(station int, level between) float64 {
	above, below := g.values[station][level.upper], g.values[station][level.upper+1]
	switch {
	case math.IsNaN(above):
		return below
	case math.IsNaN(below):
		return above
	}
	return above + level.weight*(below-above)
}

func (g *grid) clamp(v float64) float64 { return min(max(v, g.low), g.high) }

// easing returns how much of a cast's difference from its neighbours at one depth is left at another, where it has no
// samples. It spares the section a step at the end of each cast.
func easing(sampled, depth float64) float64 {
	return max(0, 1-math.Abs(depth-sampled)/(10+sampled/4))
}

// profile is one variable down one cast.
type profile struct {
	line
	values []float64
}

// surfaceLayer is the depth, in metres, from which a cast's first sample stands for the water up to the surface.
const surfaceLayer = 25

// within returns the value at a depth that is at a sample, between two with no hole between them, or just above the
// first.
func (p profile) within(depth float64) float64 {
	if len(p.at) > 0 && depth < p.at[0] && p.at[0] <= surfaceLayer {
		return p.values[0]
	}
	a, b, weight, ok := p.locate(depth)
	if !ok || a == b && p.at[a] != depth {
		return math.NaN()
	}
	return blend(p.values[a], p.values[b], weight)
}

// near returns the value of the sample that stands for the water at a depth beyond the samples, if one does.
func (p profile) near(depth float64) float64 {
	if a, _, _, ok := p.locate(depth); ok {
		return p.values[a]
	}
	return math.NaN()
}

// gridOf grids a column of the samples by depth.
func (s *Section) gridOf(ctx context.Context, column []float64) (grid, error) {
	n := len(s.stations)
	depths, values := make([][]float64, n), make([][]float64, n)
	err := s.eachStation(ctx, func(i int) { depths[i], values[i] = s.stations[i].Profile(s.depth, column) })
	if err != nil {
		return grid{}, err
	}
	usual := usualSpacing(depths)
	sampled := grid{levels: newLevels(s.depths), values: make([][]float64, n)}
	sampled.low, sampled.high = rangeOfAll(values)
	profiles := make([]profile, n)
	err = s.eachStation(ctx, func(i int) {
		profiles[i] = profile{line: newLine(depths[i], usual), values: values[i]}
		sampled.values[i] = make([]float64, len(s.depths))
		for k, depth := range s.depths {
			sampled.values[i][k] = profiles[i].within(depth)
		}
	})
	if err != nil {
		return grid{}, err
	}
	filled := sampled
	filled.values = make([][]float64, n)
	if err := s.eachStation(ctx, func(i int) { filled.values[i] = s.fill(&sampled, i, profiles[i]) }); err != nil {
		return grid{}, err
	}
	return filled, s.smooth(ctx, &filled)
}

// eachStation spreads a job for each station over the cores.
func (s *Section) eachStation(ctx context.Context, job func(station int)) error {
	return parallel.For(ctx, len(s.stations), func(i int) error {
		job(i)
		return nil
	})
}

// rangeOfAll returns the least and the greatest value in any of some profiles.
func rangeOfAll(profiles [][]float64) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, values := range profiles {
		least, greatest := stats.Range(values)
		lo, hi = min(lo, least), max(hi, greatest)
	}
	return lo, hi
}

// fill returns a station's column with what its own samples leave open: from the casts beside it, or else from its
// deepest water carried to the floor, or else from its nearest sample.
func (s *Section) fill(sampled *grid, station int, p profile) []float64 {
	own, floor := sampled.values[station], s.stations[station].floor
	filled := slices.Clone(own)
	// The deepest water that is known so far, from the cast's last sample on.
	deepest, value := math.Inf(1), math.NaN()
	if last := len(p.at) - 1; last >= 0 {
		deepest, value = p.at[last], p.values[last]
	}
	for k, depth := range s.depths {
		if !math.IsNaN(own[k]) || depth > floor {
			continue
		}
		estimate, bothSides := s.across(sampled, station, k)
		switch {
		case !bothSides && depth > deepest && s.carries(deepest, floor):
			filled[k] = value
		case math.IsNaN(estimate):
			filled[k] = p.near(depth)
		default:
			filled[k] = sampled.clamp(estimate + s.offset(sampled, station, p, depth))
			if depth > deepest || len(p.at) == 0 {
				deepest, value = depth, filled[k]
			}
		}
	}
	return filled
}

// carries reports whether water at a depth stands for all down to the floor: whether that is no farther than the
// gridding allows, nor than the depth itself or 100 m.
func (s *Section) carries(depth, floor float64) bool {
	return floor-depth <= min(s.gridding.Carry, max(depth, 100))
}

// across estimates a level of a station from the nearest casts that reach it, or returns NaN. A cast on one side
// alone serves if the floor rises on the other.
func (s *Section) across(sampled *grid, station, level int) (value float64, bothSides bool) {
	before, walledBefore := s.nearest(sampled, station, level, -1)
	after, walledAfter := s.nearest(sampled, station, level, +1)
	switch {
	case before >= 0 && after >= 0:
		width := s.mileage[after] - s.mileage[before]
		if width > s.gridding.Bridge {
			break
		}
		weight := (s.mileage[station] - s.mileage[before]) / max(width, 1e-12)
		return blend(sampled.values[before][level], sampled.values[after][level], weight), true
	case before >= 0 && walledAfter:
		return sampled.values[before][level], false
	case after >= 0 && walledBefore:
		return sampled.values[after][level], false
	}
	return math.NaN(), false
}

// nearest returns the next station, in the direction of step, that was sampled at a level. It is -1 if a wide gap, the
// bridging distance or the floor comes first, and walled says that it was the floor.
func (s *Section) nearest(sampled *grid, station, level, step int) (found int, walled bool) {
	for i := station + step; i >= 0 && i < len(s.stations); i += step {
		switch {
		case !s.track.bridged(max(i, i-step)), math.Abs(s.mileage[i]-s.mileage[station]) > s.gridding.Bridge:
			return -1, false
		case !math.IsNaN(sampled.values[i][level]):
			return i, false
		case s.depths[level] > s.stations[i].floor:
			return -1, true
		}
	}
	return -1, false
}

// offset returns what is left at a depth of a cast's difference from its neighbours at its samples above and below.
func (s *Section) offset(sampled *grid, station int, p profile, depth float64) float64 {
	var sum, weights float64
	next := sort.SearchFloat64s(p.at, depth)
	for i := max(next-1, 0); i <= next && i < len(p.at); i++ {
		weight := easing(p.at[i], depth)
		if weight == 0 {
			continue
		}
		level := min(sort.SearchFloat64s(s.depths, p.at[i]), len(s.depths)-1)
		if estimate, _ := s.across(sampled, station, level); !math.IsNaN(estimate) {
			sum += weight * (p.values[i] - estimate)
			weights += weight
		}
	}
	return sum / max(weights, 1)
}
