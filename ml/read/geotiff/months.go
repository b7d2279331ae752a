package geotiff

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"ecotone/ml/grid"
	"ecotone/ml/quantity"
)

// nameMonths gives the layers of a monthly climate the names and units by which a model knows them:
// T01 to T12 in °C, and P01 to P12 in mm.
func (s *stack) nameMonths(ctx context.Context, rasters []*raster) error {
	var labels []label
	for _, r := range rasters {
		for _, b := range r.bands {
			labels = append(labels, labelOf(r, b))
		}
	}
	years := map[quantity.Weather][]*year{}
	for _, y := range yearsOf(labels) {
		years[y.measure] = append(years[y.measure], y)
	}
	temperatures := years[quantity.MeanAir]
	lows, highs := years[quantity.LowestAir], years[quantity.HighestAir]
	isDerived := temperatures == nil && len(lows) == 1 && len(highs) == 1
	switch {
	case isDerived:
		temperatures = []*year{lows[0], highs[0]}
	case temperatures != nil && !areOneSeries(temperatures):
		s.noteRivals(quantity.AirTemperature, temperatures)
		temperatures = nil
	}
	rains := years[quantity.Rainfall]
	if rains != nil && !areOneSeries(rains) {
		s.noteRivals(quantity.Precipitation, rains)
		rains = nil
	}
	if err := s.addMonths(ctx, quantity.AirTemperature, temperatures); err != nil {
		return err
	}
	return s.addMonths(ctx, quantity.Precipitation, rains)
}

func (s *stack) note(format string, arguments ...any) {
	s.header.Notes = append(s.header.Notes, fmt.Sprintf(format, arguments...))
}

// span names the first and last layers of a year.
func (s *stack) span(y *year) string {
	months := slices.Sorted(maps.Keys(y.layers))
	return s.layers[y.layers[months[0]]].Name + " to " + s.layers[y.layers[months[len(months)-1]]].Name
}

func (s *stack) noteRivals(what quantity.Monthly, years []*year) {
	s.note("Monthly %s could be %s or %s, so neither was taken for it. Keep only one in the folder.",
		what, s.span(years[0]), s.span(years[1]))
}

// addMonths names the layers of one year, or adds layers that are the means of those of several.
func (s *stack) addMonths(ctx context.Context, what quantity.Monthly, years []*year) error {
	if years == nil {
		return nil
	}
	letter, standard := "T", quantity.Celsius
	if what == quantity.Precipitation {
		letter, standard = "P", quantity.Millimetres
	}
	source := s.span(years[0])
	if len(years) > 1 {
		last := s.span(years[len(years)-1])
		source = fmt.Sprintf("the mean of %d sets of layers (the first is %s, the last %s)", len(years), source, last)
	}
	units := map[*year]monthlyUnit{}
	for _, y := range years {
		unit, err := s.unitOf(ctx, what, y)
		if err != nil {
			return err
		}
		if unit.convert == nil {
			s.note("%s were not taken for monthly %s, as %s.", s.span(y), what, unit.why)
			return nil
		}
		units[y] = unit
	}
	unit := units[years[0]]
	s.note("%[1]s01 to %[1]s12 are monthly %s in %s: %s, in %s %s.", letter, what, standard, source, unit.name, unit.why)
	for month := time.January; month <= time.December; month++ {
		name := fmt.Sprintf("%s%02d", letter, month)
		l := layer{Variable: grid.Variable{Name: name, Unit: standard, Layered: true}, isMonth: true}
		if unit.name != standard {
			l.StatedUnit = unit.name
		}
		for _, y := range years {
			if i, found := y.layers[month]; found {
				convert := func(v float64) float64 { return units[y].convert(v, month) }
				l.terms = append(l.terms, term{s.layers[i].terms[0].band, convert})
			}
		}
		switch {
		case l.terms == nil, len(l.terms) < len(years) && years[0].measure == quantity.LowestAir:
			s.note("There is no layer of %s for %s.", what, month)
		case len(years) == 1:
			s.layers[years[0].layers[month]] = l
		default:
			s.layers = append(s.layers, l)
		}
	}
	return nil
}
