package moments

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"ecotone/ml"
	"ecotone/ml/internal/kernel"
	"ecotone/ml/parallel"
)

const (
	blockRows    = 128 // how many rows are handled between checks for a cancellation
	panelColumns = 96  // a multiple of both sides of the product's tiles
)

// scatter returns Σ r·rᵀ / divisor over n rows of the given width. Fill writes a run of row i, from a column onward.
func scatter(ctx context.Context, n, width int, divisor float64, fill func(dst []float64, i, column int),
) (ml.Matrix, error) {
	// The parts depend on the shape alone, so the sum is the same on any number of cores.
	parts := make([]Padded, min(8, 1+n/(32*blockRows)))
	if width > 4*panelColumns { // its panels keep the cores busy
		parts = parts[:1]
	}
	err := parallel.For(ctx, len(parts), func(p int) error {
		parts[p] = NewPadded(width, width)
		return addScatter(ctx, parts[p], p*n/len(parts), (p+1)*n/len(parts), fill)
	})
	if err != nil {
		return ml.Matrix{}, err
	}
	for _, part := range parts[1:] {
		floats.Add(parts[0].Data, part.Data)
	}
	sum := ml.NewMatrix(width, width)
	for j := range width {
		for k, v := range parts[0].Row(j)[:j+1] {
			sum.Data[j*width+k] = v / divisor
			sum.Data[k*width+j] = v / divisor
		}
	}
	if !ml.Finite(sum.Data) {
		return ml.Matrix{}, ErrTooLarge
	}
	return sum, nil
}

// scatterOf returns xᵀ·x.
func scatterOf(ctx context.Context, x ml.Matrix) (ml.Matrix, error) {
	return scatter(ctx, x.Rows, x.Cols, 1, func(dst []float64, i, column int) { copy(dst, x.Row(i)[column:]) })
}

// addScatter adds r·rᵀ for the rows [first, end) to the lower triangle of sum.
// It lays a block of rows out as narrow panels, any two of which fit in the cache.
func addScatter(ctx context.Context, sum Padded, first, end int, fill func(dst []float64, i, column int)) error {
	var panels []Padded
	for column := 0; column < sum.Cols; column += panelColumns {
		panels = append(panels, NewPadded(min(end-first, blockRows), min(panelColumns, sum.Cols-column)))
	}
	for lo := first; lo < end; lo += blockRows {
		rows := min(blockRows, end-lo)
		for i := range rows {
			for p, panel := range panels {
				fill(panel.Row(i), lo+i, p*panelColumns)
			}
		}
		err := parallel.For(ctx, len(panels), func(q int) error {
			right := panels[q].Slice(0, rows)
			addCorner(sum.Part(q*panelColumns, q*panelColumns, right.Cols, right.Cols), right)
			for p := q + 1; p < len(panels); p++ {
				tile := sum.Part(p*panelColumns, q*panelColumns, panels[p].Cols, right.Cols)
				kernel.TransposedProduct(tile, tile, panels[p].Slice(0, rows), right)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addCorner adds xᵀ·x to the lower triangle of sum, and to little above it.
func addCorner(sum, x Padded) {
	const strip = 2 * kernel.Lanes
	for first := 0; first < x.Cols; first += strip {
		rest, width := x.Cols-first, min(strip, x.Cols-first)
		tile := sum.Part(first, first, rest, width)
		kernel.TransposedProduct(tile, tile, x.Part(0, first, x.Rows, rest), x.Part(0, first, x.Rows, width))
	}
}
