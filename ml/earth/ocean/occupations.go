package ocean

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"ecotone/ml/earth"
)

// longestBreak is the time, in days, between two casts beyond which they belong to different visits.
const longestBreak = 10

// Occupations divides casts into the times that their track was sampled. Cruises that continue each other are one
// occupation, and a cruise that goes over another's track starts a new one. Each is in the order of sailing.
func Occupations(casts []Cast) ([][]Cast, error) {
	visits := visitsOf(casts)
	if len(visits)*len(casts) > 5e6 {
		return nil, errors.New("there are too many cruises for one section; choose the rows of a few")
	}
	var occupations [][][]Cast // the visits of each
	for _, visit := range visits {
		isFree := func(taken [][]Cast) bool {
			return !slices.ContainsFunc(taken, func(other []Cast) bool { return repeats(visit, other) })
		}
		if i := slices.IndexFunc(occupations, isFree); i >= 0 {
			occupations[i] = append(occupations[i], visit)
		} else {
			occupations = append(occupations, [][]Cast{visit})
		}
	}
	joined := make([][]Cast, len(occupations))
	for i, visits := range occupations {
		joined[i] = slices.Concat(visits...)
	}
	return joined, nil
}

// visitsOf divides casts by cruise, and at each long break. Where all have a time, they are put in its order.
func visitsOf(casts []Cast) [][]Cast {
	casts = slices.Clone(casts)
	if !slices.ContainsFunc(casts, func(c Cast) bool { return math.IsNaN(c.Time) }) {
		slices.SortStableFunc(casts, func(a, b Cast) int { return cmp.Compare(a.Time, b.Time) })
	}
	var visits [][]Cast
	current := map[int32]int{} // each cruise's latest visit
	for _, c := range casts {
		i, known := current[c.Cruise]
		if !known || math.Abs(c.Time-visits[i][len(visits[i])-1].Time) > longestBreak {
			i = len(visits)
			current[c.Cruise] = i
			visits = append(visits, nil)
		}
		visits[i] = append(visits[i], c)
	}
	return visits
}

// repeats reports whether over a third of the shorter of two tracks lies on the other. A station or two in common,
// where cruises meet or cross, is no repeat.
func repeats(a, b []Cast) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	const mostTried = 12
	tried, on := 0, 0
	for i := 0; i < len(a); i += len(a)/mostTried + 1 {
		tried++
		if OnTrack(a[i].Place, b) {
			on++
		}
	}
	return 3*on > tried
}

// OnTrack reports whether a place is at one of some casts, or close to the way from one to the next.
func OnTrack(p earth.Place, track []Cast) bool {
	fromLast := math.Inf(1)
	for i, c := range track {
		from := p.Distance(c.Place)
		if from <= samePlace || i > 0 && fromLast+from <= 1.3*c.Distance(track[i-1].Place) {
			return true
		}
		fromLast = from
	}
	return false
}
