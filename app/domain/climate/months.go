package climate

import (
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
	temperature, precipitation [][]float64 // by month
	toCelsius                  func(float64) float64
	latitude                   []float64 // may be nil
}

// MonthsOf returns a sheet's monthly temperature and precipitation, or LacksMonths.
func MonthsOf(sheet *study.Sheet) (*Months, error) {
	isRain := func(g study.Group) bool { return g.Holds == recipe.Precipitation }
	isHeat := func(g study.Group) bool { return g.Holds != "" && !isRain(g) }
	heat := slices.IndexFunc(sheet.Groups, isHeat)
	rain := slices.IndexFunc(sheet.Groups, isRain)
	if heat < 0 || rain < 0 {
		return nil, sheet.Fault(LacksMonths)
	}
	m := new(Months)
	var err error
	if m.temperature, err = columnsOf(sheet, sheet.Groups[heat]); err != nil {
		return nil, err
	}
	if m.precipitation, err = columnsOf(sheet, sheet.Groups[rain]); err != nil {
		return nil, err
	}
	if m.toCelsius, err = quantity.Convert(sheet.Groups[heat].Holds.Unit(), quantity.Celsius); err != nil {
		return nil, err
	}
	m.latitude, err = sheet.Numbers(sheet.First(quantity.Latitude))
	return m, err
}

func columnsOf(sheet *study.Sheet, g study.Group) ([][]float64, error) {
	columns := make([][]float64, len(g.Columns))
	for month, name := range g.Columns {
		var err error
		if columns[month], err = sheet.Numbers(sheet.Columns[slices.Index(sheet.Names(), name)]); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// At returns a row's temperatures in °C and its precipitation in millimetres.
func (m *Months) At(row int) (temperature, precipitation [12]float64) {
	for month := range 12 {
		temperature[month] = m.toCelsius(m.temperature[month][row])
		precipitation[month] = m.precipitation[month][row]
	}
	return temperature, precipitation
}

// koppen returns a row's class by a version of the rules, or "" if a month is missing.
func (m *Months) koppen(rules string, row int) string {
	t, p := m.At(row)
	switch {
	case rules == recipe.BeckRules:
		return climate.Beck(t, p)
	case m.latitude == nil || math.IsNaN(m.latitude[row]):
		return climate.Kottek(t, p, climate.SummerIsNorthern(t))
	}
	return climate.Kottek(t, p, m.latitude[row] >= 0)
}
