// Package cluster divides unlabelled rows into groups, by k-means or a Gaussian mixture.
//
// Columns are standardised first. The same rows and seed give the same clusters on any number of cores.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/names"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// Method is a way to cluster.
type Method string

// The methods.
const (
	KMeans  Method = "k-means" // round clusters of about one size
	Mixture Method = "mixture" // Gaussians, each with a full covariance of its own
)

// Methods lists the methods by name.
var Methods = []string{string(Mixture), string(KMeans)}

// MostRows is how many rows are fitted. A larger table gives a random sample of that many.
const MostRows = 10_000

// ErrTooFewRows reports that there are fewer different rows than clusters.
var ErrTooFewRows = errors.New("there are fewer different rows with every feature than clusters")

// Clusters is a fitted division of rows. They are numbered by falling mean of the last column.
type Clusters struct {
	// BIC is −2 ln L + p ln n over the n standardised rows that were fitted, with p free parameters. Lower is better.
	BIC float64

	scale scale
	parts []part
}

// part is one cluster, in standardised units.
type part interface {
	centre() []float64
	// affinity is highest for the cluster to which the row belongs.
	affinity(row []float64) float64
}

// Fit finds count clusters among the rows of x that are wholly finite.
func Fit(ctx context.Context, x ml.Matrix, method Method, count int, seed uint64) (*Clusters, error) {
	if !slices.Contains(Methods, string(method)) {
		return nil, names.Unknown("method", string(method), Methods)
	}
	if count < 1 || x.Cols < 1 {
		return nil, fmt.Errorf("cannot find %d clusters in %d columns", count, x.Cols)
	}
	if x = sample(x, seed); x.Rows < count {
		return nil, ErrTooFewRows
	}
	c := &Clusters{scale: scaleOf(x)}
	if !ml.Finite(c.scale.deviation) {
		return nil, errors.New("the values are too large to square")
	}
	for i := range x.Rows {
		c.scale.apply(x.Row(i), x.Row(i))
	}
	start, err := kMeans(ctx, x, count, seed)
	if err != nil {
		return nil, err
	}
	if method == KMeans {
		c.parts, c.BIC = start.parts(), start.bic()
	} else if c.parts, c.BIC, err = mixture(ctx, x, start); err != nil {
		return nil, err
	}
	slices.SortStableFunc(c.parts, func(a, b part) int { return cmp.Compare(b.centre()[x.Cols-1], a.centre()[x.Cols-1]) })
	return c, nil
}

// Assign returns the cluster of each row, or ml.NoClass for a row that is not wholly finite.
func (c *Clusters) Assign(ctx context.Context, x ml.Matrix) ([]int32, error) {
	if x.Cols != len(c.scale.mean) {
		return nil, fmt.Errorf("the clusters have %d columns, not %d", len(c.scale.mean), x.Cols)
	}
	of := make([]int32, x.Rows)
	return of, parallel.Blocks(ctx, x.Rows, 256, func(lo, hi int) error {
		row, affinities := make([]float64, x.Cols), make([]float64, len(c.parts))
		for i := lo; i < hi; i++ {
			if of[i] = ml.NoClass; ml.Finite(x.Row(i)) {
				c.scale.apply(row, x.Row(i))
				for k, p := range c.parts {
					affinities[k] = p.affinity(row)
				}
				of[i] = int32(floats.MaxIdx(affinities))
			}
		}
		return nil
	})
}

// Curve returns the BIC of 1, 2… clusters, up to most or to as many as the rows allow.
func Curve(ctx context.Context, x ml.Matrix, method Method, most int, seed uint64) ([]float64, error) {
	x = sample(x, seed)
	meter := progress.Start(ctx, "Comparing numbers of clusters", int64(most))
	var curve []float64
	for count := 1; count <= most; count++ {
		c, err := Fit(ctx, x, method, count, seed)
		if errors.Is(err, ErrTooFewRows) && count > 1 {
			break
		} else if err != nil {
			return nil, err
		}
		curve = append(curve, c.BIC)
		meter.Add(1)
	}
	return curve, nil
}

// sample returns a copy of the finite rows, or of MostRows of them (Vitter's algorithm R).
func sample(x ml.Matrix, seed uint64) ml.Matrix {
	random, seen := rand.New(rand.NewPCG(seed, 0)), 0
	var rows []int
	for i := range x.Rows {
		if !ml.Finite(x.Row(i)) {
			continue
		}
		if seen++; seen <= MostRows {
			rows = append(rows, i)
		} else if j := random.IntN(seen); j < MostRows {
			rows[j] = i
		}
	}
	return x.Take(rows)
}

// scale gives each column mean 0 and variance 1.
type scale struct{ mean, deviation []float64 }

func scaleOf(x ml.Matrix) (s scale) {
	for j := range x.Cols {
		mean, deviation := stat.PopMeanStdDev(x.Column(j), nil)
		if deviation <= 1e-12*math.Abs(mean) || x.Rows == 1 { // constant, but for rounding
			deviation = 1
		}
		s.mean, s.deviation = append(s.mean, mean), append(s.deviation, deviation)
	}
	return s
}

func (s scale) apply(dst, row []float64) { floats.Div(floats.SubTo(dst, row, s.mean), s.deviation) }
