package phenology

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"ecotone/ml"
)

// The values of the parameter chill.
const (
	chillAuto   = "auto"
	chillAlways = "always"
	chillNever  = "never"
)

// ThermalTime forecasts the day on which accumulated heat reaches a need that it fits for each site.
var ThermalTime = &ml.ModelKind{
	Declaration: ml.Declaration{
		Name:  "thermal-time",
		Title: "Thermal time",
		Help: "Adds up heat from a fitted start day, with recent years' climate for the days to come, " +
			"and answers in days. For event studies only.",
		Params: []ml.Param{{
			Name: "rate", Title: "Heat", Type: ml.Choice, Default: arrhenius, Words: []string{arrhenius, degreeDays},
			WordTitles: []string{"Arrhenius", "degree days"},
			Help:       "How a day's heat follows from its mean temperature.",
		}, {
			Name: "climate_years", Title: "Years of climate", Type: ml.Int, Default: 30, Min: 1, Max: 1000,
			Help: "How many of the nearest years give the climate of the days to come.",
		}, {
			Name: "refine", Title: "Refine", Type: ml.Bool, Default: true,
			Help: "Averages the best heat sums and corrects them. If false, the single best sum answers.",
		}, {
			Name: "chill", Title: "Winter chill", Type: ml.Choice, Default: chillAuto,
			Words: []string{chillAuto, chillAlways, chillNever}, WordTitles: []string{"if it helps", "always", "never"},
			Help: "Whether a mild winter holds the event back. With auto, only where held-out years show that clearly.",
		}},
	},
	Effort: func(shape ml.Shape, _ ml.Values) time.Duration {
		return time.Duration(1+shape.Rows) * 10 * time.Microsecond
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

func fitThermal(ctx context.Context, d ml.Dataset, v ml.Values, _ uint64) (ml.Classifier, error) {
	sites, seasons, err := lessons(d)
	if err != nil {
		return nil, err
	}
	m := &thermal{Rate: v.Word("rate"), ClimateYears: v.Int("climate_years")}
	for i, site := range sites {
		if usable := slices.DeleteFunc(seasons[i], lesson.patchy); len(usable) > 0 {
			m.Sites = append(m.Sites, site)
			m.Places = append(m.Places, fitPlace(ctx, laws[m.Rate], usable, v))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if len(m.Sites) == 0 {
		return nil, errors.New("no year has a mean temperature for most of the days before its event: " +
			"the weather needs Tmean, or Tmin and Tmax")
	}
	if v.Bool("refine") {
		return m, m.correct(ctx, d)
	}
	return m, nil
}

func fitPlace(ctx context.Context, l law, seasons []lesson, v ml.Values) *place {
	kept := 1
	if v.Bool("refine") { // many sums fit almost equally well, and which is best is largely chance
		kept = 8
	}
	s := newSearch(l, seasons)
	if chill := v.Word("chill"); chill == chillAlways || chill == chillAuto && s.chillHelps(ctx, kept) {
		return newPlace(l, seasons, s.best(withChill, kept))
	}
	return newPlace(l, seasons, s.best(withoutChill, kept))
}

// placeOf returns what was learnt about a site, or nil.
func (m *thermal) placeOf(site int) *place {
	if i := slices.Index(m.Sites, site); i >= 0 {
		return m.Places[i]
	}
	return nil
}

// outlook is what the heat sums make of one moment.
type outlook struct {
	*place
	days  float64 // to the event; below 1 if it is overdue
	signs signs
}

// looker returns a function that gives the outlook of a moment at a site that was learnt.
// It is quickest if a season's moments come together.
func (m *thermal) looker() func(moment) outlook {
	var normal climate
	var last moment
	return func(now moment) outlook {
		p := m.placeOf(now.site)
		if normal.rates == nil || now.site != last.site || now.year != last.year {
			normal, last = p.climate(now.year, m.ClimateYears), now
		}
		days := p.eventDay(now, normal) - float64(now.day)
		return outlook{p, days, signsOf(now, normal.temperatures, days)}
	}
}

// Estimate has no answer for a site that was not learnt, since another's trees and thermometer say nothing of it.
func (m *thermal) Estimate(dst []float64, x ml.Matrix) {
	look := m.looker()
	for i := range x.Rows {
		now := momentOf(x.Row(i))
		if m.placeOf(now.site) == nil {
			dst[i] = math.NaN()
			continue
		}
		o := look(now)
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
	days := features - headColumns // with the autumn's, unless the fit is from before rows held those
	damaged := func(p *place) bool { return p == nil || !p.sound(l, days-autumnDays) && !p.sound(l, days) }
	shaped := len(m.Sites) > 0 && len(m.Places) == len(m.Sites)
	if !ok || m.ClimateYears < 1 || !shaped || slices.ContainsFunc(m.Places, damaged) {
		return errors.New("a thermal-time model does not match its seasons")
	}
	for _, p := range m.Places {
		p.prepare(l)
	}
	return nil
}
