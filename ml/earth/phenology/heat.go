package phenology

import (
	"math"
	"slices"
)

// law is a family of rates of development, each a function of the day's mean temperature in °C.
type law struct {
	rate                       func(t, shape float64) float64
	first, last, step          float64 // the shapes that are tried
	title                      string
	shapeName, shapeUnit, unit string // of a shape, and of a sum of rates
}

const (
	arrhenius  = "arrhenius"
	degreeDays = "degree-days"
)

var laws = map[string]law{
	// The shape is the base temperature in °C.
	degreeDays: {func(t, base float64) float64 {
		return max(t-base, 0)
	}, -4, 10, 1, "degree-day", "Base", "°C", "degree-days"},
	// The shape is the activation energy in kJ/mol, and the rate is in days at 15 °C (Ono and Konno 1999).
	arrhenius: {func(t, energy float64) float64 {
		const gasConstant = 8.314e-3 // kJ/(mol K)
		return math.Exp(energy / gasConstant * (1/288.15 - 1/(t+273.15)))
	}, 40, 120, 5, "Arrhenius", "Energy", "kJ/mol", "days at 15 °C"},
}

// at returns the law's rate for one shape.
func (l law) at(shape float64) func(t float64) float64 {
	return func(t float64) float64 { return l.rate(t, shape) }
}

// ratesOf returns the rate of each day, with NaN where the temperature is not known.
func ratesOf(temperatures []float64, rate func(t float64) float64) []float64 {
	rates := make([]float64, len(temperatures))
	for d, t := range temperatures {
		rates[d] = math.NaN()
		if known(t) {
			rates[d] = rate(t)
		}
	}
	return rates
}

// runningSums returns those of each season's rates. The normal of the seasons stands in for a missing day.
func runningSums(rates [][]float64) [][]float64 {
	normal := normals(rates, len(rates[0]))
	return mapped(rates, func(season []float64) []float64 { return accumulate(nil, season, normal) })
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

// course is a season's running sums. Element d of each is the sum before day d.
type course struct {
	heat  []float64 // from day 0
	chill []float64 // from the autumn; nil if no sum asks for it
}

// heatSum says that the event comes on the day when the rates from day Start on add up to Need.
type heatSum struct {
	Start int        `cbor:"Start"`
	Shape float64    `cbor:"Shape"`
	Need  float64    `cbor:"Need"`
	Chill *chillRule `cbor:"Chill,omitempty"` // how the winter changes Start or Need, if it does
}

// in returns the sum as one season's chill makes it.
func (h heatSum) in(c course) heatSum {
	if h.Chill == nil {
		return h
	}
	return h.Chill.apply(h, c.chill)
}

// day returns when the need is met. Rounding it gives the day in whose course that happens.
// Past the end of the season the last rate goes on, for at most a year.
func (h heatSum) day(c course) float64 {
	h = h.in(c)
	sums := c.heat
	goal := sums[h.Start] + h.Need
	i, _ := slices.BinarySearch(sums, goal)
	i = min(max(i, h.Start+1), len(sums)-1)
	return float64(i) - 1.5 + min((goal-sums[i-1])/max(sums[i]-sums[i-1], 1e-9), yearDays)
}

func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
