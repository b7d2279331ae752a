package grid

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/spatial/r3"
)

// earthRadius is that of the sphere with the area of the WGS 84 ellipsoid, in km.
const earthRadius = 6371.0072

const radiansPerDegree = math.Pi / 180

// Metres returns the length of the axis's unit, or 0 if it is not a length.
func (a Axis) Metres() float64 {
	switch a.Unit {
	case "m":
		return 1
	case "km":
		return 1000
	case "ft":
		return 0.3048
	case "US_survey_foot":
		return 1200.0 / 3937
	}
	return 0
}

// Find returns the index of the cell that holds a coordinate, or -1.
func (a Axis) Find(v float64) int {
	n := len(a.Values)
	if n == 0 || !(v >= min(a.Edges[0], a.Edges[n]) && v <= max(a.Edges[0], a.Edges[n])) {
		return -1
	}
	descends := a.Edges[n] < a.Edges[0]
	return sort.Search(n-1, func(i int) bool { return (v < a.Edges[i+1]) != descends })
}

// FindLongitude is Find for a longitude in either convention.
func (a Axis) FindLongitude(degrees float64) int {
	west := min(a.Edges[0], a.Edges[len(a.Edges)-1])
	return a.Find(degrees - 360*math.Floor((degrees-west)/360))
}

// width returns the distance between the edges of a cell.
func (a Axis) width(i int) float64 { return math.Abs(a.Edges[i+1] - a.Edges[i]) }

// ZoneArea returns the area in km² between two latitudes, over some degrees of longitude.
func ZoneArea(south, north, degrees float64) float64 {
	sine := func(latitude float64) float64 { return math.Sin(radiansPerDegree * min(max(latitude, -90), 90)) }
	return earthRadius * earthRadius * radiansPerDegree * degrees * math.Abs(sine(north)-sine(south))
}

// Areas returns the function that gives a cell's area in km², or nil if the grid does not say how large they are.
// Where a projected grid has no latitudes, the area is that in its own coordinates.
func (g *Geometry) Areas() func(Cell) float64 {
	if len(g.X.Values) < 2 && len(g.Y.Values) < 2 {
		return nil
	}
	hasWidths := g.X.Edges != nil && g.Y.Edges != nil && g.X.width(0) > 0 && g.Y.width(0) > 0
	switch {
	case g.Geographic && hasWidths:
		zones := make([]float64, g.Y.Len())
		for y := range zones {
			zones[y] = ZoneArea(g.Y.Edges[y], g.Y.Edges[y+1], 1)
		}
		return func(c Cell) float64 { return zones[c.Y] * g.X.width(int(c.X)) }
	case g.Latitude != nil && g.X.Len() > 1 && g.Y.Len() > 1:
		areas := g.curvilinearAreas()
		return func(c Cell) float64 { return areas[int(c.Y)*g.X.Len()+int(c.X)] }
	case g.X.Metres() > 0 && hasWidths:
		squareKm := g.X.Metres() * g.Y.Metres() / 1e6
		return func(c Cell) float64 { return squareKm * g.X.width(int(c.X)) * g.Y.width(int(c.Y)) }
	}
	return nil
}

// curvilinearAreas takes each cell for the parallelogram of the steps between its neighbours.
func (g *Geometry) curvilinearAreas() []float64 {
	mesh := g.newMesh(g.Layer(0, 0, 1))
	areas := make([]float64, len(mesh.centres))
	for i := range areas {
		across, up := mesh.steps(i)
		if area := earthRadius * earthRadius * r3.Norm(r3.Cross(across, up)); !math.IsNaN(area) {
			areas[i] = area
		}
	}
	return areas
}

// Thickness returns the height in metres of a cell at a level of depth: of its part that lies below the surface
// and above the sea floor. The floor may be NaN.
func (g *Geometry) Thickness(level int, floor float64) float64 {
	a, b := g.Depth.Edges[level], g.Depth.Edges[level+1]
	top, bottom := min(a, b), max(a, b)
	if g.Depth.Values[level] >= 0 {
		top = max(top, 0)
	}
	if floor < bottom {
		bottom = floor
	}
	return max(bottom-top, 0)
}
