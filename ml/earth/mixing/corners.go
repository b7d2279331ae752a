package mixing

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml/shape"
)

// Diagram is samples in the plane of two tracers, where the mixtures of some sources fill their convex hull.
type Diagram struct {
	layers []layer
	size   int
	scale  shape.Point // the samples' standard deviations
}

// layer is the samples in which the same sources take part.
type layer struct {
	sources []int
	points  []shape.Point
}

// NewDiagram returns the diagram of the samples that have both of the first two columns, for so many sources.
func NewDiagram(samples Samples, sources int) *Diagram {
	d, bySources := new(Diagram), map[set][]shape.Point{}
	var values [2][]float64
	for row, x := range samples.Columns[0] {
		y := samples.Columns[1][row]
		if missing(x) || missing(y) {
			continue
		}
		present := samples.sourcesAt(row, sources)
		bySources[present] = append(bySources[present], shape.Point{x, y})
		values[0] = append(values[0], x)
		values[1] = append(values[1], y)
		d.size++
	}
	for _, present := range slices.Sorted(maps.Keys(bySources)) {
		d.layers = append(d.layers, layer{present.members(), bySources[present]})
	}
	for axis, column := range values {
		d.scale[axis] = 1
		if deviation := stat.StdDev(column, nil); deviation > 0 {
			d.scale[axis] = deviation
		}
	}
	return d
}

// Distance returns how far apart two points are, in standard deviations of the samples.
func (d *Diagram) Distance(a, b shape.Point) float64 {
	return math.Hypot((a[0]-b[0])/d.scale[0], (a[1]-b[1])/d.scale[1])
}

// Polygons returns the hull of each set of sources that take part together in some sample.
func (d *Diagram) Polygons(corners []shape.Point) (hulls []shape.Polygon) {
	for _, l := range d.layers {
		if len(l.sources) > 1 {
			hulls = append(hulls, l.hull(corners))
		}
	}
	return hulls
}

// Enclosed returns the share of the samples that lie within or on the polygon of their own sources.
func (d *Diagram) Enclosed(corners []shape.Point) float64 {
	return float64(d.countEnclosed(corners, 1)) / float64(max(d.size, 1))
}

// countEnclosed looks at one sample in every stride.
func (d *Diagram) countEnclosed(corners []shape.Point, stride int) (count int) {
	for _, l := range d.layers {
		hull := l.hull(corners)
		for i := 0; len(hull) > 2 && i < len(l.points); i += stride {
			if encloses(hull, l.points[i]) {
				count++
			}
		}
	}
	return count
}

func (l layer) hull(corners []shape.Point) shape.Polygon {
	own := make([]shape.Point, len(l.sources))
	for k, i := range l.sources {
		own[k] = corners[i]
	}
	return shape.Hull(own)
}

// encloses reports whether a point is within or on a convex polygon that runs anticlockwise.
func encloses(hull shape.Polygon, p shape.Point) bool {
	a := hull[len(hull)-1]
	for _, b := range hull {
		if (b[0]-a[0])*(p[1]-a[1]) < (b[1]-a[1])*(p[0]-a[0]) {
			return false
		}
		a = b
	}
	return true
}

// Surpasses reports whether a point is a purer form of some source: that source is a mixture of it and the others.
func Surpasses(p shape.Point, corners []shape.Point) bool {
	if missing(p[0]) || missing(p[1]) {
		return false
	}
	with := shape.Hull(append(slices.Clone(corners), p))
	return slices.ContainsFunc(shape.Hull(corners), func(c shape.Point) bool { return !slices.Contains(with, c) })
}

// The limits of the search for corners, which keep its time the same for any number of samples.
const (
	mostCandidates = 24
	mostSamples    = 3000
	starts         = 4
)

// Corners picks one point of each source's class, so that their polygon encloses as many samples as it can.
// Each class must have a point, and one with a single point is fixed there.
//
// The candidates are the corners of each class's hull. The search moves one source at a time to its best candidate,
// starting first from those farthest from the other classes, which stand wherever the polygon does not decide.
func (d *Diagram) Corners(ctx context.Context, classes [][]shape.Point) ([]shape.Point, error) {
	candidates := make([]shape.Polygon, len(classes))
	for i, class := range classes {
		candidates[i] = shape.Hull(class).Simplified(mostCandidates)
		if len(candidates[i]) == 0 {
			candidates[i] = class[:1]
		}
		others := centreOfOthers(classes, i)
		slices.SortStableFunc(candidates[i], func(a, b shape.Point) int {
			return cmp.Compare(d.Distance(b, others), d.Distance(a, others))
		})
	}
	var best []shape.Point
	most := -1
	for start := 0; start < starts && ctx.Err() == nil; start++ {
		corners := make([]shape.Point, len(classes))
		for i, own := range candidates {
			corners[i] = own[start*len(own)/starts]
		}
		if count := d.climb(corners, candidates); count > most {
			best, most = corners, count
		}
	}
	return best, ctx.Err()
}

// climb moves the corners until no move of one encloses more, and returns how many samples they then enclose.
func (d *Diagram) climb(corners []shape.Point, candidates []shape.Polygon) int {
	stride := 1 + d.size/mostSamples
	most := d.countEnclosed(corners, stride)
	for i, settled := 0, 0; settled < len(corners); i = (i + 1) % len(corners) {
		settled++
		best := corners[i]
		for _, candidate := range candidates[i] {
			corners[i] = candidate
			if count := d.countEnclosed(corners, stride); count > most {
				best, most = candidate, count
				settled = 1
			}
		}
		corners[i] = best
	}
	return most
}

// centreOfOthers returns the mean of the means of all classes but one.
func centreOfOthers(classes [][]shape.Point, but int) (centre shape.Point) {
	for i, class := range classes {
		if i == but {
			continue
		}
		for _, p := range class {
			share := 1 / float64(len(class)*(len(classes)-1))
			centre[0] += share * p[0]
			centre[1] += share * p[1]
		}
	}
	return centre
}
