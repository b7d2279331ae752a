package grid

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"time"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/table"
)

// joined is the variables of some grids of the same cells.
type joined struct {
	header Header
	parts  []Grid
	layers [][]layer // by variable, and then by step of time; one alone if it does not vary with time
}

// layer is one step of one variable of a grid.
type layer struct {
	Grid
	variable, time int
}

func (l layer) date() float64 { return l.Header().Time.Values[l.time] }

// Join returns some grids as one, if their cells are the same. They may hold different variables, different times of
// one variable, or both. The result has the times that all its variables share. Closing it closes them.
func Join(name, format string, parts []Grid) (Grid, error) {
	first := parts[0].Header()
	j := &joined{header: Header{Name: name, Format: format, Geometry: first.Geometry}, parts: parts}
	for _, part := range parts {
		if err := checkAligned(first, part.Header()); err != nil {
			return nil, err
		}
		if err := j.add(part); err != nil {
			return nil, err
		}
	}
	return j, j.matchTimes()
}

// checkAligned says how the cells of two grids differ.
func checkAligned(a, b *Header) error {
	differ := func(how string, values ...any) error {
		return fmt.Errorf("%s and %s do not align: %s", a.Name, b.Name, fmt.Sprintf(how, values...))
	}
	if a.X.Len() != b.X.Len() || a.Y.Len() != b.Y.Len() {
		return differ("one has %d × %d cells and the other %d × %d", a.X.Len(), a.Y.Len(), b.X.Len(), b.Y.Len())
	}
	if len(a.Depth.Values) != len(b.Depth.Values) {
		return differ("one has %s and the other %d", phrase.Count(len(a.Depth.Values), "depth"), len(b.Depth.Values))
	}
	if a.Geographic != b.Geographic || a.CRS != b.CRS || len(a.Latitude) != len(b.Latitude) {
		return differ("they are in different coordinate systems")
	}
	for _, pair := range [][2]Axis{
		{a.X, b.X}, {a.Y, b.Y}, {a.Depth, b.Depth}, {{Name: "latitude", Values: a.Latitude}, {Values: b.Latitude}},
	} {
		for i, v := range pair[0].Values {
			tolerance := 1e-4
			if pair[0].Edges != nil {
				tolerance = max(tolerance, pair[0].width(i)/100)
			}
			if other := pair[1].Values[i]; math.Abs(v-other) > tolerance {
				return differ("where one's %s is %.6g, the other's is %.6g", pair[0].Name, v, other)
			}
		}
	}
	return nil
}

// add takes in the variables and the notes of a grid.
func (j *joined) add(part Grid) error {
	h, own := &j.header, part.Header()
	for _, note := range own.Notes {
		if !slices.Contains(h.Notes, note) {
			h.Notes = append(h.Notes, note)
		}
	}
	for i, v := range own.Variables {
		known := slices.Index(h.Names(), v.Name)
		isTimed := own.Time.Values != nil && (v.Layered || v.Surface)
		switch {
		case known >= 0 && isTimed && j.isTimed(known):
			if unit := h.Variables[known].Unit; unit != v.Unit {
				return fmt.Errorf("%s is in %q in %s, but in %q in %s",
					v.Name, unit, j.layers[known][0].Header().Name, v.Unit, own.Name)
			}
			j.layers[known] = append(j.layers[known], stepsOf(part, i)...)
			continue
		case known >= 0 && !v.Layered: // such as a mask that each file repeats
			continue
		case known >= 0: // such as the Band1 of each file
			v.Name = strings.TrimSuffix(own.Name, path.Ext(own.Name)) + "_" + v.Name
		}
		layers := []layer{{Grid: part, variable: i}}
		if isTimed {
			layers = stepsOf(part, i)
		}
		h.Variables = append(h.Variables, v)
		j.layers = append(j.layers, layers)
	}
	return nil
}

func stepsOf(g Grid, variable int) (layers []layer) {
	for step := range g.Header().Time.Len() {
		layers = append(layers, layer{g, variable, step})
	}
	return layers
}

// isTimed reports whether a variable varies with time.
func (j *joined) isTimed(variable int) bool {
	first := j.layers[variable][0]
	v := first.Header().Variables[first.variable]
	return first.Header().Time.Values != nil && (v.Layered || v.Surface)
}

// matchTimes puts each variable's layers in order, and keeps those of the dates that all have.
func (j *joined) matchTimes() error {
	h := &j.header
	var timed []int
	for i := range j.layers {
		if j.isTimed(i) {
			timed = append(timed, i)
			slices.SortStableFunc(j.layers[i], func(a, b layer) int { return cmp.Compare(a.date(), b.date()) })
		}
	}
	if timed == nil {
		return nil
	}
	for i := range h.Variables {
		h.Variables[i].Layered = h.Variables[i].Layered && j.isTimed(i)
	}
	h.Geometry = j.geometryOf(timed[0])
	shared, err := j.countDates(timed)
	if err != nil {
		return err
	}
	dateOf, isCut := h.dateNamer(), false
	for _, i := range timed {
		all := len(j.layers[i])
		j.layers[i] = slices.DeleteFunc(j.layers[i], func(l layer) bool { return shared[dateOf(l)] < len(timed) })
		if len(j.layers[i]) == 0 {
			return errors.New("the files do not align: there is no date that all their variables have")
		}
		isCut = isCut || len(j.layers[i]) < all
	}
	h.Geometry = j.geometryOf(timed[0])
	if isCut {
		h.Notes = append(h.Notes, fmt.Sprintf("Only the dates that all variables have are read: %s.", h.Dates()))
	}
	return nil
}

// geometryOf returns the geometry of a variable's first file, with the dates of all.
func (j *joined) geometryOf(variable int) Geometry {
	g := j.layers[variable][0].Header().Geometry
	g.Time = Axis{Name: g.Time.Name}
	for _, l := range j.layers[variable] {
		g.Time.Values = append(g.Time.Values, l.date())
	}
	g.Time.Edges = EdgesOf(g.Time.Values)
	return g
}

// dateNamer returns the function that spells a layer's date no more finely than the steps, since one file may date
// a month by its start and another by its middle.
func (g *Geometry) dateNamer() func(layer) string {
	layout := "2006-01-02 15:04"
	switch days := g.StepDays(); {
	case days >= shortestMonth && g.Climatology:
		layout = "01"
	case days >= shortestMonth:
		layout = "2006-01"
	case days >= 1:
		layout = time.DateOnly
	}
	if g.Calendar != Gregorian && layout == time.DateOnly { // several of its days may share one of ours
		layout = "2006-01-02 15:04"
	}
	return func(l layer) string { return table.Time(l.date()).Format(layout) }
}

// countDates returns how many of some variables have each date. It fails if their steps differ or repeat.
func (j *joined) countDates(timed []int) (map[string]int, error) {
	h := &j.header
	dateOf, counts := h.dateNamer(), map[string]int{}
	for _, i := range timed {
		own, layers := j.geometryOf(i), j.layers[i]
		for k := 1; k < len(layers); k++ {
			if a, b := layers[k-1], layers[k]; a.date() == b.date() {
				return nil, fmt.Errorf("%s and %s both hold %s for %s; keep only one in the folder",
					a.Header().Name, b.Header().Name, h.Variables[i].Name, table.Time(a.date()).Format(time.DateOnly))
			}
		}
		if a, b := h.StepDays(), own.StepDays(); max(a, b) > 1.2*min(a, b) {
			return nil, fmt.Errorf("the files do not align: %s has a step every %.3g days, and %s every %.3g",
				h.Variables[timed[0]].Name, a, h.Variables[i].Name, b)
		}
		j.layers[i] = slices.CompactFunc(layers, func(a, b layer) bool { return dateOf(a) == dateOf(b) })
		if len(j.layers[i]) < len(layers) {
			return nil, fmt.Errorf("the steps of %s are uneven, so its files may be of different data sets",
				h.Variables[i].Name)
		}
		for _, l := range layers {
			counts[dateOf(l)]++
		}
	}
	return counts, nil
}

func (j *joined) Header() *Header { return &j.header }

func (j *joined) Read(ctx context.Context, variable int, w Window, dst []float64) error {
	layers := j.layers[variable]
	l := layers[min(w.Time, len(layers)-1)]
	w.Time = l.time
	if err := l.Read(ctx, l.variable, w, dst); err != nil {
		return fmt.Errorf("%s: %w", l.Header().Name, err)
	}
	return nil
}

func (j *joined) Close() error { return CloseAll(j.parts) }

// CloseAll closes some grids.
func CloseAll(grids []Grid) (err error) {
	for _, g := range grids {
		err = errors.Join(err, g.Close())
	}
	return err
}
