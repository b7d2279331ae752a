package netcdf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/earth/seawater"
	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
)

// isDepth reports whether a variable is a vertical axis. The one height of a thermometer is not.
func isDepth(v *cdf.Variable) bool {
	if axisRole(v) != quantity.Depth {
		return false
	}
	return cdf.Size(v.Dims) > 1 || coordinateField(v, quantity.Depth).Stated.Positive != "up"
}

// isTime reports whether a variable holds dates, or numbers the months of a year.
func isTime(v *cdf.Variable) bool {
	_, isDates := parseClock(v.Attribute("units"), v.Attribute("calendar"))
	return !v.IsText() && v.Attribute("standard_name") != "forecast_reference_time" && (isDates || isMonths(v))
}

func isMonths(v *cdf.Variable) bool {
	const words = "month|months|mon|month_number|month_of_year"
	unit := strings.ToLower(v.Attribute("units"))
	named := phrase.OneOf(strings.ToLower(v.Name), words) || phrase.OneOf(unit, words)
	return named && cdf.Size(v.Dims) <= 12 && !strings.Contains(unit, " since ")
}

// readDepth reads the vertical axis in metres downward.
func (g *gridFile) readDepth() error {
	if g.depth == nil {
		return nil
	}
	a, err := g.readAxis(g.depth)
	if err != nil {
		return err
	}
	described := coordinateField(g.depth, quantity.Depth)
	described.Holds.Role = quantity.Depth
	heading := quantity.Heading{Name: a.Name, Unit: described.Unit, Holds: described.Holds, IsNumber: true}
	conversion := quantity.Standardize([]quantity.Heading{heading})[0]
	finish(&a, conversion.Apply)
	if described.Stated.Positive == "up" && slices.Max(a.Values) > 0 || described.Holds.IsUpward(a.Values) {
		finish(&a, func(height float64) float64 { return 0 - height })
	}
	if described.Holds.Kind == quantity.Pressure {
		const latitude = 35 // at which gravity is about its mean
		finish(&a, func(p float64) float64 { return seawater.DepthFromPressure(p, latitude) })
		g.note("The levels of %s are pressures, and are read as their depths at %d° of latitude.", a.Name, latitude)
	}
	g.header.Depth = a
	return nil
}

// readTime reads the axis of time as dates.
func (g *gridFile) readTime() error {
	if g.time == nil {
		return nil
	}
	a, err := g.readAxis(g.time)
	if err != nil {
		return err
	}
	h := &g.header
	h.Climatology = g.time.Attribute("climatology") != ""
	times, isDates := parseClock(g.time.Attribute("units"), g.time.Attribute("calendar"))
	date := times.date
	if isDates && !times.counted {
		h.Calendar = times.calendar
	}
	switch {
	case !isDates:
		h.Climatology = true
		first := min(1, math.Floor(slices.Min(a.Values))) // some count from 0
		date = func(month float64) float64 { return gregorianDays(grid.TypicalYear, int(month-first)+1, 16) }
		a.Edges = nil
	case math.IsNaN(times.date(a.Values[0])): // a climatology may be dated in the year 0
		h.Climatology = true
		const fourCenturies = 146097
		days := cmp.Or(400*float64(times.calendar), fourCenturies)
		times.origin += 5 * days * secondsPerDay
		date = times.date
	}
	for i := range len(a.Edges) - 1 { // some models date a mean by the end of its span
		if a.Values[i] >= a.Edges[i+1] {
			a.Values[i] = (a.Edges[i] + a.Edges[i+1]) / 2
		}
	}
	finish(&a, date)
	if slices.ContainsFunc(a.Values, math.IsNaN) {
		return fmt.Errorf("the axis %s has dates outside the years 1 to 9999", a.Name)
	}
	h.Time = a
	return nil
}
