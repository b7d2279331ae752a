package netcdf

import (
	"slices"
	"strings"

	"ecotone/ml/internal/phrase"
	"ecotone/ml/quantity"
	"ecotone/ml/read/internal/cdf"
)

// This file follows the CF conventions, chapter 5.

// plane is the two dimensions along which a grid covers the ground.
type plane struct {
	y, x cdf.Dim
	// The coordinates that place its cells, if any: along one dimension each, or both along both.
	latitude, longitude *cdf.Variable
}

func (p *plane) isGeographic() bool { return p.latitude != nil && len(p.latitude.Dims) == 1 }

func (p *plane) isPoint() bool { return p.y.Len == 1 && p.x.Len == 1 }

// covers reports whether a variable has a number for each cell.
func (p *plane) covers(v *cdf.Variable) bool {
	return !v.IsText() && slices.Contains(v.Dims, p.y) && slices.Contains(v.Dims, p.x)
}

// findPlane returns the plane that most of a file's data cover, or nil if it is not a grid.
func findPlane(f *cdf.File) *plane {
	var best *plane
	most := -1.0
	describes := coordinateNames(f)
	for _, p := range append(placedPlanes(f), projectedPlanes(f)...) {
		values := -1.0
		for _, v := range f.Variables {
			if p.covers(v) && !describes[v.Name] {
				values = max(values, 0) + cdf.Size(v.Dims)
			}
		}
		if values > most && p.y != p.x {
			best, most = p, values
		}
	}
	return best
}

// coordinateNames returns the names of the variables that only say where the cells are.
func coordinateNames(f *cdf.File) map[string]bool {
	names := map[string]bool{}
	for _, v := range f.Variables {
		if role := axisRole(v); role == quantity.Latitude || role == quantity.Longitude {
			names[v.Name] = true
		}
		names[v.Attribute("bounds")] = true
		names[v.Attribute("climatology")] = true
	}
	return names
}

// withRole returns the variables that could be coordinates with a role.
func withRole(f *cdf.File, role quantity.Role) (found []*cdf.Variable) {
	const enough = 50
	for _, v := range f.Variables {
		if len(found) < enough && axisRole(v) == role {
			found = append(found, v)
		}
	}
	return found
}

// placedPlanes returns the planes that some latitude and longitude make.
func placedPlanes(f *cdf.File) (planes []*plane) {
	isSamples := f.Attribute("featureType") != ""
	times, longitudes := withRole(f, quantity.Date), withRole(f, quantity.Longitude)
	for _, y := range withRole(f, quantity.Latitude) {
		for _, x := range longitudes {
			p := &plane{latitude: y, longitude: x}
			switch n := len(y.Dims); {
			case n == 1 && len(x.Dims) == 1:
				p.y, p.x = y.Dims[0], x.Dims[0]
			case n >= 2 && slices.Equal(y.Dims, x.Dims):
				p.y, p.x = y.Dims[n-2], y.Dims[n-1]
			default:
				continue
			}
			isTrack := slices.ContainsFunc(times, func(v *cdf.Variable) bool {
				return slices.Contains(v.Dims, p.y) || slices.Contains(v.Dims, p.x)
			})
			if y.IsAxis() && x.IsAxis() || !isSamples && !isTrack {
				planes = append(planes, p)
			}
		}
	}
	return planes
}

// projectedPlanes returns the planes that the axes of a map make.
func projectedPlanes(f *cdf.File) (planes []*plane) {
	along := func(letter, names string) (dims []cdf.Dim) {
		for _, v := range f.Variables {
			named := phrase.OneOf(strings.ToLower(v.Name), names) || phrase.OneOf(v.Attribute("standard_name"), names)
			if v.IsAxis() && !v.IsText() && (named || strings.EqualFold(v.Attribute("axis"), letter)) {
				dims = append(dims, v.Dims[0])
			}
		}
		return dims
	}
	for _, y := range along("Y", "y|northing|projection_y_coordinate|grid_latitude") {
		for _, x := range along("X", "x|easting|projection_x_coordinate|grid_longitude") {
			planes = append(planes, &plane{y: y, x: x})
		}
	}
	return planes
}
