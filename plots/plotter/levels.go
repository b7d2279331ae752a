package plotter

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"ecotone/ml/stats"
	"ecotone/plots/internal/number"
)

// EvenLevels returns the multiples of a round step within a range, of which there are at most about n.
func EvenLevels(r Range, n int) (levels []float64) {
	if !r.Drawable() {
		return nil
	}
	step := number.Step(r.Span() / float64(n))
	for i := math.Ceil(r.Min/step - 1e-9); i*step <= r.Max+step*1e-9; i++ {
		levels = append(levels, tidy(i*step))
	}
	return levels
}

// AreaLevels returns up to n round values for a field whose values were taken evenly over its area. They lie close
// together where much of the area does, so that a deep, nearly uniform layer shows as well as a thin, varied one.
func AreaLevels(values []float64, n int) (levels []float64) {
	sample := stats.NewSample(values)
	r := Range{sample.Quantile(0.001), sample.Quantile(0.999)}
	if !r.Drawable() {
		return nil
	}
	const byArea = 0.55 // and the rest by value
	rank := func(v float64) float64 {
		area := float64(sort.SearchFloat64s(sample, v)) / float64(len(sample))
		return (byArea*area + (1-byArea)*(v-r.Min)/r.Span()) * float64(n+1)
	}
	const steps = 4000
	valueAt := func(want float64) float64 {
		at := func(step int) float64 { return r.Min + r.Span()*float64(step)/steps }
		return at(sort.Search(steps, func(step int) bool { return rank(at(step)) >= want }))
	}
	for i := 1.0; i <= float64(n); i++ {
		around := Range{valueAt(i - 0.4), valueAt(i + 0.4)}
		level := roundest(around, r.Span()/200)
		if len(levels) == 0 || level > levels[len(levels)-1] {
			levels = append(levels, level)
		}
	}
	return levels
}

// roundest returns the number within a range that is a multiple of the greatest round step, down to the finest.
func roundest(r Range, finest float64) float64 {
	middle := (r.Min + r.Max) / 2
	for unit := math.Pow(10, math.Ceil(math.Log10(max(r.Span(), finest)))); ; unit /= 10 {
		for _, step := range []float64{unit, unit / 2, unit / 5} {
			v := step * math.Round(middle/step)
			if v >= r.Min && v <= r.Max || step <= finest {
				return tidy(v)
			}
		}
	}
}

// tidy removes the rounding error from a round number.
func tidy(v float64) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	if v == 0 { // which may be negative
		return 0
	}
	return v
}

// LevelLabel writes a round number with the digits that it has.
func LevelLabel(level float64) string {
	return strings.Replace(strconv.FormatFloat(level, 'g', 7, 64), "-", "−", 1)
}
