package events

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var years = view.Figure(view.About{
	Name: "years", Title: "Over all years", Tab: Tab,
	Help: "Held-out forecasts against the observed dates, over all years.",
}, chooseYears, drawYears)

type yearsOptions struct {
	siteOptions
	issued string // as in dayLayout
}

func chooseYears(ctx context.Context, form *view.Form) (o yearsOptions, err error) {
	if o.siteOptions, err = chooseSite(ctx, form); err != nil {
		return o, err
	}
	var days []string
	for _, row := range o.Events.Rows {
		if day := row.Date.Format(dayLayout); !slices.Contains(days, day) && day != "02-29" {
			days = append(days, day)
		}
	}
	o.issued = form.Choice(issuedOption, "Issued on", o.usualDay(days, days[0]), days)
	return o, nil
}

// addPiece adds to a line a vertical piece that joins no other.
func addPiece(l *plotter.Line, x float64, ys ...float64) {
	for _, y := range ys {
		l.X = append(l.X, x)
		l.Y = append(l.Y, y)
	}
	l.X = append(l.X, math.NaN())
	l.Y = append(l.Y, math.NaN())
}

func drawYears(_ context.Context, _ view.Scene, o yearsOptions) (*view.Drawing, error) {
	observed := plotter.Line{Color: palette.SeriesColor(1), Dots: true}
	predicted := plotter.Line{Color: palette.SeriesColor(0), Dots: true}
	intervals := plotter.Line{Color: palette.Tint(predicted.Color), Width: 3}
	var issued time.Time
	var n, missed, held float64
	for row, r := range o.Events.Rows {
		season := o.Events.Seasons[r.Season]
		if season.Site != o.site || r.Date.Format(dayLayout) != o.issued {
			continue
		}
		f, year := o.Events.HeldOut(o.Estimates, row), float64(season.Year)
		// Every year's dates are shown in the calendar of one leap year.
		day := func(t time.Time) float64 { return plots.Day(t.AddDate(2000-season.Year, 0, 0)) }
		addPiece(&observed, year, day(season.Event))
		addPiece(&predicted, year, day(f.Date))
		addPiece(&intervals, year, day(f.Earliest), day(f.Latest))
		issued = f.Issued
		n++
		missed += math.Abs(plots.Day(f.Date) - plots.Day(season.Event))
		if !season.Event.Before(f.Earliest) && !season.Event.After(f.Latest) {
			held++
		}
	}
	if n == 0 {
		return nil, fmt.Errorf("by %s the event had come in every year", o.issued)
	}
	span := plotter.RangeOf(slices.Concat(observed.Y, intervals.Y)).Pad(0.04)
	dates := func(label, link string) plots.Axis {
		return plots.Axis{Label: label, Range: span, Dates: true, Link: link}
	}
	ends := []float64{span.Min, span.Max}
	byYear := plots.Panel{
		X:        plots.Axis{Label: "Year", Range: plotter.RangeOf(observed.X).Pad(0.02), Whole: true},
		Y:        dates("Date", "date"),
		Plotters: []plot.Plotter{plotter.Grid{}, intervals, predicted, observed},
	}
	against := plots.Panel{X: dates("Observed", "observed"), Y: dates("Forecast", "date"), Plotters: []plot.Plotter{
		plotter.Line{X: ends, Y: ends, Color: palette.Muted, Width: 1, Dashed: true},
		plotter.Line{X: observed.Y, Y: predicted.Y, Color: predicted.Color, Dots: true},
	}}
	title := fmt.Sprintf("Forecasts issued on %s miss by %.2f days on average", issued.Format(longLayout), missed/n)
	const coverage = "Its 80%% intervals hold %.0f%% of the %.0f years in which the event was still to come."
	return &view.Drawing{Figure: plots.Figure{
		Title:   o.prefix() + title,
		Caption: fmt.Sprintf("%s, in %s. "+coverage, o.Candidate, o.Split.How, 100*held/n, n),
		Columns: 1, Panels: []plots.Panel{byYear, against},
		Legend: []plots.Key{
			{Name: "Observed", Color: observed.Color}, {Name: "Forecast", Color: predicted.Color},
			{Name: "80% interval", Color: intervals.Color},
		},
	}}, nil
}
