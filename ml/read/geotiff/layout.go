package geotiff

import (
	"fmt"
	"math"
	"slices"

	"ecotone/ml/grid"
)

// layout is how the cells of a grid lie in a file that is written.
type layout struct {
	place     georeferencing
	columns   []int // the grid's column for each of the file's
	flipsRows bool
}

func layersOf(g *grid.Geometry) int { return g.Time.Len() * g.Depth.Len() }

// layoutOf keeps a grid that came from a GeoTIFF as it is. Any other gets north at the top and west on the left.
func layoutOf(g *grid.Geometry) (l layout, err error) {
	if layersOf(g) > grid.MaxVariables {
		return l, needsNetCDF(fmt.Sprintf("it has %d layers, and the limit is %d bands", layersOf(g), grid.MaxVariables))
	}
	l.columns = make([]int, g.X.Len())
	for i := range l.columns {
		l.columns[i] = i
	}
	if own, isNative := g.Native.(georeferencing); isNative {
		l.place = own
		return l, nil
	}
	keys, unit, err := keysOf(g)
	if err != nil {
		return l, err
	}
	west, width, err := spacing(g.X)
	if err != nil {
		return l, err
	}
	south, height, err := spacing(g.Y)
	if err != nil {
		return l, err
	}
	l.flipsRows = g.Y.Values[0] < g.Y.Values[g.Y.Len()-1]
	if g.X.Values[0] > g.X.Values[g.X.Len()-1] {
		slices.Reverse(l.columns)
	}
	if g.Geographic {
		west = l.centreOnGreenwich(west, width)
	}
	north := south + height*float64(g.Y.Len())
	l.place = georeferencing{
		tagPixelScale: doubles(unit*width, unit*height, 0),
		tagTiepoints:  doubles(0, 0, 0, unit*west, unit*north, 0),
		tagGeoKeys:    keys,
	}
	return l, nil
}

// keysOf returns the keys of a grid's coordinate system, and the size in it of the unit of the grid's axes.
func keysOf(g *grid.Geometry) (keys field, unit float64, err error) {
	var code int
	_, unnamed := fmt.Sscanf(g.CRS, "EPSG:%d", &code)
	switch {
	case g.Geographic:
		return geoKeys(modelGeographic, keyGeographicCRS, epsgWGS84, keyAngularUnit, epsgDegree), 1, nil
	case g.X.Metres() == 0:
		return keys, 0, needsNetCDF("its rows and columns follow neither latitude and longitude nor a projection")
	case unnamed != nil || code <= 0 || code >= userDefined:
		return keys, 0, needsNetCDF("its projection has no EPSG code")
	}
	return geoKeys(modelProjected, keyProjectedCRS, code, keyLinearUnit, epsgMetre), g.X.Metres(), nil
}

func geoKeys(model, crsKey, crs, unitKey, unit int) field {
	return integers(typeShort,
		1, 1, 0, 4, // the version, and how many keys follow
		keyModelType, 0, 1, model,
		keyRasterType, 0, 1, pixelIsArea,
		crsKey, 0, 1, crs,
		unitKey, 0, 1, unit,
	)
}

// spacing returns the lower end of an axis and the size of its cells, which must all be alike.
func spacing(a grid.Axis) (low, size float64, err error) {
	n := len(a.Values)
	var step float64
	switch {
	case n > 1:
		step = (a.Values[n-1] - a.Values[0]) / float64(n-1)
	case len(a.Edges) == 2:
		step = a.Edges[1] - a.Edges[0]
	}
	size = math.Abs(step)
	if !(size > 0) {
		return 0, 0, needsNetCDF(fmt.Sprintf("the size of its cells along %s is not known", a.Name))
	}
	for i, v := range a.Values {
		if !(math.Abs(v-a.Values[0]-float64(i)*step) <= misalignment*size) {
			return 0, 0, needsNetCDF(fmt.Sprintf("its cells are not evenly spaced along %s", a.Name))
		}
	}
	return min(a.Values[0], a.Values[n-1]) - size/2, size, nil
}

// centreOnGreenwich moves longitudes to between −180 and 180, where a GIS looks for them, and returns the new
// western edge. A region that crosses the date line stays in one piece.
func (l *layout) centreOnGreenwich(west, width float64) float64 {
	n := len(l.columns)
	west -= 360 * math.Floor((west+width/2+180)/360)
	if isGlobal := math.Abs(float64(n)*width-360) <= misalignment*width; !isGlobal {
		return west
	}
	kept := min(int(math.Ceil((180-west)/width-0.5-misalignment)), n) // the columns with centres short of 180°
	l.columns = slices.Concat(l.columns[kept:], l.columns[:kept])
	return west - float64(n-kept)*width
}
