package netcdf

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
	"ecotone/ml/read/internal/format"
	"ecotone/ml/table"
)

// axis is a dimension of a grid, with its coordinates.
type axis struct {
	*cdf.Variable
	role   quantity.Role
	values []float64
}

// gridAxes returns the role of each dimension that has a coordinate variable.
func gridAxes(f *cdf.File) map[cdf.Dim]quantity.Role {
	roles := map[cdf.Dim]quantity.Role{}
	for _, v := range f.Variables {
		if v.IsAxis() {
			roles[v.Dims[0]] = axisRole(v)
		}
	}
	return roles
}

// findAxis returns the first of dims that has a role, or -1.
func findAxis(dims []cdf.Dim, roles map[cdf.Dim]quantity.Role, role quantity.Role) int {
	return slices.IndexFunc(dims, func(d cdf.Dim) bool { return roles[d] == role })
}

// isGrid reports whether some variable spans axes of latitude and longitude. A single point, such as a mooring's, is
// a grid only if a slice is asked for.
func isGrid(f *cdf.File, sliced bool) bool {
	roles := gridAxes(f)
	return slices.ContainsFunc(f.Variables, func(v *cdf.Variable) bool {
		y, x := findAxis(v.Dims, roles, quantity.Latitude), findAxis(v.Dims, roles, quantity.Longitude)
		return !v.IsText() && y >= 0 && x >= 0 && (sliced || v.Dims[y].Len != 1 || v.Dims[x].Len != 1)
	})
}

// gridReader makes a row of each depth at each point along a slice.
type gridReader struct {
	arrays
	file *cdf.File
	dims []cdf.Dim      // of the variable that has most
	axes []axis         // latitude, longitude and any depth
	at   map[string]int // the index of each dimension that is fixed
}

func readGrid(ctx context.Context, f *cdf.File, option string) (*format.Content, error) {
	slice, err := parseSlice(option)
	if err != nil {
		return nil, err
	}
	r := &gridReader{file: f, at: map[string]int{}}
	r.Name = "NetCDF grid"
	variables, err := r.findAxes()
	if err != nil {
		return nil, err
	}
	if err := r.fix(slice); err != nil {
		return nil, err
	}
	var free []cdf.Dim
	for _, a := range r.axes {
		if _, fixed := r.at[a.Name]; !fixed {
			free = append(free, a.Dims[0])
		}
	}
	places := newLayout(free)
	for _, a := range r.axes {
		r.addAxis(a, places.within(a.Dims))
	}
	var present []func(row int) bool
	for _, v := range variables {
		if slices.ContainsFunc(v.Dims, func(d cdf.Dim) bool { return !slices.Contains(r.dims, d) }) {
			r.Notes = append(r.Notes, fmt.Sprintf("Skipped %s, which is on another grid.", v.Name))
			continue
		}
		values, err := v.Numbers(r.at)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		index := places.within(v.Dims)
		r.addNumbers(variableField(v), v, func(row int) float64 { return values[index(row)] })
		if len(v.Dims) == len(r.dims) {
			present = append(present, func(row int) bool { return !math.IsNaN(values[index(row)]) })
		}
	}
	hasValues := func(row int) bool { return slices.ContainsFunc(present, func(p func(int) bool) bool { return p(row) }) }
	for row := range places.rows {
		if hasValues(row) {
			r.noteInvalid(f)
			r.findFlags(f, format.FlagScheme{})
			return r.rows(places.rows, hasValues), nil
		}
	}
	return nil, fmt.Errorf("the slice %q has no values; it may lie on land", option)
}

// findAxes sets dims and axes, and returns the variables that span latitude and longitude.
func (r *gridReader) findAxes() (variables []*cdf.Variable, err error) {
	roles := gridAxes(r.file)
	for _, v := range r.file.Variables {
		y, x := findAxis(v.Dims, roles, quantity.Latitude), findAxis(v.Dims, roles, quantity.Longitude)
		if !v.IsText() && y >= 0 && x >= 0 {
			variables = append(variables, v)
			if len(v.Dims) > len(r.dims) {
				r.dims = v.Dims
			}
		}
	}
	if slices.ContainsFunc(r.dims, func(d cdf.Dim) bool { return d.Len == 0 }) {
		return nil, format.ErrNoRows
	}
	for _, role := range []quantity.Role{quantity.Latitude, quantity.Longitude, quantity.Depth} {
		if i := findAxis(r.dims, roles, role); i >= 0 {
			a := axis{Variable: r.file.Variable(r.dims[i].Name), role: role}
			if a.values, err = a.Numbers(nil); err != nil {
				return nil, err
			}
			if len(a.values) != r.dims[i].Len || slices.ContainsFunc(a.values, math.IsNaN) {
				return nil, fmt.Errorf("the axis %s has missing values", a.Name)
			}
			r.axes = append(r.axes, a)
		}
	}
	return variables, nil
}

func (a axis) extent() string {
	return fmt.Sprintf("%s runs from %.6g to %.6g", a.role, slices.Min(a.values), slices.Max(a.values))
}

// nearest returns the grid line that is nearest to a place, unless that is over a cell away.
func (a axis) nearest(degrees float64) (best int, ok bool) {
	distance := func(i int, to float64) float64 { return math.Abs(math.Remainder(a.values[i]-to, 360)) }
	for i := range a.values {
		if distance(i, degrees) < distance(best, degrees) {
			best = i
		}
	}
	cell := max(distance(max(0, best-1), a.values[best]), distance(min(len(a.values)-1, best+1), a.values[best]), 0.01)
	return best, distance(best, degrees) <= cell
}

// fix sets the index of the sliced axis, and of each dimension that is not an axis.
func (r *gridReader) fix(slice map[string]float64) error {
	if slice == nil {
		middle := r.axes[1].values[len(r.axes[1].values)/2]
		return fmt.Errorf(`this is a grid; choose a line through it with the option slice, such as "longitude=%.6g"; %s, and %s`,
			math.Remainder(middle, 360), r.axes[0].extent(), r.axes[1].extent())
	}
	for _, a := range r.axes[:2] {
		if degrees, ok := slice[string(a.role)]; ok {
			if r.at[a.Name], ok = a.nearest(degrees); !ok {
				return fmt.Errorf("the slice at %s %v is outside the grid, whose %s", a.role, degrees, a.extent())
			}
			r.Notes = append(r.Notes, fmt.Sprintf("The slice follows the grid at %s %.6g. Points with no values, "+
				"such as land, are skipped.",
				a.role, math.Remainder(a.values[r.at[a.Name]], 360)))
			delete(slice, string(a.role))
		}
	}
	for _, d := range r.dims {
		if slices.ContainsFunc(r.axes, func(a axis) bool { return a.Name == d.Name }) {
			continue
		}
		key := strings.ToLower(d.Name)
		step, ok := slice[key]
		if !ok && d.Len > 1 || step > float64(d.Len) {
			return fmt.Errorf(`the grid has %s of %s; choose one, from 1, by adding ", %s=1" to slice`,
				phrase.Count(d.Len, "step"), d.Name, key)
		}
		r.at[d.Name] = max(0, int(step)-1)
		delete(slice, key)
	}
	if len(slice) > 0 {
		return fmt.Errorf("slice names %q, but the grid has no such steps to choose from",
			slices.Sorted(maps.Keys(slice))[0])
	}
	return nil
}

// addAxis adds a column of coordinates, with longitude from −180 to 180.
func (r *gridReader) addAxis(a axis, index position) {
	coordinates := make([]float64, len(a.values))
	for i, v := range a.values {
		if a.role == quantity.Longitude {
			v = math.Remainder(v, 360)
		}
		coordinates[i] = decimal(v, a.Single)
	}
	fixed := r.at[a.Name]
	value := func(row int) float64 { return coordinates[fixed+index(row)] }
	r.addValues(coordinateField(a.Variable, a.role), table.Number, value)
}
