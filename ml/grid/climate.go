package grid

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// addClimate adds T01 to T12 and P01 to P12, if the grid has them, and returns the variables that they stand for.
func (m *monthly) addClimate() (used []int, err error) {
	source := m.Grid.Header()
	first := map[quantity.Weather][]int{}
	for i, v := range source.Variables {
		what := quantity.WeatherOf(v.Name, v.Stated)
		isOfSea := v.Holds.Role == quantity.Temperature && source.Depth.Values != nil
		if (v.Layered || v.Surface) && v.Classes == nil && first[what] == nil && !isOfSea {
			first[what] = []int{i}
		}
	}
	mean, lowest, highest := first[quantity.MeanAir], first[quantity.LowestAir], first[quantity.HighestAir]
	switch {
	case mean != nil:
		err = m.addTemperature(mean)
	case lowest != nil && highest != nil:
		err = m.addTemperature(slices.Concat(lowest, highest))
	}
	rain := first[quantity.Rainfall]
	if err == nil && rain != nil {
		err = m.addPrecipitation(rain[0])
	}
	return slices.Concat(mean, rain), err
}

// unitError says that a variable's unit does not suit it.
func unitError(v Variable, what quantity.Monthly) error {
	return fmt.Errorf("the unit of %s is %q, which is not one of %s; set it in units", v.Name, v.Unit, what)
}

// addTemperature adds the mean of some variables as the monthly temperature.
func (m *monthly) addTemperature(sources []int) error {
	all := m.Grid.Header().Variables
	toCelsius := map[int]func(float64) float64{}
	var unit string
	for _, i := range sources {
		var err error
		if unit, err = m.temperatureUnit(i); err != nil {
			return err
		}
		if toCelsius[i], err = quantity.Convert(unit, quantity.Celsius); err != nil {
			return unitError(all[i], quantity.AirTemperature)
		}
	}
	v := Variable{Name: "T", Unit: quantity.Celsius, StatedUnit: all[sources[0]].StatedUnit}
	v.Layered = all[sources[0]].Layered
	if toCelsius[sources[len(sources)-1]](1) != 1 {
		v.StatedUnit = unit
	}
	m.addYear(v, m.months, sources, func(i int, _ month) (scale, offset float64) {
		return toCelsius[i](1) - toCelsius[i](0), toCelsius[i](0)
	})
	from := strings.Join(names.Of(sources, func(i int) string { return all[i].Name }), " and ")
	m.note("T01 to T12 are the monthly means of %s, in °C.", from)
	return nil
}

// temperatureUnit returns the unit of a variable, and judges by its values if it states none.
func (m *monthly) temperatureUnit(variable int) (string, error) {
	v := m.Grid.Header().Variables[variable]
	if v.Unit != "" {
		return v.Unit, nil
	}
	const coldestKelvin = 150
	usual, err := m.usualValue(variable)
	unit := quantity.Celsius
	if usual > coldestKelvin {
		unit = "kelvin"
	}
	m.note("%s states no unit, and by its values is read as in %s; if that is wrong, set it in units.", v.Name, unit)
	return unit, err
}

// addPrecipitation adds a variable as the monthly precipitation.
func (m *monthly) addPrecipitation(variable int) error {
	from := m.Grid.Header().Variables[variable]
	unit, ok := quantity.ParseRain(cmp.Or(from.Unit, quantity.Millimetres))
	if !ok {
		return unitError(from, quantity.Precipitation)
	}
	stated := from.Unit
	dayEnds, err := m.dayEnds(variable, unit)
	switch {
	case err != nil:
		return err
	case dayEnds != nil:
		unit.Per = quantity.PerDay
		stated += " since midnight"
	case unit.Per == "":
		span, err := m.guessSpan(variable, &unit)
		if err != nil {
			return err
		}
		stated = cmp.Or(from.Unit, quantity.Millimetres) + " " + span
	}
	v := Variable{Name: "P", Unit: quantity.Millimetres, StatedUnit: from.StatedUnit, Layered: from.Layered}
	m.note("P01 to P12 are the monthly totals of %s, in mm.", from.Name)
	if unit != (quantity.Rain{Millimetres: 1, Per: quantity.PerMonth}) || from.Unit == "" {
		v.StatedUnit = stated
		m.note("%s is read as in %s; if that is wrong, set it in units, as mm/day or mm/month.", from.Name, stated)
	}
	m.addYear(v, cmp.Or(dayEnds, m.months), []int{variable}, func(_ int, in month) (scale, offset float64) {
		if unit.Per == quantity.PerDay {
			return unit.Millimetres * float64(in.days), 0
		}
		return unit.Millimetres, 0
	})
	return nil
}

// isERA reports whether a precipitation is named and measured as in the reanalyses of ECMWF.
func isERA(v Variable, unit quantity.Rain) bool {
	return v.Name == "tp" && unit == quantity.Rain{Millimetres: 1000}
}

// dayEnds returns the steps at which each day ends, if a precipitation is a total that runs on from midnight, as in
// ERA5-Land. It is nil for one that ever falls within a day.
func (m *monthly) dayEnds(variable int, unit quantity.Rain) (*calendarMonths, error) {
	source := m.Grid.Header()
	if !isERA(source.Variables[variable], unit) || source.StepDays() > 0.5 {
		return nil, nil
	}
	isMidnight := func(step int) bool { return math.Mod(source.Time.Values[step], 1) == 0 }
	const stepsSeen, packingError = 48, 1e-5
	var before []float64
	rises := false
	for step := range min(stepsSeen, source.Time.Len()) {
		values, err := glanceAt(context.Background(), m.Grid, variable, step) // it is quick
		if err != nil {
			return nil, err
		}
		if step > 0 && !isMidnight(step-1) && len(values) == len(before) {
			for i, v := range values {
				if v < before[i]-packingError {
					return nil, nil
				}
				rises = rises || v > before[i]+packingError
			}
		}
		before = values
	}
	if !rises {
		return nil, nil
	}
	ends := new(calendarMonths)
	for i, years := range m.months.of {
		for _, in := range years {
			var steps []int // the total at midnight is that of the day before
			for _, step := range in.steps {
				if step+1 < source.Time.Len() && isMidnight(step+1) {
					steps = append(steps, step+1)
				}
			}
			ends.of[i] = append(ends.of[i], month{year: in.year, days: in.days, steps: steps})
		}
	}
	return ends, nil
}

// guessSpan completes a unit that is only an amount, and spells the time over which that fell. It is one step, but
// for ERA5's metres, which are of one hour however many are passed over, and of a mean day in its monthly means.
func (m *monthly) guessSpan(variable int, unit *quantity.Rain) (string, error) {
	source := m.Grid.Header()
	days := source.StepDays()
	isERA := isERA(source.Variables[variable], *unit)
	unit.Per = quantity.PerDay
	switch {
	case isERA && days < 0.9:
		unit.Millimetres *= 24
		return "an hour", nil
	case days < shortestMonth:
		unit.Millimetres /= days
		return fmt.Sprintf("in each %.3g hours", 24*days), nil
	case isERA:
		const wettestMeanDay = 0.015 // over a year, in metres
		if usual, err := m.usualValue(variable); err != nil || !(usual > wettestMeanDay) {
			return "a day", err
		}
	}
	unit.Per = quantity.PerMonth
	return "a month", nil
}

// usualValue returns the mean of a few cells of a variable, in a step of each month. It is NaN if they are all empty.
func (m *monthly) usualValue(variable int) (float64, error) {
	var all []float64
	for _, years := range m.months.of {
		values, err := glanceAt(context.Background(), m.Grid, variable, years[0].steps[0]) // it is quick
		if err != nil {
			return 0, err
		}
		all = append(all, values...)
	}
	return stat.Mean(all, nil), nil
}
