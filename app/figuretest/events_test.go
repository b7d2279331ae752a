package figuretest

import (
	"math"
	"testing"

	"ecotone/ml/mltest"
)

func checkForecast(t *testing.T, d *drawing) {
	d.says("25 March 2020, with an 80% interval from 19 March to 30 March", "Issued on 15 March")
	p := d.panels(1)[0]
	p.titled("Issued on", "Date of the event")
	marked, observed := p.dots("")[0], p.lines(d.key("Observed: 20 March"))[0].points[0]
	mltest.Near(t, 0.1, []float64{marked.y, observed.y}, number("25 Mar"), number("20 Mar"))
	mltest.Near(t, 0.5, []float64{marked.x}, number("15 Mar"))
	line, band := p.lines(d.key("Forecast"))[0].bounds(), p.shapes()[0]
	expect(t, band.min.y < line.min.y && band.max.y > line.max.y, "the interval holds the forecast", band, line)
}

func checkYears(t *testing.T, d *drawing) {
	panels := d.panels(2)
	byYear, against := panels[0], panels[1]
	byYear.titled("Year", "Date")
	against.titled("Observed", "Forecast")
	observed, forecast, pairs := byYear.dots(d.key("Observed")), byYear.dots(d.key("Forecast")), against.dots("")
	if len(observed) != 74 || len(forecast) != 74 || len(pairs) != 74 {
		t.Fatalf("there are %d, %d and %d dots for the 74 years that had not bloomed by 15 March", len(observed), len(forecast), len(pairs))
	}
	missed := 0.0
	for year, pair := range pairs {
		mltest.Near(t, 0.1, []float64{pair.x, pair.y}, observed[year].y, forecast[year].y)
		missed += math.Abs(pair.x-pair.y) / 74
	}
	mltest.Near(t, 0.02, []float64{missed}, d.stated(`miss by ([\d.]+) days`))
}
