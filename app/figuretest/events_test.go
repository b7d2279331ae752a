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

func checkHeat(t *testing.T, d *drawing) {
	d.says("By 15 March 2020", "from 5 February", "70 kJ/mol", "27.78 days at 15 °C")
	p := d.panels(1)[0]
	p.titled("Date", "Heat (days at 15 °C)")
	need := p.lines(d.key("Heat required"))[0].points[0].y
	soFar := p.lines(d.key("2020 so far"))
	today := soFar[len(soFar)-1].bounds().max
	mltest.Near(t, 0.1, []float64{need, today.x}, 27.78, number("15 Mar"))
	mltest.Near(t, 0.6, []float64{100 * today.y / need}, d.stated(`(\d+)% of the heat`))
	expect(t, len(p.lines(d.key("1946 to 2019"))) == 74, "each earlier year has a line")
}

func checkWarmer(t *testing.T, d *drawing) {
	d.says("+0 °C: 25 Mar", "+4 °C")
	dates := d.panels(1)[0].dots("")
	for i := 1; i <= 4; i++ {
		sooner := dates[i-1].y - dates[i].y
		expect(t, sooner > 1.5 && sooner < 6, "each degree brings the bloom forward by some days", sooner)
	}
	mltest.Near(t, 0.1, []float64{dates[0].y - dates[2].y}, d.stated(`(\d+) days sooner`))
}

// On all years, scikit-learn and imbalanced-learn give 0.992 and 0.112.
func checkOversampling(t *testing.T, d *drawing) {
	d.says("Demonstration of a mistake", "Wrong (demo): oversample, then shuffle", "Right: hold out years")
	mltest.Near(t, 0.025, []float64{d.stated(`([\d.]+) with a leak`), d.stated(`([\d.]+) without`)}, 0.992, 0.112)
}
