package figures

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml/earth/phenology"
	"ecotone/ml/names"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

func needForecaster(ctx context.Context, in *Input) (err error) {
	if !in.Study.Recipe().IsEventStudy() {
		return study.LacksEvents
	}
	if err := needRows(ctx, in); err != nil {
		return err
	}
	name, _ := in.settled(forecasterOption(in)).(string)
	in.forecaster, err = in.Study.Forecaster(ctx, strings.TrimPrefix(name, theBest))
	return err
}

func forecasterOption(in *Input) Option {
	return oneOf("model", "Model", slices.Concat([]string{theBest}, in.Study.ForecasterNames())...)
}

// siteOptions returns the choice of a site, if there are several, and the site.
func siteOptions(in *Input) ([]Option, string) {
	sites := slices.Compact(names.Of(in.forecaster.Events.Seasons, func(s phenology.Season) string { return s.Site }))
	o := oneOf("site", "Site", sites...)
	site, _ := in.settled(o).(string)
	if len(sites) == 1 {
		return []Option{forecasterOption(in)}, site
	}
	return []Option{forecasterOption(in), o}, site
}

// ThisSeason is the choice of the weather so far, in place of a year on record.
const ThisSeason = "this season"

const (
	dayLayout  = "01-02"
	longLayout = "2 January"
)

var forecast = &Kind{
	Name: "forecast", Title: "Through a season", Tab: ForecastTab,
	Help:  "The forecast date with its 80% interval, and how it narrowed through the season.",
	Needs: []Need{needForecaster},
	Options: func(ctx context.Context, in *Input) []Option {
		options, site := siteOptions(in)
		var years []string
		seasons, events := map[string]int{}, in.forecaster.Events
		if in.Study.Recipe().Forecast.File != "" {
			years = []string{ThisSeason}
		}
		for _, row := range slices.Backward(events.Rows) {
			if s := events.Seasons[row.Season]; s.Site == site && !slices.Contains(years, strconv.Itoa(s.Year)) {
				years, seasons[strconv.Itoa(s.Year)] = append(years, strconv.Itoa(s.Year)), row.Season
			}
		}
		year := oneOf("year", "Year", years...)
		// The latest year may be one whose weather stops early.
		if season, onRecord := seasons[years[0]]; onRecord && len(years) > 1 {
			if last := in.forecaster.Past(season); last.Observed.Sub(last.Last().Issued) > 24*time.Hour {
				year.Value = years[1]
			}
		}
		chosen, _ := in.settled(year).(string)
		if chosen != ThisSeason {
			in.outlook = in.forecaster.Past(seasons[chosen])
		} else if in.outlook, in.fault = currentOutlook(ctx, in, site); in.fault != nil {
			return append(options, year)
		}
		issued := oneOf("issued", "Issued on", names.Of(in.outlook.Trail, func(f phenology.Forecast) string { return f.Issued.Format(dayLayout) })...)
		issued.Value = issued.Choices[len(issued.Choices)-1]
		if usual := usualDay(events); chosen != ThisSeason && slices.Contains(issued.Choices, usual) {
			issued.Value = usual
		}
		return append(options, year, issued)
	},
	Draw: drawForecast,
}

func usualDay(events *phenology.Study) string {
	return events.Options.ReportOn[len(events.Options.ReportOn)/2]
}

func currentOutlook(ctx context.Context, in *Input, site string) (*study.Outlook, error) {
	sheet, err := in.Study.SourceSheet(ctx, "forecast")
	if err != nil {
		return nil, err
	}
	return in.forecaster.Current(ctx, study.Weather{Sheet: sheet, Site: site})
}

func drawForecast(_ context.Context, in *Input) (*plots.Figure, error) {
	if in.fault != nil {
		return nil, in.fault
	}
	o := in.outlook
	now := o.Trail[slices.IndexFunc(o.Trail, func(f phenology.Forecast) bool { return f.Issued.Format(dayLayout) == value[string](in, "issued") })]
	band, line := plotter.Band{Color: palette.SeriesColor(0)}, plotter.Line{Color: palette.SeriesColor(0)}
	for _, f := range o.Trail {
		line.X, line.Y = append(line.X, plots.Day(f.Issued)), append(line.Y, plots.Day(f.Date))
		band.Low, band.High = append(band.Low, plots.Day(f.Earliest)), append(band.High, plots.Day(f.Latest))
	}
	band.X = line.X
	f := &plots.Figure{
		Title:  fmt.Sprintf("%s%s, with an 80%% interval from %s to %s", sitePrefix(o.Site), now.Date.Format("2 January 2006"), now.Earliest.Format(longLayout), now.Latest.Format(longLayout)),
		Legend: []plots.Key{{Name: "Forecast", Color: line.Color, Line: true}, {Name: "80% interval", Color: palette.Tint(line.Color)}},
	}
	how := "which never saw this year"
	if value[string](in, "year") == ThisSeason {
		how = "fitted on all years"
	}
	f.Caption = strings.Join(append([]string{fmt.Sprintf("Issued on %s by %s, %s. The interval comes from its errors in held-out years.", now.Issued.Format(longLayout), in.forecaster.Candidate, how)}, o.Notes...), " ")
	x, dates := plotter.RangeOf(line.X).Pad(0.02), slices.Concat(band.Low, band.High)
	at := plots.Day(now.Issued)
	marks := []plot.Plotter{plotter.Grid{}, band, line, plotter.Guide{X: at, Color: palette.Muted}, plotter.Line{X: []float64{at}, Y: []float64{plots.Day(now.Date)}, Dots: true}}
	if !o.Observed.IsZero() {
		observed := plots.Day(o.Observed)
		dates, marks = append(dates, observed), append(marks, plotter.Line{X: []float64{x.Min, x.Max}, Y: []float64{observed, observed}, Color: palette.SeriesColor(1), Dashed: true})
		f.Legend = append(f.Legend, plots.Key{Name: "Observed: " + o.Observed.Format(longLayout), Color: palette.SeriesColor(1), Line: true, Dashed: true})
	}
	f.Panels = []plots.Panel{{
		X: plots.Axis{Label: "Issued on", Range: x, Dates: true}, Y: plots.Axis{Label: "Date of the event", Range: plotter.RangeOf(dates).Pad(0.12), Dates: true}, Plotters: marks,
	}}
	return f, nil
}

func sitePrefix(site string) string {
	if site == "" {
		return ""
	}
	return site + ": "
}

var years = &Kind{
	Name: "years", Title: "Over all years", Tab: ForecastTab,
	Help:  "Held-out forecasts against the observed dates, over all years.",
	Needs: []Need{needForecaster},
	Options: func(_ context.Context, in *Input) []Option {
		options, _ := siteOptions(in)
		var days []string
		for _, row := range in.forecaster.Events.Rows {
			if day := row.Date.Format(dayLayout); !slices.Contains(days, day) && day != "02-29" {
				days = append(days, day)
			}
		}
		issued := oneOf("issued", "Issued on", days...)
		if usual := usualDay(in.forecaster.Events); slices.Contains(days, usual) {
			issued.Value = usual
		}
		return append(options, issued)
	},
	Draw: drawYears,
}

func drawYears(_ context.Context, in *Input) (*plots.Figure, error) {
	events, nan := in.forecaster.Events, math.NaN()
	_, site := siteOptions(in)
	observed, predicted := plotter.Line{Color: palette.SeriesColor(1), Dots: true}, plotter.Line{Color: palette.SeriesColor(0), Dots: true}
	intervals, pairs := plotter.Line{Color: palette.Tint(predicted.Color), Width: 3}, plotter.Line{Color: predicted.Color, Dots: true}
	var issued time.Time
	var n, missed, held float64
	for row, r := range events.Rows {
		season := events.Seasons[r.Season]
		if season.Site != site || r.Date.Format(dayLayout) != value[string](in, "issued") {
			continue
		}
		f, year := events.HeldOut(in.forecaster.Estimates, row), float64(season.Year)
		// Every year's dates are shown in the calendar of one leap year.
		day := func(t time.Time) float64 { return plots.Day(t.AddDate(2000-season.Year, 0, 0)) }
		observed.X, observed.Y = append(observed.X, year, nan), append(observed.Y, day(season.Event), nan)
		predicted.X, predicted.Y = append(predicted.X, year, nan), append(predicted.Y, day(f.Date), nan)
		intervals.X, intervals.Y = append(intervals.X, year, year, nan), append(intervals.Y, day(f.Earliest), day(f.Latest), nan)
		issued, n, missed = f.Issued, n+1, missed+math.Abs(plots.Day(f.Date)-plots.Day(season.Event))
		if !season.Event.Before(f.Earliest) && !season.Event.After(f.Latest) {
			held++
		}
	}
	if n == 0 {
		return nil, fmt.Errorf("by %s the event had come in every year", value[string](in, "issued"))
	}
	pairs.X, pairs.Y = observed.Y, predicted.Y
	dates := plots.Axis{Range: plotter.RangeOf(slices.Concat(observed.Y, intervals.Y)).Pad(0.04), Dates: true, Link: "date"}
	labelled := func(label string) plots.Axis { a := dates; a.Label = label; return a }
	diagonal := plotter.Line{X: []float64{dates.Min, dates.Max}, Y: []float64{dates.Min, dates.Max}, Color: palette.Muted, Width: 1, Dashed: true}
	against := plots.Panel{X: labelled("Observed"), Y: labelled("Forecast"), Plotters: []plot.Plotter{diagonal, pairs}}
	against.X.Link = "observed"
	return &plots.Figure{
		Title:   fmt.Sprintf("%sForecasts issued on %s miss by %.2f days on average", sitePrefix(site), issued.Format(longLayout), missed/n),
		Caption: fmt.Sprintf("%s, in %s. Its 80%% intervals hold %.0f%% of the %.0f years in which the event was still to come.", in.forecaster.Candidate, in.forecaster.Split.How, 100*held/n, n),
		Columns: 1,
		Panels: []plots.Panel{
			{X: plots.Axis{Label: "Year", Range: plotter.RangeOf(observed.X).Pad(0.02), Whole: true}, Y: labelled("Date"), Plotters: []plot.Plotter{plotter.Grid{}, intervals, predicted, observed}},
			against,
		},
		Legend: []plots.Key{{Name: "Observed", Color: observed.Color}, {Name: "Forecast", Color: predicted.Color}, {Name: "80% interval", Color: intervals.Color}},
	}, nil
}
