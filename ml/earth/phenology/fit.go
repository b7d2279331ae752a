package phenology

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"ecotone/ml"
)

// HeatFit is what ThermalTime fitted at one site, told by the best of the sums that it averages.
type HeatFit struct {
	Years                int
	Start                time.Time // in a year that is not a leap year, and after a usual winter
	Rate                 string
	Shape                float64
	ShapeName, ShapeUnit string  // such as "Base" and "°C"
	Need                 float64 // after a usual winter
	Unit                 string  // of heat
	ChillDays            int     // for how many days of the autumn it counts chill
	Chill                string  // how it acts, in words; empty if it is not used
	RMSE                 float64 // in days, on the years that it was fitted to and given all their weather
	Refined              bool    // the model answers by more than this sum

	place        *place
	best         heatSum
	climateYears int
}

// HeatFit returns what a model that was fitted on all of the study learnt at a site.
// It is nil if the model is no ThermalTime, or has left the site out.
func (s *Study) HeatFit(model ml.Classifier, site string) *HeatFit {
	m, isThermal := model.(*thermal)
	seasons := mapped(s.UsableSeasons(site), Season.lesson)
	if !isThermal || len(seasons) == 0 {
		return nil
	}
	p := m.placeOf(s.siteIndex(site))
	if p == nil {
		return nil
	}
	chill := chillSums(seasons)
	trials := mapped(p.Sums, func(h heatSum) trial {
		return trial{h, h.loss(examplesOf(seasons, p.law.at(h.Shape), chill))}
	})
	best := slices.MinFunc(trials, func(a, b trial) int { return cmp.Compare(a.loss, b.loss) })
	return &HeatFit{
		Years: len(p.Years), Start: s.calendar.date(best.Start),
		Rate: p.law.title, Shape: best.Shape, ShapeName: p.law.shapeName, ShapeUnit: p.law.shapeUnit,
		Need: best.Need, Unit: p.law.unit,
		Chill: s.calendar.describeChill(best.Chill, p.chillStart-autumnDays), RMSE: math.Sqrt(best.loss),
		Refined:   len(p.Sums) > 1,
		ChillDays: autumnDays - p.chillStart,
		place:     p, best: best.heatSum, climateYears: m.ClimateYears,
	}
}

// date returns that of a day of the reference season.
func (c calendar) date(d int) time.Time { return (c.start + day(d)).time() }

func (c calendar) describeChill(r *chillRule, from int) string {
	if r == nil {
		return ""
	}
	date := func(d int) string { return c.date(d).Format("2 January") }
	if r.Sequential {
		return fmt.Sprintf("heat starts after %.0f chill days from %s", r.Usual, date(from))
	}
	const alternating = "%.3g more heat for each chill day short of %.0f, from %s to %s"
	return fmt.Sprintf(alternating, r.Slope, r.Usual, date(from), date(r.Until-1))
}

// HeatCurve is the heat that a season gathers by the end of each day, from its day 0.
type HeatCurve struct {
	Heat []float64 // 0 until it starts to count; the usual climate stands in for days that are not known
	Need float64   // in this season
}

// Curve returns the heat of the season in a seasonal row.
func (f *HeatFit) Curve(row []float64) HeatCurve {
	now := momentOf(row)
	normal := f.place.climate(now.year, f.climateYears)
	c := course{f.place.heat(nil, now, f.best.Shape, normal), f.place.chillBy(now, normal)}
	h := f.best.in(c)
	heat := mapped(c.heat[1:], func(sum float64) float64 { return max(sum-c.heat[h.Start], 0) })
	return HeatCurve{Heat: heat, Need: h.Need}
}

// Warmer returns how many days later the event would come in the season of each seasonal row, if all its days were
// warmer by some °C: those that have been, and the usual ones to come. Warmth mostly makes that negative.
func (f *HeatFit) Warmer(x ml.Matrix, degrees float64) []float64 {
	warm := func(temperatures []float64) []float64 {
		return ratesOf(temperatures, func(t float64) float64 { return t + degrees })
	}
	warmed := *f.place
	warmed.Temperatures = mapped(warmed.Temperatures, warm)
	warmed.Autumns = mapped(warmed.Autumns, warm)
	warmed.prepare(warmed.law)
	shifts := make([]float64, x.Rows)
	for i := range shifts {
		now := momentOf(x.Row(i))
		asItIs := f.place.eventDay(now, f.place.climate(now.year, f.climateYears))
		now.autumn, now.soFar = warm(now.autumn), warm(now.soFar)
		shifts[i] = warmed.eventDay(now, warmed.climate(now.year, f.climateYears)) - asItIs
	}
	return shifts
}

// WholeSeasons returns a seasonal row with all the weather of each season.
func (s *Study) WholeSeasons(seasons []Season) ml.Matrix {
	x := s.newSeasonalRows(len(seasons))
	for i, season := range seasons {
		s.momentIn(season, s.calendar.length-1).layOut(x.Row(i))
	}
	return x
}

// Headroom returns by how many °C the season in a seasonal row could be warmer, from the start of its heat to the
// usual event, before it was warmer than any that the site has on record.
func (s *Study) Headroom(f *HeatFit, row []float64) float64 {
	now := momentOf(row)
	normal := f.place.climate(now.year, f.climateYears).temperatures
	end := min(max(int(s.calendar.usual-s.calendar.start), f.best.Start+1), len(normal))
	warmth := func(temperatures []float64) float64 {
		sums := accumulate(nil, ratesOf(temperatures, func(t float64) float64 { return t }), normal)
		return (sums[end] - sums[f.best.Start]) / float64(end-f.best.Start)
	}
	return slices.Max(mapped(f.place.Temperatures, warmth)) - warmth(now.soFar)
}
