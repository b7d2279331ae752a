package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/study/recipe"
	"ecotone/ml"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/parallel"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
)

// Diagram is every row of a sheet in the plane of two columns.
type Diagram struct {
	X, Y   Feature
	Xs, Ys []float64
}

// diagram returns the plane of the named columns. By default they are the first two features of a new study.
func (s *Study) diagram(sheet *Sheet) (d Diagram, err error) {
	columns := append(sheet.defaultFeatures(), -1, -1)
	for i, name := range []string{s.recipe.Labels.X, s.recipe.Labels.Y} {
		key := "labels." + "xy"[i:i+1]
		if name != "" {
			if columns[i], err = sheet.Find(name); err != nil {
				return d, s.recipe.Blame(key, err)
			}
		} else if columns[i] < 0 {
			return d, s.recipe.Blame(key, sheet.faultf("a diagram needs two columns of numbers, such as salinity and temperature"))
		}
	}
	return sheet.diagram(columns[0], columns[1])
}

func (s *Sheet) diagram(x, y int) (Diagram, error) {
	xs, errX := s.numbers(s.Columns[x])
	ys, errY := s.numbers(s.Columns[y])
	return Diagram{X: s.feature(x), Y: s.feature(y), Xs: xs, Ys: ys}, cmp.Or(errX, errY)
}

// depths returns each row's depth in metres, from its pressure if need be.
func (s *Sheet) depths() ([]float64, error) {
	vertical, _, err := s.derive(quantity.Quantity{Role: quantity.Depth})
	if err != nil {
		return nil, s.faultf("a polygon with a depth range needs a depth or a pressure, and no column has either role")
	}
	depths, err := s.values(vertical)
	return downward(depths), err
}

// IsSection reports whether the sheet has the positions and depths of a section.
func (s *Sheet) IsSection() bool {
	return s.First(quantity.Depth) != nil && cmp.Or(s.First(quantity.Latitude), s.First(quantity.Longitude)) != nil
}

// enclose returns the smallest polygon that holds each row, or ml.NoClass. Of equals, the first wins.
func (s *Sheet) enclose(ctx context.Context, d Diagram, polygons []recipe.Polygon) (of []int32, err error) {
	var depths []float64
	if slices.ContainsFunc(polygons, func(p recipe.Polygon) bool { return len(p.Depth) > 0 }) {
		if depths, err = s.depths(); err != nil {
			return nil, err
		}
	}
	of = slices.Repeat([]int32{ml.NoClass}, s.Rows)
	return of, parallel.Blocks(ctx, s.Rows, 1<<12, func(lo, hi int) error {
		least := slices.Repeat([]float64{math.Inf(1)}, hi-lo)
		for k, p := range polygons {
			corners := p.Shape()
			area := corners.Area()
			for i, inside := range corners.Holds(d.Xs[lo:hi], d.Ys[lo:hi]) {
				if inside && area < least[i] && (len(p.Depth) == 0 || depths[lo+i] >= p.Depth[0] && depths[lo+i] < p.Depth[1]) {
					of[lo+i], least[i] = int32(k), area
				}
			}
		}
		return nil
	})
}

// PublishedRanges returns the edit that labels by one of ocean.Oceans' water masses, in place of any polygons.
// Those that would label no row are left out. A table with no depth gets no depth ranges.
func (s *Study) PublishedRanges(ctx context.Context, name string) (func(*recipe.Recipe), error) {
	sheet, err := s.With(s.recipe.Edited(func(r *recipe.Recipe) { r.LabelBy("") })).Sheet(ctx)
	if err != nil {
		return nil, err
	}
	x, y := sheet.preferred(quantity.Salinity, quantity.Practical), sheet.temperature()
	if x < 0 || y < 0 {
		return nil, sheet.faultf("the published ranges need a practical salinity and a temperature; give two columns those roles")
	}
	d, err := sheet.diagram(x, y)
	if err != nil {
		return nil, err
	}
	var boxes, kept []recipe.Polygon
	for _, w := range ocean.WaterTypes[name] {
		p := recipe.Polygon{Name: w.Name, LongName: w.LongName}
		p.SetShape(shape.Box(shape.Point{w.Salinity[0], w.Temperature[0]}, shape.Point{w.Salinity[1], w.Temperature[1]}))
		if sheet.First(quantity.Depth) != nil {
			p.Depth = w.Depth[:]
		}
		boxes = append(boxes, p)
	}
	of, err := sheet.enclose(ctx, d, boxes)
	if err != nil {
		return nil, err
	}
	for k, p := range boxes {
		if slices.Contains(of, int32(k)) {
			kept = append(kept, p)
		}
	}
	if kept == nil {
		return nil, fmt.Errorf("no sample lies within the published ranges of the %s Ocean", name)
	}
	return func(r *recipe.Recipe) {
		r.LabelBy(recipe.ByPolygons)
		r.Labels.X, r.Labels.Y, r.Labels.Polygons, r.Labels.Credit = d.X.Name, d.Y.Name, slices.Clone(kept), ocean.WaterTypesCredit
	}, nil
}
