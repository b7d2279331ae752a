package ocean

import (
	"context"
	"fmt"
	"slices"

	"ecotone/app/domain/labels"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
)

// PublishedRanges returns the edit that labels by one of ocean.Oceans' water masses, in place of any polygons.
// Those that would label no row are left out. A table with no depth gets no depth ranges.
func PublishedRanges(ctx context.Context, s *study.Study, name string) (func(*recipe.Recipe), error) {
	sheet, err := s.Edited(func(r *recipe.Recipe) { r.LabelBy("") }).Sheet(ctx)
	if err != nil {
		return nil, err
	}
	schema := sheet.Schema()
	x, y := schema.Preferred(quantity.Salinity, quantity.Practical), temperatureIn(schema)
	if x < 0 || y < 0 {
		return nil, sheet.Faultf("the published ranges need a practical salinity and a temperature; give two columns those roles")
	}
	d, err := labels.NewDiagram(sheet, x, y)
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
	of, err := d.Enclose(ctx, sheet, boxes)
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
		r.Labels.X, r.Labels.Y = d.X.Name, d.Y.Name
		r.Labels.Polygons = slices.Clone(kept)
		r.Labels.Credit = ocean.WaterTypesCredit
	}, nil
}
