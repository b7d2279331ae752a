package netcdf

import (
	"slices"

	"ecotone/ml/read/internal/cdf"
)

// position gives each row's index along a dimension or within a variable, or -1 if it has none.
type position func(row int) int

// layout says where each row of a table lies in a file's arrays.
type layout struct {
	shape []cdf.Dim // the rows count through these, the last fastest
	rows  int
	along map[cdf.Dim]position // for the shape, and for the dimensions that follow from it
}

// newLayout returns a row for each place in a shape.
func newLayout(shape []cdf.Dim) *layout {
	l := &layout{shape: shape, rows: 1, along: map[cdf.Dim]position{}}
	for _, d := range slices.Backward(shape) {
		stride := l.rows
		l.along[d] = func(row int) int { return row / stride % d.Len }
		l.rows *= d.Len
	}
	return l
}

// reaches reports whether each row has one place in an array with the given dimensions.
func (l *layout) reaches(dims []cdf.Dim) bool {
	return !slices.ContainsFunc(dims, func(d cdf.Dim) bool { return d.Len == 0 || d.Len > 1 && l.along[d] == nil })
}

// fills reports whether an array has every dimension along which the rows run.
func (l *layout) fills(dims []cdf.Dim) bool {
	return !slices.ContainsFunc(l.shape, func(d cdf.Dim) bool { return !slices.Contains(dims, d) })
}

// within returns the position of each row in an array, of which any dimension that the layout lacks has one place.
func (l *layout) within(dims []cdf.Dim) position {
	if slices.Equal(dims, l.shape) {
		return func(row int) int { return row }
	}
	dims = slices.DeleteFunc(slices.Clone(dims), func(d cdf.Dim) bool { return l.along[d] == nil })
	along := make([]position, len(dims))
	for i, d := range dims {
		along[i] = l.along[d]
	}
	return func(row int) int {
		index := 0
		for i, d := range dims {
			at := along[i](row)
			if at < 0 {
				return -1
			}
			index = index*d.Len + at
		}
		return index
	}
}

// addInstances follows a ragged array from a dimension up to its instances, and from those to theirs.
func (l *layout) addInstances(d cdf.Dim, links map[cdf.Dim]*link) {
	const mostLinks = 4 // the conventions need two
	for range mostLinks {
		up := links[d]
		if up == nil || l.along[up.instance] != nil {
			return
		}
		element := l.along[d]
		l.along[up.instance] = func(row int) int {
			if at := element(row); at >= 0 {
				return int(up.owners[at])
			}
			return -1
		}
		d = up.instance
	}
}

// addSibling sets a contiguous ragged array beside the one along which the rows run, level by level from the first.
// It returns the number of instances in which the sibling has values, but not as many.
func (l *layout) addSibling(own, sibling *link) (uneven int) {
	element := l.along[own.sample]
	l.along[sibling.sample] = func(row int) int {
		at := int32(element(row))
		instance := own.owners[at]
		if instance < 0 || at-own.starts[instance] >= sibling.count(instance) {
			return -1
		}
		return int(sibling.starts[instance] + at - own.starts[instance])
	}
	for instance := range int32(own.instance.Len) {
		if n := sibling.count(instance); n > 0 && n != own.count(instance) {
			uneven++
		}
	}
	return uneven
}

// addSubset matches another dimension to one of the shape's by their coordinates, if that has all of the other's.
func (l *layout) addSubset(own cdf.Dim, coordinates []float64, other cdf.Dim, others []float64) {
	places := map[float64]int{}
	for i, x := range coordinates {
		places[x] = i
	}
	matches := slices.Repeat([]int{-1}, own.Len)
	for i, x := range others {
		place, ok := places[x]
		if !ok {
			return
		}
		matches[place] = i
	}
	along := l.along[own]
	l.along[other] = func(row int) int { return matches[along(row)] }
}
