package moments

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
)

// Whitening is the linear map under which a covariance becomes the identity.
type Whitening struct {
	Map ml.Matrix // one direction to a row
	// Rank counts the leading directions, in which the rows vary. The others are given a negligible variance.
	Rank           int
	LogDeterminant float64 // of the covariance
}

// Whiten returns the whitening of a covariance within the classes, which it overwrites.
func (g *Groups) Whiten(ctx context.Context, covariance ml.Matrix) (Whitening, error) {
	// Correlations make the rank independent of the columns' units.
	scales, between := make([]float64, covariance.Cols), g.between()
	for j := range scales {
		variance := &covariance.Row(j)[j]
		if *variance == 0 {
			*variance = standIn(between, j)
		}
		scales[j] = 1 / math.Sqrt(cmp.Or(*variance, 1))
	}
	for j, scale := range scales {
		floats.Mul(covariance.Row(j), scales)
		floats.Scale(scale, covariance.Row(j))
	}
	axes, err := principal(ctx, covariance, covariance.Rows)
	if err != nil {
		return Whitening{}, err
	}
	return whitening(axes, scales), nil
}

// standIn returns a variance for a column that has none within the classes.
// One that varies only between them is the best of all, and must not be dropped.
func standIn(between ml.Matrix, j int) float64 {
	column := between.Column(j)
	return negligible * floats.Dot(column, column)
}

// whitening returns that of columns which have the given axes once they are scaled. It overwrites the axes.
func whitening(axes Axes, scales []float64) Whitening {
	w := Whitening{Map: axes.Directions}
	for _, scale := range scales {
		w.LogDeterminant -= 2 * math.Log(scale)
	}
	for i, v := range axes.Variances {
		if v > negligible {
			w.Rank++
		}
		v = max(v, negligible)
		w.LogDeterminant += math.Log(v)
		floats.Mul(w.Map.Row(i), scales)
		floats.Scale(1/math.Sqrt(v), w.Map.Row(i))
	}
	return w
}

// sphere returns the map that whitens [Groups.Pooled], with zeros for the directions in which the rows do not vary.
func (g *Groups) sphere(ctx context.Context) (ml.Matrix, error) {
	whiten := g.whitenColumns
	if g.isWide() {
		whiten = g.whitenRows
	}
	w, err := whiten(ctx)
	clear(w.Map.Slice(w.Rank, w.Map.Rows).Data)
	return w.Map, err
}

func (g *Groups) whitenColumns(ctx context.Context) (Whitening, error) {
	pooled, err := g.Pooled(ctx)
	if err != nil {
		return Whitening{}, err
	}
	return g.Whiten(ctx, pooled)
}

// whitenRows is whitenColumns without forming the covariance. Its map has only the directions that the rows span.
func (g *Groups) whitenRows(ctx context.Context) (Whitening, error) {
	x, between, scales := g.deviations(), g.between(), make([]float64, g.x.Cols)
	for j := range scales {
		column := x.Column(j)
		variance := floats.Dot(column, column)
		if variance == 0 && standIn(between, j) > 0 { // a further row gives the column that variance
			variance = standIn(between, j)
			x.Rows++
			x.Data = append(x.Data, make([]float64, x.Cols)...)
			x.Row(x.Rows - 1)[j] = math.Sqrt(variance)
		}
		if math.IsInf(variance, 0) {
			return Whitening{}, ErrTooLarge
		}
		scales[j] = 1 / math.Sqrt(cmp.Or(variance, 1))
	}
	for i := range x.Rows {
		floats.Mul(x.Row(i), scales)
	}
	axes, err := principalOfRows(ctx, x, min(x.Rows, x.Cols))
	if err != nil {
		return Whitening{}, err
	}
	return whitening(axes, scales), nil
}
