package geotiff

import (
	"fmt"
	"math"

	"ecotone/ml/grid"
)

// The keys of GeoTIFF 1.1 (OGC 19-008r4) that are read or written, and some of their values.
const (
	keyModelType     = 1024
	keyRasterType    = 1025
	keyGeographicCRS = 2048
	keyAngularUnit   = 2054
	keyProjectedCRS  = 3072
	keyLinearUnit    = 3076

	modelProjected  = 1
	modelGeographic = 2
	pixelIsArea     = 1
	pixelIsPoint    = 2
	userDefined     = 32767

	epsgWGS84     = 4326
	epsgMetre     = 9001
	epsgDegree    = 9102
	epsgAnyDegree = 9122
)

// linearUnits names units by their EPSG codes. A file that gives none is taken to be in metres.
var linearUnits = map[int]string{0: "m", epsgMetre: "m", 9036: "km", 9002: "ft", 9003: "US_survey_foot"}

// georeferencing is the GeoTIFF fields of a raster as it has them. It is the Native of its geometry.
type georeferencing directory

func georeferencingOf(d directory) georeferencing {
	own := georeferencing{}
	for _, t := range []tag{tagPixelScale, tagTiepoints, tagTransformation, tagGeoKeys, tagGeoDoubles, tagGeoText} {
		if d[t].count() > 0 {
			own[t] = d[t]
		}
	}
	return own
}

// key returns the value of a key that is a whole number, or 0.
func (r georeferencing) key(id int) int {
	keys := r[tagGeoKeys]
	for i := 4; i+4 <= keys.count(); i += 4 { // after a header, each has an id, a place, a count and a value
		if keys.integer(i) == id && keys.integer(i+1) == 0 {
			return keys.integer(i + 3)
		}
	}
	return 0
}

// crs names the coordinate system, if it has a code.
func (r georeferencing) crs() string {
	code := r.key(keyProjectedCRS)
	if code == 0 && r.key(keyModelType) != modelProjected {
		code = r.key(keyGeographicCRS)
	}
	if code == 0 || code >= userDefined {
		return ""
	}
	return fmt.Sprintf("EPSG:%d", code)
}

// affine places the corners of cells. That of column i and row j is at
// (x + i × xStep + j × xSkew, y + i × ySkew + j × yStep).
type affine struct{ x, xStep, xSkew, y, ySkew, yStep float64 }

// affine returns where the cells are, if the file says.
func (r georeferencing) affine() (a affine, ok bool) {
	d := directory(r)
	scale, tie, matrix := d.doubles(tagPixelScale), d.doubles(tagTiepoints), d.doubles(tagTransformation)
	switch {
	case len(scale) >= 2 && len(tie) >= 6 && scale[0] != 0 && scale[1] != 0:
		// As in GDAL, rows run southward whatever the sign of the second.
		a = affine{xStep: scale[0], yStep: -math.Abs(scale[1])}
		a.x = tie[3] - tie[0]*a.xStep
		a.y = tie[4] - tie[1]*a.yStep
	case len(matrix) == 16:
		a = affine{x: matrix[3], xStep: matrix[0], xSkew: matrix[1], y: matrix[7], ySkew: matrix[4], yStep: matrix[5]}
	default:
		return a, false
	}
	if r.key(keyRasterType) == pixelIsPoint {
		a.x -= (a.xStep + a.xSkew) / 2
		a.y -= (a.ySkew + a.yStep) / 2
	}
	area := math.Abs(a.xStep*a.yStep - a.xSkew*a.ySkew)
	const farthest = 1e15
	return a, area > 0 && area < farthest && math.Abs(a.x)+math.Abs(a.y) < farthest
}

// at returns the place of the corner of a cell.
func (a affine) at(column, row int) (x, y float64) {
	i, j := float64(column), float64(row)
	return a.x + i*a.xStep + j*a.xSkew, a.y + i*a.ySkew + j*a.yStep
}

// geometry returns where the cells of an image are, and a note if that is unknown or guessed.
func (r georeferencing) geometry(m *image) (g grid.Geometry, note string) {
	g.Native = r
	a, ok := r.affine()
	if !ok || a.xSkew != 0 || a.ySkew != 0 {
		g.X = evenAxis("column", 0, 1, m.width)
		g.Y = evenAxis("row", float64(m.height), -1, m.height)
		if ok {
			return g, "The raster is rotated, so it is drawn by column and row."
		}
		return g, "The raster does not say where its cells are, so it is drawn by column and row."
	}
	g.X = evenAxis("x", a.x, a.xStep, m.width)
	g.Y = evenAxis("y", a.y, a.yStep, m.height)
	model, angle := r.key(keyModelType), r.key(keyAngularUnit)
	inDegrees := (angle == 0 || angle == epsgDegree || angle == epsgAnyDegree) && within(g.X, 361) && within(g.Y, 91)
	switch {
	case model == modelProjected, model != modelGeographic && r.key(keyProjectedCRS) != 0:
		g.CRS = r.crs()
		g.X.Unit = linearUnits[r.key(keyLinearUnit)]
		g.Y.Unit = g.X.Unit
		return g, ""
	case !inDegrees:
		return g, "The raster's coordinates are neither projected nor degrees, so its cells have no area."
	case model != modelGeographic:
		note = "The raster names no coordinate system. Its coordinates were taken for longitude and latitude."
	}
	g.Geographic = true
	g.X.Name, g.Y.Name = "lon", "lat"
	return g, note
}

func evenAxis(name string, firstEdge, step float64, cells int) grid.Axis {
	a := grid.Axis{Name: name, Values: make([]float64, cells), Edges: make([]float64, cells+1)}
	for i := range a.Edges {
		a.Edges[i] = firstEdge + float64(i)*step
	}
	for i := range a.Values {
		a.Values[i] = firstEdge + (float64(i)+0.5)*step
	}
	return a
}

// within reports whether no cell's centre is farther from zero than a limit.
func within(a grid.Axis, limit float64) bool {
	return max(math.Abs(a.Values[0]), math.Abs(a.Values[a.Len()-1])) <= limit
}

// misalignment is the part of a cell by which two places may differ and still count as one.
const misalignment = 0.01

// checkAligned returns an error unless two rasters have the same cells.
func checkAligned(first, other *raster) error {
	differ := func(format string, arguments ...any) error {
		const fix = "Resample one to the other, as gdalwarp or Align Rasters in QGIS does, or take it out of the folder"
		how := fmt.Sprintf(format, arguments...)
		return fmt.Errorf("%s does not align with %s: %s. %s", other.name, first.name, how, fix)
	}
	m, n := first.image, other.image
	a, placesFirst := first.place.affine()
	b, placesOther := other.place.affine()
	switch firstCRS, otherCRS := first.place.crs(), other.place.crs(); {
	case firstCRS != otherCRS && firstCRS != "" && otherCRS != "":
		return differ("it is in %s, not %s", otherCRS, firstCRS)
	case m.width != n.width || m.height != n.height:
		return differ("it has %d × %d cells, not %d × %d", n.width, n.height, m.width, m.height)
	case placesFirst != placesOther:
		return differ("only one of them says where its cells are")
	case !placesFirst:
		return nil
	}
	meet := func(column, row int) bool {
		x1, y1 := a.at(column, row)
		x2, y2 := b.at(column, row)
		cell := min(math.Hypot(a.xStep, a.ySkew), math.Hypot(a.xSkew, a.yStep))
		return math.Hypot(x2-x1, y2-y1) <= misalignment*cell
	}
	switch {
	case !meet(0, 0):
		return differ("its corner is at (%.10g, %.10g), not (%.10g, %.10g)", b.x, b.y, a.x, a.y)
	case !meet(m.width, 0) || !meet(0, m.height):
		return differ("its cells step by (%.8g, %.8g), not (%.8g, %.8g)", b.xStep, b.yStep, a.xStep, a.yStep)
	}
	return nil
}
