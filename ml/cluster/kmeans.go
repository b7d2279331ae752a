package cluster

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/parallel"
)

const (
	restarts   = 10
	mostPasses = 200
	// leastVariance is added to every variance, so that a cluster of equal rows has a finite likelihood.
	leastVariance = 1e-6
)

// point is a cluster of k-means.
type point []float64

func (p point) centre() []float64 { return p }

func (p point) affinity(row []float64) float64 {
	squares := 0.0
	for j, v := range p {
		squares += (row[j] - v) * (row[j] - v)
	}
	return -squares
}

// division is a result of k-means.
type division struct {
	centres ml.Matrix
	of      []int   // each row's cluster
	inertia float64 // the sum of squared distances from rows to their centres
}

// kMeans returns the tightest of several runs of Lloyd's algorithm.
func kMeans(ctx context.Context, x ml.Matrix, count int, seed uint64) (division, error) {
	runs := make([]division, restarts)
	err := parallel.For(ctx, restarts, func(i int) (err error) {
		d := &runs[i]
		if d.centres, err = spread(x, count, rand.New(rand.NewPCG(seed, uint64(i+1)))); err != nil {
			return err
		}
		d.of = make([]int, x.Rows)
		d.assign(x)
		for range mostPasses {
			before := d.inertia
			d.recentre(x)
			if d.assign(x); before-d.inertia <= 1e-6*before || ctx.Err() != nil {
				break
			}
		}
		return ctx.Err()
	})
	return slices.MinFunc(runs, func(a, b division) int { return cmp.Compare(a.inertia, b.inertia) }), err
}

// spread picks rows as first centres, each with a chance that goes as its squared
// distance from those before (k-means++: Arthur and Vassilvitskii, 2007).
func spread(x ml.Matrix, count int, random *rand.Rand) (ml.Matrix, error) {
	picked := []int{random.IntN(x.Rows)}
	squares, running := slices.Repeat([]float64{math.Inf(1)}, x.Rows), make([]float64, x.Rows)
	for len(picked) < count {
		last := point(x.Row(picked[len(picked)-1]))
		for i := range squares {
			squares[i] = min(squares[i], -last.affinity(x.Row(i)))
		}
		total := floats.CumSum(running, squares)[x.Rows-1]
		if total == 0 {
			return ml.Matrix{}, ErrTooFewRows
		}
		next, _ := slices.BinarySearch(running, (1-random.Float64())*total)
		picked = append(picked, next)
	}
	return x.Take(picked), nil
}

// assign gives each row to its nearest centre.
func (d *division) assign(x ml.Matrix) {
	d.inertia = 0
	for i := range d.of {
		row, best := x.Row(i), math.Inf(-1)
		for k := range d.centres.Rows {
			if a := point(d.centres.Row(k)).affinity(row); a > best {
				d.of[i], best = k, a
			}
		}
		d.inertia -= best
	}
}

// recentre moves each centre that has rows to their mean.
func (d *division) recentre(x ml.Matrix) {
	sums := ml.NewMatrix(d.centres.Rows, x.Cols)
	for i, k := range d.of {
		floats.Add(sums.Row(k), x.Row(i))
	}
	for k, size := range d.sizes() {
		if size > 0 {
			floats.ScaleTo(d.centres.Row(k), 1/size, sums.Row(k))
		}
	}
}

func (d *division) sizes() []float64 {
	sizes := make([]float64, d.centres.Rows)
	for _, k := range d.of {
		sizes[k]++
	}
	return sizes
}

func (d *division) parts() []part {
	parts := make([]part, d.centres.Rows)
	for k := range parts {
		parts[k] = point(d.centres.Row(k))
	}
	return parts
}

// bic takes the clusters for round Gaussians of one variance, with each row wholly in its own (Pelleg and Moore, 2000).
func (d *division) bic() float64 {
	n, columns := float64(len(d.of)), float64(d.centres.Cols)
	variance := d.inertia/(n*columns) + leastVariance
	deviance := n*columns*math.Log(2*math.Pi*variance) + d.inertia/variance
	for _, size := range d.sizes() {
		if size > 0 {
			deviance -= 2 * size * math.Log(size/n)
		}
	}
	return deviance + float64(d.centres.Rows)*(columns+1)*math.Log(n)
}
