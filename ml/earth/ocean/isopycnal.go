package ocean

import (
	"context"
	"errors"
	"math"
	"slices"

	"ecotone/ml/stats"
)

// isopycnalAxis is a vertical axis of density.
type isopycnalAxis struct {
	levels  []float64
	samples []float64   // the density of each
	depths  [][]float64 // of each level at each station; NaN where it has no such water
}

// ByDensity makes density, which is a column of the samples, the section's vertical axis. Values are then
// interpolated between stations along isopycnals. Where density falls with depth, its first depth counts.
// It must not be called while the section is being read.
func (s *Section) ByDensity(ctx context.Context, column []float64) error {
	density, err := s.gridOf(ctx, column)
	if err != nil {
		return err
	}
	if !(density.high > density.low) {
		return errors.New("the density is the same everywhere, or unknown, so it cannot be an axis")
	}
	// Half of the levels are evenly spaced, and half crowd where most of the water is.
	axis := &isopycnalAxis{samples: column}
	all, n := stats.NewSample(slices.Concat(density.values...)), len(s.depths)/2
	for i := range n + 1 {
		share := float64(i) / float64(n)
		axis.levels = append(axis.levels, density.low+share*(density.high-density.low), all.Quantile(share))
	}
	slices.Sort(axis.levels)
	axis.levels = slices.Compact(axis.levels)
	for _, profile := range density.values {
		axis.depths = append(axis.depths, depthsOf(axis.levels, s.depths, profile))
	}
	for i, g := range s.grids {
		s.grids[i] = axis.regrid(g)
	}
	s.isopycnal = axis
	return nil
}

// depthsOf returns the first depth at which a profile of density rises through each of some ascending levels.
func depthsOf(levels, depths, density []float64) []float64 {
	found := slices.Repeat([]float64{math.NaN()}, len(levels))
	level := 0
	for k := 1; k < len(depths); k++ {
		above, below := density[k-1], density[k]
		for ; below > above && level < len(levels) && levels[level] <= below; level++ {
			if levels[level] >= above {
				found[level] = depths[k-1] + (depths[k]-depths[k-1])*(levels[level]-above)/(below-above)
			}
		}
	}
	return found
}

// regrid moves a grid from depth to density.
func (a *isopycnalAxis) regrid(byDepth grid) grid {
	g := grid{levels: newLevels(a.levels), low: byDepth.low, high: byDepth.high}
	for station, depths := range a.depths {
		values := slices.Repeat([]float64{math.NaN()}, len(depths))
		for k, depth := range depths {
			if level, ok := byDepth.locate(depth); ok {
				values[k] = byDepth.at(station, level)
			}
		}
		g.values = append(g.values, values)
	}
	return g
}
