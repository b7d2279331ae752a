package view

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"ecotone/app/apply"
	"ecotone/app/stage"
	"ecotone/app/study"
	"ecotone/app/words"
	"ecotone/ml/grid"
	"ecotone/plots"
)

// layerChoice says which layer of a target to map, and how.
type layerChoice struct {
	target      *apply.Target
	time, depth int
	equalArea   bool
	places      placed // of a table; none if it has no positions
}

// chooseLayer declares the depth, the time and the projection, where the target has a choice of them.
func (f *Form) chooseLayer(t *apply.Target) layerChoice {
	c := layerChoice{target: t}
	if t.Grid == nil {
		c.places.places, c.places.projected = t.Sheet.Positions()
		c.equalArea = c.places.places != nil && !c.places.projected && f.EqualArea()
		return c
	}
	if depths := t.Grid.Depth.Values; len(depths) > 1 {
		stops := mapped(depths, func(metres float64) Stop { return Stop{metres, depthName(metres)} })
		c.depth = f.Stop("depth", "Depth", slices.Index(depths, slices.Min(depths)), stops)
	}
	if times := t.Grid.Time.Values; len(times) > 1 {
		var stops []Stop
		for step, days := range times {
			stops = append(stops, Stop{float64(step + 1), words.Date(days)})
		}
		c.time = f.Stop("time", "Time", 0, stops)
	}
	c.equalArea = OnGlobe(&t.Grid.Geometry) && f.EqualArea()
	return c
}

func depthName(metres float64) string {
	if metres < 10 {
		return fmt.Sprintf("%.2g m", metres)
	}
	return words.Whole(int(math.Round(metres))) + " m"
}

// canMap reports whether the target has places.
func (c layerChoice) canMap() bool { return c.target.Grid != nil || c.places.places != nil }

// when completes a title with the step of time, as in " on 2012-01-01", if there are several.
func (c layerChoice) when() string {
	if g := c.target.Grid; g != nil && g.Time.Len() > 1 {
		return " on " + words.Date(g.Time.Values[c.time])
	}
	return ""
}

// where is when with the depth before it.
func (c layerChoice) where() string {
	if g := c.target.Grid; g != nil && g.Depth.Len() > 1 {
		return " at " + depthName(g.Depth.Values[c.depth]) + c.when()
	}
	return c.when()
}

// The most cells that a map shows, that it classifies without a sketch first, and that a sketch classifies.
const (
	mappedCells   = 1 << 20
	promptCells   = 300_000
	sketchedCells = 1 << 15
)

// sharpest returns a result for the chosen layer, which needs so many layers classified. If the scene allows a sketch
// and the wait would be felt, it takes fewer cells, and marks the drawing as rough.
func sharpest[T any](ctx context.Context, scene Scene, c layerChoice, layers int, d *Drawing,
	of func(grid.Window) stage.Stage[T],
) (T, *chart, error) {
	w := c.target.Thinned(c.time, c.depth, mappedCells/min(layers, 4))
	if scene.Sketch && layers*w.Cells() > promptCells && !study.Has(scene.Study, of(w)) {
		w = c.target.Thinned(c.time, c.depth, max(sketchedCells/layers, 1<<11))
		d.Rough = true
	}
	result, err := study.Get(ctx, scene.Study, of(w))
	return result, c.chart(w), err
}

// chart draws layers of a target on a map: the cells of a grid, or the rows of a table.
type chart struct {
	cells *GridMap     // nil for a table
	rows  *plots.World // nil for a grid
	note  string       // on what it leaves out
}

func (c layerChoice) chart(w grid.Window) *chart {
	if g := c.target.Grid; g != nil {
		m := &chart{cells: NewGridMap(&g.Geometry, w, c.equalArea)}
		if w.Step > 1 {
			m.note = fmt.Sprintf("One cell in %d shows along each axis.", w.Step)
		}
		return m
	}
	m := &chart{rows: c.places.world(c.equalArea)}
	if top := c.places.shallowest(c.target.Sheet); CountOf(top) < len(top) {
		m.rows = m.rows.Showing(top)
		m.note = "Each cast or place shows its shallowest row."
	}
	return m
}

// panel paints each place in the colour of its class, and stripes those that are unfamiliar, which may be nil.
// describe says what lies in a place.
func (m *chart) panel(title string, class []int32, colors []color.NRGBA, unfamiliar []bool,
	describe func(place int) string,
) (p plots.Panel) {
	var at func(x, y float64) int
	if m.cells != nil {
		p, at = m.cells.Panel(m.cells.Classes(class, colors, unfamiliar)), m.cells.At
	} else {
		p = m.rows.Panel(class, colors)
		reach := p.X.Span() / 100
		at = func(x, y float64) int { return m.rows.At(x, y, reach) }
		if unfamiliar != nil {
			p.AddLayers(m.rows.Hatch(unfamiliar))
		}
	}
	p.Title = title
	p.Readout = func(x, y float64) string {
		if place := at(x, y); place >= 0 && class[place] >= 0 {
			return describe(place)
		}
		return ""
	}
	return p
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(s string) bool { return s == "" }), " ")
}

// presentKeys returns a legend entry for each class that occurs in some layers.
func presentKeys(rows *study.Rows, layers ...[]int32) (keys []plots.Key) {
	present := make([]bool, len(rows.Classes))
	for _, layer := range layers {
		for _, class := range layer {
			if class >= 0 {
				present[class] = true
			}
		}
	}
	for class, key := range ClassKeys(rows) {
		if present[class] {
			keys = append(keys, key)
		}
	}
	return keys
}
