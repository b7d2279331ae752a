package phenology

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"ecotone/ml"
)

// ThermalTime forecasts the day on which accumulated heat reaches a need that it fits for each site.
var ThermalTime = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "thermal-time",
		Title: "Thermal time",
		Help:  "Adds up heat from a fitted start day, with recent years' climate for the days to come, and answers in days. For event studies only.",
		Params: []ml.Param{
			{Name: "rate", Title: "Heat", Type: ml.Choice, Default: arrhenius, Words: []string{arrhenius, degreeDays},
				WordTitles: []string{"Arrhenius", "degree days"},
				Help:       "How a day's heat follows from its mean temperature."},
			{Name: "climate_years", Title: "Years of climate", Type: ml.Int, Default: 30, Min: 1, Max: 1000,
				Help: "How many of the nearest years give the climate of the days to come."},
			{Name: "refine", Title: "Refine", Type: ml.Bool, Default: true,
				Help: "Averages the best heat sums and corrects them. If false, the single best sum answers."},
		},
	},
	Effort: func(shape ml.Shape, _ ml.Values) time.Duration {
		return time.Duration(1+shape.Rows) * 4 * time.Microsecond
	},
	Fit: fitThermal, Estimates: always, Input: SeasonInput,
	Blank: func() ml.Classifier { return new(thermal) },
}

// thermal is a fitted ThermalTime.
type thermal struct {
	Rate         string   `cbor:"Rate"`
	ClimateYears int      `cbor:"ClimateYears"`
	Sites        []int    `cbor:"Sites"`
	Places       []*place `cbor:"Places"` // for each site
}

// place is what was learnt about one site.
type place struct {
	Years        []int       `cbor:"Years"`        // ascending
	Temperatures [][]float64 `cbor:"Temperatures"` // of each year's season
	Sums         []heatSum   `cbor:"Sums"`         // whose forecasts are averaged, in order of shape
	Spread       float64     `cbor:"Spread"`       // of the best sum's training errors, in days
	Correction   *correction `cbor:"Correction"`   // nil if the sums answer as they are

	rates map[float64][][]float64 // of Temperatures, by shape
}

func fitThermal(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
	sites, seasons, err := lessons(d)
	if err != nil {
		return nil, err
	}
	m := &thermal{Rate: v.Word("rate"), ClimateYears: v.Int("climate_years")}
	for i, site := range sites {
		usable := slices.DeleteFunc(seasons[i], lesson.patchy)
		if len(usable) == 0 {
			continue
		}
		trials, err := laws[m.Rate].search(ctx, usable)
		if err != nil {
			return nil, err
		}
		p := newPlace(laws[m.Rate], usable, trials, v.Bool("refine"))
		m.Sites, m.Places = append(m.Sites, site), append(m.Places, p)
	}
	if len(m.Sites) == 0 {
		return nil, errors.New("no year has a mean temperature for most of the days before its event: the weather needs Tmean, or Tmin and Tmax")
	}
	if v.Bool("refine") {
		return m, m.correct(ctx, d)
	}
	return m, nil
}

func newPlace(l law, seasons []lesson, trials []trial, average bool) *place {
	p := &place{Spread: math.Sqrt(trials[0].loss)}
	for _, s := range seasons {
		p.Years, p.Temperatures = append(p.Years, s.year), append(p.Temperatures, s.temperatures)
	}
	kept := 1
	if average { // many sums fit almost equally well, and which is best is largely chance
		kept = 8
	}
	for _, t := range trials[:kept] {
		p.Sums = append(p.Sums, t.heatSum)
	}
	slices.SortStableFunc(p.Sums, func(a, b heatSum) int { return cmp.Compare(a.Shape, b.Shape) })
	p.prepare(l)
	return p
}

// patchy reports whether more than a third of the last 60 days before the event lack a temperature.
func (l lesson) patchy() bool {
	last, missing := l.temperatures[max(l.event-60, 0):l.event], 0
	for _, t := range last {
		if !known(t) {
			missing++
		}
	}
	return 3*missing > len(last)
}

func (p *place) prepare(l law) {
	p.rates = map[float64][][]float64{}
	for _, h := range p.Sums {
		if p.rates[h.Shape] == nil {
			p.rates[h.Shape] = l.rates(p.Temperatures, h.Shape)
		}
	}
}

// climate is the normals of each day of the season.
type climate struct {
	temperatures []float64
	rates        map[float64][]float64 // by shape
}

// climate returns the normals of the n years nearest to a year, which is never one of them.
func (p *place) climate(year, n int) climate {
	var nearest []int
	for i, y := range p.Years {
		if y != year {
			nearest = append(nearest, i)
		}
	}
	distance := func(i int) int { return max(p.Years[i]-year, year-p.Years[i]) }
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	nearest = nearest[:min(n, len(nearest))]
	normal := func(years [][]float64) []float64 {
		chosen := make([][]float64, len(nearest))
		for k, i := range nearest {
			chosen[k] = years[i]
		}
		return normals(chosen, len(years[0]))
	}
	c := climate{normal(p.Temperatures), map[float64][]float64{}}
	for shape, rates := range p.rates {
		c.rates[shape] = normal(rates)
	}
	return c
}

// outlook is what the heat sums make of one moment.
type outlook struct {
	*place
	days  float64 // to the event; below 1 if it is overdue
	signs signs
}

// looker returns a function that gives the outlook of a seasonal row. It is quickest if a season's rows come together.
func (m *thermal) looker() func(row []float64) outlook {
	var normal climate
	var last moment
	var sums []float64
	l := laws[m.Rate]
	return func(row []float64) outlook {
		now := momentOf(row)
		p := m.Places[placeOf(m.Sites, now.site)]
		if normal.rates == nil || now.site != last.site || now.year != last.year {
			normal, last = p.climate(now.year, m.ClimateYears), now
		}
		event := 0.0
		for k, h := range p.Sums {
			if k == 0 || h.Shape != p.Sums[k-1].Shape {
				sums = accumulate(sums[:0], l.rates([][]float64{now.soFar}, h.Shape)[0], normal.rates[h.Shape])
			}
			event += h.day(sums) / float64(len(p.Sums))
		}
		days := event - float64(now.day)
		return outlook{p, days, signsOf(now, normal.temperatures, days)}
	}
}

func (m *thermal) Estimate(dst []float64, x ml.Matrix) {
	look := m.looker()
	for i := range x.Rows {
		o := look(x.Row(i))
		if o.Correction != nil {
			o.days = stillToCome(o.days+o.Correction.of(o.signs), 0.6*o.Spread)
		}
		dst[i] = max(o.days, 1)
	}
}

func (m *thermal) Probabilities(dst, x ml.Matrix) {
	spreadAll(dst, x, m, meanOf(m.Places, func(p *place) float64 { return p.Spread }))
}

func (m *thermal) Restore(features, _ int) error {
	l, ok := laws[m.Rate]
	damaged := func(p *place) bool { return p == nil || !p.sound(l, features-headColumns) }
	if !ok || m.ClimateYears < 1 || len(m.Sites) == 0 || len(m.Places) != len(m.Sites) || slices.ContainsFunc(m.Places, damaged) {
		return errors.New("a thermal-time model does not match its seasons")
	}
	for _, p := range m.Places {
		p.prepare(l)
	}
	return nil
}

// sound reports whether p can answer for seasons of the given length.
func (p *place) sound(l law, days int) bool {
	badSum := func(h heatSum) bool {
		return h.Start < 0 || h.Start >= days || !(h.Shape >= l.first && h.Shape <= l.last) || !ml.Finite([]float64{h.Need})
	}
	return len(p.Years) > 0 && len(p.Temperatures) == len(p.Years) && len(p.Sums) > 0 && ml.Finite([]float64{p.Spread}) && p.Correction.sound() &&
		!slices.ContainsFunc(p.Temperatures, func(t []float64) bool { return len(t) != days }) && !slices.ContainsFunc(p.Sums, badSum)
}
