package phenology

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// variables returns the mean temperature and each channel, for r.rows.
func (r *weatherReader) variables() ([][]float64, error) {
	t := r.thermometers()
	mean, err := r.mean(t)
	if err != nil {
		return nil, err
	}
	columns := [][]float64{mean}
	for _, name := range r.Columns {
		c, err := r.variable(name, t)
		if err != nil {
			return nil, &KeyError{Key: "columns", Err: err}
		}
		name, values := MeanTemperature, mean
		if c != nil {
			if values, err = r.numbers(c, c == t.min || c == t.max); err != nil {
				return nil, err
			}
			name = c.Name
		}
		if slices.Contains(r.channels, name) {
			return nil, keyErrorf("columns", "columns has %s twice", name)
		}
		columns, r.channels = append(columns, values), append(r.channels, name)
	}
	return columns, nil
}

// variable returns the named column, or nil for the mean temperature.
func (r *weatherReader) variable(name string, t thermometers) (*table.Column, error) {
	valid := append(r.Names(), MeanTemperature)
	j, err := names.Find("weather column", name, valid)
	switch {
	case err != nil && quantity.BareName(name) != quantity.BareName(MeanTemperature):
		return nil, err
	case err == nil && j < len(r.source.Columns) && r.source.Columns[j] != t.mean:
		return r.source.Columns[j], nil
	case !t.giveMean():
		return nil, errors.New("no column holds the mean temperature: head one Tmean, or two Tmin and Tmax")
	}
	return nil, nil
}

// numbers returns a column's values for r.rows, in °C if it is a temperature.
func (r *weatherReader) numbers(c *table.Column, temperature bool) ([]float64, error) {
	all, err := c.Numbers()
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(r.rows))
	for i, row := range r.rows {
		values[i] = all[row]
	}
	if !temperature {
		return values, nil
	}
	unit, warmest := cmp.Or(r.Unit, statedUnit(c), r.fallbackUnit), float64(hottest)
	if r.Unit == "" && c.Unit == quantity.UnstatedUnit {
		return nil, keyErrorf("unit", `the file does not say what unit %s is in: set unit = "fahrenheit", "celsius" or "tenths"`, c.Name)
	}
	if unit == "" {
		// Few places have weeks of days this warm, while most do in °F.
		unit, warmest = celsius, 42
		if quantity.IsMaxTemperature(c.Name) {
			warmest = 52
		}
	}
	if r.unit = cmp.Or(r.unit, unit); c.StatedUnit != "" { // converted as the file was read
		if r.Unit != "" && r.Unit != statedUnit(c) {
			return nil, keyErrorf("unit", "unit is %q, but the file gives %s in %s: remove unit, or set the column's own in units", r.Unit, c.Name, c.StatedUnit)
		}
		unit = celsius
	}
	given, err := scaleOf(unit)
	if err != nil {
		return nil, err
	}
	outliers := 0
	if !r.KeepOutliers {
		outliers = blankOutliers(values, given)
	}
	impossible, err := toCelsius(values, c.Name, given, warmest)
	blanked := outliers + impossible
	note := fmt.Sprintf("Treated as missing %s of %s that the air there could not have.", count(blanked, "value"), c.Name)
	if blanked > 0 && !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
	return values, err
}

// mean returns the mean temperatures, with the midpoint of the extremes for a day that has only those.
func (r *weatherReader) mean(t thermometers) (mean []float64, err error) {
	mean = slices.Repeat([]float64{math.NaN()}, len(r.rows))
	if t.mean != nil {
		if mean, err = r.numbers(t.mean, true); err != nil {
			return nil, err
		}
	}
	if t.min == nil || t.max == nil || !slices.ContainsFunc(mean, math.IsNaN) {
		return mean, nil
	}
	high, err := r.numbers(t.max, true)
	if err != nil {
		return nil, err
	}
	low, err := r.numbers(t.min, true)
	if err != nil {
		return nil, err
	}
	derived := 0
	for i := range mean {
		if midpoint := tidy((low[i] + high[i]) / 2); math.IsNaN(mean[i]) && !math.IsNaN(midpoint) {
			mean[i] = midpoint
			derived++
		}
	}
	if derived > 0 {
		r.notef("The mean temperature of %s is the midpoint of %s and %s.", count(derived, "day"), t.min.Name, t.max.Name)
	}
	return mean, nil
}
