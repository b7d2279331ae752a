package events

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml"
	"ecotone/ml/earth/phenology"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

// MostWarming is the greatest warming that a forecast is made for, in °C.
const MostWarming = 4

// WhatIf is a forecast whose season can be made warmer.
type WhatIf struct {
	asItIs   phenology.Forecast
	fit      *phenology.HeatFit
	row      []float64
	headroom float64 // °C, up to the warmest season on record
}

// WhatIf returns that of one forecast of an outlook's trail.
func (f *Forecaster) WhatIf(ctx context.Context, o *Outlook, issued int) (*WhatIf, error) {
	fit, err := f.heatFit(ctx, o.Site)
	if err != nil {
		return nil, err
	}
	row := o.rows[issued]
	return &WhatIf{asItIs: o.Trail[issued], fit: fit, row: row, headroom: f.Events.Headroom(fit, row)}, nil
}

// shift returns by how many days a warming moves the event.
func (w *WhatIf) shift(degrees float64) int {
	x := ml.Matrix{Rows: 1, Cols: len(w.row), Data: w.row}
	return int(math.Round(w.fit.Warmer(x, degrees)[0]))
}

// Forecast returns the forecast if every day of the season were warmer. Its date may be before its issue.
func (w *WhatIf) Forecast(degrees float64) phenology.Forecast {
	return w.asItIs.Later(w.shift(degrees))
}

// Caveat says what a forecast for some warming takes for granted.
func (w *WhatIf) Caveat(degrees float64) string {
	caveat := "Every day is warmed alike, and the interval is only moved."
	if w.fit.Chill == "" {
		caveat += " The model has no winter chill, whose loss could hold the event back."
	}
	switch {
	case w.headroom < 0.05:
		caveat += " Any warming takes this season past the warmest on record."
	case degrees > w.headroom:
		caveat += fmt.Sprintf(" Beyond +%.1f °C the season is warmer than any on record.", w.headroom)
	}
	return caveat
}

var warmer = view.Figure(view.About{
	Name: warmerName, Title: "If warmer", Tab: Tab,
	Help: "The forecast date in a season that is 1 to 4 °C warmer.",
}, heatSums.chooseSeason, drawWarmer)

func drawWarmer(ctx context.Context, _ view.Scene, o seasonOptions) (*view.Drawing, error) {
	if o.fault != nil {
		return nil, o.fault
	}
	whatIf, err := o.WhatIf(ctx, o.outlook, o.issued)
	if err != nil {
		return nil, err
	}
	line := plotter.Line{Color: palette.SeriesColor(0), Dots: true}
	band := plotter.Band{Color: line.Color}
	var ticks []string
	for degrees := 0.0; degrees <= MostWarming; degrees++ {
		f := whatIf.Forecast(degrees)
		line.X, line.Y = append(line.X, degrees), append(line.Y, plots.Day(f.Date))
		band.Low, band.High = append(band.Low, plotDay(f.Earliest, 0)), append(band.High, plotDay(f.Latest, 0))
		ticks = append(ticks, fmt.Sprintf("+%g °C: %s", degrees, f.Date.Format("2 Jan")))
	}
	band.X = line.X
	dates := plotter.RangeOf(slices.Concat(line.Y, band.Low, band.High)).Pad(0.08)
	panel := plots.Panel{
		X:        plots.Categories("Warming of the whole season", ticks),
		Y:        plots.Axis{Label: "Date of the event", Range: dates, Dates: true},
		Plotters: []plot.Plotter{plotter.Grid{}, band, line},
	}
	legend := []plots.Key{{Name: "Forecast", Color: line.Color, Line: true}}
	if o.forecast().HasInterval() {
		legend = append(legend, plots.Key{Name: "80% interval", Color: palette.Tint(line.Color)})
	}
	if limit := whatIf.headroom; limit >= 0 && limit < MostWarming {
		panel.Plotters = append(panel.Plotters, plotter.Guide{X: limit, Color: palette.Muted})
		legend = append(legend, plots.Key{Name: "Warmest on record", Color: palette.Muted, Line: true, Dashed: true})
	}
	const named = 2 // °C
	title := fmt.Sprintf("%sAt %d °C warmer, the event of %d would come %s",
		o.prefix(), named, o.outlook.Year, describeShift(whatIf.shift(named)))
	issued := fmt.Sprintf("From the forecast of %s by %s.", o.forecast().Issued.Format(longLayout), o.Title())
	caption := append([]string{issued, whatIf.Caveat(MostWarming)}, o.outlook.NotesOn(o.issued)...)
	d := view.Single(title, strings.Join(caption, " "), panel)
	d.Legend = legend
	return d, nil
}

func describeShift(days int) string {
	switch {
	case days < 0:
		return words.Count(-days, "day") + " sooner"
	case days > 0:
		return words.Count(days, "day") + " later"
	}
	return "on the same day"
}
