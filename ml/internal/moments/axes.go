package moments

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// Axes is directions through the rows, in order of falling variance.
type Axes struct {
	Directions ml.Matrix // one to a row
	Variances  []float64 // along each, and along any further ones that were not asked for
}

// Principal returns the leading count of the eigenvectors of [Groups.Pooled], and its eigenvalues.
// If there are fewer rows than columns, directions beyond the rank of the rows are zero.
func (g *Groups) Principal(ctx context.Context, count int) (Axes, error) {
	if g.isWide() {
		return principalOfRows(ctx, g.deviations(), count)
	}
	covariance, err := g.Pooled(ctx)
	if err != nil {
		return Axes{}, err
	}
	return principal(ctx, covariance, count)
}

func (g *Groups) isWide() bool { return g.x.Rows < g.x.Cols }

// principal returns the leading count of the eigenvectors of a covariance, and its eigenvalues.
func principal(ctx context.Context, covariance ml.Matrix, count int) (Axes, error) {
	axes, err := eigen(ctx, covariance, count)
	for i, v := range axes.Variances {
		axes.Variances[i] = max(v, 0)
	}
	axes.orient()
	return axes, err
}

// principalOfRows is [principal] for the covariance xᵀ·x. If x is wide it goes by way of x·xᵀ, which is smaller.
// The two have the same eigenvalues but for zeros, and xᵀ turns the eigenvectors of one into those of the other.
func principalOfRows(ctx context.Context, x ml.Matrix, count int) (Axes, error) {
	if x.Rows >= x.Cols {
		covariance, err := scatterOf(ctx, x)
		if err != nil {
			return Axes{}, err
		}
		return principal(ctx, covariance, count)
	}
	columns := Transpose(x)
	gram, err := scatterOf(ctx, columns)
	if err != nil {
		return Axes{}, err
	}
	small, err := principal(ctx, gram, min(count, x.Rows))
	if err != nil {
		return Axes{}, err
	}
	axes := Axes{Directions: ml.NewMatrix(count, x.Cols), Variances: make([]float64, max(count, x.Rows))}
	copy(axes.Variances, small.Variances)
	err = parallel.Blocks(ctx, small.Directions.Rows, blockRows, func(lo, hi int) error {
		turned := Product(small.Directions.Slice(lo, hi), columns)
		for i := lo; i < hi && axes.Variances[i] > rounding*axes.Variances[0]; i++ {
			direction := turned.Row(i - lo)
			floats.ScaleTo(axes.Directions.Row(i), 1/floats.Norm(direction, 2), direction)
		}
		return nil
	})
	axes.orient()
	return axes, err
}

// orient makes each direction's largest loading positive, as scikit-learn's PCA does.
func (a Axes) orient() {
	for i := range a.Directions.Rows {
		if row := a.Directions.Row(i); -floats.Min(row) > floats.Max(row) {
			floats.Scale(-1, row)
		}
	}
}

const (
	negligible = 1e-8  // the variance of standardised columns below which a direction is not trusted
	rounding   = 1e-14 // the share of the greatest eigenvalue below which another cannot be told from zero
)

// Discriminants returns Fisher's min(columns, classes − 1) axes. Along each, the
// pooled variance is 1, and Variances holds that of the class means. Axes
// beyond the rank of the data are zero.
func (g *Groups) Discriminants(ctx context.Context) (Axes, error) {
	sphere, err := g.sphere(ctx)
	if err != nil {
		return Axes{}, err
	}
	count := min(g.x.Cols, len(g.Counts)-1)
	between, err := principalOfRows(ctx, Product(g.between(), sphere), count)
	if err != nil {
		return Axes{}, err
	}
	axes := Axes{Directions: Product(between.Directions, Transpose(sphere)), Variances: between.Variances[:count]}
	for i, v := range axes.Variances {
		if v <= rounding*axes.Variances[0] {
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
