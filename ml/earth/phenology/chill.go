package phenology

import (
	"slices"

	"ecotone/ml"
)

// chillOf returns a day's chill: all of a chill day at 4 °C or colder, and none at 12 °C or warmer.
func chillOf(t float64) float64 { return min(max((12-t)/8, 0), 1) }

// chillStart returns the first day of the autumn that most years have weather for. Chill is counted from it.
func chillStart(autumns [][]float64) int {
	for d := range autumnDays {
		if 2*countMissing(mapped(autumns, func(autumn []float64) float64 { return autumn[d] })) < len(autumns) {
			return d
		}
	}
	return autumnDays
}

// chillRates returns the chill of each day of an autumn, which is 0 before the start, and then of its season.
func chillRates(autumn, season []float64, start int) []float64 {
	rates := ratesOf(slices.Concat(autumn, season), chillOf)
	clear(rates[:start])
	return rates
}

// chillRule says how a winter that is short of chill holds the event back, in one of the two classic ways.
// In the sequential way, heat counts only once the chill has reached Usual. In the alternating way,
// each chill day short of Usual raises the need of heat.
type chillRule struct {
	Sequential bool    `cbor:"Sequential"`
	Usual      float64 `cbor:"Usual"` // chill days
	Until      int     `cbor:"Until"` // the day by which chill is counted, and heat starts at the latest
	Slope      float64 `cbor:"Slope"` // heat for each chill day short, in the alternating way
}

func (r *chillRule) apply(h heatSum, chill []float64) heatSum {
	if r.Sequential {
		h.Start, _ = slices.BinarySearch(chill[:r.Until], r.Usual)
	} else {
		h.Need = max(h.Need+r.Slope*(r.Usual-chill[r.Until]), h.Need/10)
	}
	h.Chill = nil
	return h
}

// sound reports whether the rule, if there is one, suits seasons of the given length.
func (r *chillRule) sound(days int) bool {
	return r == nil || r.Until >= 0 && r.Until < days && ml.Finite([]float64{r.Usual, r.Slope})
}
