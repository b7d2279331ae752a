package phenology

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
)

// MeanDate forecasts the mean day of the site's training events.
var MeanDate = calendarKind(ml.Declaration{
	Name: "mean-date", Title: "Mean date", Help: "Forecasts the event's mean date, whatever the weather.",
}, false)

// Trend forecasts by the least-squares line of the event's day on the year.
var Trend = calendarKind(ml.Declaration{
	Name: "trend", Title: "Trend over years", Help: "Forecasts from a straight line through the event's dates, whatever the weather.",
}, true)

func always(ml.Values) bool { return true }

func calendarKind(decl ml.Declaration, sloped bool) *ml.ModelKind {
	fit := func(ctx context.Context, d ml.Dataset, _ ml.Values, _ uint64) (ml.Classifier, error) {
		sites, seasons, err := lessons(d)
		if err != nil {
			return nil, err
		}
		m := &dateLines{Sites: sites}
		var misses []float64
		for _, site := range seasons {
			var years, days []float64
			for _, l := range site {
				years, days = append(years, float64(l.year)), append(days, float64(l.event))
			}
			intercept, slope := stat.Mean(days, nil), 0.0
			if sloped && len(site) > 2 {
				intercept, slope = stat.LinearRegression(years, days, nil, false)
			}
			m.Intercept, m.Slope = append(m.Intercept, intercept), append(m.Slope, slope)
			for i, year := range years {
				misses = append(misses, days[i]-intercept-slope*year)
			}
		}
		m.Spread = rootMeanSquare(misses)
		return m, ctx.Err()
	}
	return &ml.ModelKind{
		Declaration: decl, Fit: fit, Estimates: always, Input: SeasonInput,
		Effort: func(shape ml.Shape, _ ml.Values) time.Duration { return time.Duration(1+shape.Rows) * 300 },
		Blank:  func() ml.Classifier { return new(dateLines) },
	}
}

func rootMeanSquare(values []float64) float64 {
	return math.Sqrt(meanOf(values, func(v float64) float64 { return v * v }))
}

// dateLines puts each site's event on day Intercept + Slope × year of the season.
type dateLines struct {
	Sites            []int
	Intercept, Slope []float64
	Spread           float64 // of the training errors, in days
}

func (m *dateLines) Estimate(dst []float64, x ml.Matrix) {
	for i := range x.Rows {
		now := momentOf(x.Row(i))
		dst[i] = math.NaN()
		if site := slices.Index(m.Sites, now.site); site >= 0 {
			dst[i] = max(m.Intercept[site]+m.Slope[site]*float64(now.year)-float64(now.day), 1)
		}
	}
}

func (m *dateLines) Probabilities(dst, x ml.Matrix) { spreadAll(dst, x, m, m.Spread) }

func (m *dateLines) Restore(features, _ int) error {
	if n := len(m.Sites); features <= headColumns || n == 0 || len(m.Intercept) != n || len(m.Slope) != n ||
		!ml.Finite(m.Intercept) || !ml.Finite(m.Slope) || !ml.Finite([]float64{m.Spread}) {
		return errors.New("a line through the event's dates is damaged")
	}
	return nil
}
