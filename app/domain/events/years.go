package events

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/phenology"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var years = view.Figure(view.About{
	Name: "years", Title: "All years", Tab: Tab,
	Help: "Held-out forecasts against the observed dates, over all years.",
}, chooseYears, drawYears)

type yearsOptions struct {
	siteOptions
	issued string // as in dayLayout
}

func chooseYears(ctx context.Context, form *view.Form) (o yearsOptions, err error) {
	if o.siteOptions, err = forecasters.chooseSite(ctx, form); err != nil {
		return o, err
	}
	var days []string
	for _, row := range o.Events.Rows {
		if day := row.Date.Format(dayLayout); !slices.Contains(days, day) && day != "02-29" {
			days = append(days, day)
		}
	}
	o.issued = chooseDay(form, orElse(usualReportDay(o.Events.Study), days, days[0]), days)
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
	elsewhere := func(f phenology.Verified) bool { return f.Season.Site != o.site }
	forecasts := slices.DeleteFunc(o.Events.IssuedOn(o.issued), elsewhere)
	if len(o.forecastSeasons()) == 0 {
		return nil, phenology.NoUsableYear(o.site)
	}
	if len(forecasts) == 0 {
		return nil, fmt.Errorf("no year has a forecast from %s, by when the event may have come", spelt(o.issued))
	}
	for _, f := range forecasts {
		year := float64(f.Season.Year)
		// Every year's dates are shown in the calendar of one leap year.
		day := func(t time.Time) float64 { return plotDay(t, 2000-f.Season.Year) }
		addPiece(&observed, year, day(f.Season.Event))
		addPiece(&predicted, year, day(f.Date))
		addPiece(&intervals, year, day(f.Earliest), day(f.Latest))
	}
	span := plotter.RangeOf(slices.Concat(observed.Y, predicted.Y, intervals.Y)).Pad(0.04)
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
	skill := phenology.SkillOf(forecasts)
	title := fmt.Sprintf("Forecasts issued on %s miss by %.2f days on average", spelt(o.issued), skill.MAE)
	caption := fmt.Sprintf("RMSE %.2f days and bias %+.2f (late is positive), in %s. By %s, in %s.",
		skill.RMSE, skill.Bias, words.Count(skill.Seasons, "year"), o.Title(), o.Split.How)
	if skill.Intervals > 0 {
		const coverage = " Its 80%% intervals hold the event in %.0f%% of %s."
		caption += fmt.Sprintf(coverage, 100*skill.Coverage, words.Count(skill.Intervals, "year"))
	}
	return &view.Drawing{Figure: plots.Figure{
		Title: o.prefix() + title, Caption: caption,
		Columns: 1, Panels: []plots.Panel{byYear, against},
		Legend: []plots.Key{
			{Name: "Observed", Color: observed.Color}, {Name: "Forecast", Color: predicted.Color},
			{Name: "80% interval", Color: intervals.Color},
		},
	}}, nil
}
