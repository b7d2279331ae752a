package trust

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"ecotone/ml"
	"ecotone/ml/internal/nearest"
	"ecotone/ml/parallel"
	"ecotone/ml/transform"
)

const (
	// FamiliarShare is the share of held-out rows that count as familiar.
	FamiliarShare = 0.99
	// sampleRows is the most held-out rows that are measured. It fixes the unfamiliar share to about 1% ± 0.2%.
	sampleRows = 3000
)

// Familiarity knows which rows lie near the training rows, by Euclidean
// distance in the standardised features. It never changes.
type Familiarity struct {
	standard ml.Chain
	rows     ml.Matrix // standardised
	folds    []int32
	index    *nearest.Index
	cells    *nearest.Cells // 0 for those that are wholly familiar
	reach2   float64        // the squared distance within which a row is familiar
}

// NewFamiliarity measures how far a seeded sample of the rows lie from the nearest
// row outside their fold. With nil folds, each row is held out by itself.
// Gaps names the features whose missing values are filled.
func NewFamiliarity(ctx context.Context, d ml.Dataset, gaps []string, folds []int32, seed uint64) (*Familiarity, error) {
	if folds != nil && len(folds) != d.X.Rows {
		return nil, errors.New("the folds do not match the rows")
	}
	steps := transform.Complete([]ml.Step{{Kind: transform.Standard}}, d.Schema, gaps)
	prepared, err := ml.Prepare(ctx, d, steps, seed)
	if err != nil {
		return nil, err
	}
	f := &Familiarity{standard: prepared.Chain, rows: prepared.Output.X, folds: folds, cells: nearest.NewCells(prepared.Output.X)}
	if f.index, err = nearest.New(ctx, f.rows); err != nil {
		return nil, err
	}
	sample := rand.New(rand.NewPCG(seed, 0)).Perm(d.X.Rows)[:min(sampleRows, d.X.Rows)]
	distances := make([]float64, len(sample))
	err = parallel.Blocks(ctx, len(sample), ml.BlockRows, func(lo, hi int) error {
		searcher := f.index.Searcher(1)
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			searcher.Skip = f.heldWith(sample[i])
			found := searcher.Nearest(f.rows.Row(sample[i]))
			if len(found) == 0 {
				return errors.New("there are no rows outside the fold to compare with")
			}
			distances[i] = found[0].Distance2
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(distances)
	f.reach2 = distances[int(math.Ceil(FamiliarShare*float64(len(distances))))-1]
	return f, nil
}

// heldWith returns the test for rows that are held out together with one.
func (f *Familiarity) heldWith(row int) func(other int) bool {
	return func(other int) bool { return other == row || f.folds != nil && f.folds[other] == f.folds[row] }
}

// Reach returns the distance, in standard deviations, beyond which a row is unfamiliar.
func (f *Familiarity) Reach() float64 { return math.Sqrt(f.reach2) }

// Unfamiliar reports for each row of features, in the data's own units, whether
// no training row is within Reach. It is false for a row with a missing value.
func (f *Familiarity) Unfamiliar(ctx context.Context, x ml.Matrix) ([]bool, error) {
	if x.Cols != len(f.standard.Schema) || len(x.Data) != x.Rows*x.Cols {
		return nil, fmt.Errorf("each row must have %d features", len(f.standard.Schema))
	}
	unfamiliar := make([]bool, x.Rows)
	return unfamiliar, parallel.Blocks(ctx, x.Rows, ml.BlockRows, func(lo, hi int) error {
		searcher, block := f.index.Searcher(1), f.standard.Apply(x.Slice(lo, hi))
		judge := func(centre []float64, radius float64) int32 {
			if inner := f.Reach() - radius; inner > 0 && searcher.Within(centre, inner*inner) {
				return 0
			}
			return nearest.Mixed
		}
		for i := lo; i < hi; i++ {
			if row := block.Row(i - lo); ml.Finite(row) {
				unfamiliar[i] = f.cells.Verdict(row, judge) == nearest.Mixed && !searcher.Within(row, f.reach2)
			} else {
				unfamiliar[i] = ml.Finite(x.Row(i)) // too large to standardise
			}
		}
		return nil
	})
}

// HeldOut reports for each training row whether it is unfamiliar to the rows outside its fold.
func (f *Familiarity) HeldOut(ctx context.Context) ([]bool, error) {
	unfamiliar := make([]bool, f.rows.Rows)
	return unfamiliar, parallel.Blocks(ctx, f.rows.Rows, ml.BlockRows, func(lo, hi int) error {
		searcher := f.index.Searcher(1)
		for i := lo; i < hi; i++ {
			searcher.Skip = f.heldWith(i)
			unfamiliar[i] = !searcher.Within(f.rows.Row(i), f.reach2)
		}
		return nil
	})
}
