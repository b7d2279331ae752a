package ocean

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/app/study"
	"ecotone/ml"
	"ecotone/ml/earth/mixing"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
	"ecotone/ml/table"
)

// draft is a source while its values and spreads are gathered. Each is NaN until something gives it.
type draft struct {
	mixing.Source
	water   Water
	origins []string // where its values came from, in words
	class   pool
	corners pool  // the rows of its class at which it may start
	noClass error // why it has none
}

func newDraft(water Water, tracers []string, listed pool) draft {
	d := draft{water: water}
	d.Name = water.Name
	d.Limited = len(water.Depth)+len(water.Sigma0) > 0
	d.Values = slices.Repeat([]float64{math.NaN()}, len(tracers))
	d.Spread = slices.Clone(d.Values)
	for j, name := range tracers {
		if value, typed := water.Values[name]; typed {
			d.set(j, value, "prescribed")
		}
		if spread, typed := water.Spread[name]; typed {
			d.Spread[j] = spread
		}
		d.take(j, listed, "from the table")
	}
	return d
}

// set gives a tracer a value, unless it has one.
func (d *draft) set(tracer int, value float64, origin string) {
	if !math.IsNaN(d.Values[tracer]) || math.IsNaN(value) {
		return
	}
	d.Values[tracer] = value
	if !slices.Contains(d.origins, origin) {
		d.origins = append(d.origins, origin)
	}
}

// take gives a tracer the mean and the spread of some rows, unless it has them.
func (d *draft) take(tracer int, from pool, origin string) {
	mean, deviation := from.moments(tracer)
	d.set(tracer, mean, origin)
	if math.IsNaN(d.Spread[tracer]) {
		d.Spread[tracer] = deviation
	}
}

// candidates returns the places on the diagram that the source could have, given the values that it has already.
func (d *draft) candidates(axes [2]int) (places []shape.Point) {
	own := shape.Point{d.Values[axes[0]], d.Values[axes[1]]}
	if ml.Finite(own[:]) {
		return []shape.Point{own}
	}
	for _, row := range d.corners.rows {
		place := d.corners.point(row, axes)
		for axis, v := range own {
			if !math.IsNaN(v) {
				place[axis] = v
			}
		}
		if ml.Finite(place[:]) {
			places = append(places, place)
		}
	}
	return places
}

// lacking names a tracer of which nothing gives the source a value.
func (d *draft) lacking(tracers []string) error {
	for j, name := range tracers {
		switch {
		case !math.IsNaN(d.Values[j]):
		case d.noClass != nil:
			return fmt.Errorf("%s needs a value of %s, having no class to take one from: %w", d.Name, name, d.noClass)
		case len(d.class.measuring(j).rows) == 0:
			return fmt.Errorf("%s needs a value of %s, which none of its training rows has", d.Name, name)
		}
	}
	return nil
}

// listedWaters is a table of source waters. The zero value lists none.
type listedWaters struct {
	names   []string
	codes   []int32     // each row's place in names, or -1
	columns [][]float64 // by tracer
}

// readListed reads the recipe's table of sources, whose label, or else first column of text, names them.
func readListed(ctx context.Context, s *study.Study, tracers ml.Schema) (l listedWaters, err error) {
	if Mixing.Of(s.Recipe()).Table.File == "" {
		return l, nil
	}
	sheet, err := s.Source(ctx, WatersSource)
	if err != nil {
		return l, err
	}
	column := sheet.First(quantity.Label)
	if column == nil {
		j := slices.IndexFunc(sheet.Columns, func(c *table.Column) bool { return c.Type == table.Text })
		if j < 0 {
			return l, sheet.Faultf("a table of sources needs a column of their names")
		}
		column = sheet.Columns[j]
	}
	l.codes, l.names = column.Categories()
	l.columns, err = tracersIn(ctx, sheet, tracers)
	return l, err
}

func (l listedWaters) waters() (all []Water) {
	for _, name := range l.names {
		all = append(all, Water{Name: name})
	}
	return all
}

func (l listedWaters) rowsOf(name string) pool {
	p := pool{columns: l.columns}
	for row, code := range l.codes {
		if code >= 0 && strings.EqualFold(l.names[code], name) {
			p.rows = append(p.rows, row)
		}
	}
	return p
}
