package events

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
)

// Outlook is the forecasts issued day by day through one season.
type Outlook struct {
	Site     string
	Year     int
	Start    time.Time            // the season's day 0
	Trail    []phenology.Forecast // never empty
	Observed time.Time            // zero if the event is not on record

	heldOut bool        // the model did not see this year
	over    bool        // the weather runs past the event
	rows    [][]float64 // the seasonal row of each forecast
	gaps    []string    // for each forecast from a loaded file, a note on the days that it lacks, or ""
	notes   []string
}

// NotesOn returns what a person should know of one forecast of the trail.
func (o *Outlook) NotesOn(i int) []string {
	if o.gaps == nil || o.gaps[i] == "" {
		return o.notes
	}
	return append(slices.Clone(o.notes), o.gaps[i])
}

// past returns what the model, with that year held out, forecast through a season on record.
func (f *Forecaster) past(s phenology.Season) *Outlook {
	o := &Outlook{Site: s.Site, Year: s.Year, Start: s.Start, Observed: s.Event, heldOut: true, over: true}
	x := f.Events.SeasonalOf(s)
	for i := range x.Rows {
		o.Trail = append(o.Trail, f.Events.HeldOut(s.First+i))
		o.rows = append(o.rows, x.Row(i))
	}
	o.notes = f.Events.IntervalNotes(s.Site, s.Year)
	return o
}

// Weather is a season's weather so far.
type Weather struct {
	Sheet      *study.Sheet
	Site, Unit string    // empty for the only site, and for the unit that the file states
	On         time.Time // the day of issue; zero for the last day with weather
}

// unitQuestion is the doubt about the unit of the weather to forecast from.
type unitQuestion struct{ error }

// AsksForUnit reports whether an error is mended by naming the unit of the weather to forecast from.
func AsksForUnit(err error) bool { return errors.As(err, new(unitQuestion)) }

// asking marks an error of the weather to forecast from if it is about the unit.
func asking(err error) error {
	if failed, ok := errors.AsType[*phenology.KeyError](err); ok && failed.Key == "unit" {
		return unitQuestion{err}
	}
	return err
}

func (f *Forecaster) load(ctx context.Context, w Weather) (*phenology.Loaded, error) {
	loaded, err := f.Events.Load(ctx, w.Sheet.Table, w.Sheet.Quantities, w.Unit, w.On)
	return loaded, asking(err)
}

// Current returns the forecasts through the last season of some weather, by the model fitted on all years.
func (f *Forecaster) Current(ctx context.Context, w Weather) (*Outlook, error) {
	loaded, err := f.load(ctx, w)
	if err != nil {
		return nil, err
	}
	site, err := loaded.Site(w.Site)
	if err != nil {
		return nil, err
	}
	return f.loadedSeason(ctx, loaded, site, slices.Max(loaded.Years(site)))
}

// loadedSeason is Current for any season of the weather.
func (f *Forecaster) loadedSeason(
	ctx context.Context, loaded *phenology.Loaded, site string, year int,
) (*Outlook, error) {
	model, err := f.study.Model(ctx, f.Model)
	if err != nil {
		return nil, err
	}
	chillDays := 0
	if heatSums.includes(model.Model) {
		fit, err := f.heatFit(ctx, site)
		if err != nil {
			return nil, err
		}
		chillDays = fit.ChillDays
	}
	current, err := loaded.Season(site, year)
	if err != nil {
		return nil, asking(err)
	}
	o := &Outlook{Site: site, Year: year, Start: current.Start, notes: current.Notes}
	for i, issued := range current.Dates {
		e, err := f.estimate(ctx, model, current, i)
		if errors.Is(err, errGap) && i < len(current.Dates)-1 {
			continue
		}
		if err != nil {
			return nil, err
		}
		forecast := f.Events.Forecast(e)
		forecast.Issued = issued
		o.Trail = append(o.Trail, forecast)
		o.rows = append(o.rows, current.Seasonal.Row(i))
		o.gaps = append(o.gaps, gapNote(current, i, chillDays, e.Doubt))
	}
	o.endAtEvent()
	f.noteTraining(o)
	o.notes = append(o.notes, f.Events.IntervalNotes(site, year)...)
	return o, nil
}

var errGap = errors.New("thermal time can do without it")

// estimate returns a model's answer on one of a season's dates.
func (f *Forecaster) estimate(
	ctx context.Context, m *study.Model, c *phenology.Current, date int,
) (phenology.Estimate, error) {
	e := phenology.Estimate{Site: c.Site, Year: c.Year, On: c.Dates[date]}
	if e.On.Before(c.From) {
		e.On = c.From
	}
	var x, refilled ml.Matrix
	if m.Model.Kind.Input == "" {
		x = m.Apply(c.Window.Slice(date, date+1))
	} else {
		x, refilled = c.Seasonal.Slice(date, date+1), f.Events.Refilled(c.Site, c.Seasonal.Row(date))
	}
	if !ml.Finite(x.Data) {
		return e, fmt.Errorf("a day is missing from the window that ends on %s; %w", e.On.Format(time.DateOnly), errGap)
	}
	x = ml.Matrix{Rows: 1 + refilled.Rows, Cols: x.Cols, Data: slices.Concat(x.Data, refilled.Data)}
	days, err := ml.Estimate(ctx, m.Classifier, x)
	if err != nil {
		return e, err
	}
	e.Days = days[0]
	if refilled.Rows > 1 {
		e.Doubt = stat.StdDev(days[1:], nil)
	}
	return e, nil
}

// gapNote says how many days a forecast lacks, if any.
func gapNote(c *phenology.Current, date, ofAutumn int, doubt float64) string {
	missing, since := c.Missing(date, ofAutumn)
	if missing == 0 {
		return ""
	}
	note := fmt.Sprintf("There is no weather for %s since %s. The usual climate stands in",
		words.Count(missing, "day"), since.Format(longLayout))
	if doubt < 1 {
		return note + "."
	}
	return note + ", and the interval is wider for it."
}

// longOverdue is for how many days an event may be forecast for tomorrow before it is taken to have happened.
const longOverdue = 12

// endAtEvent drops the forecasts from after an event that is long past.
func (o *Outlook) endAtEvent() {
	due := 0
	for _, forecast := range slices.Backward(o.Trail) {
		if math.Round(forecast.Date.Sub(forecast.Issued).Hours()/24) > 1 {
			break
		}
		due++
	}
	if due > longOverdue {
		o.Trail = o.Trail[:len(o.Trail)-due+1]
		o.over = true
		o.notes = append(o.notes, "By this weather the event is long past, so the forecasts end where it was due.")
	}
}

// noteTraining warns if the season is one of those that the model learnt from.
func (f *Forecaster) noteTraining(o *Outlook) {
	for _, s := range f.Events.SeasonsAt(o.Site) {
		if s.Year == o.Year {
			o.Observed = s.Event
			o.notes = append(o.notes, "The model was trained on this year too, whose event was on "+
				s.Event.Format(longLayout)+".")
		}
	}
}
