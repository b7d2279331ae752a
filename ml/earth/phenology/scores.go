package phenology

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Forecast is a date for the event, with the bounds of an 80% interval. Both lie inside it.
// They are zero if there are too few errors to take them from.
type Forecast struct{ Issued, Date, Earliest, Latest time.Time }

// HasInterval reports whether the forecast has bounds.
func (f Forecast) HasInterval() bool { return !f.Earliest.IsZero() }

// Later returns the forecast with its date and bounds moved by some days.
func (f Forecast) Later(days int) Forecast {
	f.Date = f.Date.AddDate(0, 0, days)
	if f.HasInterval() {
		f.Earliest, f.Latest = f.Earliest.AddDate(0, 0, days), f.Latest.AddDate(0, 0, days)
	}
	return f
}

// Hindcast is a model's forecasts for the years of a study that it did not see.
type Hindcast struct {
	*Study
	Days     []float64 // to the event, for each row; NaN where there is no forecast
	PastOnly bool      // each year knew only earlier ones, so its interval does too
}

// Verified is a held-out forecast with the season that it was for.
type Verified struct {
	Forecast
	Season Season
}

// IssuedOn returns the forecasts that were issued on one day of the year, as MM-DD.
func (h Hindcast) IssuedOn(day string) []Verified {
	var all []Verified
	on, err := time.Parse(monthDay, day)
	for i, row := range h.Rows {
		if err == nil && row.Date.Day() == on.Day() && row.Date.Month() == on.Month() && !math.IsNaN(h.Days[i]) {
			all = append(all, Verified{h.HeldOut(i), h.Seasons[row.Season]})
		}
	}
	return all
}

// Skill sums up some forecasts. Errors are in whole days, and all is NaN if there is nothing to go by.
type Skill struct {
	Seasons   int
	MAE, RMSE float64
	Bias      float64 // above 0 if the forecasts were too late
	Intervals int     // how many of the forecasts have one
	Coverage  float64 // the share of those that hold the event
}

// SkillOf scores forecasts.
func SkillOf(forecasts []Verified) Skill {
	var misses, held []float64
	for _, f := range forecasts {
		misses = append(misses, float64(dayOf(f.Date)-dayOf(f.Season.Event)))
		switch event := f.Season.Event; {
		case !f.HasInterval():
		case event.Before(f.Earliest) || event.After(f.Latest):
			held = append(held, 0)
		default:
			held = append(held, 1)
		}
	}
	return Skill{
		Seasons: len(misses), MAE: meanOf(misses, math.Abs), RMSE: rootMeanSquare(misses), Bias: stat.Mean(misses, nil),
		Intervals: len(held), Coverage: stat.Mean(held, nil),
	}
}

// HeldOut returns the forecast of a row that has one, with an interval from the errors of other years.
func (h Hindcast) HeldOut(row int) Forecast {
	r := h.Rows[row]
	season := h.Seasons[r.Season]
	return h.Forecast(Estimate{Site: season.Site, Year: season.Year, On: r.Date, Days: h.Days[row]})
}

// Estimate is a model's answer for a season.
type Estimate struct {
	Site  string
	Year  int
	On    time.Time // the day that it counts from
	Days  float64   // to the event
	Doubt float64   // the standard deviation that missing weather adds to Days
}

const (
	// enoughYears is the fewest errors from which to take an interval, where there is a choice.
	enoughYears = 15
	// fewestErrors is the fewest errors between whose extremes a new one falls with a probability of 80%.
	fewestErrors = 9
)

// Forecast puts an interval around an estimate, from the held-out errors of other years.
func (h Hindcast) Forecast(e Estimate) Forecast {
	on, ahead := dayOf(e.On), max(math.Round(e.Days), 1)
	f := Forecast{Issued: on.time(), Date: (on + day(ahead)).time()}
	misses := h.missesLike(h.witnesses(e.Site, e.Year), e.Days, int(on-h.calendar.start.in(e.Year)))
	if len(misses) == 0 {
		return f
	}
	// A new error falls below the kth of n with probability k/(n+1).
	n := float64(len(misses))
	quantile := func(p float64) float64 { return stat.Quantile(min(p*(n+1)/n, 1), stat.LinInterp, misses, nil) }
	// Missing weather is a further error, whose variance adds to that of each half of the interval.
	// It counts twice, since odd weather tends to go on, and the climate drifts from that of other years.
	middle, doubt := quantile(0.5), math.Sqrt2*distuv.UnitNormal.Quantile(0.9)*e.Doubt
	early := e.Days + middle - math.Hypot(middle-quantile(0.1), doubt)
	late := e.Days + middle + math.Hypot(quantile(0.9)-middle, doubt)
	slack := 1e-9   // keeps a bound that is a whole day but for rounding
	if h.PastOnly { // a year drifts from those before it, so the bounds are rounded to the nearest day and not inward
		slack = 0.5
	}
	f.Earliest = (on + day(min(ahead, max(math.Ceil(early-slack), 1)))).time()
	f.Latest = (on + day(max(ahead, math.Floor(late+slack)))).time()
	return f
}

// witnesses returns the seasons whose errors give the intervals of one: those of its site, if it has enough.
func (h Hindcast) witnesses(site string, year int) []Season {
	var all, local []Season
	later := false // some forecast is of a year that this one may not know
	for _, s := range h.Seasons {
		switch {
		case math.IsNaN(h.Days[s.First]):
		case s.Year == year || h.PastOnly && s.Year > year:
			later = true
		default:
			all = append(all, s)
			if s.Site == site {
				local = append(local, s)
			}
		}
	}
	if len(local) >= enoughYears {
		return local
	}
	if h.PastOnly && later && len(all) < fewestErrors {
		return nil
	}
	return all
}

// IntervalNotes says what makes a season's intervals less than they seem.
func (h Hindcast) IntervalNotes(site string, year int) (notes []string) {
	witnesses := h.witnesses(site, year)
	if slices.ContainsFunc(witnesses, func(s Season) bool { return s.Site != site }) {
		notes = append(notes, site+" has few years, so the interval rests on the other sites' errors too.")
	}
	if n := len(witnesses); n > 0 && n < fewestErrors {
		notes = append(notes, "The interval rests on only "+count(n, "error")+", and so holds less than 80%.")
	}
	return notes
}

// missesLike returns in ascending order how much later than forecast each season's event came, from
// the day when its forecast was most like the given one. Seasons that had no such day are left out.
func (h Hindcast) missesLike(seasons []Season, days float64, issued int) []float64 {
	type match struct{ gap, miss float64 }
	matches := make([]match, len(seasons))
	for i, season := range seasons {
		matches[i].gap = math.Inf(1)
		for row := season.First; row < season.End; row++ {
			// The day of the season only settles ties.
			gap := math.Abs(h.Days[row]-days) + 0.01*math.Abs(float64(h.Rows[row].Day-issued))
			if gap < matches[i].gap {
				matches[i] = match{gap, h.Targets[row].Value - h.Days[row]}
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
