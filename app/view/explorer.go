package view

import (
	"context"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
	"ecotone/ml/table"
	"ecotone/plots"
	"ecotone/plots/plotter"
)

// Explorer is what the figures of the Explore tab share: every row of the study's sheet, which needs no label.
type Explorer struct {
	Sheet *study.Sheet
	// Columns names those that can be an axis: of numbers or dates, and then the quantities that can be derived.
	Columns []string
	// Usual names the columns that say most, the best first.
	Usual []string

	places    names.Places // of the sheet's columns
	derivable map[string]quantity.Quantity
}

// Explore returns the explorer of a study that has so many columns to plot.
func Explore(ctx context.Context, s *study.Study, least int) (*Explorer, error) {
	sheet, err := s.Sheet(ctx)
	if err != nil {
		return nil, err
	}
	e := &Explorer{Sheet: sheet, places: names.PlacesOf(sheet.Names()), derivable: map[string]quantity.Quantity{}}
	for _, c := range sheet.Columns {
		if _, err := c.Numbers(); err == nil && !c.IsEmpty() {
			e.Columns = append(e.Columns, c.Name)
		}
	}
	if len(e.Columns) < least {
		return nil, sheet.Fault(lacksColumns)
	}
	e.Usual = e.byInterest(s.FeaturesInUse(ctx, sheet))
	for _, q := range sheet.Derivable() {
		if name := s.Domains().DerivedName(q); !e.places.Has(name) {
			e.Columns = append(e.Columns, name)
			e.derivable[name] = q
		}
	}
	return e, nil
}

const lacksColumns study.Lack = "there are too few columns of numbers to plot"

func isKnown(v float64) bool { return !math.IsNaN(v) }

// byInterest returns the columns in this order: the features, the usual features, those with no role, and the rest.
func (e *Explorer) byInterest(features []string) []string {
	places := names.PlacesOf(features)
	rank := func(name string) int {
		if i, ok := places[name]; ok {
			return i - len(features)
		}
		if e.Sheet.Quantities[e.places[name]].Role == quantity.None {
			return 0
		}
		return 1
	}
	ranks := map[string]int{}
	for _, name := range e.Columns {
		ranks[name] = rank(name)
	}
	return slices.SortedStableFunc(slices.Values(e.Columns), func(a, b string) int { return ranks[a] - ranks[b] })
}

// Series is a column to plot.
type Series struct {
	ml.Variable
	Values []float64
	Log    bool // it lies on a logarithmic axis

	dates bool
}

// Variable describes one of the explorer's Columns.
func (e *Explorer) Variable(name string) ml.Variable {
	if q, derived := e.derivable[name]; derived {
		return ml.Variable{Name: name, Quantity: q}
	}
	return e.Sheet.Variable(e.places[name])
}

// Series returns one of the explorer's Columns. Dates that span over a year become years with a fraction.
func (e *Explorer) Series(ctx context.Context, name string) (s Series, err error) {
	s.Variable = e.Variable(name)
	if q, derived := e.derivable[name]; derived {
		s.Values, _, err = e.Sheet.Quantity(ctx, q)
		return s, err
	}
	c := e.Sheet.Columns[e.places[name]]
	s.Values = c.Values
	s.dates = c.Type == table.Date
	if s.dates && plotter.RangeOf(s.Values).Span() > 365 {
		return s.inYears(), nil
	}
	return s, nil
}

// AllSeries is Series for several columns.
func (e *Explorer) AllSeries(ctx context.Context, columns ...string) (all []Series, err error) {
	all = make([]Series, len(columns))
	for i, name := range columns {
		if all[i], err = e.Series(ctx, name); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s Series) inYears() Series {
	days := s.Values
	s.Values = slices.Clone(days)
	s.dates = false
	s.Unit = "year"
	start := func(year int) float64 { return table.Days(time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)) }
	for i, day := range days {
		if isKnown(day) {
			year := table.Time(day).Year()
			s.Values[i] = float64(year) + (day-start(year))/(start(year+1)-start(year))
		}
	}
	return s
}

// Across returns the series's axis across a panel. It is linked to every other such axis of the same column.
func (s Series) Across() plots.Axis {
	a := XAxis(s.Variable, s.Values)
	a.Link = "across " + s.Name
	a.Dates = s.dates
	return a
}

// Up is Across for the axis up a panel, or down it for a depth.
func (s Series) Up() plots.Axis {
	a := s.Across()
	a.Link = "up " + s.Name
	a.Invert = s.Role == quantity.Depth && !s.IsUpward(s.Values)
	return a
}

// Dots returns the layers of a dot for each row, with the picked rows, which may be nil, lit up.
func Dots(xs, ys []float64, c *Coloring, picked []bool) []plot.Plotter {
	all := plotter.Points{X: xs, Y: ys, Class: c.Class, Colors: c.Colors}
	if !slices.Contains(picked, true) {
		return []plot.Plotter{all}
	}
	lit := plotter.Points{X: ofPicked(xs, picked), Y: ofPicked(ys, picked), Colors: c.Colors}
	if c.Class != nil {
		lit.Class = ofPicked(c.Class, picked)
	}
	return []plot.Plotter{all, plotter.Veil{}, lit}
}

func ofPicked[T any](values []T, picked []bool) []T {
	kept := make([]T, 0, CountOf(picked))
	for row, on := range picked {
		if on {
			kept = append(kept, values[row])
		}
	}
	return kept
}
