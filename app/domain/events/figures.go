package events

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/app/view"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// The figure of one season, and its options.
const (
	forecastName = "forecast"
	yearOption   = "year"
	issuedOption = "issued"
	thisSeason   = "this season" // the weather so far, in place of a year on record
)

const (
	dayLayout  = "01-02"
	longLayout = "2 January"
)

// siteOptions is the forecaster to show, at one site.
type siteOptions struct {
	*Forecaster
	site string
}

func chooseSite(ctx context.Context, form *view.Form) (o siteOptions, err error) {
	if !IsStudy(form.Study.Recipe()) {
		return o, LacksEvents
	}
	if _, err := form.Study.Rows(ctx); err != nil {
		return o, err
	}
	model := form.Choice("model", "Model", view.TheBest, append([]string{view.TheBest}, forecasterNames(form.Study)...))
	if model == view.TheBest {
		model = ""
	}
	if o.Forecaster, err = ForecasterOf(ctx, form.Study, model); err != nil {
		return o, err
	}
	sites := slices.Compact(names.Of(o.Events.Seasons, func(s phenology.Season) string { return s.Site }))
	o.site = sites[0]
	if len(sites) > 1 {
		o.site = form.Choice("site", "Site", sites[0], sites)
	}
	return o, nil
}

func (o siteOptions) prefix() string {
	if o.site == "" {
		return ""
	}
	return o.site + ": "
}

// usualDay returns the middle day that forecasts are scored on if that is among the days, or else the fallback.
func (o siteOptions) usualDay(days []string, fallback string) string {
	reportOn := o.Events.Options.ReportOn
	if usual := reportOn[len(reportOn)/2]; slices.Contains(days, usual) {
		return usual
	}
	return fallback
}

var forecast = view.Figure(view.About{
	Name: forecastName, Title: "Through a season", Tab: Tab,
	Help: "The forecast date with its 80% interval, and how it narrowed through the season.",
}, chooseForecast, drawForecast)

type forecastOptions struct {
	siteOptions
	current bool // the season is under way
	outlook *Outlook
	fault   error // in working out the outlook, which must not hide the options that can mend it
	issued  int   // in the outlook's trail
}

func chooseForecast(ctx context.Context, form *view.Form) (o forecastOptions, err error) {
	if o.siteOptions, err = chooseSite(ctx, form); err != nil {
		return o, err
	}
	season, onRecord := o.chooseYear(form)
	o.current = !onRecord
	if onRecord {
		o.outlook = o.Past(season)
	} else {
		o.outlook, o.fault = o.currentOutlook(ctx, form.Study)
	}
	if o.outlook == nil {
		return o, nil
	}
	days := names.Of(o.outlook.Trail, func(f phenology.Forecast) string { return f.Issued.Format(dayLayout) })
	usual := days[len(days)-1]
	if onRecord {
		usual = o.usualDay(days, usual)
	}
	o.issued = slices.Index(days, form.Choice(issuedOption, "Issued on", usual, days))
	return o, nil
}

// chooseYear returns the index of the chosen season, or false for this season.
func (o siteOptions) chooseYear(form *view.Form) (season int, onRecord bool) {
	var years []string
	seasons := map[string]int{}
	if Season.Of(form.Study.Recipe()).File != "" {
		years = []string{thisSeason}
	}
	for _, row := range slices.Backward(o.Events.Rows) {
		s := o.Events.Seasons[row.Season]
		if year := strconv.Itoa(s.Year); s.Site == o.site && !slices.Contains(years, year) {
			years = append(years, year)
			seasons[year] = row.Season
		}
	}
	usual := years[0]
	// The latest year may be one whose weather stops early.
	if latest, ok := seasons[usual]; ok && len(years) > 1 {
		if last := o.Past(latest); last.Observed.Sub(last.Last().Issued) > 24*time.Hour {
			usual = years[1]
		}
	}
	season, onRecord = seasons[form.Axis(yearOption, "Year", usual, years)]
	return season, onRecord
}

func (o siteOptions) currentOutlook(ctx context.Context, s *study.Study) (*Outlook, error) {
	sheet, err := s.Source(ctx, SeasonSource)
	if err != nil {
		return nil, err
	}
	return o.Current(ctx, Weather{Sheet: sheet, Site: o.site})
}

func drawForecast(_ context.Context, _ view.Scene, o forecastOptions) (*view.Drawing, error) {
	if o.fault != nil {
		return nil, o.fault
	}
	now := o.outlook.Trail[o.issued]
	band, line := plotter.Band{Color: palette.SeriesColor(0)}, plotter.Line{Color: palette.SeriesColor(0)}
	for _, f := range o.outlook.Trail {
		line.X = append(line.X, plots.Day(f.Issued))
		line.Y = append(line.Y, plots.Day(f.Date))
		band.Low = append(band.Low, plots.Day(f.Earliest))
		band.High = append(band.High, plots.Day(f.Latest))
	}
	band.X = line.X
	title := fmt.Sprintf("%s%s, with an 80%% interval from %s to %s",
		o.prefix(), now.Date.Format("2 January 2006"), now.Earliest.Format(longLayout), now.Latest.Format(longLayout))
	how := "which never saw this year"
	if o.current {
		how = "fitted on all years"
	}
	about := fmt.Sprintf("Issued on %s by %s, %s. The interval comes from its errors in held-out years.",
		now.Issued.Format(longLayout), o.Candidate, how)
	legend := []plots.Key{
		{Name: "Forecast", Color: line.Color, Line: true},
		{Name: "80% interval", Color: palette.Tint(line.Color)},
	}

	x := plotter.RangeOf(line.X).Pad(0.02)
	dates := slices.Concat(band.Low, band.High)
	at := plots.Day(now.Issued)
	dot := plotter.Line{X: []float64{at}, Y: []float64{plots.Day(now.Date)}, Dots: true}
	marks := []plot.Plotter{plotter.Grid{}, band, line, plotter.Guide{X: at, Color: palette.Muted}, dot}
	if observed := o.outlook.Observed; !observed.IsZero() {
		day, color := plots.Day(observed), palette.SeriesColor(1)
		dates = append(dates, day)
		level := plotter.Line{X: []float64{x.Min, x.Max}, Y: []float64{day, day}, Color: color, Dashed: true}
		marks = append(marks, level)
		name := "Observed: " + observed.Format(longLayout)
		legend = append(legend, plots.Key{Name: name, Color: color, Line: true, Dashed: true})
	}
	d := view.Single(title, strings.Join(append([]string{about}, o.outlook.Notes...), " "), plots.Panel{
		X:        plots.Axis{Label: "Issued on", Range: x, Dates: true},
		Y:        plots.Axis{Label: "Date of the event", Range: plotter.RangeOf(dates).Pad(0.12), Dates: true},
		Plotters: marks,
	})
	d.Legend = legend
	return d, nil
}
