package explain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
)

// blender makes one typical row of some neighbouring ones. Each goroutine needs a copy of its own.
type blender struct {
	x          ml.Matrix
	rows       []int // of x, by a neighbour's number
	categories []int
	precisions []float64 // the inverse of each number's variance, and 0 for a category

	nearness, weights, totals []float64 // room
}

func newBlender(d ml.Dataset, rows []int) blender {
	b := blender{x: d.X, rows: rows, categories: d.Schema.OfType(ml.Category), precisions: make([]float64, d.X.Cols)}
	sample := d.X.Take(SampleRows(d.X.Rows, planeRows))
	for _, j := range d.Schema.OfType(ml.Number) {
		known := slices.DeleteFunc(sample.Column(j), math.IsNaN)
		if variance := stat.Variance(known, nil); variance > 0 {
			b.precisions[j] = 1 / variance
		}
	}
	return b
}

// blend sets dst to a weighted mean of the neighbours' numbers, and to the level of the nearest that has one.
//
// A neighbour weighs as the inverse of its squared distance in the plane, less that of the furthest, so that nothing
// jumps where one replaces another. But rows that lie together may be of two sorts, as a northern and a southern year
// are, whose mean is like neither. So the mean is then drawn towards the rows that it is most like.
func (b *blender) blend(dst []float64, neighbours []nearest.Neighbour) {
	const blur = 1 // the squared spacing of the nodes
	const trace = 1e-12
	furthest := 1 / (neighbours[len(neighbours)-1].Distance2 + blur)
	b.nearness = b.nearness[:0]
	for _, n := range neighbours {
		b.nearness = append(b.nearness, 1/(n.Distance2+blur)-furthest+trace)
	}
	b.weights = append(b.weights[:0], b.nearness...)
	b.mean(dst, neighbours)
	for range 2 {
		for i, n := range neighbours {
			b.weights[i] = b.nearness[i] / (b.unlikeness(dst, b.x.Row(b.rows[n.Row])) + trace)
		}
		b.mean(dst, neighbours)
	}
	for _, j := range b.categories {
		for _, n := range slices.Backward(neighbours) {
			if level := b.x.Row(b.rows[n.Row])[j]; !math.IsNaN(level) {
				dst[j] = level
			}
		}
	}
}

// mean sets dst to the weighted mean of the neighbours, or to NaN for a feature that they all lack.
func (b *blender) mean(dst []float64, neighbours []nearest.Neighbour) {
	clear(dst)
	b.totals = append(b.totals[:0], dst...)
	for i, n := range neighbours {
		weight := b.weights[i]
		for j, v := range b.x.Row(b.rows[n.Row]) {
			if !math.IsNaN(v) {
				dst[j] += weight * v
				b.totals[j] += weight
			}
		}
	}
	floats.Div(dst, b.totals)
}

// unlikeness returns the squared distance between two rows, in the standardised numbers that both have.
func (b *blender) unlikeness(one, other []float64) (sum float64) {
	for j, precision := range b.precisions {
		if d := one[j] - other[j]; !math.IsNaN(d) {
			sum += precision * d * d
		}
	}
	return sum
}
