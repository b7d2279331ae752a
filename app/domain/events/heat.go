package events

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"ecotone/app/view"
	"ecotone/app/words"
	"ecotone/ml/earth/phenology"
	"ecotone/plots"
	"ecotone/plots/palette"
	"ecotone/plots/plotter"
)

var heat = view.Figure(view.About{
	Name: heatName, Title: "Heat so far", Tab: Tab,
	Help: "The heat that a season has gathered towards its requirement, against that of earlier years.",
}, heatSums.chooseSeason, drawHeat)

// otherYears is the colour of the seasons that one is set against. It is faint on any ground.
var otherYears = color.NRGBA{R: 0x84, G: 0x8E, B: 0x99, A: 0x70}

// comparedSeasons returns the site's seasons before the chosen one, or the later ones if it is the first.
func (o seasonOptions) comparedSeasons() (seasons []phenology.Season, name string) {
	all := o.Events.UsableSeasons(o.site)
	seasons = slices.DeleteFunc(slices.Clone(all), func(s phenology.Season) bool { return s.Year >= o.outlook.Year })
	if len(seasons) == 0 {
		seasons = all
	}
	return seasons, fmt.Sprintf("%d to %d", seasons[0].Year, seasons[len(seasons)-1].Year)
}

func drawHeat(ctx context.Context, _ view.Scene, o seasonOptions) (*view.Drawing, error) {
	if o.fault != nil {
		return nil, o.fault
	}
	fit, err := o.heatFit(ctx, o.site)
	if err != nil {
		return nil, err
	}
	start, now := plots.Day(o.outlook.Start), o.forecast()
	// piece returns a curve from one day of the season to another.
	piece := func(c phenology.HeatCurve, first, last int) (x, y []float64) {
		for day := max(first, 0); day <= min(last, len(c.Heat)-1); day++ {
			x, y = append(x, start+float64(day)), append(y, c.Heat[day])
		}
		return x, y
	}
	dayOf := func(date float64) int { return int(math.Round(date - start)) }
	curve := fit.Curve(o.outlook.rows[o.issued])
	today := min(dayOf(plots.Day(now.Issued)), len(curve.Heat)-1)
	first := min(slices.IndexFunc(curve.Heat, func(sum float64) bool { return sum > 0 })-7, today)

	past, events := plotter.Line{Color: otherYears, Width: 0.7}, plotter.Line{Color: palette.Muted, Dots: true}
	seasons, period := o.comparedSeasons()
	whole := o.Events.WholeSeasons(seasons)
	for i, s := range seasons {
		x, y := piece(fit.Curve(whole.Row(i)), first, int(plots.Day(s.Event)-plots.Day(s.Start)))
		if x != nil {
			past.X, past.Y = slices.Concat(past.X, x, gap), slices.Concat(past.Y, y, gap)
			addPiece(&events, x[len(x)-1], y[len(y)-1])
		}
	}
	soFar := plotter.Line{Color: palette.SeriesColor(0), Width: 3}
	soFar.X, soFar.Y = piece(curve, first, today)
	toCome := plotter.Line{Color: soFar.Color, Dashed: true}
	met, _ := slices.BinarySearch(curve.Heat, curve.Need)
	toCome.X, toCome.Y = piece(curve, max(today, first), met)

	x := plotter.RangeOf(slices.Concat(past.X, soFar.X, toCome.X)).Pad(0.02)
	y := plotter.RangeOf(slices.Concat(past.Y, soFar.Y, toCome.Y, []float64{0, curve.Need})).Pad(0.04)
	need := plotter.Line{X: []float64{x.Min, x.Max}, Y: []float64{curve.Need, curve.Need}}
	need.Color = palette.SeriesColor(1)
	gathered := 0.0
	if today >= 0 {
		gathered = curve.Heat[today]
	}
	title := fmt.Sprintf("%sBy %s, %.0f%% of the heat required has come",
		o.prefix(), now.Issued.Format("2 January 2006"), 100*gathered/curve.Need)
	d := view.Single(title, strings.Join(append(describeFit(fit), o.outlook.NotesOn(o.issued)...), " "), plots.Panel{
		X:        plots.Axis{Label: "Date", Range: x, Dates: true},
		Y:        plots.Axis{Label: "Heat (" + fit.Unit + ")", Range: y},
		Plotters: []plot.Plotter{plotter.Grid{}, past, events, need, toCome, soFar},
	})
	d.Legend = []plots.Key{
		{Name: fmt.Sprint(o.outlook.Year, " so far"), Color: soFar.Color, Line: true},
		{Name: "With usual weather", Color: toCome.Color, Line: true, Dashed: true},
		{Name: "Heat required", Color: need.Color, Line: true},
		{Name: period, Color: past.Color, Line: true},
		{Name: "Their events", Color: events.Color},
	}
	if observed := plotDay(o.outlook.Observed, 0); !math.IsNaN(observed) {
		panel := &d.Panels[0]
		panel.X.Max = max(x.Max, observed+1)
		panel.Plotters = append(panel.Plotters, plotter.Guide{X: observed, Color: palette.Muted})
		name := "Observed: " + o.outlook.Observed.Format(longLayout)
		d.Legend = append(d.Legend, plots.Key{Name: name, Color: palette.Muted, Line: true, Dashed: true})
	}
	return d, nil
}

// gap breaks a line.
var gap = []float64{math.NaN()}

// describeFit says in sentences what was fitted.
func describeFit(fit *phenology.HeatFit) []string {
	const fitted = "Thermal time, fitted on %s, counts heat from %s (%s rate, %g %s), and the event needs %.4g %s."
	sentences := []string{fmt.Sprintf(fitted, words.Count(fit.Years, "year"), fit.Start.Format(longLayout),
		fit.Rate, fit.Shape, fit.ShapeUnit, fit.Need, fit.Unit)}
	if fit.Chill != "" {
		sentences = append(sentences, "Winter chill counts too: "+fit.Chill+".")
	}
	if fit.Refined {
		const refined = "The forecast averages several such sums and corrects them, so its date may differ."
		sentences = append(sentences, refined)
	}
	return sentences
}
