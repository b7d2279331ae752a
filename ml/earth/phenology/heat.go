package phenology

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// law is a family of rates of development, each a function of the day's mean temperature in °C.
type law struct {
	rate              func(t, shape float64) float64
	first, last, step float64 // the shapes that are tried
}

const (
	arrhenius  = "arrhenius"
	degreeDays = "degree-days"
)

var laws = map[string]law{
	// The shape is the base temperature in °C.
	degreeDays: {func(t, base float64) float64 { return max(t-base, 0) }, -4, 10, 1},
	// The shape is the activation energy in kJ/mol, and the rate is in days at 15 °C (Ono and Konno 1999).
	arrhenius: {func(t, energy float64) float64 {
		const gasConstant = 8.314e-3 // kJ/(mol K)
		return math.Exp(energy / gasConstant * (1/288.15 - 1/(t+273.15)))
	}, 40, 120, 5},
}

// rates returns the rate of each day of each season, with NaN where the temperature is not known.
func (l law) rates(seasons [][]float64, shape float64) [][]float64 {
	rates := make([][]float64, len(seasons))
	for i, temperatures := range seasons {
		rates[i] = make([]float64, len(temperatures))
		for d, t := range temperatures {
			if rates[i][d] = math.NaN(); known(t) {
				rates[i][d] = l.rate(t, shape)
			}
		}
	}
	return rates
}

// normals returns each day's mean over the seasons. A day that none has takes
// the value of the day before it, or at the start that of the first day with one.
func normals(seasons [][]float64, days int) []float64 {
	means, counts := make([]float64, days), make([]float64, days)
	for _, season := range seasons {
		for d, v := range season {
			if !math.IsNaN(v) {
				means[d] += v
				counts[d]++
			}
		}
	}
	last := 0.0
	if first := slices.IndexFunc(counts, func(n float64) bool { return n > 0 }); first >= 0 {
		last = means[first] / counts[first]
	}
	for d, n := range counts {
		if n > 0 {
			last = means[d] / n
		}
		means[d] = last
	}
	return means
}

// accumulate appends the running sums of the rates, from 0 before the first day.
// The normal stands in for a day that is NaN or lies beyond the rates.
func accumulate(dst, rates, normal []float64) []float64 {
	sum := 0.0
	dst = append(dst, sum)
	for d, rate := range normal {
		if d < len(rates) && !math.IsNaN(rates[d]) {
			rate = rates[d]
		}
		sum += rate
		dst = append(dst, sum)
	}
	return dst
}

// heatSum says that the event comes on the day when the rates from day Start on add up to Need.
type heatSum struct {
	Start int     `cbor:"Start"`
	Shape float64 `cbor:"Shape"`
	Need  float64 `cbor:"Need"`
}

// day returns when the need is met, given running sums. Rounding it gives the day in whose course that happens.
// Past the end of the season the last rate goes on, for at most a year.
func (h heatSum) day(sums []float64) float64 {
	goal := sums[h.Start] + h.Need
	i, _ := slices.BinarySearch(sums, goal)
	i = min(max(i, h.Start+1), len(sums)-1)
	return float64(i) - 1.5 + min((goal-sums[i-1])/max(sums[i]-sums[i-1], 1e-9), yearDays)
}

// trial is a heat sum with its mean squared error, in whole days, on the seasons that it was fitted to.
type trial struct {
	heatSum
	loss float64
}

// search tries each shape of the law with every fifth start day before the earliest event, and returns the trials, best first.
// The need is the mean sum on the day of the event, less half that day's rate.
func (l law) search(ctx context.Context, seasons []lesson) ([]trial, error) {
	temperatures, earliest := make([][]float64, len(seasons)), seasons[0].event
	for i, s := range seasons {
		temperatures[i], earliest = s.temperatures, min(earliest, s.event)
	}
	var trials []trial
	n, sums := float64(len(seasons)), make([][]float64, len(seasons))
	for shape := l.first; shape <= l.last; shape += l.step {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rates := l.rates(temperatures, shape)
		normal := normals(rates, len(rates[0]))
		for i := range sums {
			sums[i] = accumulate(sums[i][:0], rates[i], normal)
		}
		for start := 0; start < earliest; start += 5 {
			t := trial{heatSum: heatSum{Start: start, Shape: shape}}
			for i, s := range seasons {
				t.Need += ((sums[i][s.event]+sums[i][s.event+1])/2 - sums[i][start]) / n
			}
			for i, s := range seasons {
				miss := math.Round(t.day(sums[i])) - float64(s.event)
				t.loss += miss * miss / n
			}
			trials = append(trials, t)
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(a.loss, b.loss) })
	return trials, nil
}
