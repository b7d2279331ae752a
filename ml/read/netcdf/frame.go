package netcdf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/internal/phrase"
	"ecotone/ml/read/internal/cdf"
)

// origin is the Native of a NetCDF grid: the path of the file, from which a writer copies its coordinates.
type origin string

// frame is the variables of a new file that say where its cells are.
type frame struct {
	definitions []cdf.Definition
	values      [][]float64 // by definition
	dims        []cdf.Dim   // of the data
	auxiliary   []string    // the coordinates that are not named after a dimension
	mapping     string      // the variable that describes the projection, if any
}

// newFrame repeats the coordinates of a grid's NetCDF file, or else describes its geometry.
func newFrame(g *grid.Geometry) (*frame, error) {
	f := new(frame)
	path, ok := g.Native.(origin)
	if !ok {
		f.describeTime(g)
		f.describeSpace(g)
		return f, nil
	}
	source, err := openGrid(string(path))
	if err != nil {
		return nil, err
	}
	defer source.Close() //nolint:errcheck // nothing was written
	own := &source.header
	if own.Layer(0, 0, 1) != g.Layer(0, 0, 1) || own.Depth.Len() != g.Depth.Len() {
		return nil, fmt.Errorf("%s has changed since it was opened", own.Name)
	}
	if !slices.Equal(own.Time.Values, g.Time.Values) { // as where they are averaged, or come from several files
		source.time = nil
		f.describeTime(g)
	}
	return f, f.copyAll(source)
}

func (f *frame) add(d cdf.Definition, values []float64) {
	f.definitions = append(f.definitions, d)
	f.values = append(f.values, values)
}

func (f *frame) has(name string) bool {
	return slices.ContainsFunc(f.definitions, func(d cdf.Definition) bool { return d.Name == name })
}

// copyAll copies a file's coordinates, with their bounds, and its projection.
func (f *frame) copyAll(source *gridFile) error {
	for _, v := range []*cdf.Variable{source.time, source.depth} {
		if v != nil {
			f.dims = append(f.dims, v.Dims...)
		}
	}
	f.dims = append(f.dims, source.y, source.x)
	for _, v := range []*cdf.Variable{
		source.time, source.depth, source.planeCoordinate(source.y), source.planeCoordinate(source.x),
		source.latitude, source.longitude,
	} {
		if v == nil || f.has(v.Name) {
			continue
		}
		if !v.IsAxis() {
			f.auxiliary = append(f.auxiliary, v.Name)
		}
		if len(v.Dims) > 2 { // a place for each time, which never changes
			f.describePlaces(v.Name, v == source.latitude, &source.header.Geometry)
		} else if err := f.copy(source.file, v); err != nil {
			return err
		}
	}
	if source.mapping == nil {
		return nil
	}
	f.mapping = source.mapping.Name
	d, _, err := source.mapping.Copy()
	f.add(cdf.Definition{Name: d.Name, Type: cdf.Int, Attributes: d.Attributes}, []float64{0})
	return err
}

// copy copies a coordinate and its bounds, without the attributes that name what is not copied.
func (f *frame) copy(file *cdf.File, v *cdf.Variable) error {
	d, values, err := v.Copy()
	if err != nil {
		return err
	}
	bounds := file.Variable(cmp.Or(v.Attribute("bounds"), v.Attribute("climatology")))
	hasBounds := bounds != nil && len(bounds.Dims) == len(v.Dims)+1 && cdf.Size(bounds.Dims) <= cdf.MaxValues/4
	d.Attributes = slices.DeleteFunc(d.Attributes, func(a cdf.Attribute) bool {
		namesBounds := phrase.OneOf(a.Name, "bounds|climatology")
		return phrase.OneOf(a.Name, "coordinates|formula_terms") || namesBounds && !hasBounds
	})
	f.add(d, values)
	if !hasBounds || f.has(bounds.Name) {
		return nil
	}
	return f.copy(file, bounds)
}

// describeAxis adds an axis and its bounds, unless the grid lacks it.
func (f *frame) describeAxis(name string, a grid.Axis, attributes ...string) {
	if a.Values == nil {
		return
	}
	d := cdf.Dim{Name: name, Len: len(a.Values)}
	f.dims = append(f.dims, d)
	var bounds string
	if a.Edges != nil && a.Edges[0] != a.Edges[1] {
		bounds = name + "_bounds"
	}
	attributes = append(attributes, "bounds", bounds)
	f.add(cdf.Definition{Name: name, Dims: []cdf.Dim{d}, Type: cdf.Double, Attributes: texts(attributes...)}, a.Values)
	if bounds == "" {
		return
	}
	var pairs []float64
	for i := range a.Values {
		pairs = append(pairs, a.Edges[i], a.Edges[i+1])
	}
	f.add(cdf.Definition{Name: bounds, Dims: []cdf.Dim{d, {Name: "sides", Len: 2}}, Type: cdf.Double}, pairs)
}

func (f *frame) describeTime(g *grid.Geometry) {
	f.describeAxis("time", g.Time,
		"standard_name", "time", "units", "days since 1970-01-01", "calendar", "proleptic_gregorian", "axis", "T")
}

func (f *frame) describeSpace(g *grid.Geometry) {
	f.describeAxis("depth", g.Depth, "standard_name", "depth", "units", "m", "positive", "down", "axis", "Z")
	switch {
	case g.Geographic:
		f.describeAxis("lat", g.Y, "standard_name", "latitude", "units", "degrees_north", "axis", "Y")
		f.describeAxis("lon", g.X, "standard_name", "longitude", "units", "degrees_east", "axis", "X")
	case g.X.Unit != "" || g.CRS != "":
		f.describeAxis("y", g.Y, "standard_name", "projection_y_coordinate", "units", g.Y.Unit, "axis", "Y")
		f.describeAxis("x", g.X, "standard_name", "projection_x_coordinate", "units", g.X.Unit, "axis", "X")
	default:
		f.describeAxis("y", g.Y, "axis", "Y")
		f.describeAxis("x", g.X, "axis", "X")
	}
	if g.Latitude != nil {
		f.auxiliary = []string{"lat", "lon"}
		f.describePlaces("lat", true, g)
		f.describePlaces("lon", false, g)
	}
	f.describeCRS(g)
}

// describePlaces adds the latitude or the longitude of each cell of a layer.
func (f *frame) describePlaces(name string, isLatitude bool, g *grid.Geometry) {
	d := cdf.Definition{Name: name, Dims: f.dims[len(f.dims)-2:], Type: cdf.Double, Fill: math.NaN()}
	if isLatitude {
		d.Attributes = texts("standard_name", "latitude", "units", "degrees_north")
		f.add(d, g.Latitude)
		return
	}
	d.Attributes = texts("standard_name", "longitude", "units", "degrees_east")
	f.add(d, g.Longitude)
}

// describeCRS names the coordinate system by its code, in the attribute that GDAL reads one from.
func (f *frame) describeCRS(g *grid.Geometry) {
	code, kind := g.CRS, ""
	if g.Geographic {
		code, kind = cmp.Or(code, "EPSG:4326"), "latitude_longitude"
	}
	if !strings.HasPrefix(code, "EPSG:") {
		return
	}
	f.mapping = "crs"
	attributes := texts("grid_mapping_name", kind, "srid", code)
	f.add(cdf.Definition{Name: f.mapping, Type: cdf.Int, Attributes: attributes}, []float64{0})
}
