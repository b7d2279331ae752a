package read

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"ecotone/ml/grid"
	"ecotone/ml/names"
	"ecotone/ml/quantity"
)

// standardGrid is a grid whose variables are brought to their standard units as they are read.
type standardGrid struct {
	grid.Grid
	header      grid.Header
	conversions []quantity.Conversion // by variable
	upward      []bool                // likewise: it is a depth that the file has as negative
}

// Standardize gives the variables of a grid their quantities and standard units, as those of [OpenGrid] have.
// Closing the result closes g.
func Standardize(ctx context.Context, g grid.Grid, o Options) (grid.Grid, error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	s := &standardGrid{Grid: g, header: *g.Header()}
	h := &s.header
	h.Variables = slices.Clone(h.Variables)
	h.Notes = slices.Clone(h.Notes)
	if o.Period != "" && h.Time.Values == nil {
		h.Notes = append(h.Notes, "The period is not used, since the grid has no axis of time.")
	}
	if fills := numbersAmong(o.MissingWords); fills != nil {
		s.Grid = filledGrid{Grid: g, fills: fills}
	}
	headings, err := gridHeadings(ctx, s.Grid, o.Units)
	if err != nil {
		return nil, err
	}
	s.conversions = quantity.Standardize(headings)
	s.upward = make([]bool, len(headings))
	for i, heading := range headings {
		s.adopt(i, heading.Values)
	}
	h.Notes = append(h.Notes, conversionNotes(h.Names(), s.conversions)...)
	return s, nil
}

// gridHeadings describes each variable, with some of its values where they could confirm what its name suggests.
func gridHeadings(ctx context.Context, g grid.Grid, units map[string]string) ([]quantity.Heading, error) {
	var headings []quantity.Heading
	for _, v := range g.Header().Variables {
		headings = append(headings, quantity.Heading{
			Name: v.Name, Unit: v.Unit, Stated: v.Stated, Holds: v.Holds, IsNumber: v.Classes == nil,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(units)) {
		chosen, err := names.Select("variable", []string{name}, g.Header().Names())
		if err != nil {
			return nil, fmt.Errorf("units: %w", err)
		}
		for _, i := range chosen {
			headings[i].Given = units[name]
		}
	}
	for i, c := range quantity.Standardize(headings) {
		if c.Seems.HasUnit() || c.From != "" {
			var err error
			if headings[i].Values, err = grid.Glance(ctx, g, i); err != nil {
				return nil, err
			}
		}
	}
	return headings, nil
}

// adopt describes a variable as it is converted, given some of its stored values.
func (s *standardGrid) adopt(variable int, values []float64) {
	v, c := &s.header.Variables[variable], &s.conversions[variable]
	note := func(sentence string) {
		s.header.Notes = append(s.header.Notes, fmt.Sprintf("Variable %q %s.", v.Name, sentence))
	}
	v.Unit = cmp.Or(c.To, c.Given, v.Unit)
	v.StatedUnit = cmp.Or(c.From, v.StatedUnit)
	v.Holds = cmp.Or(c.Seems, c.Holds)
	if v.Holds == (quantity.Quantity{Role: quantity.Depth}) && !v.Layered {
		v.Holds.Role = quantity.BottomDepth
	}
	if c.Doubt != "" {
		note(c.Doubt + "; if that is wrong, set its unit in units")
	}
	if v.Holds.IsUpward(values) {
		s.upward[variable] = true
		note("is negative below the surface, and is read as positive downward")
	}
}

func (s *standardGrid) Header() *grid.Header { return &s.header }

func (s *standardGrid) Read(ctx context.Context, variable int, w grid.Window, dst []float64) error {
	if err := s.Grid.Read(ctx, variable, w, dst); err != nil {
		return inFile(s.header.Name, err)
	}
	c, upward := &s.conversions[variable], s.upward[variable]
	isMeasured := c.Seems.HasUnit()
	if c.From == "" && !isMeasured {
		return nil
	}
	for i, v := range dst[:w.Cells()] {
		if math.IsNaN(v) {
			continue
		}
		v = c.Apply(v)
		if upward {
			v = 0 - v
		}
		if isMeasured && c.Possible.Excludes(v) {
			v = math.NaN()
		}
		dst[i] = v
	}
	return nil
}

// filledGrid is a grid in which some numbers stand for no value, though its file does not say so.
type filledGrid struct {
	grid.Grid
	fills []float32 // as grids keep them, so that −999.9 is found in either precision
}

func numbersAmong(words []string) (numbers []float32) {
	for _, word := range words {
		if v, err := strconv.ParseFloat(word, 32); err == nil {
			numbers = append(numbers, float32(v))
		}
	}
	return numbers
}

func (g filledGrid) Read(ctx context.Context, variable int, w grid.Window, dst []float64) error {
	err := g.Grid.Read(ctx, variable, w, dst)
	for i, v := range dst[:w.Cells()] {
		if slices.Contains(g.fills, float32(v)) {
			dst[i] = math.NaN()
		}
	}
	return err
}
