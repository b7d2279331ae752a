package earth

import (
	"cmp"
	"math"
	"slices"
)

// Casts is samples in vertical runs, such as the stations of a cruise or the wells of a field.
type Casts struct {
	Samples [][]int   // of each cast, from the top down
	Depths  []float64 // of each sample
	slack   float64   // how far from any depth a sample may lie and still stand for it
}

// FindCasts gathers the samples that have one station and nearly one place, or with nil stations exactly one place.
// Drift is how far either coordinate may change within a cast. It skips samples with no place or depth, and returns
// nil unless most of the others lie above or below another.
func FindCasts(places []Place, stations []int32, depths []float64, drift float64) *Casts {
	type key struct {
		station int32
		place   Place
	}
	c := &Casts{Depths: depths}
	found := map[key][]int{} // the casts of each station, or else of each place
	shallowest, deepest := math.Inf(1), math.Inf(-1)
	for i, p := range places {
		if math.IsNaN(p.Latitude + p.Longitude + depths[i]) {
			continue
		}
		k := key{station: -1, place: p}
		if stations != nil && stations[i] >= 0 {
			k = key{station: stations[i]}
		}
		cast := c.near(found[k], places, p, drift)
		if cast < 0 {
			cast = len(c.Samples)
			c.Samples = append(c.Samples, nil)
			found[k] = append(found[k], cast)
		}
		c.Samples[cast] = append(c.Samples[cast], i)
		shallowest, deepest = min(shallowest, depths[i]), max(deepest, depths[i])
	}
	vertical, all := 0, 0 // samples
	for _, cast := range c.Samples {
		slices.SortStableFunc(cast, func(a, b int) int { return cmp.Compare(depths[a], depths[b]) })
		all += len(cast)
		if depths[cast[0]] < depths[cast[len(cast)-1]] {
			vertical += len(cast)
		}
	}
	if 2*vertical <= all {
		return nil
	}
	c.slack = min((deepest-shallowest)/10, 50)
	return c
}

// near returns the latest of some casts that began within drift of a place, or -1. It looks at a few only, so that
// a station that is really a moving platform costs no more than another.
func (c *Casts) near(casts []int, places []Place, p Place, drift float64) int {
	const mostTried = 16
	for _, cast := range slices.Backward(casts[max(len(casts)-mostTried, 0):]) {
		first := places[c.Samples[cast][0]]
		if math.Abs(first.Latitude-p.Latitude) <= drift && math.Abs(first.Longitude-p.Longitude) <= drift {
			return cast
		}
	}
	return -1
}

// Tolerance returns how far from a depth a sample may lie and still stand for it. Samples thin out downward.
func (c *Casts) Tolerance(depth float64) float64 { return max(0.15*math.Abs(depth), c.slack) }

// AtDepth returns the sample of a cast that is nearest to a depth, or -1 if none is within the Tolerance.
func (c *Casts) AtDepth(cast []int, depth float64) int {
	distance := func(i int) float64 { return math.Abs(c.Depths[i] - depth) }
	nearest := slices.MinFunc(cast, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	if distance(nearest) > c.Tolerance(depth) {
		return -1
	}
	return nearest
}

// AtValue is AtDepth for where a cast first passes through a value, such as a density, by linear interpolation.
func (c *Casts) AtValue(cast []int, values []float64, value float64) int {
	above := -1
	for _, i := range cast {
		switch {
		case math.IsNaN(values[i]):
			continue
		case values[i] == value:
			return i
		case above >= 0 && (values[above] < value) != (values[i] < value):
			share := (value - values[above]) / (values[i] - values[above])
			return c.AtDepth(cast, c.Depths[above]+share*(c.Depths[i]-c.Depths[above]))
		}
		above = i
	}
	return -1
}
