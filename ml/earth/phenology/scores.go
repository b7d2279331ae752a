package phenology

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
)

// Forecast is a date for the event, with the bounds of an 80% interval. Both lie inside it.
type Forecast struct{ Issued, Date, Earliest, Latest time.Time }

// MAE returns the mean error in whole days of the forecasts issued on each ReportOn day
// that has rows. days has each row's held-out forecast.
func (s *Study) MAE(days []float64) map[string]float64 {
	return s.report(func(row int) float64 { return math.Abs(math.Round(days[row]) - s.Targets[row].Value) })
}

// Coverage returns, for each ReportOn day that has rows, the share of events that fell inside the interval of [Study.HeldOut].
func (s *Study) Coverage(days []float64) map[string]float64 {
	return s.report(func(row int) float64 {
		if f, event := s.HeldOut(days, row), s.Seasons[s.Rows[row].Season].Event; event.Before(f.Earliest) || event.After(f.Latest) {
			return 0
		}
		return 1
	})
}

// report averages a score over the rows of each ReportOn day.
func (s *Study) report(score func(row int) float64) map[string]float64 {
	rows := map[string][]int{}
	for i, row := range s.Rows {
		if on := row.Date.Format(monthDay); slices.Contains(s.Options.ReportOn, on) {
			rows[on] = append(rows[on], i)
		}
	}
	means := map[string]float64{}
	for on := range rows {
		means[on] = meanOf(rows[on], score)
	}
	return means
}

// HeldOut returns the forecast of one row, with an interval from the held-out errors of the other years.
func (s *Study) HeldOut(days []float64, row int) Forecast {
	season := s.Seasons[s.Rows[row].Season]
	return s.forecast(days, s.Rows[row].Date, days[row], season.Site, season.Year)
}

// Interval returns a forecast of the given days ahead, with an interval from the held-out errors of every other year.
func (s *Study) Interval(heldOutDays []float64, issued time.Time, days float64) Forecast {
	return s.IntervalAt("", heldOutDays, issued, days)
}

// IntervalAt is Interval with the errors of one site alone, if it has enough years.
func (s *Study) IntervalAt(site string, heldOutDays []float64, issued time.Time, days float64) Forecast {
	return s.forecast(heldOutDays, issued, days, site, s.calendar.yearOf(dayOf(issued)))
}

// enoughYears is the fewest errors from which to take an interval, where there is a choice.
const enoughYears = 15

func (s *Study) forecast(heldOut []float64, issued time.Time, days float64, site string, year int) Forecast {
	others := slices.DeleteFunc(slices.Clone(s.Seasons), func(o Season) bool { return o.Year == year })
	if local := slices.DeleteFunc(slices.Clone(others), func(o Season) bool { return o.Site != site }); len(local) >= enoughYears {
		others = local
	}
	on := dayOf(issued)
	ahead := max(math.Round(days), 1)
	lo, hi := ahead, ahead
	if misses := s.missesLike(heldOut, others, days, int(on-s.calendar.start.in(year))); len(misses) > 0 {
		// A new error falls below the kth of n with probability k/(n+1).
		n := float64(len(misses))
		quantile := func(p float64) float64 { return stat.Quantile(min(p*(n+1)/n, 1), stat.LinInterp, misses, nil) }
		const slack = 1e-9 // keeps a bound that is a whole day but for rounding
		lo, hi = min(lo, max(math.Ceil(days+quantile(0.1)-slack), 1)), max(hi, math.Floor(days+quantile(0.9)+slack))
	}
	return Forecast{Issued: on.time(), Date: (on + day(ahead)).time(), Earliest: (on + day(lo)).time(), Latest: (on + day(hi)).time()}
}

// missesLike returns in ascending order how much later than forecast each season's event came, from
// the day when its forecast was most like the given one. Seasons that had no such day are left out.
func (s *Study) missesLike(heldOut []float64, seasons []Season, days float64, issued int) []float64 {
	type match struct{ gap, miss float64 }
	matches := make([]match, len(seasons))
	for i, season := range seasons {
		matches[i].gap = math.Inf(1)
		for row := season.First; row < season.End; row++ {
			// The day of the season only settles ties.
			if gap := math.Abs(heldOut[row]-days) + 0.01*math.Abs(float64(s.Rows[row].Day-issued)); gap < matches[i].gap {
				matches[i] = match{gap, s.Targets[row].Value - heldOut[row]}
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.gap, b.gap) })
	var misses []float64
	for i, m := range matches {
		if i < enoughYears || m.gap <= 1+days/4 {
			misses = append(misses, m.miss)
		}
	}
	slices.Sort(misses)
	return misses
}
