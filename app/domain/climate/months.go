package climate

import (
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/earth/climate"
	"ecotone/ml/quantity"
)

// LacksMonths is the error of a table that holds no monthly climate.
const LacksMonths study.Lack = "the table has no twelve monthly temperatures and twelve precipitations; " +
	"define them as groups of columns"

// Months reads a sheet's monthly climate.
type Months struct {
	temperature, precipitation [12]month
	latitude                   []float64 // may be nil
}

// month is a column, with what turns its values into °C or millimetres.
type month struct {
	values  []float64
	convert func(float64) float64
}

// MonthsOf returns a sheet's monthly temperature and precipitation. It fails with LacksMonths,
// or with a question if their unit is in doubt.
func MonthsOf(sheet *study.Sheet) (*Months, error) {
	isRain := func(g study.Group) bool { return g.Holds.IsPrecipitation() }
	isHeat := func(g study.Group) bool { return g.Holds.IsTemperature() }
	heat := slices.IndexFunc(sheet.Groups, isHeat)
	rain := slices.IndexFunc(sheet.Groups, isRain)
	if heat < 0 || rain < 0 {
		return nil, sheet.Fault(LacksMonths)
	}
	if doubt := sheet.Groups[rain].Doubt; doubt != nil && doubt.Grave {
		return nil, doubt
	}
	m := new(Months)
	var err error
	if m.temperature, err = monthsIn(sheet, sheet.Groups[heat], quantity.Celsius); err != nil {
		return nil, err
	}
	if m.precipitation, err = monthsIn(sheet, sheet.Groups[rain], quantity.Millimetres); err != nil {
		return nil, err
	}
	m.latitude, err = sheet.Numbers(sheet.First(quantity.Latitude))
	return m, err
}

var daysInMonth = [12]float64{31, 28.25, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// monthsIn returns a group's columns, to be read in a unit.
func monthsIn(sheet *study.Sheet, g study.Group, unit string) (months [12]month, err error) {
	for i, name := range g.Columns {
		m, column := &months[i], sheet.Columns[slices.Index(sheet.Names(), name)]
		if m.values, err = sheet.Numbers(column); err != nil {
			return months, err
		}
		from := g.Holds.Unit()
		if column.StatedUnit != "" {
			from = column.Unit // it was converted as it was read, so the group's unit is only the file's
		}
		if from == quantity.MillimetresADay {
			m.convert = func(daily float64) float64 { return daily * daysInMonth[i] }
		} else if m.convert, err = quantity.Convert(from, unit); err != nil {
			return months, fmt.Errorf("%s, in the group %s: %w", name, g.Name, err)
		}
	}
	return months, nil
}

// At returns a row's temperatures in °C and its precipitation in millimetres.
func (m *Months) At(row int) (temperature, precipitation [12]float64) {
	for i := range 12 {
		temperature[i] = m.temperature[i].convert(m.temperature[i].values[row])
		precipitation[i] = m.precipitation[i].convert(m.precipitation[i].values[row])
	}
	return temperature, precipitation
}

// koppen returns the class of a row's year by a version of the rules, or "" if a month is missing.
func (m *Months) koppen(rules string, row int, year *climate.Year) string {
	switch {
	case rules == recipe.BeckRules:
		return year.Beck()
	case m.latitude == nil || math.IsNaN(m.latitude[row]):
		return year.Kottek(year.SummerIsNorthern)
	}
	return year.Kottek(m.latitude[row] >= 0)
}
