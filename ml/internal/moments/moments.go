// Package moments measures the means and scatter of rows, and finds the axes
// that principal components and discriminant analysis take from them.
package moments

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/parallel"
)

// ErrTooLarge reports values whose squares overflow.
var ErrTooLarge = errors.New("the values are too large to square; scale them first")

// Groups is rows divided into classes, with each class's size and mean.
type Groups struct {
	Counts []int
	Means  ml.Matrix // classes × columns; zero for a class of no rows

	x ml.Matrix
	y []int32
}

// Whole measures the rows of x as a single class.
func Whole(ctx context.Context, x ml.Matrix) (*Groups, error) {
	return ByClass(ctx, ml.Dataset{X: x, Y: make([]int32, x.Rows), Classes: 1})
}

// ByClass measures each class of d.
func ByClass(ctx context.Context, d ml.Dataset) (*Groups, error) {
	g := &Groups{Counts: make([]int, d.Classes), Means: ml.NewMatrix(d.Classes, d.X.Cols), x: d.X, y: d.Y}
	// Summing differences from a class's first row makes the mean of a constant exact.
	firsts := make([][]float64, d.Classes)
	for i, class := range d.Y {
		if i%(32*blockRows) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		row := d.X.Row(i)
		if g.Counts[class]++; g.Counts[class] == 1 {
			firsts[class] = row
		}
		sum, first := g.Means.Row(int(class))[:len(row)], firsts[class][:len(row)]
		for j, v := range row {
			sum[j] += v - first[j]
		}
	}
	for class, first := range firsts {
		if first != nil {
			mean := g.Means.Row(class)
			floats.AddScaledTo(mean, first, 1/float64(g.Counts[class]), mean)
		}
	}
	if !ml.Finite(g.Means.Data) {
		return nil, ErrTooLarge
	}
	return g, nil
}

// Share returns the class's share of the rows.
func (g *Groups) Share(class int) float64 { return float64(g.Counts[class]) / float64(g.x.Rows) }

// Centre returns the mean of all the rows.
func (g *Groups) Centre() []float64 {
	first := g.Means.Row(int(g.y[0]))
	centre := make([]float64, len(first))
	for class := range g.Counts {
		for j, v := range g.Means.Row(class) {
			centre[j] += g.Share(class) * (v - first[j])
		}
	}
	floats.Add(centre, first)
	return centre
}

// Pooled returns the covariance of the rows about their own class's mean,
// with the divisor rows − classes.
func (g *Groups) Pooled(ctx context.Context) (ml.Matrix, error) {
	return g.covariance(ctx, g.x.Rows, g.freedom(), func(i int) int { return i })
}

// Variance returns the mean of the diagonal of [Groups.Pooled].
func (g *Groups) Variance() float64 {
	sum := 0.0
	for i, class := range g.y {
		mean, squares := g.Means.Row(int(class)), 0.0
		for j, v := range g.x.Row(i) {
			squares += (v - mean[j]) * (v - mean[j])
		}
		sum += squares
	}
	return sum / float64(g.x.Cols*max(g.freedom(), 1))
}

// Present returns the classes that have rows.
func (g *Groups) Present() []int {
	var classes []int
	for class, n := range g.Counts {
		if n > 0 {
			classes = append(classes, class)
		}
	}
	return classes
}

func (g *Groups) freedom() int { return g.x.Rows - len(g.Present()) }

// EachCovariance calls use, from several goroutines, with the covariance of
// each class that has rows. The divisor is rows − 1, and one row has covariance zero.
func (g *Groups) EachCovariance(ctx context.Context, use func(class int, covariance ml.Matrix) error) error {
	return g.eachClass(ctx, func(class int, rows []int) error {
		covariance, err := g.covariance(ctx, len(rows), len(rows)-1, func(i int) int { return rows[i] })
		if err != nil {
			return err
		}
		return use(class, covariance)
	})
}

// EachPrincipal is EachCovariance for rows that are fewer than the columns. It gives as many principal axes as a class has rows.
func (g *Groups) EachPrincipal(ctx context.Context, use func(class int, axes Axes)) error {
	return g.eachClass(ctx, func(class int, rows []int) error {
		x := Centred(g.x.Take(rows), g.Means.Row(class))
		floats.Scale(1/math.Sqrt(float64(max(len(rows)-1, 1))), x.Data)
		axes, err := principalOfRows(ctx, x, len(rows))
		if err == nil {
			use(class, axes)
		}
		return err
	})
}

// eachClass calls use, from several goroutines, with the rows of each class that has some.
func (g *Groups) eachClass(ctx context.Context, use func(class int, rows []int) error) error {
	members := make([][]int, len(g.Counts))
	for class, n := range g.Counts {
		members[class] = make([]int, 0, n)
	}
	for i, class := range g.y {
		members[class] = append(members[class], i)
	}
	present := g.Present()
	return parallel.For(ctx, len(present), func(i int) error { return use(present[i], members[present[i]]) })
}

// covariance returns Σ (x − mean)(x − mean)ᵀ / freedom over rowAt(0) to rowAt(n−1).
func (g *Groups) covariance(ctx context.Context, n, freedom int, rowAt func(i int) int) (ml.Matrix, error) {
	return scatter(ctx, n, g.x.Cols, float64(max(freedom, 1)), func(dst []float64, i, column int) {
		g.deviation(dst, rowAt(i), column)
	})
}

// deviation sets dst to a run of a row less its class's mean, from a column onward.
func (g *Groups) deviation(dst []float64, row, column int) {
	kernel.SubtractRows(dst, g.x.Row(row)[column:][:len(dst)], g.Means.Row(int(g.y[row]))[column:][:len(dst)])
}

// deviations returns the rows less their class's mean, scaled so that their scatter is [Groups.Pooled].
func (g *Groups) deviations() ml.Matrix {
	out := ml.NewMatrix(g.x.Rows, g.x.Cols)
	for i := range out.Rows {
		g.deviation(out.Row(i), i, 0)
	}
	floats.Scale(1/math.Sqrt(float64(max(g.freedom(), 1))), out.Data)
	return out
}
