package cluster

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

// settled is the gain in mean log-likelihood below which a mixture stops.
const settled = 1e-4

// gaussian is a cluster of a mixture. The log of its weighted density is offset − |whitening·(x − mean)|² / 2.
type gaussian struct {
	mean      []float64
	whitening ml.Matrix // lower triangular
	offset    float64
}

func (g *gaussian) centre() []float64 { return g.mean }

func (g *gaussian) affinity(row []float64) float64 {
	squares := 0.0
	for i := range g.mean {
		white := 0.0
		for j, w := range g.whitening.Row(i)[:i+1] {
			white += w * (row[j] - g.mean[j])
		}
		squares += white * white
	}
	return g.offset - squares/2
}

// mixture refines a division by expectation–maximisation (Dempster, Laird and Rubin, 1977).
func mixture(ctx context.Context, x ml.Matrix, start division) (parts []part, bic float64, err error) {
	count, n := start.centres.Rows, float64(x.Rows)
	parts = make([]part, count)
	shares := ml.NewMatrix(x.Rows, count) // of each row in each cluster
	for i, k := range start.of {
		shares.Row(i)[k] = 1
	}
	likelihoods, total := make([]float64, x.Rows), math.Inf(-1) // as logarithms
	for range mostPasses {
		if err := parallel.For(ctx, count, func(k int) (err error) {
			parts[k], err = fitGaussian(x, shares.Column(k))
			return err
		}); err != nil {
			return nil, 0, err
		}
		if err := parallel.Blocks(ctx, x.Rows, 256, func(lo, hi int) error {
			for i := lo; i < hi; i++ {
				likelihoods[i] = share(shares.Row(i), x.Row(i), parts)
			}
			return nil
		}); err != nil {
			return nil, 0, err
		}
		before := total
		if total = floats.Sum(likelihoods); total-before < settled*n {
			break
		}
	}
	free := count*(1+x.Cols+x.Cols*(x.Cols+1)/2) - 1
	return parts, -2*total + float64(free)*math.Log(n), nil
}

// share sets dst to a row's share in each cluster, and returns its log-likelihood.
func share(dst, row []float64, parts []part) float64 {
	for k, p := range parts {
		dst[k] = p.affinity(row)
	}
	top, sum := floats.Max(dst), 0.0
	for k, a := range dst {
		dst[k] = math.Exp(max(a-top, -100)) // smaller shares add nothing, and are slow to multiply
		sum += dst[k]
	}
	floats.Scale(1/sum, dst)
	return top + math.Log(sum)
}

// fitGaussian returns the most likely Gaussian for weighted rows.
func fitGaussian(x ml.Matrix, weights []float64) (*gaussian, error) {
	d, size := x.Cols, floats.Sum(weights)+1e-15
	g := &gaussian{mean: make([]float64, d), whitening: ml.NewMatrix(d, d)}
	for i, w := range weights {
		floats.AddScaled(g.mean, w/size, x.Row(i))
	}
	covariance, centred := ml.NewMatrix(d, d), make([]float64, d) // its upper triangle
	for i, w := range weights {
		if w < 1e-12 {
			continue
		}
		for j, v := range floats.SubTo(centred, x.Row(i), g.mean) {
			floats.AddScaled(covariance.Row(j)[j:], v*w/size, centred[j:])
		}
	}
	for j := range d {
		covariance.Row(j)[j] += leastVariance
	}
	var factors mat.Cholesky
	if !factors.Factorize(mat.NewSymDense(d, covariance.Data)) {
		return nil, errors.New("a cluster has collapsed; ask for fewer, or use k-means")
	}
	var lower mat.TriDense
	factors.LTo(&lower)
	g.offset = math.Log(size/float64(x.Rows)) - (factors.LogDet()+float64(d)*math.Log(2*math.Pi))/2
	return g, mat.NewTriDense(d, mat.Lower, g.whitening.Data).InverseTri(&lower)
}
