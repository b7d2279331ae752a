package moments

import (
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
	// Wide data take seconds that cannot be interrupted, so a cancellation leaves the work behind.
	done := make(chan error, 1)
	go func() {
		done <- parallel.Guard(func() error {
			if !ml.Finite(covariance.Data) || !eigen.Factorize(mat.NewSymDense(n, covariance.Data), true) {
				return errors.New("the covariance has no axes that can be computed; scale the features first")
			}
			return nil
		})
	}()
	select {
	case <-ctx.Done():
		return Axes{}, ctx.Err()
	case err := <-done:
		if err != nil {
			return Axes{}, err
		}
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
	means := Centred(g.Means, g.Centre())
	for class := range g.Counts {
		floats.Scale(math.Sqrt(g.Share(class)), means.Row(class))
	}
	sphere, err := g.sphering(ctx, means)
	if err != nil {
		return Axes{}, err
	}
	sphered := Product(sphere, means)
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

// sphering returns the map under which the pooled covariance becomes the
// identity, leaving out directions in which nothing varies. The class means
// are centred, and weighted by the root of each class's share.
func (g *Groups) sphering(ctx context.Context, means ml.Matrix) (ml.Matrix, error) {
	pooled, err := g.Pooled(ctx)
	if err != nil {
		return ml.Matrix{}, err
	}
	// Correlations make the rank independent of the columns' units.
	scales := make([]float64, pooled.Cols)
	for j := range scales {
		variance, column := &pooled.Row(j)[j], means.Column(j)
		if *variance == 0 {
			// A column that varies only between classes is the best of all, and must not be dropped.
			*variance = negligible * floats.Dot(column, column)
		}
		if *variance > 0 {
			scales[j] = 1 / math.Sqrt(*variance)
		}
	}
	for j, scale := range scales {
		floats.Mul(pooled.Row(j), scales)
		floats.Scale(scale, pooled.Row(j))
	}
	within, err := Principal(ctx, pooled)
	for i, v := range within.Variances {
		row := within.Directions.Row(i)
		if v <= negligible {
			clear(row)
			continue
		}
		floats.Mul(row, scales)
		floats.Scale(1/math.Sqrt(v), row)
	}
	return within.Directions, err
}
