package moments

import (
	"cmp"
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// Axes is directions through the rows, in order of falling variance.
type Axes struct {
	Directions ml.Matrix // one to a row
	Variances  []float64 // along each
}

// Principal returns the eigenvectors and eigenvalues of a covariance.
func Principal(ctx context.Context, covariance ml.Matrix) (Axes, error) {
	n := covariance.Rows
	var eigen mat.EigenSym
	ok, err := parallel.Detached(ctx, func() bool { // wide data take seconds
		return ml.Finite(covariance.Data) && eigen.Factorize(mat.NewSymDense(n, covariance.Data), true)
	})
	if !ok {
		return Axes{}, cmp.Or(err, errors.New("the covariance has no axes that can be computed; scale the features first"))
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	axes := Axes{Directions: ml.NewMatrix(n, n), Variances: make([]float64, n)}
	for i, v := range eigen.Values(nil) {
		axes.Variances[n-1-i] = max(v, 0)
		mat.Col(axes.Directions.Row(n-1-i), i, &vectors)
	}
	axes.orient()
	return axes, nil
}

// orient makes each direction's largest loading positive, as scikit-learn's PCA does.
func (a Axes) orient() {
	for i := range a.Directions.Rows {
		if row := a.Directions.Row(i); -floats.Min(row) > floats.Max(row) {
			floats.Scale(-1, row)
		}
	}
}

// negligible is the relative variance below which a direction is taken for rounding.
const negligible = 1e-8

// Discriminants returns Fisher's min(columns, classes − 1) axes. Along each, the
// pooled variance is 1, and Variances holds that of the class means. Axes
// beyond the rank of the data are zero.
func (g *Groups) Discriminants(ctx context.Context) (Axes, error) {
	pooled, err := g.Pooled(ctx)
	if err != nil {
		return Axes{}, err
	}
	whitening, err := g.Whiten(ctx, pooled)
	if err != nil {
		return Axes{}, err
	}
	sphere := whitening.Map
	clear(sphere.Slice(whitening.Rank, sphere.Rows).Data)
	sphered := Product(sphere, g.between())
	between, err := Principal(ctx, Product(sphered, sphered))
	if err != nil {
		return Axes{}, err
	}
	count := min(g.x.Cols, len(g.Counts)-1)
	axes := Axes{Directions: Product(between.Directions.Slice(0, count), Transpose(sphere)), Variances: between.Variances[:count]}
	for i, v := range axes.Variances {
		if v <= 1e-14*axes.Variances[0] {
			axes.Variances[i] = 0
			clear(axes.Directions.Row(i))
		}
	}
	axes.orient()
	return axes, nil
}

// between returns the class means, centred and weighted so that their scatter is the covariance between classes.
func (g *Groups) between() ml.Matrix {
	means := Centred(g.Means, g.Centre())
	for class := range g.Counts {
		floats.Scale(math.Sqrt(g.Share(class)), means.Row(class))
	}
	return means
}

// Whitening is the linear map under which a covariance becomes the identity.
type Whitening struct {
	Map ml.Matrix // one direction to a row
	// Rank counts the leading directions, in which the rows vary. The others are given a negligible variance.
	Rank           int
	LogDeterminant float64 // of the covariance
}

// Whiten returns the whitening of a covariance within the classes, which it overwrites.
func (g *Groups) Whiten(ctx context.Context, covariance ml.Matrix) (Whitening, error) {
	var w Whitening
	// Correlations make the rank independent of the columns' units.
	scales, between := make([]float64, covariance.Cols), g.between()
	for j := range scales {
		variance := &covariance.Row(j)[j]
		if *variance == 0 {
			// A column that varies only between classes is the best of all, and must not be dropped.
			column := between.Column(j)
			*variance = negligible * floats.Dot(column, column)
		}
		scales[j] = 1 / math.Sqrt(cmp.Or(*variance, 1))
		w.LogDeterminant -= 2 * math.Log(scales[j])
	}
	for j, scale := range scales {
		floats.Mul(covariance.Row(j), scales)
		floats.Scale(scale, covariance.Row(j))
	}
	axes, err := Principal(ctx, covariance)
	w.Map = axes.Directions
	for i, v := range axes.Variances {
		if v > negligible {
			w.Rank++
		}
		v = max(v, negligible)
		w.LogDeterminant += math.Log(v)
		floats.Mul(w.Map.Row(i), scales)
		floats.Scale(1/math.Sqrt(v), w.Map.Row(i))
	}
	return w, err
}
