package events

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var forecast = view.Figure(view.About{
	Name: forecastName, Title: "The date", Tab: Tab,
	Help: "The forecast date with its 80% interval, and how it narrowed through the season.",
}, forecasters.chooseSeason, drawForecast)

func drawForecast(_ context.Context, _ view.Scene, o seasonOptions) (*view.Drawing, error) {
	if o.fault != nil {
		return nil, o.fault
	}
	now := o.forecast()
	band, line := plotter.Band{Color: palette.SeriesColor(0)}, plotter.Line{Color: palette.SeriesColor(0)}
	for _, f := range o.outlook.Trail {
		line.X = append(line.X, plots.Day(f.Issued))
		line.Y = append(line.Y, plots.Day(f.Date))
		band.Low = append(band.Low, plotDay(f.Earliest, 0))
		band.High = append(band.High, plotDay(f.Latest, 0))
	}
	band.X = line.X
	legend := []plots.Key{{Name: "Forecast", Color: line.Color, Line: true}}
	title := o.prefix() + now.Date.Format("2 January 2006")
	if now.HasInterval() {
		title += fmt.Sprintf(", with an 80%% interval from %s to %s",
			now.Earliest.Format(longLayout), now.Latest.Format(longLayout))
		legend = append(legend, plots.Key{Name: "80% interval", Color: palette.Tint(line.Color)})
	}

	x := plotter.RangeOf(line.X).Pad(0.02)
	dates := slices.Concat(line.Y, band.Low, band.High)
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
	d := view.Single(title, o.caption(), plots.Panel{
		X:        plots.Axis{Label: "Issued on", Range: x, Dates: true},
		Y:        plots.Axis{Label: "Date of the event", Range: plotter.RangeOf(dates).Pad(0.12), Dates: true},
		Plotters: marks,
	})
	d.Legend = legend
	return d, nil
}

// caption says who issued the chosen forecast, and what should be known of it.
func (o seasonOptions) caption() string {
	how := "fitted on all years"
	switch {
	case o.outlook.heldOut && o.Events.PastOnly:
		how = "fitted on earlier years alone"
	case o.outlook.heldOut:
		how = "which never saw this year"
	}
	interval := "The interval comes from its errors in held-out years."
	if !o.forecast().HasInterval() {
		interval = "It has too few errors from other years to give an interval."
	}
	issued := fmt.Sprintf("Issued on %s by %s, %s.", o.forecast().Issued.Format(longLayout), o.Title(), how)
	return strings.Join(append([]string{issued, interval}, o.outlook.NotesOn(o.issued)...), " ")
}
