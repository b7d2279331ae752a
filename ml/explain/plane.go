package explain

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/transform"
)

// The bounds on the search for a plane.
const (
	planeRows          = 3000
	planeValues        = 1_000_000
	mostEvened         = 300 // features; more are only standardised, as each power takes a search
	mostComponents     = 40  // that the discriminants are made of
	rowsPerComponent   = 5   // with fewer, the discriminants would separate noise
	triedDiscriminants = 4
	triedComponents    = 3
)

// Plane is the two directions through the features on which the classes lie most apart.
type Plane struct {
	Names  [2]string // such as "Discriminant 1 (r = 0.92 with Nb)"
	Xs, Ys []float64 // of the rows that it was found for

	chain   ml.Chain
	columns [2]int // of the chain's output
}

// BestPlane evens out and standardises the features, and finds their leading discriminants and principal components.
// Of those it takes the pair in which most rows have neighbours of their own class. It learns from a sample of the
// rows, which must have two numbers at least. Gaps names the features with missing values.
func BestPlane(ctx context.Context, d ml.Dataset, gaps []string) (*Plane, error) {
	sample := d.Take(SampleRows(d.X.Rows, min(planeRows, max(planeValues/d.X.Cols, 200))))
	components := min(len(d.Schema.OfType(ml.Number)), mostComponents, max(sample.X.Rows/rowsPerComponent, 2))
	scaling := transform.YeoJohnson
	if d.X.Cols > mostEvened {
		scaling = transform.Standard
	}
	steps := append(transform.Complete([]ml.Step{{Kind: scaling}}, d.Schema, gaps),
		ml.Step{Kind: transform.PCA, Values: ml.Values{"components": components}},
		ml.Step{Kind: transform.LDA, Values: ml.Values{"keep": true}})
	prepared, err := ml.Prepare(ctx, sample, steps, 1)
	if err != nil {
		return nil, err
	}
	out := prepared.Output // the components, and then the discriminants
	var tried []int
	names := map[int]string{}
	try := func(kind string, first, count int) {
		for i := range count {
			tried = append(tried, first+i)
			names[first+i] = fmt.Sprint(kind, " ", i+1)
		}
	}
	try("Discriminant", components, min(out.X.Cols-components, triedDiscriminants))
	try("Component", 0, min(components, triedComponents))

	p := &Plane{chain: prepared.Chain}
	if p.columns, err = bestPair(ctx, out, tried); err != nil {
		return nil, err
	}
	for i, column := range p.columns {
		p.Names[i] = names[column] + likestFeature(sample, out.X.Column(column))
	}
	p.Xs, p.Ys = p.Project(d.X)
	return p, ctx.Err()
}

// likestFeature names, in brackets, the number that is most correlated with an axis, of those that have no gaps.
func likestFeature(d ml.Dataset, axis []float64) (remark string) {
	strongest := 0.0
	for _, j := range d.Schema.OfType(ml.Number) {
		if r := stat.Correlation(d.X.Column(j), axis, nil); math.Abs(r) > strongest {
			strongest = math.Abs(r)
			value := strings.Replace(fmt.Sprintf("%.2f", r), "-", "−", 1)
			remark = fmt.Sprintf(" (r = %s with %s)", value, d.Schema[j].Name)
		}
	}
	return remark
}

// Project returns where rows of features lie in the plane.
func (p *Plane) Project(x ml.Matrix) (xs, ys []float64) {
	const block = 2048 // each step copies its rows
	for lo := 0; lo < x.Rows; lo += block {
		out := p.chain.Apply(x.Slice(lo, min(lo+block, x.Rows)))
		xs = append(xs, out.Column(p.columns[0])...)
		ys = append(ys, out.Column(p.columns[1])...)
	}
	return xs, ys
}

// bestPair returns the two of some columns that best separate the classes. An earlier pair yields only to a clearly
// better one.
func bestPair(ctx context.Context, d ml.Dataset, columns []int) ([2]int, error) {
	const clearly, alike = 0.01, 0.9
	best, most := [2]int{columns[0], columns[1]}, math.Inf(-1)
	for i, up := range columns {
		for _, across := range columns[:i] {
			xs, ys := d.X.Column(across), d.X.Column(up)
			if r := stat.Correlation(xs, ys, nil); math.IsNaN(r) || math.Abs(r) > alike { // the rows would form a line
				continue
			}
			share, err := purity(ctx, xs, ys, d.Y)
			if err != nil {
				return best, err
			}
			if share > most+clearly {
				best, most = [2]int{across, up}, share
			}
		}
	}
	return best, nil
}

// purity returns the share of the points' nearest neighbours that are of their own class.
func purity(ctx context.Context, xs, ys []float64, classes []int32) (float64, error) {
	const neighbours = 5
	points := ml.NewMatrix(len(xs), 2)
	width, height := stat.StdDev(xs, nil), stat.StdDev(ys, nil)
	for i := range xs {
		copy(points.Row(i), []float64{xs[i] / width, ys[i] / height})
	}
	index, err := nearest.New(ctx, points)
	if err != nil {
		return 0, err
	}
	same := 0
	index.Each(points, neighbours+1, func(point int, found []nearest.Neighbour) {
		for _, n := range found {
			if n.Row != point && classes[n.Row] == classes[point] {
				same++
			}
		}
	})
	return float64(same) / float64(neighbours*len(xs)), nil
}

// SampleRows returns up to so many of the rows, in order, and always the same ones.
func SampleRows(rows, enough int) []int {
	sample := rand.New(rand.NewPCG(1, 0)).Perm(rows)[:min(rows, enough)]
	slices.Sort(sample)
	return sample
}
