package transform

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/parallel"
	"ecotone/ml/progress"
)

// SMOTE declares the synthetic minority oversampling of Chawla, Bowyer, Hall and Kegelmeyer (2002).
var SMOTE = &ml.StepKind{
	Declaration: ml.Declaration{
		Name:  "smote",
		Title: "Oversample rare classes (SMOTE)",
		Help: "Adds generated training rows between neighbours of one class, until every class is as large as the largest. " +
			"Scale the features first.",
		Params: []ml.Param{
			{Name: "k", Title: "Neighbours (k)", Type: ml.Int, Default: 5, Min: 1, Max: 100,
				Help: "Among how many of a row's nearest neighbours its partner is drawn."},
		},
	},
	Fit: func(ctx context.Context, d ml.Dataset, columns []int, variants []ml.Values) ([]ml.Transformer, error) {
		if len(columns) != d.X.Cols {
			return nil, errors.New("it makes whole rows, so it needs every feature: leave out columns")
		}
		return slices.Repeat([]ml.Transformer{&identity{Features: d.X.Cols}}, len(variants)), ctx.Err()
	},
	Resample: oversample,
	Blank:    func() ml.Transformer { return new(identity) },
}

// identity leaves rows as they are.
type identity struct {
	Features int `cbor:"Features"`
}

func (*identity) Apply(x ml.Matrix) ml.Matrix { return x.Clone() }

func (*identity) Overwrite(ml.Matrix) {}

func (*identity) Names(in []string) []string { return in }

func (*identity) Invert(_ int, v float64) float64 { return v }

func (t *identity) Restore(features int) error {
	if t.Features != features {
		return fmt.Errorf("a step for %d features is given %d", t.Features, features)
	}
	return nil
}

// maxGeneratedBytes bounds the memory of the added rows. Each fold of a cross-validation holds its own.
const maxGeneratedBytes = 1 << 30

func oversample(ctx context.Context, d ml.Dataset, v ml.Values, seed uint64) (ml.Dataset, error) {
	members := make([][]int, d.Classes)
	for row, class := range d.Y {
		members[class] = append(members[class], row)
	}
	members = slices.DeleteFunc(members, func(rows []int) bool { return len(rows) == 0 })
	largest := slices.Max(d.Counts())
	total := largest * len(members)
	if bytes := float64(total-d.X.Rows) * float64(8*d.X.Cols+4); bytes > maxGeneratedBytes {
		return d, fmt.Errorf("raising %d classes to %d rows each would take %.1f GB of memory: use fewer rows or classes, or weigh the classes in the model",
			len(members), largest, bytes/1e9)
	}
	x, err := ml.NewLargeMatrix(ctx, total, d.X.Cols)
	if err != nil {
		return d, err
	}
	out := d
	out.X, out.Y = x, make([]int32, total)
	if d.Targets != nil {
		out.Targets = make([]ml.Target, total)
	}
	err = parallel.Blocks(ctx, d.X.Rows, 4096, func(lo, hi int) error {
		for row := lo; row < hi; row++ {
			copyRow(out, row, row, d)
		}
		return nil
	})
	meter, next := progress.Start(ctx, "Oversampling", int64(total-d.X.Rows)), d.X.Rows
	for _, rows := range members {
		if lacking := largest - len(rows); lacking > 0 && err == nil {
			random := rand.New(rand.NewPCG(seed, uint64(d.Y[rows[0]])))
			err = generate(ctx, out, next, lacking, d.Take(rows), v.Int("k"), random)
			next += lacking
			meter.Add(int64(lacking))
		}
	}
	return out, err
}

func copyRow(dst ml.Dataset, to, from int, src ml.Dataset) {
	copy(dst.X.Row(to), src.X.Row(from))
	dst.Y[to] = src.Y[from]
	if src.Targets != nil {
		dst.Targets[to] = src.Targets[from]
	}
}

// generate sets count rows of out, from first on. Each lies at a random point
// between a random row of the class and one of that row's k nearest others.
func generate(ctx context.Context, out ml.Dataset, first, count int, class ml.Dataset, k int, random *rand.Rand) error {
	n := class.X.Rows
	bases, drawn := make([]int32, count), make([]bool, n)
	for i := range bases {
		bases[i] = random.Int32N(int32(n))
		drawn[bases[i]] = true
	}
	partners, err := neighboursOf(ctx, class.X, drawn, k)
	if err != nil {
		return err
	}
	for i, base := range bases {
		if err := ctx.Err(); err != nil {
			return err
		}
		copyRow(out, first+i, int(base), class)
		if near := partners[base]; len(near) > 0 { // a class's only row is repeated
			row, share := out.X.Row(first+i), random.Float64()
			for j, to := range class.X.Row(int(near[random.IntN(len(near))])) {
				row[j] += float64(share*to) - float64(share*row[j]) // unfused, to be the same on every processor
			}
		}
	}
	return nil
}

// neighboursOf returns the k nearest other rows of each wanted row, or all the others if there are fewer.
func neighboursOf(ctx context.Context, x ml.Matrix, wanted []bool, k int) ([][]int32, error) {
	index, err := nearest.New(ctx, x)
	if err != nil {
		return nil, err
	}
	neighbours := make([][]int32, x.Rows)
	var rows []int
	for row := range x.Rows {
		if wanted[row] {
			rows = append(rows, row)
		}
	}
	return neighbours, parallel.Blocks(ctx, len(rows), 96, func(lo, hi int) error {
		index.Each(x.Take(rows[lo:hi]), k+1, func(i int, found []nearest.Neighbour) {
			row, near := rows[lo+i], make([]int32, 0, k)
			for _, n := range found {
				if n.Row != row && len(near) < k {
					near = append(near, int32(n.Row))
				}
			}
			neighbours[row] = near
		})
		return nil
	})
}
