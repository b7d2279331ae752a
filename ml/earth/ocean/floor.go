package ocean

import (
	"math"

	"ecotone/ml/stats"
)

// reportedFloor returns the bottom depth that some rows give, or NaN.
func reportedFloor(bottom []float64, rows []int) float64 {
	if bottom == nil {
		return math.NaN()
	}
	reported := make([]float64, len(rows))
	for i, row := range rows {
		reported[i] = bottom[row]
	}
	return stats.Median(reported)
}

// chartCell is the distance, in kilometres, over which a chart of the floor is taken to be wrong by the same amount.
const chartCell = 55

// estimateFloors gives the chart's depth to each station that reports none. Where a cast nearby went deeper than the
// chart, so does the floor, or a shallow cast beside it would stand on a false peak.
func (s *Section) estimateFloors() {
	if s.gridding.SeaFloor == nil {
		return
	}
	chart := make([]float64, len(s.stations))
	for i, st := range s.stations {
		chart[i] = s.gridding.SeaFloor(st.Place)
	}
	const neighbours = 5
	for i := range s.stations {
		st := &s.stations[i]
		if !math.IsNaN(st.floor) || math.IsNaN(chart[i]) {
			continue
		}
		st.floor = chart[i]
		for j := max(0, i-neighbours); j <= i+neighbours && j < len(s.stations); j++ {
			other := s.stations[j]
			nearness := 1 - st.Distance(other.Place)/chartCell
			if beyond := other.last - chart[j]; nearness > 0 && beyond > 0 {
				st.floor = max(st.floor, chart[i]+nearness*beyond, st.last)
			}
		}
		s.estimated++
	}
}
