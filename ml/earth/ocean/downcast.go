package ocean

import (
	"maps"
	"math"
	"slices"

	"ecotone/ml/stats"
)

// What tells the parts of a CTD record apart. Lengths are in metres.
const (
	fewestScans = 50
	widestScan  = 2.5 // the usual step between rows, beyond which they are single samples
	spike       = 10  // a scan this far from both its neighbours has a false pressure
	inAir       = 0.2 // a sensor above this depth is not surely in the water
	soakDepth   = 40  // a soak is no deeper
	soakRise    = 2   // the instrument is raised at least this far after a soak; a swell lifts it less
	shallowCast = 30  // a cast that ends above this depth has finer bins
	pauseDepth  = 15  // a wait above this depth is a soak, even if the instrument is not raised again
)

// keepDowncast reduces a CTD's record, whose rows are in their order of time, to its descent, and sets the bin.
// It returns how many rows it left out. It leaves alone a cast of bottles, and one recorded on the way up only.
func (c *Cast) keepDowncast(depth []float64) (left int) {
	z := make([]float64, len(c.Rows))
	for i, row := range c.Rows {
		z[i] = depth[row]
	}
	if !areScans(z) {
		return 0
	}
	spikes := removeSpikes(z)
	top, deepest := stats.Range(z)
	c.Bin = 1
	if deepest < shallowCast {
		c.Bin = 0.25
	}
	end := slices.Index(z, deepest)
	descends := deepest-slices.Min(z[:end+1]) > (deepest-top)/2
	if !descends || slices.IsSorted(z) && len(slices.Compact(slices.Clone(z))) == len(z) {
		return 0
	}
	var kept []int
	reached := inAir
	for i := descentStart(z[:end+1]); i <= end; i++ {
		if z[i] >= reached && !spikes[i] { // else the ship's roll has lifted it into its own wake
			reached = z[i]
			kept = append(kept, c.Rows[i])
		}
	}
	left = len(c.Rows) - len(kept)
	c.Rows = kept
	return left
}

// areScans reports whether depths are those of an instrument that records all the time.
func areScans(z []float64) bool {
	if len(z) < fewestScans {
		return false
	}
	steps := make([]float64, len(z)-1)
	for i := range steps {
		steps[i] = math.Abs(z[i+1] - z[i])
	}
	top, deepest := stats.Range(z)
	return stats.Median(steps) <= widestScan && deepest > max(top, inAir)+1
}

// removeSpikes gives each false depth the one before it, and says which they were.
func removeSpikes(z []float64) []bool {
	spikes := make([]bool, len(z))
	for i := 1; i+1 < len(z); i++ {
		if z[i] > max(z[i-1], z[i+1])+spike || z[i] < min(z[i-1], z[i+1])-spike {
			z[i] = z[i-1]
			spikes[i] = true
		}
	}
	return spikes
}

// descentStart returns the first scan after the deck and the soak, among scans that end at their deepest.
func descentStart(z []float64) int {
	deepest := z[len(z)-1]
	start, reached, greatestRise := 0, z[0], float64(soakRise)
	for i := 0; i < len(z) && z[i] <= min(soakDepth, deepest*0.8); i++ {
		reached = max(reached, z[i])
		if reached-z[i] >= greatestRise {
			start, greatestRise = i, reached-z[i]
		}
	}
	// A pause is many times more scans in one metre than the descent takes.
	perMetre := map[float64]float64{}
	for _, depth := range z[start:] {
		perMetre[math.Round(depth)]++
	}
	pause := int(max(20, 10*stats.Median(slices.Collect(maps.Values(perMetre)))))
	for i := start + pause; i < len(z) && z[i] <= min(pauseDepth, deepest/2); i++ {
		if math.Abs(z[i]-z[i-pause]) < 0.5 {
			start = i
		}
	}
	return start
}
