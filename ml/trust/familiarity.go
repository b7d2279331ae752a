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
	// unfamiliarShare is the share of held-out rows that count as unfamiliar. Up to half go to the limits.
	unfamiliarShare = 0.01
	// sampleRows is the most held-out rows that are measured. It fixes the unfamiliar share to about 1% ± 0.2%.
	sampleRows = 3000
)

// The verdicts that settle a cell.
const (
	withinReach = iota
	beyondReach
)

// Familiarity knows which rows are like the training rows: near one of them, by Euclidean distance in the
// standardised features, within the range of each number, and with a known level of each category. It never changes.
type Familiarity struct {
	standard ml.Chain
	rows     ml.Matrix // standardised, with the numbers first
	folds    []int32
	index    *nearest.Index
	cells    *nearest.Cells // each wholly within reach, wholly beyond it, or mixed
	reach2   float64        // the squared distance within which a row is near
	limits   limits
	seen     map[int][]bool // for each category's column, whether a training row has each level
}

// NewFamiliarity measures how far the rows lie from those outside their fold. With nil folds, each row is held out
// by itself. Gaps names the features whose missing values are filled.
func NewFamiliarity(ctx context.Context, d ml.Dataset, gaps []string, folds []int32, seed uint64) (*Familiarity, error) {
	if folds == nil {
		folds = make([]int32, d.X.Rows)
		for row := range folds {
			folds[row] = int32(row)
		}
	}
	if len(folds) != d.X.Rows {
		return nil, errors.New("the folds do not match the rows")
	}
	steps := transform.Complete([]ml.Step{{Kind: transform.Standard}}, d.Schema, gaps)
	prepared, err := ml.Prepare(ctx, d, steps, seed)
	if err != nil {
		return nil, err
	}
	rows := prepared.Output.X
	f := &Familiarity{
		standard: prepared.Chain,
		rows:     rows,
		folds:    folds,
		cells:    nearest.NewCells(rows),
		seen:     seenLevels(d),
	}
	err = parallel.For(ctx, 2, func(job int) (err error) {
		if job == 0 {
			f.index, err = nearest.New(ctx, rows)
		} else {
			f.limits = newLimits(rows, len(d.Schema.OfType(ml.Number)), folds, unfamiliarShare/2)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if f.reach2, err = f.measureReach(ctx, seed); err != nil {
		return nil, err
	}
	return f, nil
}

// measureReach returns the squared distance that makes up the unfamiliar share, in a seeded sample of held-out rows.
func (f *Familiarity) measureReach(ctx context.Context, seed uint64) (float64, error) {
	size := min(sampleRows, f.rows.Rows)
	sample := rand.New(rand.NewPCG(seed, 0)).Perm(f.rows.Rows)[:size]
	sample = slices.DeleteFunc(sample, f.beyondLimits)
	distances := make([]float64, len(sample))
	err := parallel.Blocks(ctx, len(sample), ml.BlockRows, func(lo, hi int) error {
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
		return 0, err
	}
	beyond := size - len(sample)
	allowed := max(int(unfamiliarShare*float64(size))-beyond, 0)
	slices.Sort(distances)
	return distances[len(distances)-1-allowed], nil
}

func seenLevels(d ml.Dataset) map[int][]bool {
	seen := map[int][]bool{}
	for _, j := range d.Schema.OfType(ml.Category) {
		seen[j] = make([]bool, len(d.Schema[j].Levels))
		for _, level := range d.X.Column(j) {
			if level >= 0 {
				seen[j][int(level)] = true
			}
		}
	}
	return seen
}

// hasNewLevel reports whether a row of features has a level that no training row has.
func (f *Familiarity) hasNewLevel(row []float64) bool {
	for j, seen := range f.seen {
		if level := row[j]; level == ml.UnseenLevel || level >= 0 && !seen[int(level)] {
			return true
		}
	}
	return false
}

// beyondLimits reports whether a training row lies clearly outside the range of the other folds.
func (f *Familiarity) beyondLimits(row int) bool {
	return f.limits.exceededBy(f.rows.Row(row), f.folds[row])
}

// heldWith returns the test for rows that are held out together with one.
func (f *Familiarity) heldWith(row int) func(other int) bool {
	return func(other int) bool { return f.folds[other] == f.folds[row] }
}

// Reach returns the distance, in standard deviations, beyond which a row is unfamiliar.
func (f *Familiarity) Reach() float64 { return math.Sqrt(f.reach2) }

// Margins returns how far below and above its training range the nth feature that is a number may lie in a familiar
// row, in standard deviations.
func (f *Familiarity) Margins(n int) (below, above float64) {
	return f.limits[2*n+1].margin, f.limits[2*n].margin
}

// Unfamiliar reports for each row of features, in the data's own units, whether it has a new level, a number beyond
// its Margins, or no training row within Reach. It is false for a row with a missing value that is not filled.
func (f *Familiarity) Unfamiliar(ctx context.Context, x ml.Matrix) ([]bool, error) {
	if x.Cols != len(f.standard.Schema) || len(x.Data) != x.Rows*x.Cols {
		return nil, fmt.Errorf("each row must have %d features", len(f.standard.Schema))
	}
	unfamiliar := make([]bool, x.Rows)
	return unfamiliar, parallel.Blocks(ctx, x.Rows, x.Block(), func(lo, hi int) error {
		block, release := f.standard.Borrow(x.Slice(lo, hi))
		defer release()
		searcher := f.index.Searcher(1)
		judge := func(centre []float64, radius float64) int32 {
			if inner := f.Reach() - radius; inner > 0 && searcher.Within(centre, inner*inner) {
				return withinReach
			}
			if outer := f.Reach() + radius; !searcher.Within(centre, outer*outer) {
				return beyondReach
			}
			return nearest.Mixed
		}
		for i := lo; i < hi; i++ {
			switch row := block.Row(i - lo); {
			case !ml.Finite(row):
				unfamiliar[i] = ml.Finite(x.Row(i)) // too large to standardise
			case f.hasNewLevel(x.Row(i)) || f.limits.exceededBy(row, noFold):
				unfamiliar[i] = true
			default:
				verdict := f.cells.Verdict(row, judge)
				unfamiliar[i] = verdict == beyondReach || verdict == nearest.Mixed && !searcher.Within(row, f.reach2)
			}
		}
		return nil
	})
}

// HeldOut reports for each training row whether it is beyond the range or the reach of the rows outside its fold.
func (f *Familiarity) HeldOut(ctx context.Context) ([]bool, error) {
	unfamiliar := make([]bool, f.rows.Rows)
	return unfamiliar, parallel.Blocks(ctx, f.rows.Rows, ml.BlockRows, func(lo, hi int) error {
		searcher := f.index.Searcher(1)
		for i := lo; i < hi; i++ {
			searcher.Skip = f.heldWith(i)
			unfamiliar[i] = f.beyondLimits(i) || !searcher.Within(f.rows.Row(i), f.reach2)
		}
		return nil
	})
}
