package netcdf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ecotone/ml/grid"
	"ecotone/ml/internal/notation"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
)

// readGeometry finds the axes of the grid among the dimensions of its largest variables, and reads them.
func (g *gridFile) readGeometry(data []*cdf.Variable) error {
	bySize := func(a, b *cdf.Variable) int { return cmp.Compare(cdf.Size(b.Dims), cdf.Size(a.Dims)) }
	data = slices.SortedStableFunc(slices.Values(data), bySize)
	for _, v := range data {
		others := slices.DeleteFunc(slices.Clone(v.Dims), func(d cdf.Dim) bool { return d == g.y || d == g.x })
		g.depth = cmp.Or(g.depth, g.coordinate(others, isDepth))
		g.time = cmp.Or(g.time, g.coordinate(others, isTime))
	}
	g.depth = cmp.Or(g.depth, g.scalar(data[0], isDepth))
	g.time = cmp.Or(g.time, g.scalar(data[0], isTime))
	if err := g.checkSize(); err != nil {
		return err
	}
	g.readMapping(data)
	return errors.Join(g.readPlane(), g.readDepth(), g.readTime())
}

// checkSize refuses a grid that is past the limits, before its axes are read.
func (g *gridFile) checkSize() error {
	lengths := []int{g.x.Len, g.y.Len}
	for _, v := range []*cdf.Variable{g.depth, g.time} {
		if v != nil {
			lengths = append(lengths, int(cdf.Size(v.Dims)))
		}
	}
	return grid.CheckSize(lengths...)
}

// coordinate returns a variable that passes a test and runs along one of some dimensions alone, or nil.
func (g *gridFile) coordinate(dims []cdf.Dim, test func(*cdf.Variable) bool) (found *cdf.Variable) {
	for _, v := range g.file.Variables {
		if len(v.Dims) == 1 && slices.Contains(dims, v.Dims[0]) && (found == nil || v.IsAxis()) && test(v) {
			found = v
		}
	}
	return found
}

// scalar returns a coordinate of a variable that passes a test and has no dimension, or nil.
func (g *gridFile) scalar(of *cdf.Variable, test func(*cdf.Variable) bool) *cdf.Variable {
	for _, name := range splitList(of.Attribute("coordinates")) {
		if v := g.file.Variable(name); v != nil && len(v.Dims) == 0 && test(v) {
			return v
		}
	}
	return nil
}

// readAxis reads a coordinate that runs along one dimension or none. Its edges are nil unless the file has them.
func (g *gridFile) readAxis(v *cdf.Variable) (grid.Axis, error) {
	a := grid.Axis{Name: v.Name}
	if len(v.Dims) > 0 {
		a.Name = v.Dims[0].Name
	}
	var err error
	if a.Values, err = decimals(v); err != nil {
		return a, err
	}
	if slices.ContainsFunc(a.Values, math.IsNaN) {
		return a, fmt.Errorf("the axis %s has missing values", v.Name)
	}
	bounds := g.file.Variable(v.Attribute("bounds"))
	if bounds == nil || bounds.IsText() || cdf.Size(bounds.Dims) != float64(2*len(a.Values)) {
		return a, nil
	}
	pairs, err := decimals(bounds)
	a.Edges = joinBounds(pairs, a.Values)
	return a, err
}

func decimals(v *cdf.Variable) ([]float64, error) {
	values, err := v.Numbers()
	for i, x := range values {
		values[i] = notation.AsDecimal(x, v.Single)
	}
	return values, err
}

// joinBounds returns the edges that a pair of bounds for each cell make, or nil unless the cells adjoin.
func joinBounds(pairs, centres []float64) (edges []float64) {
	descends := centres[len(centres)-1] < centres[0]
	for pair := range slices.Chunk(pairs, 2) {
		from, to := min(pair[0], pair[1]), max(pair[0], pair[1])
		if descends {
			from, to = to, from
		}
		if edges == nil {
			edges = []float64{from}
		}
		if gap := math.Abs(from - edges[len(edges)-1]); math.IsNaN(gap) || gap > 0.05*math.Abs(to-from) {
			return nil
		}
		edges = append(edges, to)
	}
	return edges
}

// isOrdered reports whether values only rise or only fall.
func isOrdered(values []float64) bool {
	for i := 1; i < len(values); i++ {
		if (values[i]-values[i-1])*(values[1]-values[0]) <= 0 {
			return false
		}
	}
	return true
}

// finish converts an axis, and gives it edges if it has none.
func finish(a *grid.Axis, convert func(float64) float64) {
	for _, values := range [][]float64{a.Values, a.Edges} {
		for i, x := range values {
			values[i] = convert(x)
		}
	}
	if a.Edges == nil || slices.ContainsFunc(a.Edges, math.IsNaN) {
		a.Edges = grid.EdgesOf(a.Values)
	}
}

// planeCoordinate returns the variable that holds the coordinates along one of the plane's dimensions, or nil.
func (g *gridFile) planeCoordinate(d cdf.Dim) *cdf.Variable {
	switch v := g.file.Variable(d.Name); {
	case g.isGeographic() && d == g.y:
		return g.latitude
	case g.isGeographic():
		return g.longitude
	case v != nil && v.IsAxis() && !v.IsText():
		return v
	}
	return nil
}

func (g *gridFile) readPlane() (err error) {
	h := &g.header
	h.Geographic = g.isGeographic()
	if h.Y, err = g.readPlaneAxis(g.y); err != nil {
		return err
	}
	if h.X, err = g.readPlaneAxis(g.x); err != nil || h.Geographic || g.latitude == nil {
		return err
	}
	if h.Latitude, err = g.readPlaces(g.latitude); err != nil {
		return err
	}
	h.Longitude, err = g.readPlaces(g.longitude)
	return err
}

// readPlaneAxis reads the coordinates along a dimension, or numbers its cells if it has none.
func (g *gridFile) readPlaneAxis(d cdf.Dim) (grid.Axis, error) {
	v := g.planeCoordinate(d)
	if v == nil {
		a := grid.Axis{Name: d.Name, Values: make([]float64, d.Len)}
		for i := range a.Values {
			a.Values[i] = float64(i)
		}
		a.Edges = grid.EdgesOf(a.Values)
		return a, nil
	}
	a, err := g.readAxis(v)
	if err != nil {
		return a, err
	}
	if v == g.longitude && !isOrdered(a.Values) { // it may cross the end of its convention
		for i := 1; i < len(a.Values); i++ {
			a.Values[i] -= 360 * math.Round((a.Values[i]-a.Values[i-1])/360)
		}
	}
	if !isOrdered(a.Values) {
		return a, fmt.Errorf("the values of the axis %s are not in order", v.Name)
	}
	unit := v.Attribute("units")
	if strings.HasPrefix(g.header.CRS, "EPSG:") { // nearly all projections are in metres
		unit = cmp.Or(unit, "m")
	}
	metres, err := quantity.Convert(unit, "m")
	switch {
	case err != nil:
		finish(&a, func(x float64) float64 { return x })
	case metres(1) == 1000:
		a.Unit = "km"
		finish(&a, func(x float64) float64 { return x })
	default:
		a.Unit = "m"
		finish(&a, metres)
	}
	return a, nil
}

// readPlaces reads a latitude or a longitude for each cell. If it has more dimensions, their first step serves.
func (g *gridFile) readPlaces(v *cdf.Variable) ([]float64, error) {
	if err := v.Reserve(float64(g.x.Len) * float64(g.y.Len)); err != nil {
		return nil, err
	}
	y, x := len(v.Dims)-2, len(v.Dims)-1
	block := g.firstCell(field{Variable: v}, grid.Window{})
	block.Count[y], block.Count[x] = g.y.Len, g.x.Len
	values := make([]float64, g.x.Len*g.y.Len)
	err := v.Read(block, y, x, values)
	for i, degrees := range values {
		values[i] = notation.AsDecimal(degrees, v.Single)
	}
	return values, err
}
