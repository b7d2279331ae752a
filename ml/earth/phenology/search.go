package phenology

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// example is a season to learn from, with its course under one shape of a law.
type example struct {
	course
	event int
}

// heatTo returns the heat from a start to the event, less half that day's.
func (e example) heatTo(start int) float64 {
	return (e.heat[e.event]+e.heat[e.event+1])/2 - e.heat[start]
}

// examplesOf returns the seasons under one shape of a law, given their running sums of chill.
func examplesOf(seasons []lesson, rate func(float64) float64, chill [][]float64) []example {
	heat := runningSums(mapped(seasons, func(s lesson) []float64 { return ratesOf(s.temperatures, rate) }))
	examples := make([]example, len(seasons))
	for i, s := range seasons {
		examples[i] = example{course{heat[i], chill[i][autumnDays:]}, s.event}
	}
	return examples
}

func chillSums(seasons []lesson) [][]float64 {
	start := chillStart(mapped(seasons, func(s lesson) []float64 { return s.autumn }))
	return runningSums(mapped(seasons, func(s lesson) []float64 { return chillRates(s.autumn, s.temperatures, start) }))
}

// loss returns a sum's mean squared error, in whole days.
func (h heatSum) loss(examples []example) (loss float64) {
	for _, e := range examples {
		miss := math.Round(h.day(e.course)) - float64(e.event)
		loss += miss * miss / float64(len(examples))
	}
	return loss
}

// search is a site's seasons under each shape of a law.
type search struct {
	shapes   []float64
	examples map[float64][]example // by shape
}

func newSearch(l law, seasons []lesson) search {
	s, chill := search{examples: map[float64][]example{}}, chillSums(seasons)
	for shape := l.first; shape <= l.last; shape += l.step {
		s.shapes = append(s.shapes, shape)
		s.examples[shape] = examplesOf(seasons, l.at(shape), chill)
	}
	return s
}

// trial is a heat sum with its loss on the seasons that it was fitted to.
type trial struct {
	heatSum
	loss float64
}

// fitter fits the sums that have one start and one shape, given the day of the earliest event.
type fitter func(h heatSum, examples []example, earliest int) []heatSum

// best tries each shape with every fifth start day before the earliest event, and returns up to n trials, best first.
func (s search) best(fit fitter, n int) []trial {
	var trials []trial
	for _, shape := range s.shapes {
		examples := s.examples[shape]
		earliest := slices.Min(mapped(examples, func(e example) int { return e.event }))
		for start := 0; start < earliest; start += 5 {
			for _, h := range fit(heatSum{Start: start, Shape: shape}, examples, earliest) {
				trials = append(trials, trial{h, h.loss(examples)})
			}
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.loss, b.loss) })
	return trials[:min(n, len(trials))]
}

// withoutChill is the fitter whose need is the mean heat up to the event.
func withoutChill(h heatSum, examples []example, _ int) []heatSum {
	for _, e := range examples {
		h.Need += e.heatTo(h.Start) / float64(len(examples))
	}
	return []heatSum{h}
}

// withChill is the fitter of a sum for each way in which chill can act.
func withChill(h heatSum, examples []example, earliest int) []heatSum {
	const lastWeeks = 15 // days before the earliest event, whose cold is no longer winter's
	chillBy := func(day int) []float64 { return mapped(examples, func(e example) float64 { return e.chill[day] }) }

	sequential := h
	sequential.Chill = &chillRule{Sequential: true, Usual: stat.Mean(chillBy(h.Start), nil), Until: earliest}
	sequential.Need = meanOf(examples, func(e example) float64 { return e.heatTo(sequential.in(e.course).Start) })

	until := max(h.Start, earliest-lastWeeks)
	chill, heat := chillBy(until), mapped(examples, func(e example) float64 { return e.heatTo(h.Start) })
	alternating := h
	alternating.Need = stat.Mean(heat, nil)
	alternating.Chill = &chillRule{Usual: stat.Mean(chill, nil), Until: until}
	if _, slope := stat.LinearRegression(chill, heat, nil, false); slope < 0 && stat.StdDev(chill, nil) > 0.1 {
		alternating.Chill.Slope = -slope
	}
	return []heatSum{sequential, alternating}
}

// chillHelps reports whether the mean of the n best sums errs clearly less with chill than without,
// in years that the sums were not fitted to: by two standard errors of the gain in squared error.
func (s search) chillHelps(ctx context.Context, n int) bool {
	const folds, fewestYears = 5, 15
	years := len(s.examples[s.shapes[0]])
	if years < fewestYears {
		return false
	}
	gains := make([]float64, years)
	for fold := 0; fold < folds && ctx.Err() == nil; fold++ {
		rest := s.without(func(year int) bool { return year%folds == fold })
		plain, chilled := rest.best(withoutChill, n), rest.best(withChill, n)
		for year := fold; year < years; year += folds {
			gains[year] = s.squaredError(plain, year) - s.squaredError(chilled, year)
		}
	}
	mean, deviation := stat.MeanStdDev(gains, nil)
	return mean > 2*stat.StdErr(deviation, float64(years))
}

// without returns the search with some years, counted from 0, held out.
func (s search) without(held func(year int) bool) search {
	rest := search{shapes: s.shapes, examples: map[float64][]example{}}
	for shape, examples := range s.examples {
		for year, e := range examples {
			if !held(year) {
				rest.examples[shape] = append(rest.examples[shape], e)
			}
		}
	}
	return rest
}

// squaredError returns that of the trials' mean answer for one year.
func (s search) squaredError(trials []trial, year int) float64 {
	miss := meanOf(trials, func(t trial) float64 {
		e := s.examples[t.Shape][year]
		return t.day(e.course) - float64(e.event)
	})
	return miss * miss
}
