package labels

import (
	"context"
	"fmt"
	"math"
	"slices"

	"ecotone/app/recipe"
	"ecotone/app/view"
	"ecotone/ml/shape"
)

// polygonEditor turns gestures into edits of the polygons.
type polygonEditor struct {
	polygons []recipe.Polygon
	columns  [2]string
	spans    [2]float64 // of the axes
}

// lassoCorners is how many corners a lasso keeps, so that each can be taken hold of.
const lassoCorners = 10

// rounded keeps four figures of each axis's span, so that the recipe stays readable.
func (e polygonEditor) rounded(p shape.Point) shape.Point {
	for i, span := range e.spans {
		unit := math.Pow10(4 - int(math.Floor(math.Log10(span))))
		p[i] = math.Round(p[i]*unit) / unit
	}
	return p
}

func (e polygonEditor) add(_ context.Context, _ int, drawn shape.Polygon) (view.Reaction, error) {
	if len(e.polygons) >= recipe.MaxPolygons {
		return view.Reaction{}, fmt.Errorf("a study can have at most %d polygons", recipe.MaxPolygons)
	}
	corners := drawn.Simplified(lassoCorners)
	for i, c := range corners {
		corners[i] = e.rounded(c)
	}
	return view.Reaction{Edit: func(r *recipe.Recipe) {
		r.Labels.X, r.Labels.Y = e.columns[0], e.columns[1] // a column derived later must not take their place
		r.Labels.AddPolygon(corners)
	}}, nil
}

// find returns the polygon drawn last of those with a handle near the pointer, and that handle, or -1 twice.
func (e polygonEditor) find(handles func(shape.Polygon) shape.Polygon, near func(shape.Point) bool) (polygon, handle int) {
	for i, p := range slices.Backward(e.polygons) {
		if j := slices.IndexFunc(handles(p.Shape()), near); j >= 0 {
			return i, j
		}
	}
	return -1, -1
}

// grab takes a corner, or else makes one of the middle of an edge.
func (e polygonEditor) grab(near func(shape.Point) bool) func(shape.Point) func(*recipe.Recipe) {
	i, from := e.find(slices.Clone, near)
	to := from + 1 // the corners in [from, to) give way to the pointer's
	if i < 0 {
		if i, from = e.find(shape.Polygon.Midpoints, near); i < 0 {
			return nil
		}
		from, to = from+1, from+1
	}
	return func(at shape.Point) func(*recipe.Recipe) {
		return func(r *recipe.Recipe) {
			if i < len(r.Labels.Polygons) { // an undo in mid-drag may have removed it
				r.Labels.Polygons[i].SetShape(slices.Replace(e.polygons[i].Shape(), from, to, e.rounded(at)))
			}
		}
	}
}

// drop removes a corner, or the whole of a triangle.
func (e polygonEditor) drop(near func(shape.Point) bool) func(*recipe.Recipe) {
	i, corner := e.find(slices.Clone, near)
	if i < 0 {
		return nil
	}
	return func(r *recipe.Recipe) {
		if p := &r.Labels.Polygons[i]; len(p.Points) > 3 {
			p.Points = slices.Delete(p.Points, corner, corner+1)
		} else {
			r.Labels.RemovePolygon(i)
		}
	}
}
