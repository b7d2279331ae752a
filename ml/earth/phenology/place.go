package phenology

import (
	"cmp"
	"math"
	"slices"

	"ecotone/ml"
)

// place is what thermal time learnt about one site.
type place struct {
	Years        []int       `cbor:"Years"`             // ascending
	Temperatures [][]float64 `cbor:"Temperatures"`      // of each year's season
	Autumns      [][]float64 `cbor:"Autumns,omitempty"` // likewise, if the sums use chill
	Sums         []heatSum   `cbor:"Sums"`              // whose forecasts are averaged, in order of shape
	Spread       float64     `cbor:"Spread"`            // of the best sum's training errors, in days
	Correction   *correction `cbor:"Correction"`        // nil if the sums answer as they are

	law        law
	rates      map[float64][][]float64 // of Temperatures, by shape
	chill      [][]float64             // of Autumns and Temperatures
	chillStart int                     // a day of the autumn
}

func newPlace(l law, seasons []lesson, trials []trial) *place {
	p := &place{Spread: math.Sqrt(trials[0].loss), Sums: mapped(trials, func(t trial) heatSum { return t.heatSum })}
	for _, s := range seasons {
		p.Years = append(p.Years, s.year)
		p.Temperatures = append(p.Temperatures, s.temperatures)
		if p.usesChill() {
			p.Autumns = append(p.Autumns, s.autumn)
		}
	}
	slices.SortStableFunc(p.Sums, func(a, b heatSum) int { return cmp.Compare(a.Shape, b.Shape) })
	p.prepare(l)
	return p
}

func (p *place) usesChill() bool {
	return slices.ContainsFunc(p.Sums, func(h heatSum) bool { return h.Chill != nil })
}

// prepare works out the fields that are not stored.
func (p *place) prepare(l law) {
	p.law, p.rates, p.chill = l, map[float64][][]float64{}, nil
	for _, h := range p.Sums {
		if p.rates[h.Shape] == nil {
			p.rates[h.Shape] = mapped(p.Temperatures, func(t []float64) []float64 { return ratesOf(t, l.at(h.Shape)) })
		}
	}
	p.chillStart = chillStart(p.Autumns)
	for i, autumn := range p.Autumns {
		p.chill = append(p.chill, chillRates(autumn, p.Temperatures[i], p.chillStart))
	}
}

// sound reports whether p can answer for seasons of the given length.
func (p *place) sound(l law, days int) bool {
	badSum := func(h heatSum) bool {
		inSeason := h.Start >= 0 && h.Start < days && h.Chill.sound(days)
		return !inSeason || !(h.Shape >= l.first && h.Shape <= l.last) || !ml.Finite([]float64{h.Need})
	}
	holds := func(years [][]float64, length int) bool {
		misfits := func(t []float64) bool { return len(t) != length }
		return len(years) == len(p.Years) && !slices.ContainsFunc(years, misfits)
	}
	weather := holds(p.Temperatures, days) && (holds(p.Autumns, autumnDays) || p.Autumns == nil && !p.usesChill())
	sums := len(p.Sums) > 0 && !slices.ContainsFunc(p.Sums, badSum)
	return len(p.Years) > 0 && weather && sums && ml.Finite([]float64{p.Spread}) && p.Correction.sound()
}

// climate is the normals of each day of the season.
type climate struct {
	temperatures []float64
	rates        map[float64][]float64 // by shape
	chill        []float64             // from the autumn on; nil if the sums use none
}

// nearestYears returns the positions of up to n years that are nearest to a year, which is never one of them.
func nearestYears(years []int, year, n int) []int {
	var nearest []int
	for i, y := range years {
		if y != year {
			nearest = append(nearest, i)
		}
	}
	distance := func(i int) int { return max(years[i]-year, year-years[i]) }
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	return nearest[:min(n, len(nearest))]
}

// climate returns the normals of the n years nearest to a year.
func (p *place) climate(year, n int) climate {
	nearest := nearestYears(p.Years, year, n)
	normal := func(years [][]float64) []float64 {
		return normals(mapped(nearest, func(i int) []float64 { return years[i] }), len(years[0]))
	}
	c := climate{temperatures: normal(p.Temperatures), rates: map[float64][]float64{}}
	for shape, rates := range p.rates {
		c.rates[shape] = normal(rates)
	}
	if p.chill != nil {
		c.chill = normal(p.chill)
	}
	return c
}

// heat returns the running sums of a moment's heat under one shape, with the normal for every day that it lacks.
func (p *place) heat(dst []float64, now moment, shape float64, normal climate) []float64 {
	return accumulate(dst[:0], ratesOf(now.soFar, p.law.at(shape)), normal.rates[shape])
}

// chillBy is heat for chill. It is nil if the sums use none.
func (p *place) chillBy(now moment, normal climate) []float64 {
	if normal.chill == nil {
		return nil
	}
	sums := make([]float64, 0, len(normal.chill)+1)
	return accumulate(sums, chillRates(now.autumn, now.soFar, p.chillStart), normal.chill)[autumnDays:]
}

// eventDay returns the mean of the sums' answers, as a day of the season.
func (p *place) eventDay(now moment, normal climate) (day float64) {
	c := course{heat: make([]float64, 0, len(normal.temperatures)+1), chill: p.chillBy(now, normal)}
	for k, h := range p.Sums {
		if k == 0 || h.Shape != p.Sums[k-1].Shape {
			c.heat = p.heat(c.heat, now, h.Shape, normal)
		}
		day += h.day(c) / float64(len(p.Sums))
	}
	return day
}
