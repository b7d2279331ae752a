package ocean

import (
	"context"
	"errors"
	"math"
	"slices"

	"ecotone/app/domain/labels"
	"ecotone/app/recipe"
	"ecotone/app/study"
	"ecotone/ml/earth"
	"ecotone/ml/earth/ocean"
	"ecotone/ml/quantity"
	"ecotone/ml/shape"
)

const southernOcean = "Southern"

// Ranges is the published water masses, with how well each suits a table.
type Ranges struct {
	Basin   string             // the ocean of most of the samples; the first of all if they have no positions
	ByOcean map[string][]Range // each ocean's, and then the Southern Ocean's

	x, y string
}

// Range is a published water mass as a box on a table's diagram.
type Range struct {
	recipe.Polygon
	Samples int  // within the box
	Likely  bool // some of those lie where the water mass is found, and no smaller likely box takes them all
}

// RangesOf compares a study's table with the published water masses. With no depth, the boxes get no depth ranges.
func RangesOf(ctx context.Context, s *study.Study) (*Ranges, error) {
	sheet, err := s.Edited(func(r *recipe.Recipe) { r.LabelBy("") }).Sheet(ctx)
	if err != nil {
		return nil, err
	}
	schema := sheet.Schema()
	x, y := schema.Preferred(quantity.Salinity, quantity.Practical), temperatureIn(schema)
	if x < 0 || y < 0 {
		return nil, sheet.Faultf("the published ranges need a practical salinity and a temperature; " +
			"give two columns those roles")
	}
	d, err := labels.NewDiagram(sheet, x, y)
	if err != nil {
		return nil, err
	}
	places, err := placesOf(sheet)
	if err != nil {
		return nil, err
	}
	r := &Ranges{Basin: basinOf(places), ByOcean: map[string][]Range{}, x: d.X.Name, y: d.Y.Name}
	for name, types := range ocean.WaterTypes {
		for _, w := range types {
			box := Range{Polygon: boxOf(w, sheet.First(quantity.Depth) != nil)}
			of, err := d.Enclose(ctx, sheet, []recipe.Polygon{box.Polygon})
			if err != nil {
				return nil, err
			}
			for row, part := range of {
				if part == 0 {
					box.Samples++
					box.Likely = box.Likely || isAtHome(w, name, places[row])
				}
			}
			r.ByOcean[name] = append(r.ByOcean[name], box)
		}
	}
	for _, name := range ocean.Oceans {
		if name != southernOcean {
			r.ByOcean[name] = append(r.ByOcean[name], r.ByOcean[southernOcean]...)
		}
		if err := dropHidden(ctx, sheet, d, r.ByOcean[name]); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// dropHidden makes a box unlikely if smaller ones that are likely too would take all its samples.
func dropHidden(ctx context.Context, sheet *study.Sheet, d labels.Diagram, boxes []Range) error {
	var likely []*Range
	var polygons []recipe.Polygon
	for i, box := range boxes {
		if box.Likely {
			likely = append(likely, &boxes[i])
			polygons = append(polygons, box.Polygon)
		}
	}
	of, err := d.Enclose(ctx, sheet, polygons)
	for k, box := range likely {
		box.Likely = slices.Contains(of, int32(k))
	}
	return err
}

func boxOf(w ocean.WaterType, hasDepth bool) recipe.Polygon {
	p := recipe.Polygon{Name: w.Name, LongName: w.LongName}
	p.SetShape(shape.Box(shape.Point{w.Salinity[0], w.Temperature[0]}, shape.Point{w.Salinity[1], w.Temperature[1]}))
	if hasDepth {
		p.Depth = w.Depth[:]
	}
	return p
}

// isAtHome is IsFoundAt, but takes no water to be the Southern Ocean's without a latitude that says so.
func isAtHome(w ocean.WaterType, of string, p earth.Place) bool {
	return w.IsFoundAt(p) && (of != southernOcean || !math.IsNaN(p.Latitude))
}

// placesOf returns each row's position, with NaN for a coordinate that it lacks.
func placesOf(sheet *study.Sheet) ([]earth.Place, error) {
	places := slices.Repeat([]earth.Place{{Latitude: math.NaN(), Longitude: math.NaN()}}, sheet.Rows)
	latitudes, err1 := sheet.Numbers(sheet.First(quantity.Latitude))
	longitudes, err2 := sheet.Numbers(sheet.First(quantity.Longitude))
	for row, v := range latitudes {
		places[row].Latitude = v
	}
	for row, v := range longitudes {
		places[row].Longitude = v
	}
	return places, errors.Join(err1, err2)
}

func basinOf(places []earth.Place) string {
	counts := map[string]int{}
	for _, p := range places {
		if !math.IsNaN(p.Latitude + p.Longitude) {
			counts[ocean.BasinAt(p)]++
		}
	}
	return slices.MaxFunc(ocean.Oceans, func(a, b string) int { return counts[a] - counts[b] })
}

// Ticked returns the water masses of an ocean to start from: those that a recipe has already, or else the likely ones.
func (r *Ranges) Ticked(name string, l recipe.Labels) []string {
	var used, likely []string
	for _, box := range r.ByOcean[name] {
		if name == r.Basin && r.continues(l) && slices.Contains(l.PartNames(), box.Name) {
			used = append(used, box.Name)
		}
		if box.Likely {
			likely = append(likely, box.Name)
		}
	}
	if used != nil {
		return used
	}
	return likely
}

// continues reports whether some labels started from the published ranges, on the same diagram.
func (r *Ranges) continues(l recipe.Labels) bool {
	return l.By == recipe.ByPolygons && l.Credit == ocean.WaterTypesCredit && l.X == r.x && l.Y == r.y
}

// Label returns the edit that labels by some water masses of an ocean, in place of any polygons.
// If the labels started from those of the basin already, the polygons that are not unticked stay as they are.
func (r *Ranges) Label(name string, ticked []string) (func(*recipe.Recipe), error) {
	if len(ticked) == 0 {
		return nil, errors.New("tick the water masses that apply")
	}
	boxes := r.ByOcean[name]
	isUnticked := func(p recipe.Polygon) bool {
		published := slices.ContainsFunc(boxes, func(b Range) bool { return b.Name == p.Name })
		return published && !slices.Contains(ticked, p.Name)
	}
	return func(to *recipe.Recipe) {
		l := &to.Labels
		if name != r.Basin || !r.continues(*l) {
			l.Polygons = nil
		}
		to.LabelBy(recipe.ByPolygons)
		l.X, l.Y = r.x, r.y
		l.Credit = ocean.WaterTypesCredit
		l.Polygons = slices.DeleteFunc(l.Polygons, isUnticked)
		for _, box := range boxes {
			if slices.Contains(ticked, box.Name) && !slices.Contains(l.PartNames(), box.Name) {
				l.Polygons = append(l.Polygons, box.Polygon)
			}
		}
	}, nil
}
