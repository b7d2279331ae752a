package study

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"ecotone/app/study/recipe"
	"ecotone/ml/earth/climate"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
)

// guessHolds says what a run of columns measures, if its name and its values leave no doubt.
func guessHolds(stem string, columns []*table.Column) recipe.Holds {
	if len(columns) != 12 {
		return ""
	}
	lo, hi := math.Inf(1), math.Inf(-1)
	for _, c := range columns {
		summary := c.Summary()
		lo, hi = min(lo, summary.Min), max(hi, summary.Max)
	}
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(w string) bool {
		return slices.Contains([]string{"c", "degc", "mm", "mean", "avg", "m", "month"}, w)
	})
	switch name := strings.Join(words, " "); {
	case slices.Contains(strings.Fields("p pr pre prec precip precipitation prcp ppt rain rainfall"), name) && lo >= 0:
		return recipe.Precipitation
	case !slices.Contains(strings.Fields("t ta tas tavg tmean tmp temp temperature"), name):
	case hi <= 45:
		return recipe.Celsius
	case lo > 190 && hi < 320: // or the tropics in tenths
	case hi > 120 && hi < 450:
		return recipe.Tenths
	}
	return ""
}

// Months reads a sheet's monthly climate.
type Months struct {
	temperature, precipitation [][]float64 // by month
	unit                       recipe.Holds
	latitude                   []float64 // may be nil
}

// Months returns the sheet's monthly temperature and precipitation, or LacksMonths.
func (s *Sheet) Months() (*Months, error) {
	m := new(Months)
	for _, g := range s.Groups {
		into := &m.temperature
		if g.Holds == recipe.Precipitation {
			into = &m.precipitation
		}
		if g.Holds == "" || *into != nil {
			continue
		}
		if g.Holds != recipe.Precipitation {
			m.unit = g.Holds
		}
		for _, name := range g.Columns {
			values, err := s.numbers(s.Columns[slices.Index(s.Names(), name)])
			if err != nil {
				return nil, err
			}
			*into = append(*into, values)
		}
	}
	if m.temperature == nil || m.precipitation == nil {
		return nil, s.fault(LacksMonths)
	}
	var err error
	m.latitude, err = s.numbers(s.First(quantity.Latitude))
	return m, err
}

// At returns a row's temperatures in °C and its precipitation in millimetres.
func (m *Months) At(row int) (temperature, precipitation [12]float64) {
	for month := range 12 {
		t := m.temperature[month][row]
		switch m.unit {
		case recipe.Tenths:
			t /= 10
		case recipe.Fahrenheit:
			t = (t - 32) / 1.8
		case recipe.Kelvin:
			t -= 273.15
		}
		temperature[month], precipitation[month] = t, m.precipitation[month][row]
	}
	return temperature, precipitation
}

// koppen returns a row's class by the rules, or "" if a month is missing.
func (m *Months) koppen(row int) string {
	t, p := m.At(row)
	if slices.ContainsFunc(t[:], math.IsNaN) || slices.ContainsFunc(p[:], math.IsNaN) {
		return ""
	}
	if m.latitude == nil || math.IsNaN(m.latitude[row]) {
		return climate.Koppen(t, p, climate.SummerIsNorthern(t))
	}
	return climate.Koppen(t, p, m.latitude[row] >= 0)
}

// areClimates reports whether nearly all the classes are Köppen codes.
func (r *Rows) areClimates() bool {
	codes := 0
	for _, c := range r.Classes {
		if _, _, ok := climate.Describe(c.Label); ok {
			codes++
		}
	}
	return 5*codes >= 4*len(r.Classes)
}

// paintClimates gives Köppen classes their customary colours, and long names if they have none.
func (r *Rows) paintClimates() {
	if !r.areClimates() {
		return
	}
	for i := range r.Classes {
		c := &r.Classes[i]
		if longName, color, ok := climate.Describe(c.Label); ok {
			c.LongName, c.Color = cmp.Or(c.LongName, longName), color
		}
	}
}

// byKoppenRules returns what the rules say of each row, or nil if they do not apply.
// Answers that are not among the rows' classes are numbered after them, and counted in classes.
func (r *Rows) byKoppenRules() (predicted []int32, classes int) {
	months, err := r.Sheet.Months()
	if err != nil || !r.areClimates() {
		return nil, 0
	}
	codes := newCoder(names.Of(r.Classes, func(c Class) string { return c.Label }))
	for _, row := range r.Source {
		predicted = append(predicted, codes.code(months.koppen(row)))
	}
	return predicted, len(codes.levels)
}
