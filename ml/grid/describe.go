package grid

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml/quantity"
)

// Extent spells how far the centres of the cells reach along each axis.
func (g *Geometry) Extent() string {
	var parts []string
	add := func(name string, values []float64, unit string) {
		values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
		if len(values) == 0 {
			return
		}
		span := fmt.Sprintf("%.7g", slices.Min(values))
		if len(values) > 1 {
			span += fmt.Sprintf(" to %.7g", slices.Max(values))
		}
		parts = append(parts, strings.TrimSpace(name+" "+span+" "+unit))
	}
	switch {
	case g.Geographic:
		add("longitude", g.X.Values, "")
		add("latitude", g.Y.Values, "")
	case g.X.Unit != "" || g.Latitude == nil:
		add("x", g.X.Values, g.X.Unit)
		add("y", g.Y.Values, g.Y.Unit)
	}
	add("longitude", g.Longitude, "")
	add("latitude", g.Latitude, "")
	add("depth", g.Depth.Values, "m")
	if g.Time.Values != nil {
		parts = append(parts, g.Dates())
	}
	return strings.Join(parts, ", ")
}

// Survey is what a variable's values are like.
type Survey struct {
	quantity.Range // NaN if there are none
	Mean           float64
	Count          int  // of the values that are not missing
	Whole          bool // they are all its values, and not a glance at them
}

// Surveys sums up each variable of a grid: all of it if the grid is small, and otherwise what [Glance] finds.
func Surveys(ctx context.Context, g Grid) ([]Survey, error) {
	const mostValues = 10_000_000
	h := g.Header()
	surveys := make([]Survey, len(h.Variables))
	for variable := range surveys {
		s := &surveys[variable]
		s.Whole = h.Cells()*len(h.Variables) <= mostValues
		read := Glance
		if s.Whole {
			read = allValues
		}
		values, err := read(ctx, g, variable)
		if err != nil {
			return nil, err
		}
		s.Count = len(values)
		s.Low, s.High, s.Mean = math.NaN(), math.NaN(), math.NaN()
		if s.Count > 0 {
			s.Low, s.High, s.Mean = slices.Min(values), slices.Max(values), stat.Mean(values, nil)
		}
	}
	return surveys, nil
}

// allValues returns the values of a variable in every cell, without the missing ones.
func allValues(ctx context.Context, g Grid, variable int) (all []float64, err error) {
	const stripCells = 1 << 16
	for _, w := range g.Header().Strips(stripCells) {
		values := make([]float64, w.Cells())
		if err := g.Read(ctx, variable, w, values); err != nil {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(values, math.IsNaN)...)
	}
	return all, nil
}
